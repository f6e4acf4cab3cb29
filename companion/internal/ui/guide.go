package ui

import "github.com/a-h/templ"

// Guide is what a guided game adds to its scene. Such a game has no table, so its pages leave out whatever needs one.
type Guide struct {
	// Path takes the place of "/games/ID" in the addresses of the game's pages and forms.
	Path string
	// Top takes the place of the top bar, and Menu that of the menu.
	Top, Menu templ.Component
}
