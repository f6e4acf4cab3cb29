package reader

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/clumsy"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// underCamera swaps the wired board for a camera over the same pieces.
func (h *hands) underCamera() *hands {
	h.byCamera = true
	h.Show(h.holes, true)
	return h
}

// slide moves a counter to another spot between two readings.
func (h *hands) slide(from, to int) *hands {
	h.holes = h.holes.With(to, h.holes[from]).With(from, pegs.EmptyHole)
	h.Show(h.holes, false)
	return h
}

// sees gives a reading in which one spot has changed.
func (h *hands) sees(hole int, letter byte) *hands {
	h.holes = h.holes.With(hole, letter)
	h.Show(h.holes, false)
	return h
}

func (h *hands) shows(domain pegs.God, pieces, marks string) *hands {
	h.Helper()
	first := int(domain) * pegs.HolesPerDomain
	gotPieces, gotMarks := string(h.state.Pieces()[first:][:pegs.HolesPerDomain]), Describe(h.game, h.state).Lights[first:][:pegs.HolesPerDomain]
	if gotMarks = strings.ReplaceAll(gotMarks, string(lightPlayable), "."); gotPieces != pieces || gotMarks != marks {
		h.Fatalf("%s shows %q marked %q, want %q marked %q", domain, gotPieces, gotMarks, pieces, marks)
	}
	return h
}

func (h *hands) offers(want ...string) *hands {
	h.Helper()
	var got []string
	for _, answer := range h.Question() {
		got = append(got, answer.Text)
	}
	if !slices.Equal(got, want) {
		h.Fatalf("the answers are %q, want %q", got, want)
	}
	return h
}

func (h *hands) overrules(hole int, really byte) *hands {
	h.Helper()
	result := Overrule(h.game, h.state, hole, really, h.holes[hole] == pegs.UnreadableHole)
	if len(result.Steps) > 0 {
		h.Fatalf("saying that spot %d has %c did %+v", hole, really, result.Steps)
	}
	h.take(result, nil)
	return h
}

const kormir1, kormir2, kormir3 = 6, 7, 8

// withStray has a light Lyssa stray on Kormir spot 2, beside a light counter of Kormir's own. Dark is to move.
func withStray(t *testing.T) *hands {
	t.Helper()
	return startWith(t, "light balthazar 3, light kormir 1", "opposing: off").underCamera().do("+b +k").answer("Purple")
}

var strayMoves = []string{"place light balthazar", "place light lyssa in kormir"}

func TestACounterIsItsDomainsOwn(t *testing.T) {
	startWith(t, "").underCamera().do("+l@g +G@k").records("place light grenth", "place dark kormir").owes().quiet()
}

func TestBrimstoneEffigyAsksForTheColourAtOnce(t *testing.T) {
	h := startWith(t, "light balthazar 3").underCamera().do("+b +K").asks("A dark counter went into Kormir. Which colour did Brimstone Effigy give it?")
	h.shows(pegs.Kormir, "K.....", "c.....").offers("Orange: Kormir's own", "Red: a Balthazar stray", "Blue: a Dwayna stray", "Green: a Grenth stray",
		"Purple: a Lyssa stray", "Yellow: a Melandru stray", "Do not use Brimstone Effigy, then place dark Kormir")
	h.answer("Blue").records("place light balthazar", "place dark dwayna in kormir").owes().quiet().shows(pegs.Kormir, "D.....", "......")
}

func TestTheColourCanBeTappedAsAMoveBeforeOrAfterTheCounterGoesIn(t *testing.T) {
	before := startWith(t, "light balthazar 3, light kormir 1", "opposing: off").underCamera().do("+b")
	before.tap(strayMoves[1]).owes(strayMoves[1]).shows(pegs.Kormir, "k.....", ".a....").do("+k")
	after := startWith(t, "light balthazar 3, light kormir 1", "opposing: off").underCamera().do("+b +k").tap(strayMoves[1])
	for _, h := range []*hands{before, after} {
		h.records(strayMoves...).owes().quiet().shows(pegs.Kormir, "kl....", "......")
	}
}

func TestTheStrayIsTheCounterThatWentInAsOneWhereverItIsSlid(t *testing.T) {
	h := withStray(t).shows(pegs.Kormir, "kl....", "......")
	h.slide(kormir2, 11).shows(pegs.Kormir, "k....l", "......").slide(kormir1, kormir3).shows(pegs.Kormir, "..k..l", "......")
	h.records(strayMoves...).owes().quiet()

	late := startWith(t, "light balthazar 3").underCamera().do("+b +K +K").answer("Blue")
	late.records("place light balthazar", "place dark dwayna in kormir", "place dark kormir").shows(pegs.Kormir, "DK....", "......")
}

func TestFuriousHammerAsksWhichOfTwoLikeCountersLeft(t *testing.T) {
	for _, hole := range []int{kormir1, kormir2} {
		// Dark fills Balthazar, which resets it, and then builds it up to two.
		h := withStray(t).do("+B +g +L +b -b -b -b -b -b -B +B +l +M +d +B").owes().quiet().sees(hole, '.')
		h.asks("Which did Furious Hammer remove?").offers("Orange: Kormir's own", "Purple: a Lyssa stray").answer("Orange").owes().quiet()
		if last := h.game.LastMove(engine.Referee).Text; last != "remove light kormir" || h.state.Pieces()[kormir1+kormir2-hole] != 'l' {
			t.Errorf("with spot %d emptied, the move is %q, and the board shows %s", hole, last, h.state.Pieces())
		}
		// Waiting for the next counter could not show a change of mind about which one it was.
		h.sees(hole, 'k').asks("Take back the move that removed it?")
	}
}

func TestWhenSeveralCountersMoveAtOnceOnlyTheEffigyIsAskedAbout(t *testing.T) {
	h := startWith(t, "light balthazar 3").underCamera().unplugged("+b +M +L").records("place light balthazar").asks("What did Brimstone Effigy place?")
	h.answer("Place dark Dwayna in Lyssa").records("place light balthazar", "place dark dwayna in lyssa", "place dark melandru").owes().quiet()
	h.shows(pegs.Lyssa, "D.....", "......")
}

func TestTheGameSaysWhichCounterIsToComeOutAndAnyLikeOneWillDo(t *testing.T) {
	for _, hole := range []int{kormir1, kormir2} {
		h := withStray(t)
		h.TapUndo()
		h.owes("remove light lyssa from kormir").shows(pegs.Kormir, "kl....", ".t....").sees(hole, '.').records(strayMoves[0]).owes().quiet()
		if board := h.state.Pieces().Board(); board != h.state.snapshotOf(h.game).pieces {
			t.Errorf("with spot %d emptied, the board shows %s", hole, h.state.Pieces())
		}
	}
}

func TestAStrayThatIsLiftedIsOnlyMissing(t *testing.T) {
	h := withStray(t).do("+G +d").sees(kormir2, '.').warns("A light counter in Kormir came out, but no rule removes it.").owes(strayMoves[1])
	h.sees(kormir3, 'k').quiet().owes().shows(pegs.Kormir, "k.l...", "......")
}

func TestLiftingACounterDoesNotCancelALikeOneThatPlayHasGoneOnFrom(t *testing.T) {
	const seed = 5100407
	game, err := engine.Start("sixgods", clumsy.Options(seed))
	if err == nil {
		_, err = clumsy.PlayCounters(&table{TB: t, game: game, byCamera: true}, seed, clumsy.Careless)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestCountersOnTheBoardAtTheStartAreOfferedAsAPosition(t *testing.T) {
	h := startWith(t, "")
	h.holes = h.holes.With(0, 'G').With(1, 'g')
	h.underCamera().asks("There are already counters on the board.").answer("Yes").owes().quiet()
	if setup := h.game.Options()["setup"]; setup != "dark grenth 1, light grenth 1" {
		t.Errorf("the game starts from %q", setup)
	}
}

func TestSpiltCountersAreNoMovesAndGoBackAnywhereInTheirDomains(t *testing.T) {
	h := withStray(t).unplugged("-k -k -b -b").warns("4 counters are out of place.")
	h.do("+G -G").sees(11, 'k').sees(10, 'k').do("+b +b").records(strayMoves...).owes().quiet().shows(pegs.Kormir, "....lk", "......")
}

func TestSwappingTheKindOfBoardMakesNoMoveAndKeepsTheStrays(t *testing.T) {
	h := startWith(t, "light balthazar 3").do("+b +l@k +M +k").records("place light balthazar", strayMoves[1], "place dark melandru", "place light kormir")
	h.underCamera().owes().quiet().shows(pegs.Kormir, "lk....", "......")

	h.byCamera, h.holes = false, h.holes.With(0, 'G')
	h.Show(h.holes, false)
	h.owes("remove dark grenth").quiet()
	h.holes = pegs.NoPegs
	h.underCamera().do("+k +k +b +b +b +b +M").owes().quiet().records("place light balthazar", strayMoves[1], "place dark melandru", "place light kormir")
}

func TestACounterOnTheCoachsTurnIsNoMove(t *testing.T) {
	h := startWith(t, "").underCamera().do("+g")
	h.state.Absent, h.holes = "dark", h.holes.With(kormir1, 'K')
	result := ReadShades(h.game, h.state, h.holes.Shades(), false)
	want := "The dark counter in Kormir went in while the coach was to move. Take it out, and wait for the coach's move to be marked on the screen."
	if got := Describe(h.game, result.State).Warning; len(result.Steps) > 0 || got != want {
		t.Errorf("it did %+v, and warns %q", result.Steps, got)
	}
}

func TestAMissedCounterCanBeSpokenFor(t *testing.T) {
	h := startWith(t, "").underCamera().overrules(0, 'g').asks("Should it count").answer("Place light Grenth")
	// The camera sees it now and then, which changes nothing.
	h.sees(0, 'g').sees(0, 'G').sees(0, '.').do("+K").records("place light grenth", "place dark kormir").owes().quiet()
	h.overrules(0, '?').warns("A light counter in Grenth is missing").corrects()
}

func TestAMissedCounterThatIsSlidIntoViewIsNotTakenForANewOne(t *testing.T) {
	missed := func() *hands {
		return startWith(t, "").underCamera().tap("place light grenth").overrules(0, 'g').owes().quiet().do("+K +l +D").sees(1, 'g')
	}
	moves := []string{"place light grenth", "place dark kormir", "place light lyssa", "place dark dwayna"}
	missed().records(moves...).asks("is it the counter from Grenth spot 1").answer("It is the same").records(moves...).owes().quiet().corrects()
	missed().answer("Place light Grenth").records(append(moves, "place light grenth")...).owes().corrects(Misreading{0, ".", "g"})
}

func TestACounterThatIsNotThereCanBeDenied(t *testing.T) {
	h := startWith(t, "").underCamera().do("+G").warns("Take out the dark counter in Grenth.").overrules(0, '.').owes().quiet()
	h.sees(0, '.').sees(0, 'g').sees(0, 'G').records().quiet().corrects(Misreading{0, "G", "."})
	h.tap("place light grenth").shows(pegs.Grenth, "......", ".a....")

	recorded := startWith(t, "").underCamera().sees(1, 'g').overrules(1, '.').warns("Grenth spot 2 is empty, but the game counted a light counter there.")
	recorded.TapUndo()
	recorded.records().owes().quiet()
}

func TestAWrongShadeIsOverruledUntilItsCounterLeaves(t *testing.T) {
	h := startWith(t, "").underCamera().do("+G").tap("place light grenth").warns("The camera reads a dark counter in Grenth where the game has a light counter.")
	h.suspects(nil, Misreading{0, "G", "g"}).overrules(0, 'l').owes().quiet().corrects(Misreading{0, "G", "g"})
	h.do("+K -G").warns("A light counter in Grenth came out").corrects()
}

func (h *hands) vouches(hole int, want byte) *hands {
	h.Helper()
	if got := Describe(h.game, h.state).Expected.Vouched(hole); got != want {
		h.Fatalf("the camera is told that spot %d has %c, want %c", hole, got, want)
	}
	return h
}

func TestTheAnswerAboutAnUnreadableSpotGoesToTheCameraAndComesBackAsAnOrdinaryMove(t *testing.T) {
	h := startWith(t, "").underCamera().sees(0, '?').overrules(0, 'K').vouches(0, 'd').overrules(0, 'g').vouches(0, 'l').records().quiet()
	h.sees(0, 'g').records("place light grenth").owes().quiet().corrects().vouches(0, '?')
	h.sees(0, '.').asks("Take the move back?")
}

func TestACameraIsToldOfAWrongShadeButNotOfWhatItCannotSeeAtAll(t *testing.T) {
	h := startWith(t, "").underCamera().do("+G").overrules(0, 'g').vouches(0, 'l')
	h.overrules(kormir1, 'k').vouches(kormir1, '?').sees(kormir2, 'K').overrules(kormir2, '.').vouches(kormir2, '?')
}

func TestATakebackQuestionAlsoOffersAMoveThatPassedForAChoreInAGap(t *testing.T) {
	const seed = 60048
	game, err := engine.Start("sixgods", clumsy.Options(seed/2))
	if err == nil {
		_, err = clumsy.PlayCounters(&table{TB: t, game: game, byCamera: true}, seed, clumsy.Careless)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestTheGameExpectsOnlyChangesThatMakeSense(t *testing.T) {
	h := startWith(t, "").underCamera().do("+g +K")
	expected := Describe(h.game, h.state).Expected
	for _, c := range []struct {
		why   string
		hole  int
		shade byte
		want  bool
	}{
		{"Light's move", kormir2, 'l', true}, {"a change of mind", kormir1, '.', true}, {"Dark out of turn", kormir2, 'd', false},
		{"Light's last domain", 1, 'l', false}, {"an older counter", 0, '.', false}, {"a taken spot", kormir1, 'l', false},
	} {
		if expected.Has(c.hole, c.shade) != c.want {
			t.Errorf("%s: expected is %t", c.why, !c.want)
		}
	}
}

// watched checks all that the players are shown after each reading, and that overruling a spot then would make no move.
type watched struct {
	*table
	random *rand.Rand
	strays int
}

var wiredWords = regexp.MustCompile(`\b([Pp]egs?|holes?|lights|lit|cable|buttons?|[Tt]he board (reads|noticing))\b`)

func (w *watched) Show(holes pegs.Holes, afterGap bool) {
	w.table.Show(holes, afterGap)
	status := Describe(w.game, w.state)
	said := []string{status.Warning, status.Pending}
	if q := w.state.Question; q != nil {
		said = append(said, q.Text)
		for _, answer := range q.Answers {
			said = append(said, answer.Text)
		}
	}
	if text := strings.Join(said, " "); wiredWords.MatchString(text) {
		w.Fatalf("a camera's board says: %s", text)
	}
	named := w.state.Pieces().Board()
	if named.Sensed() != named {
		w.strays++
	}
	if lacks := w.state.snapshotOf(w.game).pieces.Minus(named); lacks.Size() != lacks.Sensed().Size() || w.state.Pieces().Shades() != w.state.Shades {
		w.Fatalf("the camera sees %s, which is shown as %s, and so lacks %q", w.state.Shades, w.state.Pieces(), lacks.Moves())
	}

	hole, really := w.random.IntN(pegs.HoleCount), "gG."[w.random.IntN(3)]
	result := Overrule(w.game, w.state, hole, really, false)
	again := ReadShades(w.game, result.State, holes.Shades(), false)
	withdrawn := Overrule(w.game, again.State, hole, pegs.UnreadableHole, false)
	if len(result.Steps)+len(again.Steps)+len(withdrawn.Steps) > 0 || again.State.Holes.Shades()[hole] != pegs.NoPegs.With(0, really).Shades()[0] || withdrawn.State.Holes != w.state.Holes {
		w.Fatalf("%c on spot %d of %s left %s, and then %s, and did %+v", really, hole, holes, again.State.Holes, withdrawn.State.Holes, slices.Concat(result.Steps, again.Steps, withdrawn.Steps))
	}
}

func TestWhatACamerasBoardShowsAlwaysSuitsItAndOverrulingNeverMoves(t *testing.T) {
	strays := 0
	for seed := range toolbox.Repeats[uint64](8, 2) {
		game, err := engine.Start("sixgods", clumsy.Options(seed))
		if err != nil {
			t.Fatal(err)
		}
		w := &watched{table: &table{TB: t, game: game, byCamera: true}, random: rand.New(rand.NewPCG(seed, 3))}
		if _, err := clumsy.PlayCounters(w, seed, fondOfStrays()); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
		strays += w.strays
	}
	if strays == 0 {
		t.Error("no game had a stray")
	}
}
