// Package hardware is the page of devices and ports, and the page on which a camera is aimed.
package hardware

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/hardware", h.show)
	site.PostForm("/hardware/port", h.usePort)
	site.PostForm("/hardware/attach", h.attach)
	site.Get("/hardware/:serial/view", h.aim)
	site.Router.GET("/hardware/:serial/picture", h.picture, site.RequireKey)
}

func (h handlers) show(c echo.Context) error {
	board := h.Kits.PegBoard()
	return h.ShowOverview(c, screen.Page{Screen: "hardware", Title: "Hardware", Kits: ui.Kits{board}}, func() (templ.Component, error) {
		games, err := h.GamesUnderWay()
		hardware, cameras := h.Bridge.Hardware(), []bridge.CameraView{}
		for _, device := range hardware.Devices {
			if view, err := h.Bridge.CameraView(device.Serial); err == nil {
				cameras = append(cameras, view)
			}
		}
		return hardwarePage(hardware, cameras, h.Bridge.Obstacles(), games, board), err
	})
}

func (h handlers) usePort(c echo.Context) error {
	return screen.Stay(c, "/hardware", h.Bridge.UsePort(c.FormValue("path"), screen.IsTrue(c, "open")))
}

func (h handlers) attach(c echo.Context) error {
	return screen.Stay(c, "/hardware", h.Bridge.Attach(c.FormValue("serial"), c.FormValue("game")))
}
