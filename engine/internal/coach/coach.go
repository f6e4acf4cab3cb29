// Package coach searches Six Gods' Wrath: it finds good moves, and proves forced wins.
package coach

import (
	"context"
	"math"

	"github.com/pegwarden/pegwarden/engine/internal/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

const (
	// tableSize makes each of the two tables 2 MiB.
	tableSize = 1 << 17
	// positionsPerTurn is how many positions a search gets before the other has a turn.
	positionsPerTurn = 4 * checkInterval
	// shortWin is the length of win that proving puts before estimating. Beyond it, estimating has most of the time.
	shortWin = 5
	maxDepth = 100
	// unlimited is more positions than any context leaves time for.
	unlimited = 1 << 30
)

// Searchable is a state of a game that declares itself Searched.
type Searchable interface {
	Position() sixgods.Position
}

// Advice is what a search found.
type Advice struct {
	Move pegs.Move
	// WinsIn and LosesIn are 0 unless proved. They count played turns of both sides, this one
	// included and skipped ones not, and there may be a quicker way.
	WinsIn, LosesIn int
	// Score is the search's guess at how far ahead the mover is, if nothing is proved.
	Score int
	// Line is one way that a proved win can go, from Move on. It is cut short if time runs out.
	Line []pegs.Move
}

// Coach keeps the room that searches need. It is not safe for concurrent use.
type Coach struct{ prover, estimator search }

// New returns a coach.
func New() *Coach {
	return &Coach{prover: search{exact: true, table: make(table, tableSize)}, estimator: search{table: make(table, tableSize)}}
}

// Advise thinks about a game that is not over until ctx ends, or the result is proved. Even if ctx
// has ended, it returns a legal move. What it learns is kept, so all its positions must have the same options.
func (c *Coach) Advise(ctx context.Context, p sixgods.Position) Advice {
	c.prover.ctx, c.estimator.ctx = ctx, ctx
	advice := Advice{Move: p.Legal(nil)[0]}
	for turns, depth := 1, 1; depth < maxDepth; {
		estimating, proving := positionsPerTurn, 4*positionsPerTurn
		if turns > shortWin {
			estimating, proving = proving, estimating
		}
		if score, finished := c.estimator.run(&p, depth, -infinity, infinity, estimating); finished {
			if advice.Move, advice.Score, depth = c.estimator.best, score, depth+1; score <= -minWin {
				advice.LosesIn = score + win + 1
				return advice
			} else if score >= minWin {
				return c.won(&p, advice.Move, win-score+1)
			}
		}
		if wins, finished := c.prover.proves(&p, p.Mover(), turns, proving); wins {
			return c.won(&p, c.prover.best, turns)
		} else if finished {
			turns = min(turns+1, maxDepth)
		}
		if ctx.Err() != nil {
			break
		}
	}
	return advice
}

// Pin fixes what was proved about a position, so that a search of an earlier one sees it however shallowly it looks there.
func (c *Coach) Pin(p sixgods.Position, advice Advice) {
	proof := entry{depth: math.MaxInt8, best: advice.Move}
	if advice.WinsIn > 0 {
		c.estimator.remember(p.Key(), proof, win-advice.WinsIn+1, true, true)
	} else if advice.LosesIn > 0 {
		c.estimator.remember(p.Key(), proof, advice.LosesIn-win-1, true, true)
	}
}

// proves reports whether a side can force a win within so many played turns.
func (s *search) proves(p *sixgods.Position, side pegs.Side, turns, nodes int) (wins, finished bool) {
	needed := win - turns + 1
	if p.Mover() == side {
		score, finished := s.run(p, turns, needed-1, needed, nodes)
		return finished && score >= needed, finished
	}
	score, finished := s.run(p, turns, -needed, -needed+1, nodes)
	return finished && score <= -needed, finished
}

// won plays a win out, against the defence that lasts longest.
func (c *Coach) won(start *sixgods.Position, first pegs.Move, turns int) Advice {
	advice := Advice{Move: first, WinsIn: turns}
	p, side := *start, start.Mover()
	for move, found := first, true; found; move, found = c.nextInLine(&p, side, turns) {
		if advice.Line = append(advice.Line, move); p.Play(move) {
			turns--
		}
		if p.Over() {
			break
		}
	}
	return advice
}

func (c *Coach) nextInLine(p *sixgods.Position, side pegs.Side, turns int) (move pegs.Move, found bool) {
	move = p.Legal(nil)[0]
	for within := 1; within <= turns; within++ {
		wins, finished := c.prover.proves(p, side, within, unlimited)
		// The winner makes the first move that is seen to win, and the loser the last that was seen to hold.
		if wins == (p.Mover() == side) {
			move = c.prover.best
		}
		if wins || !finished {
			return move, wins
		}
	}
	return move, false
}
