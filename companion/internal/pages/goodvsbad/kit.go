// Package goodvsbad is the pages of Good Vs Bad, and the picture of its board.
package goodvsbad

import (
	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	rules "github.com/pegwarden/pegwarden/engine/goodvsbad"
)

const gameID = "goodvsbad"

// NewKit returns this game's part of the pages.
func NewKit() *ui.Kit {
	return &ui.Kit{
		Game:    gameID,
		Art:     art(),
		Picture: func(s ui.Scene, view engine.View) templ.Component { return picture(tableOf(s, view), false) },
		Board:   func(s ui.Scene) templ.Component { return board(tableOf(s, s.View.View)) },
		Panel:   func(s ui.Scene) templ.Component { return panel(tableOf(s, s.View.View)) },
		Effects: func(s ui.Scene) templ.Component { return players(tableOf(s, s.View.View)) },
		Sheet:   sheet,
		Paper:   func(book ui.Rulebook) templ.Component { return paper(kitFor(book)) },
		Options: options,

		DescribeMoveIn: func(s ui.Scene, move string) string { return tableOf(s, s.View.View).describeMove(move) },
	}
}

func stateOf(view engine.View) rules.View {
	state, _ := view.State.(rules.View)
	return state
}
