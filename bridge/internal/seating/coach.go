package seating

import (
	"maps"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/immutable"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// IsCoached reports whether the coach plays a seat.
func (s State) IsCoached(seat string) bool { return s.Coached[seat] != "" }

// ShownNames returns what the seats are called: the names that people gave, and the coach's own where it was given none.
func (s Seats) ShownNames() map[string]string {
	names := s.Names
	for seat := range s.Coached {
		switch {
		case names[seat] != "":
		case len(s.Log.Game().Seats()) > 2:
			names = immutable.With(names, seat, "Coach "+prose.Capital(seat))
		default:
			names = immutable.With(names, seat, "Coach")
		}
	}
	return names
}

// Upgraded returns a state that the first release may have stored. That kept the coach's usual name
// as if somebody had given it, and it would otherwise stay with the seat after the coach had gone.
func (s State) Upgraded() State {
	for seat := range s.Coached {
		if name := s.Names[seat]; name == "Coach" || name == "Coach "+prose.Capital(seat) {
			s.Names = immutable.Without(s.Names, seat)
		}
	}
	return s
}

// StartWithCoach gives seats of a new game to the coach.
func (s Seats) StartWithCoach(info engine.Info, strengths map[string]engine.Strength) (Result, error) {
	for _, seat := range slices.Sorted(maps.Keys(strengths)) {
		if err := s.checkCoach(info, seat, strengths[seat]); err != nil {
			// Whatever the cause, it is the set-up that is at fault.
			return Result{}, refusal.Invalid("%s", err)
		}
		s.Coached = immutable.With(s.Coached, seat, strengths[seat])
	}
	return s.result(), nil
}

// SeatCoach gives a free seat to the coach, or changes its strength in one that it has.
func (s Seats) SeatCoach(info engine.Info, seat string, strength engine.Strength) (Result, error) {
	if err := s.checkCoach(info, seat, strength); err != nil {
		return Result{}, err
	}
	if !s.IsCoached(seat) {
		// Whoever had the seat must not seem to be making the coach's moves.
		s.Names = immutable.Without(s.Names, seat)
	}
	s.Coached = immutable.With(s.Coached, seat, strength)
	notice := s.Log.About(seat, history.CoachSeated)
	if info.Searched {
		notice.Strength = strength
	}
	return s.result(notice), nil
}

func (s Seats) checkCoach(info engine.Info, seat string, strength engine.Strength) error {
	if err := s.checkExists(seat); err != nil {
		return err
	}
	switch {
	case !info.Searched && !info.Purposeful:
		return refusal.Invalid("The coach does not play %s.", info.Title)
	case strength != engine.Gentle && strength != engine.Steady && strength != engine.Ruthless:
		return refusal.Invalid("The coach can be %s, %s or %s, but not %.40q.", engine.Gentle, engine.Steady, engine.Ruthless, strength)
	case s.IsHeld(seat):
		return refusal.Conflict("The coach takes only a free seat, and that one is %s's.", s.Log.Game().Label(seat))
	case slices.Equal(s.People(), []string{seat}):
		return refusal.Invalid("The coach cannot have every seat. Keep one for a person.")
	default:
		return nil
	}
}

// CoachGivesUp frees a seat in which the coach has found no move.
func (s Seats) CoachGivesUp(seat string) Result {
	s.Coached = immutable.Without(s.Coached, seat)
	return s.result(s.Log.About(seat, history.CoachGaveUp))
}

// BeforeCoach returns the game without the coach's moves and rolls that it ends with, as far as a viewer
// knows of them. Taking back those alone would only have the coach move again.
func (s Seats) BeforeCoach(viewer string) *engine.Game {
	game := s.Log.Game().LastPlayed(viewer)
	// An abandonment is no seat's move, so only the log says whose it was.
	if last := s.Log.LastMove(); last.Source() == history.FromCoach && last.MoveKind() == engine.MoveAbandon {
		game = game.After(game.Moves() - 1).LastPlayed(viewer)
	}
	// No undo goes further back than this.
	for range maxTakenBack {
		start := game.BeforeDraws()
		if !s.IsCoached(start.LastMove(engine.Referee).Seat) {
			break
		}
		game = start.After(start.Moves() - 1).LastPlayed(viewer)
	}
	return game
}
