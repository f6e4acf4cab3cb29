package coach

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/oddrules"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

var houses = flag.Uint64("houses", 30, "under how many seeded files of house rules the proofs are checked")

// oddGame returns the positions of a random game under seeded house rules. Some such games never end.
func oddGame(t *testing.T, seed uint64) (positions []sixgods.Position) {
	t.Helper()
	p, random := start(t, append([]string{"powers", oddrules.File(seed)}, variants[seed/6%3]...)...), rand.New(rand.NewPCG(seed, 8))
	for !p.Over() && len(positions) < 3000 {
		positions = append(positions, p)
		moves := p.Legal(nil)
		p.Play(moves[random.IntN(len(moves))])
	}
	return positions
}

// plainSearch tries every move in the order that the rules list them. It remembers nothing, and borrows nothing from the coach.
type plainSearch struct {
	side pegs.Side
	// left is how many more positions it may look at. One turn under house rules can have too many, and then its answer is void.
	left int
}

func (s *plainSearch) wins(p sixgods.Position, turns int) bool {
	if s.left--; p.Over() || turns == 0 || s.left < 0 {
		return p.Winner() == s.side
	}
	var room [sixgods.MaxMoves]pegs.Move
	for _, move := range p.Legal(room[:0]) {
		next, left := p, turns
		if next.Play(move) {
			left--
		}
		if wins := s.wins(next, left); wins == (p.Mover() == s.side) {
			return wins
		}
	}
	return p.Mover() != s.side
}

// tally counts the claims that plain search could judge, and how many of them were that a side wins.
type tally struct{ judged, wins, tooBig int }

func (c *tally) check(t *testing.T, what string, p sixgods.Position, side pegs.Side, turns int, claimed bool) {
	t.Helper()
	plain := plainSearch{side, 30_000}
	switch wins := plain.wins(p, turns); {
	case plain.left < 0:
		c.tooBig++
	case wins != claimed:
		t.Fatalf("%s: that %s wins within %d is %t in %+v", what, side, turns, wins, p)
	case wins:
		c.judged, c.wins = c.judged+1, c.wins+1
	default:
		c.judged++
	}
}

func (c *tally) checkAfter(t *testing.T, what string, p sixgods.Position, move pegs.Move, side pegs.Side, turns int) {
	t.Helper()
	if p.Play(move) {
		turns--
	}
	c.check(t, what, p, side, turns, true)
}

func (c *tally) checkPosition(t *testing.T, coach *Coach, p sixgods.Position) {
	t.Helper()
	if advice := coach.Advise(forPositions(10_000), p); advice.WinsIn > 0 {
		c.checkAfter(t, "advice", p, advice.Move, p.Mover(), advice.WinsIn)
	} else if advice.LosesIn > 0 {
		c.check(t, "advice", p, p.Mover().Other(), advice.LosesIn, true)
	}
	for move, turns := range coach.Traps(forPositions(10_000), p) {
		c.checkAfter(t, "a trap", p, move, p.Mover().Other(), turns)
	}
	coach.prover.ctx = t.Context()
	for side := range pegs.Side(pegs.Sides) {
		for _, turns := range []int{3, 1, 2} {
			if wins, finished := coach.prover.proves(&p, side, turns, 10_000); finished {
				c.check(t, "the prover", p, side, turns, wins)
			}
		}
	}
}

func TestProofsHoldUnderAnyHouseRules(t *testing.T) {
	t.Parallel()
	var total tally
	count := toolbox.Repeats(*houses, 2)
	for seed := range count {
		positions, coach := oddGame(t, seed), New()
		for _, p := range positions[max(0, len(positions)-6):] {
			total.checkPosition(t, coach, p)
		}
	}
	if t.Logf("%+v", total); total.wins < 3*int(count) || total.judged < 2*total.tooBig {
		t.Error("too few claims were judged")
	}
}

func TestUnderHouseRulesPositionsThatDifferHaveDifferentKeys(t *testing.T) {
	t.Parallel()
	for seed := range toolbox.Repeats(*houses, 2) {
		seen := map[uint64]sixgods.Position{}
		positions := oddGame(t, seed)
		for _, from := range positions[:min(len(positions), 300)] {
			for _, move := range from.Legal(nil) {
				p := from
				p.Play(move)
				if other, taken := seen[p.Key()[1]]; taken && other != p && !p.Over() {
					t.Fatalf("seed %d: these share half a key:\n%+v\n%+v", seed, p, other)
				} else if !p.Over() {
					seen[p.Key()[1]] = p
				}
			}
		}
	}
}

func TestALineThatIsTooLongToFollowProvesNothing(t *testing.T) {
	t.Parallel()
	prover, p := New().prover, start(t)
	prover.ctx, prover.limit = t.Context(), unlimited
	if prover.score(&p, 2, place{moves: longestLine - 1}, -infinity, infinity); !prover.stopped {
		t.Error("the search claims to have finished")
	}
}

// BenchmarkSearch times a fixed number of positions of the standard game.
func BenchmarkSearch(b *testing.B) {
	const each = 100_000
	positions := randomGame(start(b), rand.New(rand.NewPCG(1, 9)))
	positions, coach, nodes := positions[:min(len(positions), 20)], New(), 0
	for b.Loop() {
		for _, p := range positions {
			clear(coach.prover.table)
			clear(coach.estimator.table)
			coach.Advise(forPositions(each), p)
		}
		nodes = coach.prover.nodes + coach.estimator.nodes
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(nodes), "ns/position")
}
