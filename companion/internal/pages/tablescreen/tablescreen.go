// Package tablescreen is the page for a laptop or a television that the whole table can see.
package tablescreen

import (
	"context"
	"slices"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/screen", h.followLatest)
	site.Get("/games/:id/screen", site.WithTable(h.followGame))
}

// followGame is the table screen of one game, and then of each rematch in its turn.
func (h handlers) followGame(c echo.Context, table *bridge.Table) error {
	game := table.View("").Game
	page := screen.Page{Screen: "tablescreen", Title: ui.GameTitle(game), Kits: ui.Kits{h.Kits.For(game)}}
	watch := func(ctx context.Context) <-chan *bridge.Table { return watchRematches(ctx, h.Bridge, table) }
	return screen.ShowLive(h.Site, c, page, watch, func(current *bridge.Table) (templ.Component, error) { return h.screenOf(c, current), nil })
}

// followLatest is a table screen that is set up once, and shows whichever game the table is playing.
func (h handlers) followLatest(c echo.Context) error {
	return h.ShowOverview(c, screen.Page{Screen: "tablescreen", Title: "Table screen", Kits: h.Kits}, func() (templ.Component, error) {
		games, err := h.RecentGames()
		for err == nil && len(games) > 0 {
			id := gameToShow(games, time.Now()).ID
			if table, err := h.Bridge.Table(id); err == nil {
				return h.screenOf(c, table), nil
			}
			// It is damaged, which Home now says.
			games = slices.DeleteFunc(games, func(game bridge.Summary) bool { return game.ID == id })
		}
		return emptyScreenPage(h.InvitationTo(c, "/")), err
	})
}

func (h handlers) screenOf(c echo.Context, table *bridge.Table) templ.Component {
	return screenPage(h.publicScene(c, table), h.InvitationTo(c, "/games/"+table.ID()))
}

// publicScene is what the whole table may see, whatever seats the device holds.
func (h handlers) publicScene(c echo.Context, table *bridge.Table) ui.Scene {
	s := h.Kits.Scene(table.View(""))
	s.Speaks = table.View(web.Token(c)).Speaks
	return s
}
