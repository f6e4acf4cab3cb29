package bridge

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/camera"
	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// redFrame stands for a table with somebody's cards all over it.
func redFrame() *image.RGBA {
	frame := image.NewRGBA(image.Rect(0, 0, 320, 120))
	draw.Draw(frame, frame.Bounds(), image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	return frame
}

// seenAs takes a face for each die, after a "b" if it is black, and ends in "?" if the camera is unsure.
func seenAs(faces string) (seen camera.Throw) {
	faces, unsure := strings.CutSuffix(faces, "?")
	if unsure {
		seen.Doubt = seedice.Unclear.Advice()
	}
	for i, word := range strings.Fields(faces) {
		seen.Dice = append(seen.Dice, seedice.Die{Face: int(word[len(word)-1] - '0'), Black: word[0] == 'b', Sure: !unsure, X: float64(30 + 60*i), Y: 30, Size: 20})
	}
	return seen
}

// watchedGame is a game with a camera over it, and one token for all its seats.
type watchedGame struct {
	*testing.T
	dir    string
	bridge *Bridge
	table  *Table
	token  string
}

// underCamera starts a game, or none if game is empty.
func underCamera(t *testing.T, game string, moves ...string) *watchedGame {
	t.Helper()
	w := &watchedGame{T: t, dir: t.TempDir()}
	if w.bridge = open(t, Config{Dir: w.dir}); game == "" {
		return w
	}
	var err error
	w.table, err = w.bridge.Start(Setup{Game: game})
	must(t, err)
	for _, seat := range w.table.View("").Seats {
		w.token, err = w.table.Sit(seat.Seat, Sitting{Token: w.token})
		must(t, err)
	}
	return w.plays(moves...)
}

func (w *watchedGame) plays(moves ...string) *watchedGame {
	w.Helper()
	for _, move := range moves {
		_, err := w.table.Move(w.token, move, AnyVersion)
		must(w.T, err)
	}
	return w
}

func (w *watchedGame) sees(throws ...string) *watchedGame {
	w.Helper()
	game := ""
	if w.table != nil {
		game = w.table.ID()
	}
	for _, faces := range throws {
		must(w.T, w.bridge.sightings.Take(game, redFrame(), seenAs(faces)))
	}
	return w
}

func (w *watchedGame) restart() {
	w.Helper()
	must(w.T, w.bridge.Close())
	if w.bridge = open(w.T, Config{Dir: w.dir}); w.table != nil {
		var err error
		w.table, err = w.bridge.Table(w.table.ID())
		must(w.T, err)
	}
}

// logged demands the throws that a camera saw, each as its colour and faces.
func (w *watchedGame) logged(want string) *watchedGame {
	w.Helper()
	rolls, err := w.bridge.Rolls(0, 99)
	must(w.T, err)
	var got []string
	for _, roll := range rolls {
		if roll.Source == dice.FromCamera {
			got = append(got, roll.Colour+" "+digitsOf(roll.Faces))
		}
	}
	if strings.Join(got, ", ") != want {
		w.Fatalf("the camera's throws are %q, want %q", got, want)
	}
	return w
}

func (w *watchedGame) endsWith(moves ...string) *watchedGame {
	w.Helper()
	if record := storedGame(w.T, w.bridge, w.table.ID()).Record(); !strings.HasSuffix(record, "\n"+strings.Join(moves, "\n")+"\n") {
		w.Fatalf("the record does not end with %q:\n%s", moves, record)
	}
	return w
}

func (w *watchedGame) question() Sighting {
	w.Helper()
	if w.table == nil {
		asked, _, err := w.bridge.Sighting("", "")
		must(w.T, err)
		return asked
	}
	asked := w.table.View("").Unsure
	if asked == nil {
		w.Fatal("the camera has no question")
	}
	return *asked
}

func (w *watchedGame) settle(sighting Sighting, faces ...int) error {
	return w.bridge.Settle(w.token, sighting.ID, faces, AnyVersion)
}

func TestACamerasThrowsAreLoggedInPairsAndSinglesWithTheirPictures(t *testing.T) {
	w := underCamera(t, "").sees("2 3", "b6", "b1 4 b2", "5 5 5").logged("black 23, white 6, black 12, white 4, white 5, white 5, white 5")
	for number, width := range map[int64]int{1: 192, 2: 96} {
		file, err := w.bridge.RollPicture(number)
		must(t, err)
		tiles, err := picture.Decode(file)
		if err != nil || tiles.Bounds().Dx() != width {
			t.Errorf("the picture of roll %d is not %d pixels wide: %v", number, width, err)
		}
	}
	_, err := w.bridge.RollPicture(99)
	refused(t, err, ErrNotFound, "no picture")
}

func TestAGameTakesAnyDiceInOneThrowOrSeveral(t *testing.T) {
	w := underCamera(t, "spellbook").sees("4 4").plays("fight 3 v 3").sees("b1 2 b6", "1 1")
	if view := w.table.View(""); !slices.Equal(view.Gathered, []int{1, 1}) {
		t.Fatalf("the dice gathered are %v", view.Gathered)
	}
	w.plays("roll 1 1 2").endsWith("roll 4 4", "fight 3 v 3", "roll 1 6 2", "roll 1 1 2")
	log := w.table.View("").Log(0, 2)
	if got := fmt.Sprint(*log[0].Pictures, *log[1].Pictures); got != "[4] [2 3]" {
		t.Errorf("the log's pictures are %s", got)
	}
}

func TestTheWhiteDieThrownWithASpellIsOnlyEverThatPlayersRoll(t *testing.T) {
	underCamera(t, "gemguardian", "hide bow").sees("b2 6 b5").endsWith("roll 2 5", "roll 6")
	w := underCamera(t, "spellbook").sees("b2 6 b5").endsWith("roll 2 5").plays("travel")
	if offer := w.table.View("").Question; offer == nil || !strings.Contains(offer.Text, "showed 6") {
		t.Errorf("the offer is %+v", offer)
	}
}

func TestAnEarlyPairIsNeverOfferedForOneDie(t *testing.T) {
	w := underCamera(t, "spellbook").sees("6", "1 1", "2 3").endsWith("roll 1 1").plays("fight 1 v 2")
	view, err := w.table.Answer(w.token, w.table.View("").Question.ID, 1)
	if must(t, err); view.Question != nil {
		t.Fatalf("the offer is %+v", view.Question)
	}
	_, err = w.table.Answer(w.token, w.sees("4").table.View("").Question.ID, 0)
	must(t, err)
	w.endsWith("roll 4", "roll 2 3")
}

func TestTooManyDiceAreAskedAboutAndNeverPickedFrom(t *testing.T) {
	w := underCamera(t, "spellbook").sees("1 2 3").logged("")
	asked := w.question()
	if !strings.Contains(asked.Doubt, "There are 3 dice") {
		t.Errorf("the doubt is %q", asked.Doubt)
	}
	refused(t, w.settle(asked, 1, 2, 3), ErrInvalid, "only 2 dice")
	refused(t, w.settle(asked, 1, 0, 7), ErrInvalid, "1 to 6")
	must(t, w.settle(asked, 1, 0, 4))
	w.logged("black 14").endsWith("roll 1 4")
}

func TestACamerasThrowIsNeverTheCoachsAndLeavesACorrectionWaiting(t *testing.T) {
	w := &watchedGame{T: t, bridge: open(t, Config{Dir: t.TempDir()}, slowCoach)}
	w.table, w.token = inBattle(t, w.bridge)
	must(t, w.table.SeatCoach(w.token, "dark", engine.Steady))
	before := w.table.View("").Version
	if view := w.sees("1", "1 2 3").table.View(""); view.Version != before || !view.EarlyRoll || view.Unsure != nil {
		t.Errorf("while the coach is to roll, the view is %+v", view)
	}

	b := open(t, Config{Dir: t.TempDir()})
	table, light, dark := seated(t, b, skirmish(t, "attack ford from mill"))
	must(t, b.sightings.Take(table.ID(), redFrame(), seenAs("1 2 3")))
	_, err := b.Correct(light, 3, []int{4})
	must(t, err)
	must(t, b.sightings.Take(table.ID(), redFrame(), seenAs("5")))
	view, err := table.Consent(dark, true)
	if must(t, err); view.Last.Text != "roll 1 2 4" || view.Question == nil {
		t.Errorf("the last move is %q, and the offer is %+v", view.Last.Text, view.Question)
	}
}

func showsRed(t *testing.T, file []byte) bool {
	t.Helper()
	frame, err := picture.Decode(file)
	must(t, err)
	r, g, _, _ := frame.At(300, 100).RGBA()
	return r > g+0x4000
}

func TestAQuestionOutlastsARestartWithOnlyItsDiceAndIsAnsweredOnce(t *testing.T) {
	for _, game := range []string{"", "spellbook"} {
		w := underCamera(t, game).sees("6 6?", "2 3?").logged("")
		_, before, err := w.bridge.Sighting("", w.question().ID)
		must(t, err)
		w.restart()
		asked, after, err := w.bridge.Sighting("", w.question().ID)
		if must(t, err); !showsRed(t, before) || showsRed(t, after) {
			t.Errorf("in %q, the whole frame was not shown, or was stored", game)
		}
		var phones sync.WaitGroup
		answers := make([]error, 4)
		for i := range answers {
			phones.Go(func() { answers[i] = w.settle(asked, 2, 4) })
		}
		phones.Wait()
		if late := slices.DeleteFunc(answers, func(err error) bool { return !errors.Is(err, ErrNotFound) }); len(late) != 3 {
			t.Errorf("in %q, %d answers were too late", game, len(late))
		}
		w.restart()
		refused(t, w.logged("black 24").settle(asked, 2, 4), ErrNotFound, "already")
		_, err = w.bridge.RollPicture(1)
		must(t, err)
	}
}

func TestAQuestionInAGameWithSecretsShowsOnlyTheDice(t *testing.T) {
	w := underCamera(t, "gemguardian", "hide bow").sees("2 3?")
	_, file, err := w.bridge.Sighting("", w.question().ID)
	if must(t, err); showsRed(t, file) {
		t.Error("the whole frame is shown")
	}
	refused(t, w.bridge.Settle("a spectator", w.question().ID, nil, AnyVersion), ErrForbidden, "seat")
}

func TestAQuestionGoesWhenItIsDismissedOrOvertaken(t *testing.T) {
	for name, ends := range map[string]func(*watchedGame){
		"not a throw":  func(w *watchedGame) { must(t, w.settle(w.question())) },
		"typed":        func(w *watchedGame) { w.plays("travel", "roll 3") },
		"thrown again": func(w *watchedGame) { w.sees("5") },
		"played past":  func(w *watchedGame) { w.plays("cast genie", "wish", "wish", "end") },
	} {
		w := underCamera(t, "spellbook", "roll 2 5").sees("?")
		asked := w.question()
		if ends(w); w.table.View("").Unsure != nil {
			t.Errorf("%s: the question is still asked", name)
		}
		refused(t, w.settle(asked, 1, 1), ErrNotFound, "already")
	}
	w := underCamera(t, "").sees("1?")
	asked := w.question()
	_, err := w.bridge.Throw(dice.White, []int{2})
	must(t, err)
	refused(t, w.settle(asked, 1), ErrNotFound, "dealt with already")
}

func TestAThrowAfterAnUnreadOneIsOfferedSinceItMayBeTheDefenders(t *testing.T) {
	w := underCamera(t, "spellbook").sees("6 6?", "1 1").endsWith("roll 1 1").plays("fight 2 v 2")
	offer := w.sees("3 3?", "4 5", "2 2").logged("black 11, black 45, black 22").endsWith("fight 2 v 2").table.View("").Question
	if offer == nil || !strings.Contains(offer.Text, "could not read one throw, and then saw another, of 4 and 5. Was that North's roll to attack?") {
		t.Fatalf("the offer is %+v", offer)
	}
	_, err := w.table.Answer(w.token, offer.ID, 0)
	must(t, err)
	w.endsWith("fight 2 v 2", "roll 4 5")
}

func TestAnAnswerCountsOnlyForTheRollThatThePlayerSaw(t *testing.T) {
	w := underCamera(t, "spellbook", "roll 2 5").sees("3 4?")
	seen := w.table.View(w.token).Version
	refused(t, w.plays("end").bridge.Settle(w.token, w.question().ID, []int{3, 4}, seen), ErrConflict, "moved on")
	must(t, w.bridge.Settle(w.token, w.question().ID, []int{3, 4}, seen+1))
	w.endsWith("end", "roll 3 4")
}

func TestAPhotoIsItsTakersAloneAndCountsOnceAndOnlyInTime(t *testing.T) {
	var file bytes.Buffer
	must(t, png.Encode(&file, redFrame()))
	w := underCamera(t, "spellbook", "roll 1 1", "fight 3 v 1")
	take := func() Sighting {
		photo, err := w.bridge.ReadPhoto(w.token, w.table.ID(), file.Bytes())
		must(t, err)
		return photo
	}
	first, second := take(), take()
	_, _, err := w.logged("").bridge.Sighting("another phone", first.ID)
	refused(t, err, ErrForbidden, "another phone")
	must(t, w.settle(first, 5))
	refused(t, w.settle(first, 5), ErrNotFound, "already")
	refused(t, w.settle(second, 5), ErrConflict, "since that photo")
	w.logged("white 5")

	_, err = w.bridge.ReadPhoto("a spectator", w.table.ID(), file.Bytes())
	refused(t, err, ErrForbidden, "seat")
	_, err = w.bridge.ReadPhoto(w.token, "", file.Bytes()[:60])
	refused(t, err, ErrInvalid, "damaged")
}

func TestOnlyTheLatestPhotosAreHeld(t *testing.T) {
	var file bytes.Buffer
	must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 64, 64))))
	b := open(t, Config{Dir: t.TempDir()})
	var photos []Sighting
	for range store.MaxSightingPictures + 1 {
		photo, err := b.ReadPhoto("a phone", "", file.Bytes())
		must(t, err)
		photos = append(photos, photo)
	}
	_, _, err := b.Sighting("a phone", photos[0].ID)
	refused(t, err, ErrNotFound, "already")
	_, _, err = b.Sighting("a phone", photos[1].ID)
	must(t, err)
}
