package coach

import (
	"context"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/engine/internal/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// docs/coach.md gives the method and the figures of these benchmarks.

var (
	thinking = flag.Duration("think", 5*time.Millisecond, "the coach's time for a move in BenchmarkAgainstMonteCarlo and BenchmarkStrengths")
	patience = flag.Duration("patience", time.Minute, "how long BenchmarkTheFirstPlayer searches")
)

// wonPosition returns the earliest position, within 20 moves of a random game's end, whose mover wins within five turns but not two.
func wonPosition(b *testing.B, random *rand.Rand) sixgods.Position {
	prover := New().prover
	prover.ctx = b.Context()
	wins := func(p *sixgods.Position, turns int) bool {
		wins, _ := prover.proves(p, p.Mover(), turns, 1<<30)
		return wins
	}
	for {
		positions := randomGame(start(b), random)
		for _, p := range positions[max(0, len(positions)-20):] {
			if wins(&p, shortWin) && !wins(&p, 2) {
				return p
			}
		}
	}
}

func BenchmarkForcedWins(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 5))
	var times []time.Duration
	for b.Loop() {
		p := wonPosition(b, random)
		ctx, stop := context.WithTimeout(b.Context(), 2*time.Second)
		began := time.Now()
		advice := New().Advise(ctx, p)
		times = append(times, time.Since(began))
		stop()
		if checkClaims(b, p, advice, shortWin+2); advice.WinsIn == 0 {
			b.Errorf("not proved in two seconds: %+v", p)
		}
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	for name, share := range map[string]int{"median": 50, "p95": 95, "slowest": 100} {
		b.ReportMetric(times[(len(times)-1)*share/100].Seconds()*1000, name+"-ms")
	}
}

// node is one of plain Monte Carlo tree search. wins is for the side that moved into it.
type node struct {
	move         pegs.Move
	mover        pegs.Side
	visits, wins float64
	children     []node
}

func (n *node) urgency(logParentVisits float64) float64 {
	if n.visits == 0 {
		return math.Inf(1)
	}
	return n.wins/n.visits + math.Sqrt(2*logParentVisits/n.visits)
}

func (n *node) visit(p *sixgods.Position, random *rand.Rand) {
	var room [sixgods.MaxMoves]pegs.Move
	switch {
	case n.visits == 0:
		for !p.Over() {
			moves := p.Legal(room[:0])
			p.Play(moves[random.IntN(len(moves))])
		}
	case !p.Over():
		if n.children == nil {
			for _, move := range p.Legal(room[:0]) {
				n.children = append(n.children, node{move: move, mover: p.Mover()})
			}
			random.Shuffle(len(n.children), func(i, j int) { n.children[i], n.children[j] = n.children[j], n.children[i] })
		}
		best, logVisits := &n.children[0], math.Log(n.visits)
		for i := range n.children {
			if n.children[i].urgency(logVisits) > best.urgency(logVisits) {
				best = &n.children[i]
			}
		}
		p.Play(best.move)
		best.visit(p, random)
	}
	if n.visits++; p.Winner() == n.mover {
		n.wins++
	}
}

func monteCarlo(p sixgods.Position, allowed time.Duration, random *rand.Rand) pegs.Move {
	var root node
	for end := time.Now().Add(allowed); root.children == nil || time.Now().Before(end); {
		trial := p
		root.visit(&trial, random)
	}
	return slices.MaxFunc(root.children, func(a, b node) int { return int(a.visits - b.visits) }).move
}

// deadline is a context that reads the clock. A timer would fire late on a busy processor, and so give the coach more time.
type deadline struct {
	context.Context
	end time.Time
}

func (d deadline) Err() error {
	if time.Now().Before(d.end) {
		return nil
	}
	return context.DeadlineExceeded
}

func BenchmarkAgainstMonteCarlo(b *testing.B) {
	won := 0
	for game := uint64(0); b.Loop(); game++ {
		var players [pegs.Sides]func(sixgods.Position) pegs.Move
		coach, side, random := New(), pegs.Side(game%2), rand.New(rand.NewPCG(game, 6))
		players[side] = func(p sixgods.Position) pegs.Move {
			return coach.Advise(deadline{b.Context(), time.Now().Add(*thinking)}, p).Move
		}
		players[side.Other()] = func(p sixgods.Position) pegs.Move { return monteCarlo(p, 10**thinking, random) }
		if play(start(b), players) == side {
			won++
		}
	}
	b.ReportMetric(100*float64(won)/float64(b.N), "%-won")
}

// BenchmarkTheFirstPlayer finds for how many played turns the first player is shown to have no forced win.
func BenchmarkTheFirstPlayer(b *testing.B) {
	for b.Loop() {
		p, began := start(b), time.Now()
		prover := search{ctx: deadline{b.Context(), began.Add(*patience)}, exact: true, table: make(table, 1<<26)}
		for turns := 1; ; turns++ {
			wins, finished := prover.proves(&p, p.Mover(), turns, math.MaxInt/2)
			if wins || !finished {
				b.Logf("within %d turns: a win is %t, and the search finished is %t", turns, wins, finished)
				break
			}
			b.Logf("no win within %d turns: %d positions, %.0f s", turns, prover.nodes, time.Since(began).Seconds())
			b.ReportMetric(float64(turns), "turns-with-no-win")
			b.ReportMetric(float64(prover.nodes), "positions")
			b.ReportMetric(time.Since(began).Seconds(), "seconds")
		}
	}
}

func BenchmarkStrengths(b *testing.B) {
	for level, name := range []string{"gentle-random", "steady-gentle", "ruthless-steady"} {
		b.Run(name, func(b *testing.B) {
			won := 0
			for game := 0; b.Loop(); game++ {
				if beatsNextWeaker(b, level+1, game, func() context.Context { return deadline{b.Context(), time.Now().Add(*thinking)} }) {
					won++
				}
			}
			b.ReportMetric(100*float64(won)/float64(b.N), "%-won")
		})
	}
}

// BenchmarkTheFirstPlayerByPlainSearch checks the start of the prover's result with none of its hashing or bounds.
func BenchmarkTheFirstPlayerByPlainSearch(b *testing.B) {
	for b.Loop() {
		if p := start(b); winsWithin(p, p.Mover(), 11) {
			b.Error("the first player has a forced win within 11 played turns")
		}
	}
}
