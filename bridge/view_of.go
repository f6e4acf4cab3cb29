package bridge

import (
	"github.com/pegwarden/pegwarden/bridge/internal/table"
	"github.com/pegwarden/pegwarden/engine"
)

// ViewOf returns what a seat may know of a game that has no table, for showing a position. Nothing is stored.
// How the view describes the other seats is not promised.
func ViewOf(game *engine.Game, seat string) (View, error) { return table.ViewOf(game, seat) }
