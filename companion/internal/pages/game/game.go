// Package game is the page on which a game is played, with its tabs, and the page of all legal moves.
package game

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/dice"
	"github.com/pegwarden/pegwarden/companion/internal/pages/seats"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/games/:id", site.WithTable(h.show), web.Watchers)
	site.Get("/games/:id/moves", site.WithTable(h.allMoves))
	site.Get("/games/:id/undo", site.WithTable(h.confirmUndo))
	site.Get("/games/:id/misread", site.WithTable(h.showHoles))
	site.PostAction("move", move)
	site.PostAction("misread", correctHole)
	site.PostAction("cards", usePrintedCards)
	site.PostAction("undo", undo)
	site.PostAction("consent", consent)
	site.PostAction("answer", answerQuestion)
	site.PostAction("hint", askForHint)
	site.PostAction("hints", allowHints)
	site.PostAction("coach-pause", pauseCoach)
	site.PostAction("coach-step", stepCoach)
	site.PostAction("pieces", useRealPieces)
	site.PostAction("pieces-match", matchPieces)
	site.PostAction("pieces-later", putOffPieces)
	site.PostAction("uncover", uncover)
	site.PostAction("rematch", h.rematch)
}

// RouteOnScreenBoard adds the routes of the board that stands in for a wired one.
func RouteOnScreenBoard(site *screen.Site) {
	h := handlers{site}
	site.PostAction("hole", h.tapHole)
	site.PostAction("press", h.pressButton)
}

func (h handlers) show(c echo.Context, table *bridge.Table) error {
	flipped, asked := c.QueryParams().Has("coin"), tabsAskedFor(c)
	return h.ShowGame(c, "game", table, func(s ui.Scene) templ.Component {
		// The script reads aloud from the Log tab.
		tabs := drawnTabs{sheet: asked.sheet, log: asked.log || s.Speaks}
		offer := seats.OfferNames(h.Site, c, s)
		return screen.Cached(s.View, fmt.Sprint("game ", flipped, tabs, s.Watching, s.Hosted, strconv.Quote(offer.Own)), offer.In(gamePage(s, flipped, tabs)))
	})
}

// diceAreRead is true if a real cauldron or a camera reads the game's dice without help, so that the pad is seldom needed.
func diceAreRead(s ui.Scene) bool {
	return s.Unsure == nil && slices.ContainsFunc(s.Devices, func(device bridge.Device) bool { return dice.IsReader(device) && device.Connected })
}

// attentionKey changes when this phone is newly wanted, which is when it chimes.
func attentionKey(s ui.Scene) string {
	switch {
	case s.Question != nil:
		return fmt.Sprint("question ", s.Question.ID)
	case s.Unsure != nil && len(s.Playing()) > 0:
		return "unsure " + s.Unsure.ID
	case s.Claim != nil && s.Holds(s.Claim.Seat):
		return "claim " + s.Claim.Tag
	case s.Help != nil && slices.ContainsFunc(s.Help.Awaiting, s.Holds):
		return "hints"
	case s.CoachWaits && !s.CoachPaused && len(s.Playing()) > 0:
		return "pieces"
	case s.MyMove():
		return "move " + s.Mover()
	default:
		return ""
	}
}
