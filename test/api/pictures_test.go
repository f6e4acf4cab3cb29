package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestBadPhotosAreRefusedAndOneThatCameLateRecordsNothing(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.Spellbook).Seated()
	north, photo, pad := g.Tokens["north"], dicerenders.Named("two-black.jpg").JPEG, "version=0&after=0&game="+g.ID
	g.PostPhoto(north, pad, nil).Is(422, "empty")
	g.PostPhoto(north, pad, []byte("hello")).Is(422, "not a JPEG or PNG")
	g.PostPhoto(north, pad, photo[:len(photo)/2]).Is(422, "damaged")
	g.PostPhoto(north, pad, make([]byte, 25<<20+1)).Is(413, "25 MiB")
	g.PostPhoto(g.Key, pad, photo).Is(403, "seat")
	g.PostPhoto("", pad, photo).Is(401)
	g.PostForm(north, "/dice/photos", "photo=1").Is(400, "multipart")

	address := g.PostPhoto(north, pad, photo).Is(303).Header.Get("Location")
	path, _, _ := strings.Cut(address, "?")
	g.Call(north, "GET", path+"/picture", "").Is(200, "\xff\xd8")
	g.Call(g.Tokens["south"], "GET", path+"/picture", "").Is(403, "another phone")
	g.Call(north, "GET", address+"&shows=29", "").Is(400, "digit from 0 to 6")
	g.Post("south", "moves", `{"move": "roll 1 3"}`).Is(200)
	g.Play("end")
	g.Call(north, "GET", address, "").Is(200, "moved on").Lacks("Accept")
	g.PostForm(north, address+"&shows=22", "").Is(409, "moved on")
	g.PostPhoto(north, pad, photo).Is(409, "has just been entered")
	g.HasRolls("typed [1 3]")
}

func TestFramesThatAreSentMustBePicturesFromSomeoneAtTheTable(t *testing.T) {
	t.Parallel()
	s, frame := testserver.StartInProcess(t), string(dicerenders.Named("two-black.jpg").JPEG)
	s.Call("", "POST", "/camera/frames", frame).Is(401)
	s.Call(s.Key, "POST", "/camera/frames", frame, "Origin", "http://elsewhere.test").Is(403)
	s.Call(s.Key, "POST", "/camera/frames", "").Is(422, "empty")
	s.Call(s.Key, "POST", "/camera/frames", "hello").Is(422, "not a JPEG")
	s.Call(s.Key, "POST", "/camera/frames", frame+strings.Repeat("x", 4<<20)).Is(413, "4 MiB")
	s.Call(s.Key, "GET", "/api/v1/hardware", "").Is(200, `"devices":[]`)
	from := func(phone int) testserver.Reply {
		return s.Call("", "POST", "/camera/frames", frame, "Cookie", fmt.Sprintf("pegwarden_key=%s; pegwarden_phone=%d", s.Key, phone))
	}
	for phone := range 8 {
		from(phone).Is(204)
	}
	s.AwaitCamera("a phone to go", func(d bridge.Device) bool { return strings.Contains(d.Advice, "stopped sending") })
	from(8).Is(204)
	if devices := testserver.Decode[bridge.Hardware](s.Call(s.Key, "GET", "/api/v1/hardware", "")).Devices; len(devices) != 8 {
		t.Errorf("%d phones are kept", len(devices))
	}
}
