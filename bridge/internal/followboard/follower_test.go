package followboard

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/seeboard"
	"github.com/pegwarden/pegwarden/internal/paperboard"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/boardrenders"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/film"
)

var stones = boardrenders.Sets[0]

// scene is a calm film and its follower, with no game but what a test says is expected.
type scene struct {
	*testing.T
	film *film.Film
	*watcher
	readings []Reading
	// toMove has the counters that are expected on any spot, and readAt is the time of the last reading.
	toMove string
	readAt Millis
	// said has what players have said of some spots.
	said map[int]byte
}

func newScene(t *testing.T, board film.Board, options film.Options) *scene {
	options.Calm = true
	return sceneOf(t, film.New(1, board, options), board)
}

func sceneOf(t *testing.T, f *film.Film, board film.Board) *scene {
	s := &scene{T: t, film: f}
	s.watcher = &watcher{Follower: followerOf(t, s.film, board, Learned{})}
	s.take = func(r Reading) { s.readings, s.readAt = append(s.readings, r), s.now }
	s.expected = func() (expected pegs.Expected) {
		for hole := range pegs.HoleCount {
			for _, shade := range []byte(s.toMove) {
				expected.Add(hole, shade)
			}
		}
		expected.InPlay = s.toMove != ""
		for hole, shade := range s.said {
			expected.Vouch(hole, shade)
		}
		return expected
	}
	return s
}

func printedScene(t *testing.T, set boardrenders.Set) *scene {
	s := newScene(t, film.Printed, film.Options{Counters: &set})
	s.rest(1000)
	return s
}

func (s *scene) rest(millis int64) { s.film.Rest(millis, s.See) }

// padded makes the rest of the board empty.
func padded(spots string) string { return spots + string(pegs.NoPegs[len(spots):]) }

// play has a hand make the board's first holes show some pegs.
func (s *scene) play(toMove, holes string) {
	s.toMove = toMove
	s.film.Act(pegs.Holes(padded(holes)), s.See)
	s.rest(1000)
}

// reads checks every reading since it was last called.
func (s *scene) reads(want ...string) {
	s.Helper()
	var got []string
	for _, r := range s.readings {
		got = append(got, strings.TrimRight(string(r.Shades), ".")+map[bool]string{true: " after a gap"}[r.AfterGap])
	}
	if s.readings = nil; !slices.Equal(got, want) {
		s.Fatalf("the readings were %q, want %q. %s", got, want, s.Status().Advice)
	}
}

func (s *scene) advises(want string) {
	s.Helper()
	if got := s.Status().Advice; got != want {
		s.Fatalf("the advice is %q, want %q", got, want)
	}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws many frames")
	}
}

func TestTheFirstCounterDownIsTheFirstMoversInEachGame(t *testing.T) {
	s := printedScene(t, stones)
	s.play("l", "G")
	s.play("d", "G...g")
	s.play("l", "G...g.K")
	s.reads("", "l", "l...d", "l...d.l")

	s.NewGame()
	s.play("l", "G...g")
	s.reads("l...d")
	s.play("l", "")
	s.readings = nil
	s.play("l", "g")
	s.play("d", "g...G")
	s.reads("l", "l...d")
}

func TestAFirstCounterThatIsTakenBackTeachesNothing(t *testing.T) {
	s := printedScene(t, stones)
	s.play("l", "G")
	s.play("d", "")
	s.play("l", "g")
	s.play("d", "g...G")
	s.reads("", "l", "", "l", "l...d")
}

func TestWhatIsExpectedNeverForcesAReading(t *testing.T) {
	s := printedScene(t, stones)
	s.play("l", "g")
	s.play("d", "g...G")
	s.play("l", "g...G.K")
	s.play("l", "....G.K")
	s.reads("", "l", "l...d", "l...d.d", "....d.d")
}

func TestCountersThatAreTooAlikeAreReportedAndNeverBecomeAMove(t *testing.T) {
	s := printedScene(t, boardrenders.Set{Light: boardrenders.WhiteButton, Dark: boardrenders.CreamButton})
	s.play("l", "g")
	s.play("d", "g...G")
	s.rest(1000)
	s.advises(tooAlike)
	s.toMove = "l"
	s.rest(12_000)
	if s.reads("", "l"); !slices.Equal(s.Status().Unreadable, []int{4}) {
		t.Errorf("the unreadable spots are %v", s.Status().Unreadable)
	}
	s.play("d", "g")
	s.advises("")
}

func TestTheOtherKindArrivingWithASecondOfTheFirstIsNotTooAlike(t *testing.T) {
	s := printedScene(t, stones)
	s.play("l", "g")
	s.toMove = "d"
	s.film.Set(pegs.Holes(padded("g.........K.........m")))
	s.rest(3000)
	if got := s.Status(); got.Shades != pegs.Shades(padded("l.........d.........l")) || got.Advice != "" {
		t.Errorf("it reads %s, and says %q", got.Shades, got.Advice)
	}
}

func TestAGameUnderWayIsReadWithTheLighterKindAsLightsUnlessAnotherWasKept(t *testing.T) {
	s := newScene(t, film.Printed, film.Options{Counters: &stones})
	s.film.Set(pegs.Holes(padded("g.G...kK")))
	s.rest(1400)
	s.reads("l.d...ld")

	learned := s.Learned()
	for i := range learned.Examples {
		learned.Examples[i].Light = !learned.Examples[i].Light
	}
	learned.Examples = append(learned.Examples, Example{Spot: 99})
	file, err := json.Marshal(learned)
	expect.NoError(t, err)
	var kept Learned
	if expect.NoError(t, json.Unmarshal(file, &kept)); !kept.Equal(learned) || kept.Equal(s.Learned()) {
		t.Fatalf("%s came back as %+v", file, kept)
	}
	s.Follower = Printed(kept)
	s.rest(1400)
	s.reads("d.l...dl")
}

func TestARestingHandChangesNothingAndIsReported(t *testing.T) {
	skipIfShort(t)
	for _, board := range []film.Board{film.Printed, film.Wooden} {
		s := newScene(t, board, film.Options{Counters: &stones})
		s.film.Rest(1000, s.See)
		s.play("l", "g")
		s.play("d", "g...G")
		s.toMove = "ld."
		leave := s.film.Cover(paperboard.Spot(0), s.See)
		s.rest(4000)
		s.advises(inTheWay)
		leave()
		s.rest(1000)
		s.advises("")
		s.reads("", "l", "l...d")
	}
}

func TestASlideIsOneReadingAndAMoveIsPromptFromAnyCamera(t *testing.T) {
	skipIfShort(t)
	for _, camera := range []struct {
		rate   int
		sparse bool
	}{{30, false}, {5, false}, {15, true}} {
		t.Run(fmt.Sprintf("%+v", camera), func(t *testing.T) {
			s := newScene(t, film.Printed, film.Options{Counters: &stones, Rate: camera.rate})
			s.sparse = camera.sparse
			s.rest(1000)
			for _, step := range [][2]string{{"l", "...g"}, {"d", "G..g"}, {"l", "G....g"}} {
				if s.play(step[0], step[1]); s.readAt > Millis(s.film.HandLeft)+400 {
					t.Errorf("%s was read %d ms after the hand left", step[1], s.readAt-Millis(s.film.HandLeft))
				}
			}
			s.reads("", "...l", "d..l", "d....l")
		})
	}
}

func TestKnocksTurnsAndChangesOfLightAreNoMoves(t *testing.T) {
	skipIfShort(t)
	s := printedScene(t, boardrenders.Sets[1])
	s.play("l", "g")
	s.play("d", "g...G")
	s.toMove = "ld."
	for _, mishap := range []func(){
		func() { s.film.Knock(s.See) }, s.film.Relight, s.film.Reshadow, func() { s.film.Turn(130, s.See) }, s.film.Relight, s.film.Reshadow,
	} {
		mishap()
		s.rest(1400)
	}
	s.play("ld", "g...G.K")
	s.play("ld", "g...G.K....k")
	s.reads("", "l", "l...d", "l...d.d", "l...d.d....l")
}

func TestACameraThatCannotSeeSaysWhyAndItsNextReadingFollowsAGap(t *testing.T) {
	skipIfShort(t)
	s := printedScene(t, stones)
	s.play("l", "g")
	s.play("d", "g...G")
	s.reads("", "l", "l...d")
	for advice, spoil := range map[string]func(*boardrenders.Camera){
		tooDark:           func(c *boardrenders.Camera) { c.Exposure = 0.00001 },
		errNoPage.Error(): func(c *boardrenders.Camera) { c.Target.X += 500 },
	} {
		camera := s.film.Scene.Camera
		spoil(&s.film.Scene.Camera)
		s.film.Restage()
		s.rest(4000)
		if s.advises(advice); s.Status().Spots != nil {
			t.Error("it still says where the spots are")
		}
		s.film.Scene.Camera = camera
		s.film.Restage()
		s.rest(1400)
		s.advises("")
		s.reads("l...d after a gap")
	}
	s.Interrupt()
	s.film.Set(pegs.Holes(padded("g...G.kK")))
	s.rest(1400)
	s.reads("l...d.ld after a gap")
}

func TestEachDomainOfAWoodenBoardHasItsOwnShadesAndStraysAreRead(t *testing.T) {
	skipIfShort(t)
	s := newScene(t, film.Wooden, film.Options{})
	s.rest(1000)
	holes := pegs.NoPegs
	for i, peg := range []byte("gKbMlDGkBmLd" + "Md") {
		hole := i%pegs.Gods*pegs.HolesPerDomain + 2*(i/pegs.Gods)
		holes = holes.With(hole, peg)
		s.readings = nil
		s.play("ld", string(holes))
		s.reads(strings.TrimRight(string(holes.Shades()), "."))
	}
}

func TestExamplesOfTheTwoSidesNeverCreepTogether(t *testing.T) {
	l := newLearner(Learned{}, nil)
	seen := func(tone float64) *sight { return &sight{colour: Colour{tone}, darkest: tone, lightest: tone} }
	l.learn(0, pegs.DarkCounter, seen(-1), sure)
	for i := range 1000 {
		l.learn(1+i%30, pegs.LightCounter, seen(-float64(i)/1000), sure)
	}
	if got := l.tell(5, seen(-1), expectation{light: true}); got.shade != pegs.DarkCounter || got.strength != sure || len(l.examples) > 2*examplesKept {
		t.Errorf("a dark counter is told as %+v by %+v", got, l.examples)
	}
}

// counted is a frame that counts what is asked of it.
type counted struct {
	*film.Frame
	thumbnails, decodes *int
}

func (c counted) Thumbnail() (*image.RGBA, int) {
	*c.thumbnails++
	return c.Frame.Thumbnail()
}

func (c counted) Decode() image.Image {
	*c.decodes++
	return c.Frame.Decode()
}

func TestAStillSceneIsSeldomLookedAt(t *testing.T) {
	s := newScene(t, film.Printed, film.Options{Rate: 30})
	s.rest(1000)
	var thumbnails, decodes int
	s.film.Rest(10_000, func(frame *film.Frame) {
		s.Follower.See(Millis(frame.At), counted{frame, &thumbnails, &decodes}, pegs.Expected{})
	})
	if thumbnails > 51 || decodes < 1 || decodes > 5 {
		t.Errorf("300 frames needed %d thumbnails, and %d were decoded", thumbnails, decodes)
	}
	x, y := s.film.Pixel(paperboard.Tray.Corners()[2])
	if tray := s.Status().Tray; len(tray) != 4 || max(tray[2].X-x, x-tray[2].X, tray[2].Y-y, y-tray[2].Y) > 3 {
		t.Errorf("the tray is at %v, and its third corner should be at %.0f, %.0f", tray, x, y)
	}
}

type spoilt struct{}

func (spoilt) Thumbnail() (*image.RGBA, int) { return nil, 0 }
func (spoilt) Decode() image.Image           { return nil }

func TestSpoiltFramesAndOtherBoardsAreRefused(t *testing.T) {
	f := Printed(Learned{})
	_, isNew := f.See(0, spoilt{}, pegs.Expected{})
	if _, isDue := f.Deadline(); isNew || isDue {
		t.Error("a spoilt frame was taken")
	}
	if _, err := Own(seeboard.Board{Layout: seeboard.Layout{Spots: make([][2]float64, 64)}}, Learned{}); err == nil || !strings.Contains(err.Error(), "64") {
		t.Errorf("a board of 64 spots: %v", err)
	}
}
