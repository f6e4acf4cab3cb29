// Package sixgods is the pages of Six Gods' Wrath, and the picture of the peg board.
package sixgods

import (
	_ "embed" // for the styles

	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/companion/internal/pages/ui"
	"github.com/pegwarden/pegwarden/engine"
	rules "github.com/pegwarden/pegwarden/engine/sixgods"
)

//go:embed sixgods.css
var styles string

//go:embed review.css
var reviewStyles string

// learningStyles are those of the lessons and puzzles. They are here so that other games' pages go without them.
//
//go:embed learning.css
var learningStyles string

// Kit is this game's part of the pages.
var Kit = ui.Kit{
	Styles:  styles + reviewStyles + learningStyles,
	Art:     art(),
	Picture: picture,
	Board:   playBoard,
	Panel:   panel,
	Chores:  func(s ui.Scene) templ.Component { return Chores(choresOf(s)) },
	Effects: func(s ui.Scene) templ.Component { return Effects(momentOf(s)) },
	Sheet:   sheet,
	Paper:   func(engine.View) templ.Component { return paper() },
	Options: options,
	Edit:    editSetup,
}

func stateOf(view engine.View) rules.View {
	state, _ := view.State.(rules.View)
	return state
}
