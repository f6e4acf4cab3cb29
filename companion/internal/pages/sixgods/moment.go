package sixgods

import (
	"slices"

	"github.com/pegwarden/pegwarden/companion/internal/pages/ui"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Moment is a position as one phone plays it, whether at a table, in a lesson or in a puzzle.
type Moment struct {
	engine.View
	// Preview tells a move and what it would set off, or gives its *engine.Refusal.
	Preview func(move string) ([]engine.Event, error)
	// Name gives the name of a side's player.
	Name func(side string) string
	// Mine is true if this phone must choose.
	Mine bool
	// Last is the latest move, and Hint one to point out. Either may be empty.
	Last, Hint string
	// Chores is what hands must do, in move notation.
	Chores []string
	// Traps is the moves that the coach has proved to lose.
	Traps []engine.Trap
}

func momentOf(s ui.Scene) Moment {
	m := Moment{View: s.View.View, Preview: s.Preview, Name: s.Name, Mine: s.MyMove(), Chores: choresOf(s)}
	if s.Last != nil {
		m.Last = s.Last.Text
	}
	if s.Help != nil {
		if m.Traps = s.Help.Traps; s.Help.Hint != nil {
			m.Hint = s.Help.Hint.Move
		}
	}
	return m
}

// warnsOf is true of a move that loses while another does not.
func (m Moment) warnsOf(move pegs.Move) bool {
	return len(m.Traps) < len(m.Legal) && slices.ContainsFunc(m.Traps, func(trap engine.Trap) bool { return trap.Move == move.String() })
}

// mover is empty once the game is over.
func (m Moment) mover() string {
	if m.ToMove == nil {
		return ""
	}
	return *m.ToMove
}

var sides = []string{pegs.Light.String(), pegs.Dark.String()}
