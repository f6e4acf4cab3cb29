package pages

import (
	"context"
	"net/url"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
)

func (p pages) routeHardware(get, post func(string, echo.HandlerFunc)) {
	get("/hardware", p.hardware)
	post("/hardware/port", p.usePort)
	post("/hardware/attach", p.attach)
	get("/hardware/:serial", p.examine)
	post("/hardware/:serial", p.walk)
}

func (p pages) hardware(c echo.Context) error {
	return p.showOverview(c, "Hardware", func() (templ.Component, error) {
		games, err := p.gamesUnderWay()
		hardware, cameras := p.Bridge.Hardware(), []bridge.CameraView{}
		for _, device := range hardware.Devices {
			if sight, err := p.Bridge.CameraView(device.Serial); err == nil {
				cameras = append(cameras, sight)
			}
		}
		return hardwarePage(hardware, cameras, p.Bridge.Obstacles(), games), err
	})
}

func (p pages) usePort(c echo.Context) error {
	return stay(c, "/hardware", p.Bridge.UsePort(c.FormValue("path"), yes(c, "open")))
}

func (p pages) attach(c echo.Context) error {
	return stay(c, "/hardware", p.Bridge.Attach(c.FormValue("serial"), c.FormValue("game")))
}

func examPath(serial string) string { return "/hardware/" + url.PathEscape(serial) }

func (p pages) examine(c echo.Context) error {
	examinations, err := p.Bridge.Examine(c.Request().Context(), c.Param("serial"))
	if err != nil {
		return err
	}
	watch := func(context.Context) <-chan bridge.Examination { return examinations }
	return showLive(p, c, "Hardware", watch, func(e bridge.Examination) (templ.Component, error) { return examPage(e), nil })
}

func (p pages) walk(c echo.Context) error {
	serial := c.Param("serial")
	if yes(c, "start") {
		return stay(c, examPath(serial), p.Bridge.StartWalk(serial))
	}
	if step, err := strconv.Atoi(c.FormValue("step")); err == nil {
		return stay(c, examPath(serial), p.Bridge.ContinueWalk(serial, step))
	}
	return stay(c, examPath(serial), p.Bridge.StopWalk(serial))
}
