// Package transfer moves a player's seats to another browser, by a link that works once.
//
// The first browser is led to the link itself, so that its own "Open in Safari" button carries the seat
// across: on plain HTTP a page has no clipboard. The link needs no table key, since the second browser has none yet.
package transfer

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

type handlers struct {
	*screen.Site
	offers *offers
}

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site, &offers{byCode: map[string]offer{}}}
	site.PostAction("transfer", h.offer)
	site.PostAction("stay", h.withdraw)
	site.Router.GET("/transfer/:code", h.show)
	site.Router.POST("/transfer/:code", h.accept, screen.ParseForm)
}

func pathOf(code string) string { return "/transfer/" + code }

func (h handlers) offer(c echo.Context, table *bridge.Table, token string) (string, error) {
	if len(h.Scene(c, table).Held()) == 0 {
		return "", web.Refuse(http.StatusForbidden, "You have no seat in this game to move.")
	}
	code, err := h.offers.add(table.ID(), token)
	return pathOf(code), err
}

func (h handlers) withdraw(_ echo.Context, table *bridge.Table, token string) (string, error) {
	h.offers.withdraw(table.ID(), token)
	return "/games/" + table.ID(), nil
}

// show changes nothing, since a link may be opened by a preview as well as by a person.
func (h handlers) show(c echo.Context) error {
	code := c.Param("code")
	found, err := h.offers.find(code)
	if err != nil {
		return err
	}
	token, _ := web.BrowserToken(c)
	switch found.to {
	case "":
	case token:
		return h.goToGame(c, found)
	default:
		return errNoOffer
	}
	table, err := h.Bridge.Table(found.game)
	if err != nil {
		return err
	}
	s, page := h.Kits.Scene(table.View(found.from)), screen.Page{Screen: "transfer", Title: "Move your seat"}
	var names []string
	for _, seat := range s.Held() {
		names = append(names, seat.Name)
	}
	switch {
	case len(names) == 0:
		return errNoOffer
	case token == found.from:
		return screen.Show(c, page, offerPage(s.Path("stay"), h.Address(c)+pathOf(code)))
	default:
		return screen.Show(c, page, acceptPage(s.Info.Title, names, pathOf(code)))
	}
}

func (h handlers) accept(c echo.Context) error {
	found, err := h.offers.find(c.Param("code"))
	if err != nil {
		return err
	}
	// Only a token that the browser has sent back is sure to be kept. Any other could take the seat where nobody can reach it.
	token, isNew := web.BrowserToken(c)
	if isNew {
		return web.Refuse(http.StatusConflict, "This browser did not keep Pegwarden's cookie, so the seat stays where it is. Allow cookies, and open the link again.")
	}
	err = h.offers.accept(c.Param("code"), token, func(accepted offer) error {
		table, err := h.Bridge.Table(accepted.game)
		if err != nil {
			return err
		}
		return table.TransferSeats(accepted.from, token)
	})
	if err != nil {
		return err
	}
	return h.goToGame(c, found)
}

// goToGame lets in the browser that has accepted an offer.
func (h handlers) goToGame(c echo.Context, accepted offer) error {
	if err := h.Admit(c, h.Bridge.Key()); err != nil {
		return err
	}
	return screen.Redirect(c, "/games/"+accepted.game)
}
