package bridge

import (
	"github.com/pegwarden/pegwarden/bridge/internal/table"
	"github.com/pegwarden/pegwarden/engine"
)

// ViewOf returns what the holder of a seat would see of a game in which the coach has every other seat. It is for
// showing a position: no table is made and nothing is stored, so the view has no ID and no devices.
func ViewOf(game *engine.Game, seat string) (View, error) { return table.ViewOf(game, seat) }
