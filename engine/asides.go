package engine

import (
	"errors"
	"slices"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

func (g *Game) hasLeft(seat string) bool { return slices.Contains(g.step.turn.Left, rules.Seat(seat)) }

// aside makes a request that needs no turn. It returns no game, and no error, if the move is not one.
func (g *Game) aside(sender, move string) (*Game, error) {
	state, interruptible := g.step.state.(rules.Interruptible)
	if !interruptible {
		return nil, nil
	}
	seat := sender
	if word, rest := firstWord(move); g.checkSeat(word) == nil {
		seat, move = word, rest
	}
	// One that is sent for another seat is refused as any move would be, which says nothing of that seat.
	if seat == Referee || sender != Referee && sender != seat || g.hasLeft(seat) {
		return nil, nil
	}
	outcome, isAside, err := state.Aside(rules.Seat(seat), move)
	if !isAside || err != nil {
		return nil, refusalOf(err)
	}
	next := g.after(rules.Seat(seat), seat+" "+outcome.Move, outcome)
	next.step.aside, next.step.asides = true, g.counting(g.step.asides, func(viewer string) bool { return tells(outcome.Events, viewer) })
	return next, nil
}

// LastPlayed returns the game just after the latest move that a viewer knows of and that is not an aside, or else its start.
func (g *Game) LastPlayed(viewer string) *Game { return g.at(g.step.lastPlayed(viewer)) }

func (s *step) lastPlayed(viewer string) *step {
	return s.lastWhere(
		func(s *step) bool { return !s.aside && tells(s.events, viewer) },
		func(s *step) int { return s.known(viewer) - s.asides[viewer] },
	)
}

// refusalOf turns the error of a game's rules, if there is one, into a *Refusal.
func refusalOf(err error) error {
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
		return &Refusal{Reason: refusal.Reason, Ruling: refusal.Ruling}
	} else if err != nil {
		return &Refusal{Reason: err.Error()}
	}
	return nil
}

// EndPause returns the move that ends the pause, for the Referee to Play once the view's Pause has
// passed. It returns "" unless the game is in one.
func (g *Game) EndPause() string {
	if !slices.Contains(g.step.turn.Waiting, rules.Clock) {
		return ""
	}
	return g.step.state.Legal(rules.Clock)[0]
}
