package coach

import (
	"context"
	"math/rand/v2"

	"github.com/pegwarden/pegwarden/engine/internal/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Handicap weakens the coach as people are weak: it looks only so far, and misjudges what it sees.
type Handicap struct {
	// depth is an estimating search's, in which a turn placement costs two.
	depth int
	// blur is the most by which it overrates a move.
	blur int
}

var (
	// Gentle sees to the end of its own turn, so it takes a win that is there, and walks into yours.
	Gentle = Handicap{depth: 1, blur: 300}
	// Steady sees about as far as its next turn.
	Steady = Handicap{depth: 5, blur: 60}
)

// Choose picks a move under a handicap, in a game that is not over. If ctx ends, it goes by the deepest look that it finished.
func (c *Coach) Choose(ctx context.Context, p sixgods.Position, handicap Handicap, random *rand.Rand) pegs.Move {
	s := &c.estimator
	s.ctx, s.limit, s.stopped = ctx, s.nodes+unlimited, false
	children, _ := s.expand(&p, 1, place{}, pegs.Move{}, false)
	chosen := children[0].move
	for depth := 1; depth <= handicap.depth && len(children) > 1; depth++ {
		best, bestScore := chosen, -infinity
		for i := range children {
			score := s.scoreChild(p.Mover(), &children[i], depth-s.cost(&children[i], len(children)), 0, place{}, -infinity, infinity)
			// Blur must not hide the quickest win, or it could put one off for ever.
			if score < minWin {
				score += random.IntN(handicap.blur)
			}
			if score > bestScore {
				best, bestScore = children[i].move, score
			}
		}
		if s.stopped {
			break
		}
		chosen = best
	}
	return chosen
}

// Shuffle changes the order in which moves that look alike are tried, so that games differ at no cost in strength.
func (c *Coach) Shuffle(random *rand.Rand) {
	const maxFavour = 16
	for side := range c.estimator.history {
		for domain := range pegs.Gods {
			for piece := range pegs.Kinds {
				c.estimator.history[side][pegs.Place][domain][piece] = random.Int32N(maxFavour)
			}
		}
	}
}

// NewGentle returns a coach with only the room that Choose needs under Gentle, which is cheap enough to make for every move.
func NewGentle() *Coach { return &Coach{estimator: search{table: make(table, tableSize/512)}} }
