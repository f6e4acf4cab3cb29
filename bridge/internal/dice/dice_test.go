package dice

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
)

// testGame applies each Result as a table would.
type testGame struct {
	*testing.T
	Game
}

func spellbook(t *testing.T, moves ...string) *testGame {
	t.Helper()
	start, err := engine.ReadRecord([]byte("game: spellbook\n" + strings.Join(moves, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	var last int64
	roller := Roller{Number: func() int64 { last++; return last }, Now: func() time.Time { return time.Time{} }, Chance: rand.New(rand.NewPCG(1, 1))}
	return &testGame{t, Game{Seats: seating.Seats{Log: history.Begin(start, false, time.Time{})}, Roller: roller}}
}

func (g *testGame) record(steps ...history.Step) {
	g.Helper()
	for _, step := range steps {
		next, _, err := g.Seats.Log.Add(step, time.Time{})
		if err != nil {
			g.Fatal(err)
		}
		g.State, g.Seats.Log = g.After(step, g.Seats.Log, next), next
	}
}

func (g *testGame) play(moves ...string) {
	g.Helper()
	for _, move := range moves {
		g.record(history.Move(move, history.FromPhone))
	}
}

func (g *testGame) apply(result Result, err error) Result {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
	g.record(result.Steps...)
	g.State = result.State
	return result
}

func (g *testGame) throws(colour string, faces ...int) Result {
	g.Helper()
	return g.apply(g.Throw(g.Roller.New(FromCauldron, colour, faces)))
}

func (g *testGame) lastMoveIs(want string) {
	g.Helper()
	if got := g.Seats.Log.Game().LastMove(engine.Referee).Text; got != want {
		g.Fatalf("the last move is %q, want %q", got, want)
	}
}

func TestThrowsAreGatheredUntilTheyMakeTheRoll(t *testing.T) {
	g := spellbook(t, "roll 1 1", "fight 2 v 1")
	if first := g.throws(White, 1); len(first.Steps) != 0 || first.Rolls[0].Entry != 0 {
		t.Errorf("one throw gave %+v", first)
	}
	g.throws(Black, 6, 6)
	second := g.throws(White, 3)
	if g.lastMoveIs("roll 1 3"); len(g.Gathered) != 0 || len(second.Rolls) != 2 || second.Rolls[0].Entry != 1 || second.Rolls[1].Entry != 1 {
		t.Errorf("the second white one gave %+v", second)
	}
}

func TestASurplusDieIsIgnored(t *testing.T) {
	three := engine.Dice{Count: 3, Colour: anyColour}
	first, second := Roll{Colour: Black, Faces: []int{1, 2}}, Roll{Colour: Black, Faces: []int{3, 4}}
	if few, enough := moveFrom(three, []Roll{first}), moveFrom(three, []Roll{first, second}); few != "" || enough != "roll 1 2 3" {
		t.Errorf("one throw gave %q, and two %q", few, enough)
	}
}

func TestAThrowOfTheWrongColourIsOfferedLaterAndOnlyForAFewMoves(t *testing.T) {
	for wishes, want := range []bool{true, false} {
		g := spellbook(t)
		g.throws(White, 6)
		g.throws(Black, 2, 5)
		if g.lastMoveIs("roll 2 5"); wishes > 0 {
			g.play("cast genie", "wish", "wish")
		}
		g.play("travel")
		if offer, offered := g.Offer(); offered != want || offered && offer.Move != "roll 6" {
			t.Errorf("the offer is %+v, %t", offer, offered)
		}
	}
}

func TestACorrectionMakesTheRollAgainAndOffersWhatWasThrownSince(t *testing.T) {
	g := spellbook(t, "roll 1 1", "fight 2 v 3")
	g.throws(White, 1)
	logged := FromRows(g.throws(White, 2).Rolls)
	g.throws(White, 5)
	amendment, err := Correct(logged[1], []int{3})
	if err != nil {
		t.Fatal(err)
	}
	g.apply(g.Amend(*amendment, logged[1], logged))
	g.lastMoveIs("roll 1 3")
	if offer, _ := g.Offer(); !slices.Equal(offer.Faces, []int{5}) || len(g.Gathered) != 0 || amendment.Sentence() != "The throw of 2 is corrected to 3." {
		t.Errorf("the offer is %+v, after %q", offer, amendment.Sentence())
	}
}

func TestAThrowCannotBeChangedOncePlayHasGoneOn(t *testing.T) {
	g := spellbook(t)
	logged := FromRows(g.throws(Black, 2, 5).Rolls)
	g.play("end")
	if _, err := g.Amend(*Disown(logged[0]), logged[0], logged); !errors.Is(err, refusal.ErrConflict) {
		t.Errorf("it gave %v", err)
	}
}

func TestTypingARollThatBeginsWithTheDiceSoFarLogsOnlyTheRest(t *testing.T) {
	g := spellbook(t, "roll 1 1", "fight 3 v 1")
	g.throws(White, 1)
	g.throws(White, 2)
	if _, err := g.TypeRoll(engine.ParseMove("roll 6 6 6"), false); !errors.Is(err, refusal.ErrConflict) {
		t.Errorf("replacing them unasked gave %v", err)
	}
	g.apply(g.TypeRoll(engine.ParseMove("roll 1 2 4"), false))
	if g.lastMoveIs("roll 1 2 4"); g.Last.Number != 3 || !slices.Equal(g.Last.Faces, []int{4}) {
		t.Errorf("the latest throw is %+v", g.Last)
	}
}

func TestARollOfManyDiceStoresEachThrowOnce(t *testing.T) {
	for name, roll := range map[string]func(Game) (Result, error){
		"by the app": Game.RollTheRest,
		"typed":      func(g Game) (Result, error) { return g.TypeRoll(engine.ParseMove("roll 1 2 3 4 5 6"), false) },
	} {
		g := spellbook(t, "roll 1 1", "fight 6 v 1")
		if rows := g.apply(roll(g.Game)).Rolls; len(rows) != 6 || rows[0].Entry != 1 || g.Last.Number != rows[5].Number || g.LastEntry != 1 {
			t.Errorf("%s, six dice are stored as %+v", name, rows)
		}
	}
}

func TestTheRollsOfASeriesAreMadeWithoutAViewOfEach(t *testing.T) {
	g := spellbook(t)
	start, err := engine.ReadRecord([]byte(samplegames.VastBattle(t, 2)))
	if err != nil {
		t.Fatal(err)
	}
	g.Seats = seating.Seats{State: seating.State{Coached: map[string]engine.Strength{"light": engine.Steady}}, Log: history.Begin(start, true, time.Time{})}
	var made Result
	each := bytesAllocatedBy(func() { made, err = g.RollSeries("") }) / rollsPerChange
	start.View(engine.Spectator)
	if view := bytesAllocatedBy(func() { start.View(engine.Spectator) }); err != nil || len(made.Steps) != rollsPerChange || each > view/2 {
		t.Errorf("it made %d rolls with %d bytes each, and a view takes %d: %v", len(made.Steps), each, view, err)
	}
}

func bytesAllocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
