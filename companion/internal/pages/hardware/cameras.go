package hardware

import (
	"context"
	"strconv"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/pages/doctor"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
)

// aimInterval is how often the page that shows what a camera sees has a new picture.
const aimInterval = 250 * time.Millisecond

func (h handlers) aim(c echo.Context) error {
	serial := c.Param("serial")
	watch := func(ctx context.Context) <-chan time.Time {
		ticks := make(chan time.Time, 1)
		ticks <- time.Now()
		go func() {
			defer close(ticks)
			for ticker := time.Tick(aimInterval); ctx.Err() == nil; {
				select {
				case ticks <- <-ticker:
				default:
				}
			}
		}()
		return ticks
	}
	return screen.ShowLive(h.Site, c, screen.Page{Screen: "hardware", Title: "What the camera sees"}, watch, func(now time.Time) (templ.Component, error) {
		view, err := h.Bridge.CameraView(serial)
		return aimPage(view, picturePath(serial, now)), err
	})
}

// picturePath differs from one time to the next, so that a browser fetches the picture again.
func picturePath(serial string, at time.Time) string {
	return doctor.Path(serial) + "/picture?at=" + strconv.FormatInt(at.UnixMilli(), 10)
}
