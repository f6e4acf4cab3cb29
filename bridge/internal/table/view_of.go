package table

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// ViewOf returns a seat's view of a game that no table has, with the coach in the other seats.
func ViewOf(game *engine.Game, seat string) (View, error) {
	if !slices.Contains(game.Seats(), seat) {
		return View{}, refusal.NotFound("There is no seat %.40q in this game.", seat)
	}
	holder := seating.HolderOf(seat)
	seats := seating.State{Names: game.Names(), Holders: map[string][]seating.Holder{seat: {holder}}, Coached: map[string]engine.Strength{}}
	for _, other := range game.Seats() {
		if other != seat {
			seats.Coached[other] = engine.Gentle
		}
	}
	// A view reads the store only for a camera's pictures, and the moves that a game comes with have none.
	unsaved, err := new(Tables).firstSnapshot(store.Game{}, game, state{seating: seats}, nil)
	if err != nil {
		return View{}, err
	}
	return unsaved.viewFor(holder), nil
}
