package game

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
)

// Body is the game's page, with the tabs that a request asks for. It is for a guided game, which has no table.
func Body(c echo.Context, s ui.Scene) templ.Component { return gamePage(s, false, tabsAskedFor(c)) }

// AllMovesBody is Body for the page of all legal moves.
func AllMovesBody(s ui.Scene) templ.Component { return allMovesPage(s) }
