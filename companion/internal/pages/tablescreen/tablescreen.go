// Package tablescreen is the page for a laptop or a television that the whole table can see.
package tablescreen

import (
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

func (h handlers) followGame(c echo.Context, table *bridge.Table) error {
	invitation := h.InvitationTo(c, "/games/"+table.ID())
	return h.ShowGame(c, "tablescreen", table, func(ui.Scene) templ.Component { return screenPage(h.publicScene(c, table), invitation) })
}

// followLatest is a table screen that is set up once, and shows whichever game began last.
func (h handlers) followLatest(c echo.Context) error {
	return h.ShowOverview(c, screen.Page{Screen: "tablescreen", Title: "Table screen", Kits: h.Kits}, func() (templ.Component, error) {
		games, err := h.Bridge.Games(0, 1)
		if err != nil || len(games) == 0 {
			return emptyScreenPage(h.InvitationTo(c, "/")), err
		}
		table, err := h.Bridge.Table(games[0].ID)
		if err != nil {
			return nil, err
		}
		return screenPage(h.publicScene(c, table), h.InvitationTo(c, "/games/"+table.ID())), nil
	})
}

// publicScene is what the whole table may see, whatever seats the device holds.
func (h handlers) publicScene(c echo.Context, table *bridge.Table) ui.Scene {
	s := h.Kits.Scene(table.View(""))
	s.Speaks = table.View(web.Token(c)).Speaks
	return s
}
