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

// startTrial opens the virtual table with every seat taken.
func (h handlers) startTrial(c echo.Context) error {
	start, err := engine.Start(c.FormValue("game"), nil)
	if err != nil {
		return web.Refuse(http.StatusNotFound, "The practice game cannot start, because %v.", err)
	}
	// A trial that was opened and never touched serves again, so that looking does not fill the list of games.
	games, err := h.RecentGames()
	if err != nil {
		return err
	}
	for _, game := range games {
		if !game.Trial || game.Game != start.ID() || game.Moves > 0 || !game.HasSeat(web.Token(c)) {
			continue
		}
		if table, err := h.Bridge.Table(game.ID); err == nil && isUntouchedTrial(h.Scene(c, table), start) {
			return screen.Redirect(c, "/games/"+table.ID())
		}
	}
	return h.startAndSit(c, bridge.Setup{Game: start.ID(), Virtual: true, Trial: true}, start.Seats(), "")
}

func isUntouchedTrial(s ui.Scene, start *engine.Game) bool {
	// A view's options leave out files, which show in its state.
	options := start.Options()
	maps.Copy(options, s.Options)
	return len(s.Held()) == len(s.Seats) && len(s.Devices) > 0 && s.Devices[0].Serial == "" &&
		maps.Equal(options, start.Options()) && reflect.DeepEqual(s.State, start.View(engine.Spectator).State)
}
