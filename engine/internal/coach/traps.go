package coach

import (
	"context"

	"github.com/pegwarden/pegwarden/engine/internal/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// longestTrap is in played turns: as a rule the mover's own and two more, each with its reply.
const longestTrap = 6

// Traps returns the moves after which the other side can force a win, each with the played turns that
// it takes, this one included. It looks for the quickest first, and stops when ctx ends.
func (c *Coach) Traps(ctx context.Context, p sixgods.Position) map[pegs.Move]int {
	c.prover.ctx = ctx
	traps := map[pegs.Move]int{}
	for turns := 1; turns <= longestTrap; turns++ {
		for _, move := range p.Legal(nil) {
			if traps[move] > 0 {
				continue
			}
			loses, finished := c.winsAfter(p, move, p.Mover().Other(), turns)
			if !finished {
				return traps
			} else if loses {
				traps[move] = turns
			}
		}
	}
	return traps
}

// GivesUp reports whether it is proved that, after a move, its maker cannot force a win within so many played turns, this one included.
func (c *Coach) GivesUp(ctx context.Context, p sixgods.Position, move pegs.Move, turns int) bool {
	c.prover.ctx = ctx
	wins, finished := c.winsAfter(p, move, p.Mover(), turns)
	return finished && !wins
}

func (c *Coach) winsAfter(p sixgods.Position, move pegs.Move, side pegs.Side, turns int) (wins, finished bool) {
	if p.Play(move) {
		turns--
	}
	if p.Over() || turns == 0 {
		return p.Winner() == side, true
	}
	return c.prover.proves(&p, side, turns, unlimited)
}
