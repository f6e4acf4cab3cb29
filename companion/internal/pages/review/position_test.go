package review

import (
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// How much a real review proves depends on the processor's speed, so each case gives its own verdicts.
func TestOnlyWhatIsProvedIsWordedAsAFact(t *testing.T) {
	t.Parallel()
	game, err := engine.ReadRecord([]byte("game: sixgods\nplace light lyssa"))
	expect.NoError(t, err)
	for want, c := range map[string]struct {
		before, after     string
		missed, isGuess   bool
		lostAt, costliest int
	}{
		"Ada lost the game here":                   {before: "light", after: "dark", lostAt: 1},
		"Ada missed a win, and lost the game here": {before: "light", after: "dark", missed: true, lostAt: 1},
		"Ada may have lost the game here":          {after: "dark", lostAt: 1, isGuess: true},
		"Ada missed a win":                         {before: "light", after: "dark", missed: true},
		"Ada passed up a quick win":                {before: "light", missed: true, isGuess: true},
		"This may be Ada's costliest move":         {costliest: 1, isGuess: true},
	} {
		before := engine.Verdict{Winner: c.before, Missed: c.missed}
		r := reviewState{Scene: ui.NoScene(), game: game, Review: engine.Review{LostAt: c.lostAt, Costliest: c.costliest, Positions: []engine.Verdict{before, {After: 1, Winner: c.after}}}}
		r.Seats = []bridge.Seat{{Seat: "light", Name: "Ada"}, {Seat: "dark", Name: "Ben"}}
		if headline, doubt := r.headline(before), r.doubt(before); headline != want || (doubt != "") != c.isGuess {
			t.Errorf("it says %q and %q, want %q", headline, doubt, want)
		}
	}
}
