// Package eyeoftheworld is the pages of The Eye of the World, and the map of its stage.
package eyeoftheworld

import (
	_ "embed" // for the styles

	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/companion/internal/pages/ui"
	"github.com/pegwarden/pegwarden/engine"
)

var (
	//go:embed map.css
	mapStyles string
	//go:embed play.css
	playStyles string
	//go:embed cards.css
	cardStyles string
)

// Kit is this game's part of the pages.
var Kit = ui.Kit{
	Tall:    true,
	Styles:  mapStyles + playStyles + cardStyles,
	Scripts: []string{"pan.js", "count.js"},
	Art:     art(),
	Emblems: map[string]string{"light": "eye-seat-light", "dark": "eye-seat-dark"},
	Picture: func(s ui.Scene, view engine.View) templ.Component {
		return board(controls{position: positionOf(s, view)})
	},
	Board:   func(s ui.Scene) templ.Component { return board(controlsOf(s)) },
	Panel:   func(s ui.Scene) templ.Component { return panel(controlsOf(s)) },
	Sheet:   sheet,
	Paper:   func(start engine.View) templ.Component { return paper(positionOf(ui.Scene{}, start)) },
	Options: options,
}
