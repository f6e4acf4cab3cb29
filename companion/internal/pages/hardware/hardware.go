// Package hardware is the page of devices and ports, and the page on which a camera is aimed.
package hardware

import (
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/handover"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/internal/houserules"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/hardware", h.show)
	site.PostForm("/hardware/port", h.usePort, web.ChangesDevices)
	site.PostForm("/hardware/attach", h.attach)
	site.Get("/hardware/:serial/view", h.aim)
}

// pageData is what the Hardware page shows.
type pageData struct {
	wired     []listedDevice
	cameras   []listedCamera
	ports     []bridge.Port
	nanos     []bridge.Nano
	obstacles []string
	// locked is true for a player at a table that has a host.
	locked bool
}

// nano returns the first Nano that passes a test, or nil.
func (p pageData) nano(wanted func(bridge.Nano) bool) *bridge.Nano {
	if at := slices.IndexFunc(p.nanos, wanted); at >= 0 {
		return &p.nanos[at]
	}
	return nil
}

type listedDevice struct {
	handover.Choice
	house *houserules.Rules
}

type listedCamera struct {
	view   bridge.CameraView
	choice handover.Choice
}

func (h handlers) show(c echo.Context) error {
	board, cameFrom := h.Kits.PegBoard(), c.QueryParam("game")
	return h.ShowOverview(c, screen.Page{Screen: "hardware", Title: "Hardware", Kits: ui.Kits{board}}, func() (templ.Component, error) {
		games, err := h.GamesUnderWay()
		// The game whose menu led here is offered, however many others there are.
		if at := slices.IndexFunc(games, func(game bridge.Summary) bool { return game.ID == cameFrom }); at > 0 {
			games = slices.Concat(games[at:at+1], games[:at], games[at+1:])
		}
		if !h.MayHost(c) {
			games = nil
		}
		hardware := h.Bridge.Hardware()
		page := pageData{ports: hardware.Ports, nanos: h.Bridge.Nanos(), obstacles: h.Bridge.Obstacles(), locked: !h.MayHost(c)}
		for _, device := range hardware.Devices {
			if choice := handover.ChoiceFor(h.Site, device, games); device.Watches == "" {
				page.wired = append(page.wired, listedDevice{choice, handover.HouseOf(h.Site, device)})
			} else if view, err := h.Bridge.CameraView(device.Serial); err == nil {
				page.cameras = append(page.cameras, listedCamera{view, choice})
			}
		}
		return hardwarePage(page, board), err
	})
}

func (h handlers) usePort(c echo.Context) error {
	return screen.Stay(c, "/hardware", h.Bridge.UsePort(c.FormValue("path"), screen.IsTrue(c, "open")))
}

// attach checks the game that a form was drawn for, if it names one. A camera's own Stop watching does not.
func (h handlers) attach(c echo.Context) error {
	serial, game := c.FormValue("serial"), c.FormValue("game")
	// Whoever has a camera can switch it off in any case.
	if own, err := h.Bridge.CameraView(web.Token(c)); err != nil || own.Device.Serial != serial || game != "" {
		if err := h.CheckHost(c, web.DevicesJob); err != nil {
			return err
		}
	}
	if !c.Request().Form.Has("from") {
		return screen.Stay(c, "/hardware", h.Bridge.Attach(serial, game))
	}
	return screen.Stay(c, "/hardware", h.Bridge.AttachFrom(serial, c.FormValue("from"), game))
}
