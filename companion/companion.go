// Package companion serves a bridge to phones: the pages, and the JSON API that docs/api.md describes.
package companion

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/api"
	"github.com/pegwarden/pegwarden/companion/internal/pages"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// Config is optional.
type Config struct {
	// URL is the address that QR codes lead to, such as "http://table.local:7340". If it is empty,
	// it is worked out from each request.
	URL string
	// HTTPAddress and HTTPSAddress are where the handler is served, as HOST:PORT, if it is served both ways. A
	// phone that is to be a camera is then led to HTTPS, and invitations from there lead back to plain HTTP.
	HTTPAddress, HTTPSAddress string
	// Log hears of failures. It may be nil.
	Log *slog.Logger
}

// New returns the handler of a bridge's pages and API. Event streams end when their request's context does.
func New(b *bridge.Bridge, config Config) http.Handler {
	site := &web.Site{
		Bridge: b, URL: config.URL, HTTPAddress: config.HTTPAddress, HTTPSAddress: config.HTTPSAddress, Log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
	}
	router := echo.New()
	router.HTTPErrorHandler = site.ErrorHandler(pages.ShowProblem)
	router.Use(site.Recover(), web.Guard, web.Throttle(), web.QueueUploads())
	api.Route(router, site)
	pages.Route(router, site)
	return router
}

// WriteSheet writes a game's reference sheet, with the map or other content that it began with, as one
// printable HTML page that needs no other file.
func WriteSheet(ctx context.Context, w io.Writer, game *engine.Game) error {
	return pages.WriteSheet(ctx, w, game)
}
