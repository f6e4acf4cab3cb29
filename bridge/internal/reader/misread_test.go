package reader

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/clumsy"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// firstHoleReads has the board report that hole differently.
func (h *hands) firstHoleReads(letter byte) *hands {
	h.holes = h.holes.With(0, letter)
	h.Show(h.holes, false)
	return h
}

func (h *hands) says(hole int, really string) *hands {
	h.Helper()
	reads := h.state.Reads(hole, h.holes[hole] == pegs.UnreadableHole)
	result := Correct(h.game, h.state, Misreading{Hole: hole, Reads: string(reads), Really: really})
	if len(result.Steps) > 0 {
		h.Fatalf("saying what is in a hole did %+v", result.Steps)
	}
	h.take(result, nil)
	return h
}

func (h *hands) corrects(want ...Misreading) *hands {
	h.Helper()
	if !slices.Equal(h.state.Misread, want) {
		h.Fatalf("the corrections are %+v, want %+v", h.state.Misread, want)
	}
	return h
}

func (h *hands) suspects(unreadable []int, want ...Misreading) *hands {
	h.Helper()
	if got := Suspects(h.game, h.state, unreadable); !slices.Equal(got, want) {
		h.Fatalf("the suspects are %+v, want %+v", got, want)
	}
	return h
}

// misreadAndTapped is a game whose first peg, light's, reads as dark's.
func misreadAndTapped(t *testing.T) *hands {
	t.Helper()
	return startWith(t, "").do("+G").warns("light's turn").suspects(nil, Misreading{0, "G", ""}).tap("place light grenth")
}

func TestAMisreadPegWhoseMoveWasTappedIsNotOfferedAsTheNextMove(t *testing.T) {
	h := misreadAndTapped(t).suspects(nil, Misreading{0, "G", "g"})
	if got, want := Describe(h.game, h.state).Warning, "The board reads a dark Grenth peg where the game has a light Grenth peg."; got != want || h.state.Question != nil {
		t.Errorf("the table warns %q and asks %+v", got, h.state.Question)
	}
	h.says(0, "g").records("place light grenth").quiet().owes().suspects(nil).
		do("+G +k").records("place light grenth", "place dark grenth", "place light kormir").quiet()
}

func TestAWarningNeverNamesATurnThatHasPassed(t *testing.T) {
	wrong := func() *hands { return startWith(t, "").do("+g +K +k +K").warns("twice running") }
	const timeless = "Take out the dark Kormir peg. It was not played as a move."
	wrong().do("+D").warns(timeless)
	wrong().tap("place dark dwayna").warns(timeless)
	h := wrong()
	h.TapUndo()
	h.warns(timeless)
	startWith(t, "light kormir 1, dark dwayna 2, dark lyssa 3").do("+k -L").warns("Choose whether to use Mercy").press(no).warns("is missing from the board")
}

func TestACorrectionLastsUntilItsPegComesOut(t *testing.T) {
	said := Misreading{0, "G", "g"}
	corrected := func() *hands { return misreadAndTapped(t).says(0, "g").do("+K") }
	h := corrected()
	for _, flicker := range []byte("?gG?G") {
		if h.state.Changes(h.holes.With(0, flicker)) {
			t.Errorf("reading as %c counts as a change", flicker)
		}
		h.firstHoleReads(flicker).unplugged("").corrects(said).quiet().owes()
	}
	h.firstHoleReads('.').corrects().warns("A light Grenth peg came out").firstHoleReads('g').quiet().records("place light grenth", "place dark kormir")
	corrected().firstHoleReads('l').corrects().owes("remove light lyssa from grenth", "place light grenth")
	corrected().says(0, "G").corrects().owes("remove dark grenth", "place light grenth")
}

func TestACorrectedPegComesOutAsWhatItReallyIs(t *testing.T) {
	startWith(t, "dark balthazar 1").do("+G").tap("place light grenth").says(0, "g").do("+B -G").
		records("place light grenth", "place dark balthazar", "remove light grenth").quiet().corrects()
}

func TestAPegThatIsAMoveOnceCorrectedIsOnlyOffered(t *testing.T) {
	corrected := func() *hands { return startWith(t, "").do("+k@g").says(0, "g").records().asks("legal now") }
	corrected().press(yes).records("place light grenth").quiet().owes()
	corrected().press(no).records().owes("remove light grenth")
	corrected().tap("place light grenth").quiet().owes()
}

func TestAMoveThatWasRecordedFromAMisreadPegCanBeUndoneAndReplaced(t *testing.T) {
	// Mirror Mask places a peg of each shade, so the true peg would also be legal after the misread one.
	h := startWith(t, "light lyssa 1").do("+l +G").says(0, "g").records("place light lyssa", "place dark grenth").
		warns("Grenth hole 1 holds a light Grenth peg, but the game counted it as a dark Grenth peg.")
	if h.state.Question != nil {
		t.Fatalf("the one peg is offered as a second move: %+v", h.state.Question)
	}
	h.TapUndo()
	h.answer("Place light Grenth").records("place light lyssa", "place light grenth").quiet().owes()
}

func TestACorrectionDoesNotLetHeldPegsThrough(t *testing.T) {
	startWith(t, "light melandru 1").do("+m +K +l").asks("Sheltered Roots").says(6, "k").records("place light melandru")
}

func TestAHoleThatCannotBeReadOrHasNoPegCanBeSpokenFor(t *testing.T) {
	unreadable := []int{0}
	startWith(t, "").firstHoleReads('?').tap("place light grenth").suspects(unreadable, Misreading{0, "?", "g"}).
		says(0, "g").suspects(unreadable).owes().do("+K").owes().firstHoleReads('.').corrects().owes("place light grenth")

	h := startWith(t, "").do("+L").says(24, ".").quiet().owes().do("+g").quiet()
	if !h.state.Changes(h.holes.With(24, '.')) {
		t.Error("a hole that has come right keeps its correction")
	}
	h.do("-L").corrects().do("+L").records("place light grenth", "place dark lyssa")
}

// meddled is a table at which, after each reading, something random is said of a random hole, and then dropped.
type meddled struct {
	*table
	random *rand.Rand
	tried  int
}

func (m *meddled) Show(holes pegs.Holes, afterGap bool) {
	m.table.Show(holes, afterGap)
	hole := m.random.IntN(pegs.HoleCount)
	if holes[hole] == pegs.EmptyHole || m.game.Over() {
		return
	}
	m.tried++
	said := Misreading{hole, string(holes[hole]), string("gkbmldGKBMLD."[m.random.IntN(pegs.Kinds+1)])}
	result := Correct(m.game, m.state, said)
	again := Read(m.game, result.State, holes, true)
	if len(result.Steps)+len(again.Steps) > 0 || again.State.Holes[hole] != said.Really[0] {
		m.Fatalf("%+v on %s did %+v and %+v, and left %s", said, holes, result.Steps, again.Steps, again.State.Holes)
	}
}

func TestWhateverIsSaidOfAHoleAtAnyMomentNoMoveIsMade(t *testing.T) {
	for seed := range toolbox.Repeats[uint64](10, 1) {
		game, err := engine.Start("sixgods", clumsy.Options(seed))
		if err != nil {
			t.Fatal(err)
		}
		m := &meddled{table: &table{TB: t, game: game}, random: rand.New(rand.NewPCG(seed, 3))}
		if _, err := clumsy.Play(m, seed, clumsy.Careless); err != nil || m.tried == 0 {
			t.Errorf("seed %d, after %d corrections: %v", seed, m.tried, err)
		}
	}
}
