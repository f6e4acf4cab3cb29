package consent

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/engine/eyeoftheworld"
)

// alliance returns the allies of the seat that somebody acts for, and the opponent who answers its requests: the next round
// the table that is on another phone, and that still takes turns if any does. That is empty for a seat with no allies, or no such opponent.
func (g Game) alliance(asker seating.Holder) (allies []string, opponent string) {
	state, hasSides := g.Seats.Log.Public().State.(eyeoftheworld.View)
	own := g.Seats.Acting(asker)
	if allies = state.Sides[own].Allies; !hasSides || len(allies) == 0 {
		return nil, ""
	}
	at, people := slices.Index(state.Order, own), g.Seats.People()
	opponents := slices.DeleteFunc(slices.Concat(state.Order[at:], state.Order[:at]), func(seat string) bool {
		return slices.Contains(allies, seat) || !slices.Contains(people, seat) || !g.Seats.IsHeld(seat) || g.Seats.Holds(asker, seat)
	})
	if len(opponents) == 0 {
		return allies, ""
	}
	return allies, opponents[max(slices.IndexFunc(opponents, func(seat string) bool { return !state.Sides[seat].Out }), 0)]
}
