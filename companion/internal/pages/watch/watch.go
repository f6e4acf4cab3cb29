// Package watch is the watch-only link: the page on which it is made and withdrawn, and the page that it opens.
package watch

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// Path is the address of a watcher's first page.
const Path = "/watch"

const linkPath = "/watch/link"

// finishedShown is how many finished games a watcher's first page lists.
const finishedShown = 10

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get(Path, h.showGames, web.Watchers)
	site.Get(linkPath, h.showLink, web.SharesWatchLink)
	site.PostForm(linkPath, h.setLink, web.SharesWatchLink)
}

func (h handlers) showGames(c echo.Context) error {
	// The links keep the key, or a browser that also has the table key would go on as a player, and show that key on the table screen.
	query := ""
	if key := c.QueryParam(web.WatchParameter); key != "" {
		query = "?" + url.Values{web.WatchParameter: {key}}.Encode()
	}
	return h.ShowOverview(c, screen.Page{Screen: "watch", Title: "Watch"}, func() (templ.Component, error) {
		games, err := h.RecentGames()
		underWay, inEvent := h.WithoutSettled(screen.UnderWay(games)), h.EventGames()
		finished := slices.DeleteFunc(games, func(game bridge.Summary) bool { return !game.Over || game.Trial })
		return gamesPage(underWay, finished[:min(len(finished), finishedShown)], inEvent, query), err
	})
}

// links is the ways to watch. Its key is empty if there are none.
type links struct {
	key, address string
	// to returns the watch-only link to a page.
	to    func(path string) string
	games []bridge.Summary
}

func (h handlers) showLink(c echo.Context) error {
	return h.ShowOverview(c, screen.Page{Screen: "watch", Title: "Watching and streaming"}, func() (templ.Component, error) {
		games, err := h.GamesUnderWay()
		return linkPage(links{h.Bridge.Roles().WatchKey, h.Address(c), func(path string) string { return h.WatchLink(c, path) }, games}), err
	})
}

func (h handlers) setLink(c echo.Context) error {
	on := screen.IsTrue(c, "on")
	// Otherwise a page that had not heard of the link would cut off everyone who has it.
	if on && c.FormValue("was") != h.Bridge.Roles().WatchKey {
		return web.Refuse(http.StatusConflict, "The watch-only link has just been changed on another device. Look at it again.")
	}
	return screen.Stay(c, linkPath, h.Bridge.SetWatching(on))
}
