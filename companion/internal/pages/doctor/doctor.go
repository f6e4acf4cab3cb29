// Package doctor is the page that tests a board or a cauldron: its raw readings, its faults, and the guided walk through it.
package doctor

import (
	"context"
	"net/url"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/handover"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/hardware/:serial", h.show)
	site.PostForm("/hardware/:serial", h.walk, web.ChangesDevices)
	site.PostForm("/hardware/:serial/stop", h.stop, web.ChangesDevices)
}

// Path returns the address of a device's page.
func Path(serial string) string { return "/hardware/" + url.PathEscape(serial) }

func (h handlers) show(c echo.Context) error {
	examinations, err := h.Bridge.Examine(c.Request().Context(), c.Param("serial"))
	if err != nil {
		return err
	}
	board := h.Kits.PegBoard()
	watch := func(context.Context) <-chan bridge.Examination { return examinations }
	page := screen.Page{Screen: "doctor", Title: "Hardware", Kits: ui.Kits{board}}
	return screen.ShowLive(h.Site, c, page, watch, func(e bridge.Examination) (templ.Component, error) {
		return doctorPage(e, board, handover.HouseOf(h.Site, e.Device)), nil
	})
}

func (h handlers) walk(c echo.Context) error {
	serial := c.Param("serial")
	if screen.IsTrue(c, "start") {
		return screen.Stay(c, Path(serial), h.Bridge.StartWalk(serial))
	}
	if step, err := strconv.Atoi(c.FormValue("step")); err == nil {
		return screen.Stay(c, Path(serial), h.Bridge.ContinueWalk(serial, step))
	}
	return screen.Stay(c, Path(serial), h.Bridge.StopWalk(serial))
}

// stop is the Stop that other screens show, and this page's back arrow.
func (h handlers) stop(c echo.Context) error {
	err := h.Bridge.StopWalk(c.Param("serial"))
	if err == nil && screen.IsTrue(c, "leave") {
		return screen.Redirect(c, "/hardware")
	}
	return screen.Stay(c, "/hardware", err)
}
