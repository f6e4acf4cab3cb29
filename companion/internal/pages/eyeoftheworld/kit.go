// Package eyeoftheworld is the pages of The Eye of the World, and the map of its stage.
package eyeoftheworld

import (
	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/companion/internal/pages/eyeoftheworld/stageform"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
)

const gameID = "eyeoftheworld"

var editions = []ui.Edition{
	{Name: "Book one"},
	{Name: "Book two, for two", Options: map[string]string{"book": "2", "players": "2"}},
	{Name: "Book two, for three", Options: map[string]string{"book": "2", "players": "3"}},
	{Name: "Book two, for four", Options: map[string]string{"book": "2", "players": "4"}},
}

// NewKit returns this game's part of the pages.
func NewKit() *ui.Kit {
	atlases := new(atlasCache)
	return &ui.Kit{
		Game:        gameID,
		Tall:        true,
		Art:         art(),
		EmblemAmong: seatEmblem,
		Picture: func(s ui.Scene, view engine.View) templ.Component {
			return board(controls{position: positionOf(s, view)}, atlases)
		},
		Board:          func(s ui.Scene) templ.Component { return board(controlsOf(s), atlases) },
		Panel:          func(s ui.Scene) templ.Component { return panel(controlsOf(s)) },
		Sheet:          sheet,
		Paper:          func(book ui.Rulebook) templ.Component { return paper(stageOf(book), atlases) },
		Editions:       editions,
		Options:        options,
		SeatOptions:    seatOptions,
		Edit:           editOptions,
		FileForms:      map[string]ui.FileForm{"stage": stageform.New()},
		DescribeMoveIn: describeMove,
	}
}
