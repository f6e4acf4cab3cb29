// Package pocket is Pegwarden on one phone, with no computer and no network. The engine, the bridge and the pages are
// compiled to WebAssembly and run in a service worker, which hands each of the browser's requests to the handler here.
// docs/pocket-code.md describes the parts.
package pocket

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages"
	"github.com/pegwarden/pegwarden/companion/internal/pages/problem"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// Config says where the app is, and what it has besides the usual screens.
type Config struct {
	// Address is that of the app's first page, such as "https://example.org/pegwarden/".
	Address *url.URL
	// Screens add the screens that can work only in a browser.
	Screens []func(*screen.Site)
	// Log hears of failures. It may be nil.
	Log *slog.Logger
}

// NewHandler returns the pages of a bridge that has one phone. It asks for no key, and every request is that phone's.
func NewHandler(b *bridge.Bridge, config Config) http.Handler {
	base := strings.TrimSuffix(config.Address.EscapedPath(), "/")
	webSite := &web.Site{Bridge: b, URL: config.Address.String(), Log: cmp.Or(config.Log, slog.New(slog.DiscardHandler))}
	router := echo.New()
	router.HTTPErrorHandler = webSite.ErrorHandler(problem.Show)
	router.Use(webSite.Recover(), web.Guard, webSite.AsOnlyPhone, web.Throttle())
	site := pages.RouteForOnePhone(router, webSite)
	for _, route := range config.Screens {
		route(site)
	}
	return http.StripPrefix(strings.TrimSuffix(config.Address.Path, "/"), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		router.ServeHTTP(basedWriter{w, base}, r.WithContext(ui.ForPocket(r.Context(), base)))
	}))
}

// basedWriter puts the app's path before the address to which an answer leads.
type basedWriter struct {
	http.ResponseWriter
	base string
}

func (w basedWriter) WriteHeader(status int) {
	if next := w.Header().Get(echo.HeaderLocation); strings.HasPrefix(next, "/") {
		w.Header().Set(echo.HeaderLocation, w.base+next)
		// A form that is sent twice is given these headers again.
		defer w.Header().Set(echo.HeaderLocation, next)
	}
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap lets an event stream flush.
func (w basedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
