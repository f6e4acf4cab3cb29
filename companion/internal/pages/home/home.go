// Package home is the first page: the games under way, the games to start, and the way to every other screen.
package home

import (
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/bylink"
	"github.com/pegwarden/pegwarden/companion/internal/pages/events"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/", h.show)
	site.PostForm("/damage/dismiss", h.dismissDamage, web.HostOnly("dismiss a warning about damage"))
}

func (h handlers) show(c echo.Context) error {
	return h.ShowOverview(c, screen.Page{Screen: "home", Title: "Home"}, func() (templ.Component, error) {
		games, err := h.RecentGames()
		byLink, games := bylink.Split(games)
		own, others := gamesToOffer(h.WithoutSettled(games), web.Token(c))
		var eventCards templ.Component = templ.NopComponent
		if !ui.InPocket(c.Request().Context()) {
			eventCards = events.UnderWay(h.Site, c)
		}
		return homePage(own, others, h.Bridge.Damage(), h.Kits, templ.Join(eventCards, byLink)), err
	})
}

func (h handlers) dismissDamage(c echo.Context) error {
	return screen.Stay(c, "/", h.Bridge.DismissDamage(c.FormValue("report")))
}

// gamesToOffer keeps a phone's own games and other people's apart, so that neither can push the other off the page.
// Its own come in the order in which they were last played, followed by its latest trial. Nobody else's trial is offered,
// and nor are their games in an event, whose own pages list those.
func gamesToOffer(games []bridge.Summary, token string) (own, others []bridge.Summary) {
	for _, game := range screen.UnderWay(games) {
		if game.HasSeat(token) {
			own = append(own, game)
		} else if game.Event == "" {
			others = append(others, game)
		}
	}
	slices.SortStableFunc(own, lastPlayedFirst)
	own, others = own[:min(len(own), ui.MaxGamesOffered)], others[:min(len(others), ui.MaxGamesOffered)]
	trials := slices.DeleteFunc(games, func(game bridge.Summary) bool { return !game.Trial || game.Over || !game.HasSeat(token) })
	if len(trials) > 0 {
		own = append(own, slices.MinFunc(trials, lastPlayedFirst))
	}
	return own, others
}

func lastPlayedFirst(a, b bridge.Summary) int { return b.Updated.Compare(a.Updated) }
