package consent

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
)

// HintsAwait lists the people who have not agreed to hints. Whoever takes a seat later is asked too.
func (g Game) HintsAwait() []string {
	return slices.DeleteFunc(g.Seats.People(), func(seat string) bool { return !g.Seats.IsHeld(seat) || slices.Contains(g.HintsAgreed, seat) })
}

// HintsAllowed reports whether every seat that a person holds has agreed to hints.
func (g Game) HintsAllowed() bool { return len(g.HintsAgreed) > 0 && len(g.HintsAwait()) == 0 }

// AllowHints takes the word of all a holder's seats. Any one that does not agree stops hints for everyone.
func (g Game) AllowHints(holder seating.Holder, agree bool) (Result, error) {
	if err := g.Seats.CheckPlaying(holder); err != nil {
		return Result{}, err
	}
	seat, before := g.Seats.Acting(holder), len(g.HintsAgreed)
	if agree {
		g.HintsAgreed = slices.Compact(slices.Sorted(slices.Values(slices.Concat(g.HintsAgreed, g.Seats.HeldBy(holder)))))
	} else {
		g.HintsAgreed = nil
	}
	switch {
	case len(g.HintsAgreed) == before:
		return Result{State: g.State}, nil
	case !agree:
		return g.noting(seat, history.HintsStopped), nil
	case g.HintsAllowed():
		return g.noting(seat, history.HintsAgreed), nil
	default:
		return g.noting(seat, history.HintsAsked), nil
	}
}

// CheckMayHaveHint refuses a hint to somebody who has nothing to choose, or whose table has not agreed to hints.
func (g Game) CheckMayHaveHint(holder seating.Holder) error {
	switch unseated := g.Seats.CheckSeated(holder); {
	case unseated != nil:
		return unseated
	case !g.HintsAllowed():
		return refusal.Forbidden("The players have not agreed to hints.")
	case !slices.Contains(g.Seats.Log.Public().Waiting, g.Seats.Viewer(holder)):
		return refusal.Forbidden("You have nothing to choose just now, so the coach has no hint for you.")
	default:
		return nil
	}
}

// Vacated returns the state without the agreement of a seat whose holders have gone.
func (s State) Vacated(seat string) State {
	s.HintsAgreed = slices.DeleteFunc(slices.Clone(s.HintsAgreed), func(agreed string) bool { return agreed == seat })
	return s
}
