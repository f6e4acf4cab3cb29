// Package home is the first page: the games under way, the games to start, and the way to every other screen.
package home

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/", h.show)
}

func (h handlers) show(c echo.Context) error {
	return h.ShowOverview(c, screen.Page{Screen: "home", Title: "Home"}, func() (templ.Component, error) {
		games, err := h.GamesUnderWay()
		return homePage(games[:min(len(games), ui.MaxGamesOffered)], h.Kits), err
	})
}
