package test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
)

// Three dice are one too many for a spell, so the camera must ask however well it reads them.
func TestAWatchingCameraAsksOnThePhonesAndNeverBlocksThePad(t *testing.T) {
	t.Parallel()
	const width = 800
	film := dicerenders.NewFilm(3, clipRate)
	empty := clipOf(film, width, func() {})
	first := clipOf(film, width, func() { film.Throw(3, true) })
	second := clipOf(film, width, func() { film.Rethrow(3, true) })
	webcam := newWebcam(t, clipRate, empty.frames...)
	s := serve(t, webcam.flag())
	s.camera("the camera", atRest)
	g := s.create(`{"game": "gemguardian", "hardware": true}`)
	g.tokens["south"] = g.sit("south", "")
	p := joined(t, s, "/games/"+g.id).tap("Play as North", "#key-north-bow", "Hide the gem").sees("Your roll for a spell").sees("The camera is watching").lacks("shake the")

	webcam.play(first)
	p.sees("Was that a throw?").inView("That was not a throw", ".pad").look("camera-asks-on-the-map").tap("That was not a throw")
	p.until(`!document.querySelector(".unsure")`)
	s.logs()

	webcam.play(second)
	p.sees("Was that a throw?").open("/dice").sees("Was that a throw?").look("camera-asks-on-the-dice-page")
	s.restart()
	s.camera("the camera after a restart", atRest)
	s.call(s.key, "GET", "/dice", "").is(200, "Only a player in that game can answer").lacks("That was not a throw")
	p.open("/games/"+g.id).tap("Mark the dice").sees("needs only 2 dice").look("camera-too-many").tap("Die 3", "Not a die", "Accept").sees("Your roll to travel")
	p.tap("Log").until(fmt.Sprintf(picturesShow, 1))
	if faces := s.loggedFaces(); len(faces) != 2 || !slices.Contains(second.faces, faces[0]) || !slices.Contains(second.faces, faces[1]) {
		t.Errorf("%v were thrown, and %v are logged", second.faces, faces)
	}
}
