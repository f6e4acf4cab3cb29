package pages_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// Three dice are one too many for a spell, so the camera must ask however well it reads them.
func TestAWatchingCameraAsksOnThePhonesAndNeverBlocksThePad(t *testing.T) {
	t.Parallel()
	const width = 800
	film := dicerenders.NewFilm(3, fakecamera.ClipRate)
	empty := fakecamera.NewClip(film, width, func() {})
	first := fakecamera.NewClip(film, width, func() { film.Throw(3, true) })
	second := fakecamera.NewClip(film, width, func() { film.Rethrow(3, true) })
	webcam := fakecamera.New(t, fakecamera.ClipRate, empty.Frames...)
	s := testserver.StartBinary(t, webcam.Flag())
	s.AwaitCamera("the camera", testserver.CameraIsIdle)
	g := s.Create(`{"game": "gemguardian", "hardware": true}`)
	g.Tokens["south"] = g.Sit("south", "")
	p := browser.Join(t, s, "/games/"+g.ID).Tap("Play as North", "#key-north-bow", "Hide the gem").Sees("Your roll for a spell").Sees("The camera is watching").Lacks("shake the")

	webcam.Play(first)
	p.Sees("Was that a throw?").InView("That wasn't a roll", ".pad").CheckScreen("camera-asks-on-the-map").Tap("That wasn't a roll")
	p.Until(`!document.querySelector(".unsure")`)
	s.HasRolls()

	webcam.Play(second)
	p.Sees("Was that a throw?").Open("/dice").Sees("Was that a throw?").CheckScreen("camera-asks-on-the-dice-page")
	s.Restart()
	s.AwaitCamera("the camera after a restart", testserver.CameraIsIdle)
	s.Call(s.Key, "GET", "/dice", "").Is(200, "Only a player in that game can answer").Lacks("That wasn't a roll")
	p.Open("/games/"+g.ID).Tap("Say which dice count").Until(`!document.querySelector(".game")`).Sees("needs only 2 dice").CheckScreen("camera-too-many").Tap("Die 3", "Leave this die out", "Accept").Sees("Your roll to travel")
	p.Tap("Log").Until(fmt.Sprintf(picturesShow, 1))
	if faces := loggedFaces(s); len(faces) != 2 || !slices.Contains(second.Faces, faces[0]) || !slices.Contains(second.Faces, faces[1]) {
		t.Errorf("%v were thrown, and %v are logged", second.Faces, faces)
	}
}
