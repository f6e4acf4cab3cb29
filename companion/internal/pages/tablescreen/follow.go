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
)

// FollowGame shows a live page of one game, and then of each rematch in its turn. name is the screen's.
func FollowGame(site *screen.Site, c echo.Context, name string, table *bridge.Table, draw func(*bridge.Table) templ.Component) error {
	game := table.View("").Game
	page := screen.Page{Screen: name, Title: ui.GameTitle(game), Kits: ui.Kits{site.Kits.For(game)}}
	watch := func(ctx context.Context) <-chan *bridge.Table { return watchRematches(ctx, site.Bridge, table) }
	return screen.ShowLive(site, c, page, watch, func(current *bridge.Table) (templ.Component, error) { return draw(current), nil })
}

// FollowLatest shows a live page that is set up once, and has whichever game the table is playing.
func FollowLatest(site *screen.Site, c echo.Context, name, title string, draw func(*bridge.Table) templ.Component, noGame templ.Component) error {
	return site.ShowOverview(c, screen.Page{Screen: name, Title: title, Kits: site.Kits}, func() (templ.Component, error) {
		games, err := site.RecentGames()
		games = site.WithoutSettled(games)
		for err == nil && len(games) > 0 {
			id := gameToShow(games, time.Now()).ID
			if table, err := site.Bridge.Table(id); err == nil {
				return draw(table), nil
			}
			// It is damaged, which Home now says.
			games = slices.DeleteFunc(games, func(game bridge.Summary) bool { return game.ID == id })
		}
		return noGame, err
	})
}
