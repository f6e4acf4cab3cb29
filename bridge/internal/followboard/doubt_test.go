package followboard

import (
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/internal/paperboard"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/boardrenders"
	"github.com/pegwarden/pegwarden/internal/testkit/film"
)

func (s *scene) cannotRead(want ...int) {
	s.Helper()
	if got := s.Status().Unreadable; !slices.Equal(got, want) {
		s.Fatalf("the unreadable spots are %v, want %v", got, want)
	}
}

func TestLaterChangesWaitForThePlayersToSayWhatIsOnAnUnreadableSpot(t *testing.T) {
	skipIfShort(t)
	for _, sparse := range []bool{false, true} {
		s := printedScene(t, stones)
		s.sparse = sparse
		s.play("l", "g")
		s.play("d", "g...G")
		s.film.Stray(7, boardrenders.RedSweet)
		s.rest(2000)
		s.cannotRead(7)
		s.play("d", "g...G.......B")
		s.reads("", "l", "l...d")

		s.said = map[int]byte{7: pegs.LightCounter}
		s.rest(600)
		s.reads("l...d..l....d")
		s.cannotRead()
	}
}

func TestASpotThatNobodyAnswersForHoldsUpNothingForLong(t *testing.T) {
	skipIfShort(t)
	s := printedScene(t, stones)
	s.play("l", "g")
	s.play("d", "g...G")
	s.film.Stray(7, boardrenders.RedSweet)
	s.play("d", "g...G.......B")
	s.rest(int64(answerTime) - 5000)
	s.reads("", "l", "l...d")
	s.rest(7000)
	s.reads("l...d.......d")
	s.cannotRead(7)

	// Once the game is over, nobody is asked.
	s.film.Stray(20, boardrenders.RedSweet)
	s.play("", "g...G")
	s.reads("l...d")
}

func TestACounterThatAPlayerHasNamedIsFollowedAndItsLikeAreRead(t *testing.T) {
	skipIfShort(t)
	s := printedScene(t, stones)
	s.play("l", "g")
	s.play("d", "g...G")
	s.film.Stray(7, boardrenders.RedSweet)
	s.rest(2000)
	s.said = map[int]byte{7: pegs.DarkCounter}
	s.rest(600)
	s.said = nil
	s.film.Stray(20, boardrenders.RedSweet)
	s.rest(1000)
	s.film.Set(pegs.Holes(padded("g...G")))
	s.rest(1000)
	s.reads("", "l", "l...d", "l...d..d", "l...d..d............d", "l...d")
}

func TestAFingerThatRestsOnAnyHoleIsNeverAPeg(t *testing.T) {
	skipIfShort(t)
	s := newScene(t, film.Wooden, film.Options{})
	s.rest(1000)
	s.toMove = "ld"
	for hole := 3; hole < pegs.HoleCount; hole += 7 {
		leave := s.film.Cover(paperboard.Spot(hole), s.See)
		s.rest(3000)
		leave()
		s.rest(400)
	}
	s.reads("")
}

func TestTheEdgeOfAShadowNeverMakesALightPegDark(t *testing.T) {
	skipIfShort(t)
	const hole = 7
	s, asked := newScene(t, film.Wooden, film.Options{}), 0
	light, spot := &s.film.Scene.Light, paperboard.Spot(hole)
	light.Slant, light.Room, light.Softness = paperboard.Point{X: 0.9}, 0.3, 1
	for edge := -2.0; edge <= 14; edge += 4 {
		light.Shadows = []boardrenders.Stroke{{From: paperboard.Point{X: spot.X + edge + 30, Y: -300}, To: paperboard.Point{X: spot.X + edge + 30, Y: 300}, Radius: 30}}
		s.film.Restage()
		s.rest(3000)
		s.readings = nil
		s.play("ld", string(pegs.NoPegs.With(hole, 'k')))
		if s.rest(400); s.readings == nil {
			s.cannotRead(hole)
			s.advises(inShadow)
			asked++
		} else {
			s.reads(".......l")
		}
		s.play(".", "")
	}
	if asked == 0 {
		t.Error("no shadow was in a place to mislead")
	}
}

func TestTallPegsAreReadFromASteepAngleWhateverRadiusWasGuessed(t *testing.T) {
	skipIfShort(t)
	for grain := range uint64(3) {
		f := film.New(1, film.Wooden, film.Options{Calm: true})
		f.Scene.Camera.Tilt, f.Scene.Camera.Grain = 50, 2*grain
		f.Scene.Camera.Frame(0.95)
		s := sceneOf(t, f, film.Wooden)
		s.rest(1000)
		holes := pegs.NoPegs
		for i := range 12 {
			hole := i/2*pegs.HolesPerDomain + 4 + i%2
			holes = holes.With(hole, pegs.PieceOf(pegs.Side(i%2), pegs.DomainOf(hole)).Letter())
			s.toMove = "ld"
			s.film.Set(holes)
			s.rest(800)
		}
		if got := s.Status(); got.Shades != holes.Shades() {
			t.Errorf("it reads %s as %s. %s", holes, got.Shades, got.Advice)
		}
	}
}

func TestWhatAGapHidComesInOneReadingEvenIfAHandIsOnPartOfIt(t *testing.T) {
	skipIfShort(t)
	s := printedScene(t, stones)
	s.play("l", "g")
	s.play("d", "g...G")
	s.reads("", "l", "l...d")
	s.Interrupt()
	s.film.Set(pegs.Holes(padded("g...G.....k...........M")))
	leave := s.film.Cover(paperboard.Spot(10), func(*film.Frame) {})
	s.rest(2000)
	leave()
	s.rest(1400)
	s.reads("l...d.....l...........d after a gap")
}

func TestAHandThatPausesLeavesNothingBehindToDelayItsMove(t *testing.T) {
	skipIfShort(t)
	s := newScene(t, film.Printed, film.Options{Width: 1280, Height: 720, Rate: 30, Counters: &stones})
	s.rest(1000)
	for move, peg := range []byte("gKbM") {
		s.toMove = "ld"[move%2:][:1]
		s.film.Act(s.film.Holes().With(move*7, peg), s.See)
		if s.rest(500); len(s.readings) != move+2 || s.readAt > Millis(s.film.HandLeft)+400 {
			t.Fatalf("after move %d there are %d readings, and the last came %d ms after the hand left", move+1, len(s.readings), s.readAt-Millis(s.film.HandLeft))
		}
	}
}
