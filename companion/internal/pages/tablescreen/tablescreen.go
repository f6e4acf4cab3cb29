// Package tablescreen is the page for a laptop or a television that the whole table can see.
package tablescreen

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/events"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

const name = "tablescreen"

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/screen", h.followLatest, web.Watchers)
	site.Get("/games/:id/screen", site.WithTable(h.followGame), web.Watchers)
}

func (h handlers) followGame(c echo.Context, table *bridge.Table) error {
	return FollowGame(h.Site, c, name, table, h.draw(c))
}

func (h handlers) followLatest(c echo.Context) error {
	return FollowLatest(h.Site, c, name, "Table screen", h.draw(c), emptyScreenPage(h.InvitationForScreen(c, "/")))
}

func (h handlers) draw(c echo.Context) func(*bridge.Table) templ.Component {
	return func(table *bridge.Table) templ.Component {
		s := h.publicScene(c, table)
		return screenPage(s, events.Entered(h.EventGames()(s.Event, s.ID)), h.InvitationForScreen(c, "/games/"+table.ID()), c.Request().URL.EscapedPath())
	}
}

// publicScene is what the whole table may see, whatever seats the device holds.
func (h handlers) publicScene(c echo.Context, table *bridge.Table) ui.Scene {
	s := h.SceneOf(c, table.View(""))
	s.Speaks = table.View(web.Token(c)).Speaks
	return s
}
