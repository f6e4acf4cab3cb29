package goodvsbad

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

func TestTheCurveGivesNearlyTheOddsThatCountingDoes(t *testing.T) {
	const dice = largestCountedPool + 1
	counted := distributionOf(largestCountedPool).plusDie()
	for _, other := range []int{0, 1, 150, 180, 195, largestCountedPool} {
		for edge := -800; edge <= 100; edge += 7 {
			win, tie, lose := comparePools(dice, other, edge)
			wantWin, wantTie, wantLose := compareTotals(counted, distributionOf(other), edge)
			if max(math.Abs(win-wantWin), math.Abs(tie-wantTie), math.Abs(lose-wantLose)) > 0.0002 {
				t.Errorf("against %d dice, with an edge of %d, it gives %v, %v and %v, want %v, %v and %v", other, edge, win, tie, lose, wantWin, wantTie, wantLose)
			}
		}
	}
}

func TestTheOddsOfVastPoolsKeepNoDistribution(t *testing.T) {
	g := arrange(t, "sun hero might 2001", "moon villain might 2000")
	odds := g.odds(fight{fighters: [2]id{figureNamed("sun hero"), figureNamed("moon villain")}, tests: statNamed("might").alone()})
	distributions.Lock()
	defer distributions.Unlock()
	if kept := len(distributions.known); odds.Win < 0.51 || odds.Win > 0.52 || kept > largestCountedPool+1 {
		t.Errorf("the odds are %+v, and %d distributions are kept", odds, kept)
	}
}

func TestADrawFromTheLargestDeckTakesWorkForEachDesignAndNotEachCopy(t *testing.T) {
	const designs = 200
	var cards strings.Builder
	for i := range designs {
		fmt.Fprintf(&cards, "[[items]]\nname = 'Scroll %d'\nkind = 'prophecy'\ncopies = %d\n", i, maxCopies)
	}
	cards.WriteString("[[events]]\nname = 'No'\nkind = 'negation'\ncopies = 30\n")
	for _, name := range deckNames[easiest:] {
		fmt.Fprintf(&cards, "[[encounters]]\ndeck = '%s'\nname = 'Beast %[1]s'\nstat = 'might'\ntarget = 5\n", name)
	}
	s, err := start(Game.Version, map[string]string{"players": "6", "cards": cards.String()})
	for _, seat := range seatNames {
		if err == nil {
			var outcome rules.Outcome
			outcome, err = s.Apply(seat, "keep")
			s = outcome.Next
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	if legal := s.Legal(rules.Deck); len(legal) != 2*designs*maxCopies || len(slices.Compact(legal)) != designs {
		t.Errorf("the deck lists %d cards", len(legal))
	}
	if allocations := testing.AllocsPerRun(1, func() { _, err = s.Apply(rules.Deck, "draw scroll 199") }); err != nil || allocations > 4*designs {
		t.Errorf("a draw took %v allocations: %v", allocations, err)
	}
}
