package newgame

import (
	"maps"
	"net/http"
	"reflect"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// startTrial opens a game with every seat taken, and with an on-screen board or dice.
func (h handlers) startTrial(c echo.Context) error {
	start, err := engine.Start(c.FormValue("game"), nil)
	if err != nil {
		return web.Refuse(http.StatusNotFound, "The practice game cannot start, because %v.", err)
	}
	// The on-screen board shows how a wired one works, which is no use to a phone alone.
	info, _ := engine.Lookup(start.ID())
	virtual := !info.PegBoard || !ui.InPocket(c.Request().Context())
	// A trial that was opened and never touched serves again, so that looking does not fill the list of games.
	games, err := h.RecentGames()
	if err != nil {
		return err
	}
	for _, game := range games {
		if !game.Trial || game.Game != start.ID() || game.Moves > 0 || !game.HasSeat(web.Token(c)) {
			continue
		}
		if table, err := h.Bridge.Table(game.ID); err == nil && isUntouchedTrial(h.Scene(c, table), start, virtual) {
			return screen.Redirect(c, "/games/"+table.ID())
		}
	}
	table, err := h.startAndSit(c, bridge.Setup{Game: start.ID(), Virtual: virtual, Trial: true}, start.Seats())
	if err != nil {
		return err
	}
	return screen.Redirect(c, "/games/"+table.ID())
}

func isUntouchedTrial(s ui.Scene, start *engine.Game, virtual bool) bool {
	// A view's options leave out files, which show in its state.
	options := start.Options()
	maps.Copy(options, s.Options)
	return len(s.Held()) == len(s.Seats) && virtual == (len(s.Devices) > 0 && s.Devices[0].Serial == "") &&
		maps.Equal(options, start.Options()) && reflect.DeepEqual(s.State, start.View(engine.Spectator).State)
}
