// Package seats is who sits where: the Seats page, the page that an invitation opens, and the Play tab's prompts about seats.
package seats

import (
	"net/url"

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
	site.Get("/games/:id/seats", site.WithTable(h.show))
	site.PostAction("sit", sit)
	site.PostAction("coach", seatCoach)
	site.PostAction("rename", rename)
}

// RouteForManyPhones adds the routes by which a seat is shared, or passes from one phone to another.
func RouteForManyPhones(site *screen.Site) {
	site.Get("/games/:id/invited", site.WithTable(handlers{site}.invited))
	site.PostAction("claim", settleClaim)
	site.PostAction("leave", leave)
	site.PostAction("host-news", dismissHostNews)
	site.PostAction("decide-claim", decideClaim, web.ReassignsSeats)
	site.PostAction("free-seat", freeSeat, web.ReassignsSeats)
}

func (h handlers) show(c echo.Context, table *bridge.Table) error {
	if ui.InPocket(c.Request().Context()) {
		return h.ShowGame(c, "seats", table, func(s ui.Scene) templ.Component { return onePhonePage(s, h.Bridge.KnownNames()) })
	}
	return h.ShowGame(c, "seats", table, func(s ui.Scene) templ.Component {
		links := map[string]string{}
		for _, seat := range s.Held() {
			if code, err := table.Invite(web.Token(c), seat.Seat); err == nil {
				links[seat.Seat] = h.Link(c, s.Path("invited"), url.Values{"seat": {seat.Seat}, "invite": {code}})
			}
		}
		return OfferNames(h.Site, c, s).In(seatsPage(s, links, h.InvitationTo(c, s.Path("")), h.Bridge.KnownNames(), h.IsHost(c)))
	})
}

// invited asks before it seats anyone, since a link may be opened by a preview as well as by a person.
func (h handlers) invited(c echo.Context, table *bridge.Table) error {
	s := h.Scene(c, table)
	return screen.Show(c, screen.Page{Screen: "seats", Title: "Join a team", Kits: ui.Kits{s.Kit}}, invitedPage(s, c.QueryParam("seat"), c.QueryParam("invite")))
}
