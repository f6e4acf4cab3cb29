package sixgods

import (
	"slices"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Position is a game as one phone plays it, whether at a table, in a lesson or in a puzzle.
type Position struct {
	engine.View
	// Preview tells a move and what it would set off, or gives its *engine.Refusal.
	Preview func(move string) ([]engine.Event, error)
	// Name returns the name of a side's player.
	Name func(side string) string
	// Mine is true if this phone must choose.
	Mine bool
	// Last is the latest move, and Hint one to point out. Either may be empty.
	Last, Hint string
	// Chores is what hands must do, in move notation.
	Chores []string
	// Traps is the moves that the coach has proved to lose.
	Traps []engine.Trap

	// oneTap is true if a phone with that setting may place a peg without confirming it.
	oneTap bool
	// counters is true if a camera reads the board, and spots is set while its picture can be drawn as it lies.
	counters bool
	spots    *spots
}

func positionOf(s ui.Scene) Position {
	p := Position{View: s.View.View, Preview: s.WordedPreview, Name: s.Name, Mine: s.MyMove(), Chores: choresOf(s), oneTap: allowsOneTap(s)}
	p.counters, p.spots = s.HasCounters(), liveSpotsOf(s)
	if s.Last != nil {
		p.Last = s.Last.Text
	}
	if s.Help != nil {
		if p.Traps = s.Help.Traps; s.Help.Hint != nil {
			p.Hint = s.Help.Hint.Move
		}
	}
	return p
}

// worded returns one of the page's own sentences about pegs, gods and powers, as it suits the board and any house rules.
func (p Position) worded(text string) string { return worded(text, p.counters, HouseOf(p.View)) }

func worded(text string, counters bool, house *houserules.Rules) string {
	if counters {
		text = house.OfCounters(text)
	}
	return house.Reword(text)
}

// god is what the table calls a god.
func (p Position) god(god pegs.God) string { return HouseOf(p.View).Gods[god] }

// warnsOf is true of a move that loses while another does not.
func (p Position) warnsOf(move pegs.Move) bool {
	return len(p.Traps) < len(p.Legal) && slices.ContainsFunc(p.Traps, func(trap engine.Trap) bool { return trap.Move == move.String() })
}

// mover is empty once the game is over.
func (p Position) mover() string {
	if p.ToMove == nil {
		return ""
	}
	return *p.ToMove
}

var sides = []string{pegs.Light.String(), pegs.Dark.String()}
