// Package camera is the page that makes a browser a watching camera, and the parts that other screens show of any camera.
package camera

import (
	"slices"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/handover"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

type handlers struct{ *screen.Site }

// Route adds the routes that take a camera's frames, and show the latest.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Router.POST("/camera/frames", h.receiveFrame, site.RequireKey, web.QueueApart(maxFrameUploads))
	site.Router.GET("/hardware/:serial/picture", h.picture, site.RequireKey)
}

// RouteForManyPhones adds the Camera page of a browser that does nothing else.
func RouteForManyPhones(site *screen.Site) {
	h := handlers{site}
	site.Get("/camera", h.show)
	site.PostForm("/camera/start", h.start)
}

// pageData is what the Camera page shows.
type pageData struct {
	// view is empty until this browser has sent a frame.
	view   bridge.CameraView
	choice handover.Choice
	// secureLink is empty if there is no HTTPS.
	secureLink string
	local      bool
	// needsHost is true if only the host could make this browser a camera.
	needsHost bool
}

func (h handlers) show(c echo.Context) error {
	token, link, local := web.Token(c), h.SecureLink(c, "/camera"), web.IsLocal(c)
	return h.ShowOverview(c, screen.Page{Screen: "camera", Title: "Camera"}, func() (templ.Component, error) {
		view, _ := h.Bridge.CameraView(token) // it is not found until it has sent a frame
		games, err := h.GamesUnderWay()
		mayHost := h.MayHost(c)
		if !mayHost {
			games = nil
		}
		return cameraPage(pageData{view, handover.ChoiceFor(h.Site, view.Device, games), link, local, !mayHost && view.Device.Serial == ""}), err
	})
}

// maxIdleTime is how lately a game must have been played, for a camera to join it unasked.
const maxIdleTime = 12 * time.Hour

// start gives a camera that someone has just switched on to the game that is being played, unless that has one.
// A camera stays in its own game if that has been played since the others began. If not, that game may be abandoned or
// only waiting, and a guess could count throws or moves in the wrong one, so the camera leaves it and the page offers both.
func (h handlers) start(c echo.Context) error {
	// The camera stays where the host has put it.
	if !h.MayHost(c) {
		return screen.Stay(c, "/camera", nil)
	}
	view, err := h.Bridge.CameraView(web.Token(c))
	if err != nil {
		return err
	}
	games, err := h.GamesUnderWay()
	if err != nil {
		return err
	}
	games = slices.DeleteFunc(games, func(game bridge.Summary) bool {
		return !handover.Accepts(game, view.Device) || time.Since(game.Updated) > maxIdleTime
	})
	own := slices.IndexFunc(games, func(game bridge.Summary) bool { return game.ID == view.Device.Game })
	devices, kind := h.Bridge.Hardware().Devices, ui.CameraKind
	if ui.WatchesBoard(view.Device) {
		kind = "board"
	}
	wanting := slices.DeleteFunc(slices.Clone(games), func(game bridge.Summary) bool {
		return game.ID == view.Device.Game ||
			slices.ContainsFunc(devices, func(d bridge.Device) bool { return d.Kind == kind && d.Game == game.ID && d.Connected })
	})
	switch {
	case own < 0 && len(wanting) > 0:
		latest := slices.MaxFunc(wanting, func(a, b bridge.Summary) int { return a.Updated.Compare(b.Updated) })
		err = h.Bridge.Attach(view.Device.Serial, latest.ID)
	case own >= 0 && slices.ContainsFunc(wanting, func(game bridge.Summary) bool { return !games[own].Updated.After(game.Created) }):
		err = h.Bridge.Attach(view.Device.Serial, "")
	}
	return screen.Stay(c, "/camera", err)
}
