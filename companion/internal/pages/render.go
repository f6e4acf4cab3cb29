package pages

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// scriptHeader marks a request that the page's script made. It wants a page's body, or an address, and not a whole page.
const scriptHeader = "Pegwarden-Script"

func fromScript(c echo.Context) bool { return c.Request().Header.Get(scriptHeader) != "" }

func wantsStream(c echo.Context) bool {
	return c.Request().Header.Get(echo.HeaderAccept) == web.MIMEEventStream
}

// frame is what surrounds a page's body.
type frame struct {
	title string
	// live is true if the page's own address also serves its updates, as an event stream.
	live          bool
	theme, motion string
	// games are those whose styles and art it has.
	games []string
}

func preference(c echo.Context, name string) string {
	if cookie, err := c.Cookie("pegwarden_" + name); err == nil {
		return cookie.Value
	}
	return ""
}

func write(c echo.Context, status int, f frame, body templ.Component) error {
	f.theme, f.motion, f.games = preference(c, "theme"), preference(c, "motion"), dressOf(c)
	if !fromScript(c) {
		body = layout(f, body)
	}
	html, err := render(c.Request().Context(), body)
	if err != nil {
		return err
	}
	return c.HTMLBlob(status, html)
}

// shared is a page that is rendered once for many phones, whose streams then need no copy of their own.
type shared func(context.Context) ([]byte, error)

func (s shared) Render(ctx context.Context, w io.Writer) error {
	html, err := s(ctx)
	if err == nil {
		_, err = w.Write(html)
	}
	return err
}

func render(ctx context.Context, component templ.Component) ([]byte, error) {
	if page, isShared := component.(shared); isShared {
		return page(ctx)
	}
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	err := component.Render(ctx, html)
	return bytes.Clone(html.Bytes()), err
}

func show(c echo.Context, title string, body templ.Component) error {
	return write(c, http.StatusOK, frame{title: title}, body)
}

// showLive shows a page, or streams its body again whenever it changes. watch must give a value at once.
func showLive[T any](p pages, c echo.Context, title string, watch func(context.Context) <-chan T, draw func(T) (templ.Component, error)) error {
	ctx, stop := context.WithCancel(c.Request().Context())
	defer stop()
	values := watch(ctx)
	if !wantsStream(c) {
		value, open := <-values
		if !open {
			return ctx.Err()
		}
		body, err := draw(value)
		if err != nil {
			return err
		}
		return write(c, http.StatusOK, frame{title: title, live: true}, body)
	}
	var sent []byte
	return web.Stream(p.Site, c, "page", values, func(value T) ([]byte, error) {
		body, err := draw(value)
		if err != nil {
			return nil, err
		}
		html, err := render(ctx, body)
		if err != nil || bytes.Equal(html, sent) {
			return nil, err
		}
		sent = html
		return html, nil
	})
}

const (
	// overviewPause spaces out the updates of pages that any change at all can alter.
	overviewPause = 100 * time.Millisecond
	// overviewRefresh catches what nothing announces, such as a USB port that has just appeared.
	overviewRefresh = 2 * time.Second
)

// showOverview is showLive for a page that depends on the whole table.
func (p pages) showOverview(c echo.Context, title string, draw func() (templ.Component, error)) error {
	watch := func(ctx context.Context) <-chan struct{} {
		changes, ticks := p.Bridge.Changes(ctx), make(chan struct{})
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
				case <-time.After(overviewRefresh):
				}
			}
		}()
		return ticks
	}
	return showLive(p, c, title, watch, func(struct{}) (templ.Component, error) { return draw() })
}

// goTo ends a form by leading to another page.
func goTo(c echo.Context, address string) error {
	if fromScript(c) {
		c.Response().Header().Set(echo.HeaderLocation, address)
		return c.NoContent(http.StatusNoContent)
	}
	return c.Redirect(http.StatusSeeOther, address)
}

// stay ends a form whose page shows the result by itself. With no script, that page is loaded again.
func stay(c echo.Context, address string, err error) error {
	switch {
	case err != nil:
		return err
	case fromScript(c):
		return c.NoContent(http.StatusNoContent)
	default:
		return c.Redirect(http.StatusSeeOther, address)
	}
}

// ShowProblem shows an error as a page. To a phone with no key it shows the way in.
func ShowProblem(c echo.Context, problem *web.Problem) error {
	if problem.Status == http.StatusUnauthorized {
		return write(c, problem.Status, frame{title: "Join"}, joinPage(problem == web.ErrWrongKey))
	}
	return write(c, problem.Status, frame{title: problem.Title}, problemPage(problem))
}
