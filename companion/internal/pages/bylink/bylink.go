// Package bylink is play by link: the parts that it adds to Home, New game and a game's page, and the pages on which a link is opened.
// Only the pocket app has its routes, and without them its parts draw nothing.
package bylink

import (
	"context"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/linkplay"
)

type handlers struct {
	*screen.Site
	games linkplay.Games
}

// Route adds the routes of this screen, and lets every other page know that links are on offer.
func Route(site *screen.Site) {
	h := handlers{site, linkplay.GamesOf(site.Bridge)}
	site.Router.Use(h.offer)
	site.Get("/link", h.showPaste)
	// A link is always posted. In an address it could reach the server that the app came from.
	site.PostForm("/link", h.open)
	site.Get("/games/:id/link", site.WithTable(h.showSides))
	site.PostAction("link", h.begin)
	site.PostAction("link-sent", h.markSent)
}

type addressKey struct{}

func (h handlers) offer(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.SetRequest(c.Request().WithContext(context.WithValue(c.Request().Context(), addressKey{}, h.Address(c))))
		return next(c)
	}
}

func isOffered(ctx context.Context) bool { return ctx.Value(addressKey{}) != nil }

// IsOfferedFor reports whether a game can be played by link here.
func IsOfferedFor(ctx context.Context, info engine.Info) bool { return isOffered(ctx) && !info.Secrets }

// linkTo returns a game's whole link.
func linkTo(ctx context.Context, standing *linkplay.Standing) (string, error) {
	address, _ := ctx.Value(addressKey{}).(string)
	code, err := standing.Code()
	return address + "/#" + code, err
}

// Answer is the value with which the new-game form asks for a game by link, in place of a level of the coach.
const Answer = "link"

// Begin makes a game one by link, in which this phone plays one seat.
func Begin(site *screen.Site, c echo.Context, table *bridge.Table, seat string) error {
	return linkplay.GamesOf(site.Bridge).Begin(table.ID(), web.Token(c), seat)
}

func (h handlers) begin(c echo.Context, table *bridge.Table, _ string) (string, error) {
	return "/games/" + table.ID(), Begin(h.Site, c, table, c.FormValue("seat"))
}

// couldBegin is true of a game that this phone is playing with nobody else.
func couldBegin(ctx context.Context, s ui.Scene) bool {
	isOthers := func(seat bridge.Seat) bool { return seat.Taken && !seat.Yours }
	return IsOfferedFor(ctx, s.Info) && s.ToMove != nil && s.Guide == nil && len(s.Held()) > 0 && !slices.ContainsFunc(s.Seats, isOthers)
}

func (h handlers) showSides(c echo.Context, table *bridge.Table) error {
	s := h.Scene(c, table)
	if !couldBegin(c.Request().Context(), s) {
		return screen.Redirect(c, s.Path(""))
	}
	return screen.Show(c, pageOf(s.Kit), sidesPage(s))
}

func (h handlers) markSent(c echo.Context, table *bridge.Table, token string) (string, error) {
	version, err := web.Number(c, "version", bridge.AnyVersion)
	if err != nil {
		return "", err
	}
	return "", h.games.MarkSent(table.ID(), token, version, !screen.IsTrue(c, "unsent"))
}

func pageOf(kits ...*ui.Kit) screen.Page {
	return screen.Page{Screen: "bylink", Title: "Play by link", Kits: kits}
}

// Split takes the games by link that wait for something out of a list, and returns Home's part for them. It has them all,
// since people keep several going at once, and those that wait for this phone come first. Like slices.DeleteFunc, it reuses the list.
func Split(games []bridge.Summary) (part templ.Component, others []bridge.Summary) {
	var ours, theirs []bridge.Summary
	others = games[:0]
	for i, game := range games {
		switch linkplay.StageOf(&games[i]) {
		case linkplay.ToMove, linkplay.ToSend:
			ours = append(ours, game)
		case linkplay.Waiting:
			theirs = append(theirs, game)
		default:
			others = append(others, game)
		}
	}
	return home(append(ours, theirs...)), others
}
