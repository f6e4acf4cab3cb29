package test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"mime/multipart"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
)

func (p *phone) photographs(picture []byte) *phone {
	p.Helper()
	file := filepath.Join(p.TempDir(), "photo.jpg")
	check(p, os.WriteFile(file, picture, 0o600))
	p.until(finder("[data-photo]")).do(chromedp.SetUploadFiles(chromedp.CSS("[data-photo]"), []string{file}))
	return p
}

// sendPhoto posts a picture as a page with no script would.
func (s *server) sendPhoto(token, query string, picture []byte) reply {
	s.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("photo", "photo.jpg")
	check(s, err)
	_, err = part.Write(picture)
	check(s, err)
	check(s, form.Close())
	return s.call(token, "POST", "/dice/photos?"+query, body.String(), "Content-Type", form.FormDataContentType())
}

// asAPhoneStoresIt makes a picture 2,400 pixels wide, and stores it on its side with EXIF that says so.
func asAPhoneStoresIt(t *testing.T, picture []byte) []byte {
	t.Helper()
	upright, err := jpeg.Decode(bytes.NewReader(picture))
	check(t, err)
	const width = 2400
	scale := width / float64(upright.Bounds().Dx())
	stored := image.NewRGBA(image.Rect(0, 0, int(scale*float64(upright.Bounds().Dy())), width))
	draw.ApproxBiLinear.Transform(stored, f64.Aff3{0, scale, 0, -scale, 0, width}, upright, upright.Bounds(), draw.Src, nil)
	var file bytes.Buffer
	check(t, jpeg.Encode(&file, stored, &jpeg.Options{Quality: 90}))
	const turnClockwise = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	return slices.Concat(file.Bytes()[:2], []byte(turnClockwise), file.Bytes()[2:])
}

func (s *server) loggedFaces() (faces []int) {
	s.Helper()
	for _, roll := range s.rolls() {
		if roll.Source != "camera" || !roll.Picture {
			s.Errorf("the log has %+v", roll)
		}
		faces = append(faces, roll.Faces...)
	}
	return faces
}

const picturesShow = `[...document.querySelectorAll(".roll-picture")].filter((e) => e.checkVisibility() && e.naturalWidth > 0).length === %d`

func TestPhotosOfDiceNameASpellAndFightWithOneTapToAccept(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainBook)
	g.tokens["south"] = g.sit("south", "")
	p := joined(t, g.server, "/games/"+g.id).tap("Play as North").photographs(asAPhoneStoresIt(t, dicerenders.Named("two-black.jpg").JPEG))
	p.sees("This will be North's roll for a spell.").look("photo-check")
	p.holds(`(({width, height}) => width.baseVal.value === 1600 && height.baseVal.value < 1600)(document.querySelector("#seen image"))`, "the photo is not shrunk and upright")
	g.logs()
	p.tap("Accept 2 and 2").sees("Invisibility goes into the reserve")
	evaluate[bool](p, `setTimeout(() => history.back()); true`)
	p.until(`location.pathname.startsWith("/dice/seen")`)
	if evaluate[bool](p, `Boolean(`+finder("Accept")+`)`) {
		p.tap("Accept")
	}
	p.sees("dealt with already").open("/games/" + g.id).tap("Fight")
	evaluate[bool](p, `document.querySelector("#confirm-fight select").value = "2"; true`)

	// One of three dice was only lying there, and another is put right by a tap on the picture.
	p.tap("Fight!").sees("Your roll to attack").photographs(dicerenders.Named("three-white.jpg").JPEG).sees("needs only 2 dice").lacks("Accept")
	p.tap("Die 1", "Not a die").sees("Accept").tap(`[data-taps="#die-1"] .ring`).sees("What does this die show?").look("photo-correct").tap("It shows 6").sees("Accept 6 and")
	g.call(g.tokens["south"], "PATCH", g.path+"/seats/south", `{"name": "Ben"}`).is(200)
	p.look("photo-corrected").tap("Accept 6 and").sees("Ben's roll, not yours").tap("Log").until(fmt.Sprintf(picturesShow, 2)).look("photo-game-log")
	if faces := g.loggedFaces(); len(faces) != 4 || !slices.Equal(faces[:3], []int{2, 2, 6}) || !slices.Contains([]int{2, 4, 5}, faces[3]) {
		t.Errorf("the faces logged are %v", faces)
	}
}

func TestAPhotoOnTheDicePageCanBeAddedToAndCanCorrectAThrow(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := joined(t, s, "/dice").photographs([]byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic")).sees("HEIC format").tap("#toast")
	p.photographs(dicerenders.Named("empty-cloth.jpg").JPEG).sees("No dice can be seen").lacks("Accept").tap("Discard the photo").sees("No rolls yet")
	p.photographs(dicerenders.Named("empty-cloth.jpg").JPEG).sees("Take another photo").photographs(dicerenders.Named("one-white.jpg").JPEG).
		sees("Accept 6").tap("Add a die", "It shows 3", "Accept 6 and 3").sees("Camera")
	p.tap("Change 6 and 3").sees("Tap the right faces").photographs(dicerenders.Named("two-black.jpg").JPEG).sees("will replace the throw of 6 and 3")
	p.tap("Accept 2 and 2").sees("now has this throw as 2 and 2").until(fmt.Sprintf(picturesShow, 1)).look("photo-changed")
	s.logs("camera [2 2] was [6 3]")
	p.tap("Back to the dice").sees("The log").photographs(dicerenders.Named("three-white.jpg").JPEG).tap("Accept").
		until(`document.querySelectorAll(".latest-roll .die").length === 3`).look("photo-dice-page")
}

func TestBadPhotosAreRefusedAndOneThatCameLateRecordsNothing(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainBook).seated()
	north, photo, pad := g.tokens["north"], dicerenders.Named("two-black.jpg").JPEG, "version=0&after=0&game="+g.id
	g.sendPhoto(north, pad, nil).is(422, "empty")
	g.sendPhoto(north, pad, []byte("hello")).is(422, "not a JPEG or PNG")
	g.sendPhoto(north, pad, photo[:len(photo)/2]).is(422, "damaged")
	g.sendPhoto(north, pad, make([]byte, 25<<20+1)).is(413, "25 MiB")
	g.sendPhoto(g.key, pad, photo).is(403, "seat")
	g.sendPhoto("", pad, photo).is(401)
	g.form(north, "/dice/photos", "photo=1").is(400, "multipart")

	address := g.sendPhoto(north, pad, photo).is(303).header.Get("Location")
	path, _, _ := strings.Cut(address, "?")
	g.call(north, "GET", path+"/picture", "").is(200, "\xff\xd8")
	g.call(g.tokens["south"], "GET", path+"/picture", "").is(403, "another phone")
	g.call(north, "GET", address+"&shows=29", "").is(400, "digit from 0 to 6")
	g.post("south", "moves", `{"move": "roll 1 3"}`).is(200)
	g.play("end")
	g.call(north, "GET", address, "").is(200, "moved on").lacks("Accept")
	g.form(north, address+"&shows=22", "").is(409, "moved on")
	g.sendPhoto(north, pad, photo).is(409, "has just been entered")
	g.logs("typed [1 3]")
}
