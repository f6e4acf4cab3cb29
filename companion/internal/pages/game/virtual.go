package game

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// errOnlyWatching is the pages' own rule. The API's virtual board stands in for a real one, which anybody can touch.
var errOnlyWatching = web.Refuse(http.StatusForbidden, "You are watching this game. To move its pegs, take a seat first.")

// tapHole pulls a peg from the virtual board, or puts one in.
func (h handlers) tapHole(c echo.Context, table *bridge.Table, _ string) (string, error) {
	hole, err := web.Number(c, "hole", 0)
	if err != nil {
		return "", err
	}
	s, peg := h.Scene(c, table), string(pegs.EmptyHole)
	if len(s.Held()) == 0 {
		return "", errOnlyWatching
	}
	// The table itself refuses the tap in a game that has no board.
	if !screen.IsTrue(c, "pull") && s.Kit.VirtualPeg != nil {
		// The shade that is needed now would make the other side's move.
		if screen.IsTrue(c, "mine") && !s.MyMove() && len(s.Chores) == 0 && c.FormValue("shade") == "" {
			return "", web.Refuse(http.StatusConflict, "It is now the other side's turn, so that peg was not put in.")
		}
		if peg, err = pegFor(c, table, s, hole); err != nil {
			return "", err
		}
	}
	return "", table.SetHole(hole, peg)
}

func pegFor(c echo.Context, table *bridge.Table, s ui.Scene, hole int) (string, error) {
	game, err := table.Game()
	if err != nil {
		return "", err
	}
	peg, err := s.Kit.VirtualPeg(s, game, hole, c.FormValue("shade"), c.FormValue("colour"))
	if err != nil {
		return "", web.Refuse(http.StatusConflict, "%s.", prose.Capital(err.Error()))
	}
	return peg, nil
}

func (h handlers) pressButton(c echo.Context, table *bridge.Table, _ string) (string, error) {
	version, err := web.Number(c, "version", bridge.AnyVersion)
	switch s := h.Scene(c, table); {
	case err != nil:
		return "", err
	case len(s.Held()) == 0:
		return "", errOnlyWatching
	case version != bridge.AnyVersion && version != s.Version:
		return "", web.Refuse(http.StatusConflict, "The game has moved on since you looked. Look again, and then choose.")
	default:
		return "", table.Press(screen.IsTrue(c, "yes"))
	}
}
