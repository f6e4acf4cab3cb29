// Package review is the coach's review of a finished game.
package review

import (
	"context"
	"errors"
	"time"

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
	site.Get("/games/:id/review", site.WithTable(h.show))
}

// maxWait is how long a request waits for a review before it says that one is on its way.
const maxWait = 200 * time.Millisecond

func (h handlers) show(c echo.Context, table *bridge.Table) error {
	after, err := web.Number(c, "after", -1)
	if err != nil {
		return err
	}
	followed, err := web.Number(c, "line", 0)
	if err != nil {
		return err
	}
	s := h.Kits.Scene(table.View(""))
	draw := func(ctx context.Context) (templ.Component, error) {
		review, err := table.Review(ctx)
		if errors.Is(err, context.DeadlineExceeded) {
			return waitingPage(s), nil
		} else if err != nil {
			return nil, err
		}
		game, err := table.Game()
		if err != nil {
			return nil, err
		}
		return reviewPage(reviewState{Scene: s, Review: review, game: game}.atPosition(after, followed)), nil
	}
	// The page is drawn twice: with whatever is ready soon, and with the whole review.
	deadlines := func(ctx context.Context) <-chan context.Context {
		soon, stop := context.WithTimeout(ctx, maxWait)
		both := make(chan context.Context, 2)
		both <- soon
		both <- ctx
		context.AfterFunc(ctx, func() {
			stop()
			close(both)
		})
		return both
	}
	return screen.ShowLive(h.Site, c, screen.Page{Screen: "review", Title: "Review", Kits: ui.Kits{s.Kit}}, deadlines, draw)
}
