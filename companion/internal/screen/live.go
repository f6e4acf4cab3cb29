package screen

import (
	"bytes"
	"context"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// WantsStream reports whether a request is for a page's updates, and not for the page.
func WantsStream(c echo.Context) bool {
	return c.Request().Header.Get(echo.HeaderAccept) == web.MIMEEventStream
}

// ShowLive shows a page, or streams its body whenever that changes: whole, or as patches if the query asks for those. watch must give a value at once.
func ShowLive[T any](s *Site, c echo.Context, page Page, watch func(context.Context) <-chan T, draw func(T) (templ.Component, error)) error {
	ctx, stop := context.WithCancel(c.Request().Context())
	defer stop()
	values := watch(ctx)
	if !WantsStream(c) {
		value, open := <-values
		if !open {
			return ctx.Err()
		}
		body, err := draw(value)
		if err != nil {
			return err
		}
		page.live = true
		// What a script asks for is drawn in place, and no new stream follows it.
		if !FromScript(c) {
			c.SetRequest(c.Request().WithContext(ui.ForFirstPage(c.Request().Context())))
		}
		return Show(c, page, body)
	}
	patched := c.QueryParams().Has(patchesParameter)
	var sent sentPage
	return web.Stream(s.Site, c, patched, values, func(value T) (*web.Event, error) {
		body, err := draw(value)
		if err != nil {
			return nil, err
		}
		html, err := renderToSend(ctx, body)
		switch {
		case err != nil || bytes.Equal(html, sent.html):
			return nil, err
		case patched:
			return s.patches.next(&sent, html), nil
		default:
			sent.html = html
			return web.NewEvent(web.Frame("page", html)), nil
		}
	})
}

const (
	// overviewPause spaces out the updates of pages that any change at all can alter.
	overviewPause = 100 * time.Millisecond
	// OverviewRefresh catches what nothing announces, such as a USB port that has just appeared.
	OverviewRefresh = 2 * time.Second
)

// ShowOverview is ShowLive for a page that depends on the whole table.
func (s *Site) ShowOverview(c echo.Context, page Page, draw func() (templ.Component, error)) error {
	watch := func(ctx context.Context) <-chan struct{} {
		changes, ticks := s.Bridge.Changes(ctx), make(chan struct{})
		go func() {
			defer close(ticks)
			for ctx.Err() == nil {
				select {
				case ticks <- struct{}{}:
				case <-ctx.Done():
				}
				time.Sleep(overviewPause)
				select {
				case <-changes:
				case <-time.After(OverviewRefresh):
				}
			}
		}()
		return ticks
	}
	return ShowLive(s, c, page, watch, func(struct{}) (templ.Component, error) { return draw() })
}
