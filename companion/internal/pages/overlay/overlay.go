// Package overlay is the transparent page that a streaming program, such as OBS, lays over its video.
package overlay

import (
	"errors"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/events"
	"github.com/pegwarden/pegwarden/companion/internal/pages/tablescreen"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

const (
	name = "overlay"
	path = "/" + name
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get(path, h.followLatest, web.Watchers)
	site.Get("/games/:id"+path, h.followGame, web.Watchers)
}

func (h handlers) followLatest(c echo.Context) error {
	return tablescreen.FollowLatest(h.Site, c, name, "Overlay", h.draw(c), templ.NopComponent)
}

func (h handlers) followGame(c echo.Context) error {
	table, err := h.Bridge.Table(c.Param("id"))
	// As a problem of its own, or the page about a deleted game would be laid over the video.
	if errors.Is(err, bridge.ErrNotFound) {
		return web.Refuse(http.StatusNotFound, "This overlay's game has been deleted, or its address was not copied whole.")
	} else if err != nil {
		return err
	}
	return tablescreen.FollowGame(h.Site, c, name, table, h.draw(c))
}

// draw shows only what is public, whatever seats the browser holds.
func (h handlers) draw(c echo.Context) func(*bridge.Table) templ.Component {
	withBoard := c.QueryParam("board") == "true"
	return func(table *bridge.Table) templ.Component {
		s := h.SceneOf(c, table.View(""))
		return overlayPage(s, events.Entered(h.EventGames()(s.Event, s.ID)), withBoard)
	}
}

// IsAskedFor reports whether a request is for an overlay.
func IsAskedFor(c echo.Context) bool { return strings.HasSuffix(c.Path(), path) }

// ShowProblem says what is wrong in a corner, since the usual page would cover the whole of a broadcast.
func ShowProblem(c echo.Context, problem *web.Problem) error {
	return screen.ShowWithStatus(c, problem.Status, screen.Page{Screen: name, Title: problem.Title}, problemPage(problem.Detail))
}
