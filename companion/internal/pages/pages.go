// Package pages is the companion as phones see it. Pages are rendered here, so secrets stay here.
package pages

import (
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/eyeoftheworld"
	"github.com/pegwarden/pegwarden/companion/internal/pages/gemguardian"
	"github.com/pegwarden/pegwarden/companion/internal/pages/goodvsbad"
	"github.com/pegwarden/pegwarden/companion/internal/pages/sixgods"
	"github.com/pegwarden/pegwarden/companion/internal/pages/spellbook"
	"github.com/pegwarden/pegwarden/companion/internal/pages/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// kits gives each game's part of the pages, by the game's ID.
var kits = map[string]*ui.Kit{
	"sixgods":       &sixgods.Kit,
	"gemguardian":   &gemguardian.Kit,
	"eyeoftheworld": &eyeoftheworld.Kit,
	"goodvsbad":     &goodvsbad.Kit,
	"spellbook":     &spellbook.Kit,
}

type pages struct{ *web.Site }

// Route adds the pages and their forms.
func Route(router *echo.Echo, site *web.Site) {
	p := pages{site}
	compress := middleware.GzipWithConfig(middleware.GzipConfig{Skipper: wantsStream})
	get := func(path string, show echo.HandlerFunc) { router.GET(path, show, p.takeKey, p.RequireKey, compress) }
	post := func(path string, act echo.HandlerFunc) { router.POST(path, act, p.RequireKey, parseForm) }

	router.GET("/static/:build/:name", serveAsset, compress)
	router.POST("/join", p.join, parseForm)

	get("/", p.home)
	get("/share", p.share)
	get("/screen", p.followLatest)
	get("/sheet/:game", p.sheet)
	get("/sheet/:game/download", p.downloadSheet)
	get("/new/:game", p.newGame)
	post("/new/:game", p.startGame)
	post("/try", p.try)
	get("/games", p.pastGames)
	router.POST("/games", p.importGame, p.RequireKey)
	get("/dice", p.dice)
	post("/dice", p.throw)
	get("/dice/:number", p.correctRoll)
	post("/dice/:number", p.amendRoll)
	routeLearning(get, post)
	p.routeHardware(get, post)
	p.routeCamera(router, get, post)
	p.routeGame(get, post)
}

// atTable makes a page of one game, which needs only that game's styles and art.
func (p pages) atTable(show func(echo.Context, *bridge.Table) error) echo.HandlerFunc {
	return p.WithTable(func(c echo.Context, table *bridge.Table) error {
		dressFor(c, table.View("").Game)
		return show(c, table)
	})
}

// takeKey lets in a phone that has scanned a code, and takes the key out of its address bar.
func (p pages) takeKey(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		query := c.QueryParams()
		if !query.Has("key") {
			return next(c)
		}
		if err := p.Admit(c, query.Get("key")); err != nil {
			return err
		}
		query.Del("key")
		address := c.Request().URL.EscapedPath()
		if len(query) > 0 {
			address += "?" + query.Encode()
		}
		return c.Redirect(http.StatusSeeOther, address)
	}
}

func (p pages) join(c echo.Context) error {
	if err := p.Admit(c, c.FormValue("key")); err != nil {
		return err
	}
	return goTo(c, "/")
}

func parseForm(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		web.LimitBody(c, web.MaxBody)
		if err := c.Request().ParseForm(); err != nil {
			return web.BodyError(err)
		}
		return next(c)
	}
}
