package pages_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"slices"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// asAPhoneStoresIt makes a picture 2,400 pixels wide, and stores it on its side with EXIF that says so.
func asAPhoneStoresIt(t *testing.T, picture []byte) []byte {
	t.Helper()
	upright, err := jpeg.Decode(bytes.NewReader(picture))
	expect.NoError(t, err)
	const width = 2400
	scale := width / float64(upright.Bounds().Dx())
	stored := image.NewRGBA(image.Rect(0, 0, int(scale*float64(upright.Bounds().Dy())), width))
	draw.ApproxBiLinear.Transform(stored, f64.Aff3{0, scale, 0, -scale, 0, width}, upright, upright.Bounds(), draw.Src, nil)
	var file bytes.Buffer
	expect.NoError(t, jpeg.Encode(&file, stored, &jpeg.Options{Quality: 90}))
	const turnClockwise = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	return slices.Concat(file.Bytes()[:2], []byte(turnClockwise), file.Bytes()[2:])
}

func loggedFaces(s *testserver.Server) (faces []int) {
	s.Helper()
	for _, roll := range s.Rolls() {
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
	g := testserver.StartInProcess(t).Create(samplegames.Spellbook)
	g.Tokens["south"] = g.Sit("south", "")
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as North").UploadPhoto(asAPhoneStoresIt(t, dicerenders.Named("two-black.jpg").JPEG))
	p.Sees("This will be North's roll for a spell.").CheckScreen("photo-check")
	p.Assert(`(({width, height}) => width.baseVal.value === 1600 && height.baseVal.value < 1600)(document.querySelector("#seen image"))`, "the photo is not shrunk and upright")
	g.HasRolls()
	p.Tap("Accept 2 and 2").Sees("Invisibility goes into the reserve")
	browser.Evaluate[bool](p, `setTimeout(() => history.back()); true`)
	p.Until(`location.pathname.startsWith("/dice/seen")`)
	if browser.Evaluate[bool](p, `Boolean(`+browser.Find("Accept")+`)`) {
		p.Tap("Accept")
	}
	p.Sees("dealt with already").Open("/games/" + g.ID).Tap("Fight")
	browser.Evaluate[bool](p, `document.querySelector("#confirm-fight select").value = "2"; true`)

	// One of three dice was only lying there, and another is put right by a tap on the picture.
	p.Tap("Fight!").Sees("Your roll to attack").UploadPhoto(dicerenders.Named("three-white.jpg").JPEG).Sees("needs only 2 dice").Lacks("Accept")
	p.Tap("Die 1", "Leave this die out").Sees("Left out").Sees("Accept").Tap(`[data-taps="#die-1"] .ring`).Sees("What does this die show?").CheckScreen("photo-correct").Tap("It shows 6").Sees("Accept 6 and")
	g.Call(g.Tokens["south"], "PATCH", g.Path+"/seats/south", `{"name": "Ben"}`).Is(200)
	p.CheckScreen("photo-corrected").Tap("Accept 6 and").Sees("Ben's roll, not yours").Tap("Log").Until(fmt.Sprintf(picturesShow, 2)).CheckScreen("photo-game-log")
	if faces := loggedFaces(g.Server); len(faces) != 4 || !slices.Equal(faces[:3], []int{2, 2, 6}) || !slices.Contains([]int{2, 4, 5}, faces[3]) {
		t.Errorf("the faces logged are %v", faces)
	}
}

func TestAPhotoOnTheDicePageCanBeAddedToAndCanCorrectAThrow(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/dice").UploadPhoto([]byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic")).Sees("HEIC format").Tap("#toast")
	p.UploadPhoto(dicerenders.Named("empty-cloth.jpg").JPEG).Sees("No dice can be seen").Lacks("Accept").Tap("Discard the photo").Sees("No throws yet")
	p.UploadPhoto(dicerenders.Named("empty-cloth.jpg").JPEG).Sees("Take another photo").UploadPhoto(dicerenders.Named("one-white.jpg").JPEG).
		Sees("Accept 6").Tap("Add a missed die", "It shows 3", "Accept 6 and 3").Sees("Read by a camera")
	p.Tap("Change 6 and 3").Sees("Were the dice entered wrongly?").UploadPhoto(dicerenders.Named("two-black.jpg").JPEG).Sees("will replace the throw of 6 and 3")
	p.Tap("Accept 2 and 2").Sees("now shows this throw as 2 and 2").Until(fmt.Sprintf(picturesShow, 1)).CheckScreen("photo-changed")
	s.HasRolls("camera [2 2] was [6 3]")
	p.Tap("Back to the dice").Sees("The dice log").UploadPhoto(dicerenders.Named("three-white.jpg").JPEG).Tap("Accept").
		Until(`document.querySelectorAll(".latest-roll .die").length === 3`).CheckScreen("photo-dice-page")
}
