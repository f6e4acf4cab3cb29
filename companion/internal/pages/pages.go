// Package pages is the companion as phones see it. Pages are rendered here, so secrets stay here.
//
// Each folder is a screen, with its handlers, templates and styles, or else one game's kit. Route lists the
// screens and newKits the games. Package screen is what screens are built on, and package ui what they are made of.
package pages

import (
	"context"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/pages/bylink"
	"github.com/pegwarden/pegwarden/companion/internal/pages/camera"
	"github.com/pegwarden/pegwarden/companion/internal/pages/dice"
	"github.com/pegwarden/pegwarden/companion/internal/pages/doctor"
	"github.com/pegwarden/pegwarden/companion/internal/pages/events"
	"github.com/pegwarden/pegwarden/companion/internal/pages/flash"
	"github.com/pegwarden/pegwarden/companion/internal/pages/game"
	"github.com/pegwarden/pegwarden/companion/internal/pages/gamelist"
	"github.com/pegwarden/pegwarden/companion/internal/pages/gamelog"
	"github.com/pegwarden/pegwarden/companion/internal/pages/hall"
	"github.com/pegwarden/pegwarden/companion/internal/pages/handover"
	"github.com/pegwarden/pegwarden/companion/internal/pages/hardware"
	"github.com/pegwarden/pegwarden/companion/internal/pages/home"
	"github.com/pegwarden/pegwarden/companion/internal/pages/host"
	"github.com/pegwarden/pegwarden/companion/internal/pages/join"
	"github.com/pegwarden/pegwarden/companion/internal/pages/newgame"
	"github.com/pegwarden/pegwarden/companion/internal/pages/overlay"
	"github.com/pegwarden/pegwarden/companion/internal/pages/ownboard"
	"github.com/pegwarden/pegwarden/companion/internal/pages/players"
	"github.com/pegwarden/pegwarden/companion/internal/pages/problem"
	"github.com/pegwarden/pegwarden/companion/internal/pages/replay"
	"github.com/pegwarden/pegwarden/companion/internal/pages/review"
	"github.com/pegwarden/pegwarden/companion/internal/pages/seats"
	"github.com/pegwarden/pegwarden/companion/internal/pages/sheet"
	"github.com/pegwarden/pegwarden/companion/internal/pages/shelf"
	"github.com/pegwarden/pegwarden/companion/internal/pages/story"
	"github.com/pegwarden/pegwarden/companion/internal/pages/tablescreen"
	"github.com/pegwarden/pegwarden/companion/internal/pages/transfer"
	"github.com/pegwarden/pegwarden/companion/internal/pages/watch"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// Route adds the pages and their forms, as a computer serves them to a table of phones.
func Route(router *echo.Echo, webSite *web.Site) {
	site := routeCommon(router, webSite)

	join.Route(site)
	seats.RouteForManyPhones(site)
	transfer.Route(site)
	tablescreen.Route(site)

	host.Route(site)
	watch.Route(site)
	overlay.Route(site)

	events.Route(site)
	hall.Route(site)

	camera.RouteForManyPhones(site)
	hardware.Route(site)
	game.RouteOnScreenBoard(site)
	handover.Route(site)
	doctor.Route(site)
	flash.Route(site)
}

// RouteForOnePhone adds the screens that need no other phone, and nothing that is wired. The pocket app has only these,
// and the linker then leaves the others out of it.
func RouteForOnePhone(router *echo.Echo, webSite *web.Site) *screen.Site {
	site := routeCommon(router, webSite)
	camera.RouteForOnePhone(site)
	bylink.Route(site)

	// The pages link to these files. On a computer, the API serves them.
	router.GET("/api/v1/games/:id/record", site.WithTable(web.SendRecord), site.RequireKey)
	router.GET("/api/v1/rolls.csv", site.SendRolls, site.RequireKey)
	router.GET("/api/v1/rolls/:number/picture", site.SendRollPicture, site.RequireKey)
	return site
}

// routeCommon adds the screens that a computer and the pocket app both have.
func routeCommon(router *echo.Echo, webSite *web.Site) *screen.Site {
	site := screen.NewSite(router, webSite, newKits())

	home.Route(site)
	gamelist.Route(site)
	players.Route(site)
	newgame.Route(site)
	sheet.Route(site)
	shelf.Route(site)

	game.Route(site)
	seats.Route(site)
	gamelog.Route(site)
	replay.Route(site)
	review.Route(site)
	story.Route(site)

	dice.Route(site)
	camera.Route(site)
	ownboard.Route(site)

	routeGameScreens(site)
	return site
}

// ShowProblem shows an error as a page. To a phone with no key it shows the way in.
func ShowProblem(c echo.Context, cause *web.Problem) error {
	switch {
	case overlay.IsAskedFor(c):
		return overlay.ShowProblem(c, cause)
	case cause == web.ErrOnlyWatching && c.Path() == "/":
		// Every page's Home button leads here.
		return screen.Redirect(c, watch.Path)
	case cause.Status == http.StatusUnauthorized:
		return join.AskForKey(c, cause)
	default:
		return problem.Show(c, cause)
	}
}

// WriteSheet writes a game's sheet as a page that needs no other file.
func WriteSheet(ctx context.Context, w io.Writer, played *engine.Game) error {
	return sheet.Write(ctx, w, newKits().For(played.ID()), played)
}
