package camera

import (
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/camera/viewfinder"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// RouteForOnePhone adds the Camera page of the pocket app, on which the camera is only started and aimed.
func RouteForOnePhone(site *screen.Site) {
	h := handlers{site}
	site.Get("/camera", h.showAim)
	site.PostForm("/camera/stop", h.stop)
}

// aim is what the pocket app's Camera page shows.
type aim struct {
	job viewfinder.Job
	// scene is nil if the camera is for the dice log.
	scene *ui.Scene
	// view is empty until the camera has sent a frame for this job.
	view bridge.CameraView
	// back is the page that the camera is being aimed for, and query has this page's form lead there too.
	back, query string
}

// aimFor keeps what the new-game form had to tell the game's page.
func aimFor(c echo.Context) aim {
	game := c.QueryParam("game")
	switch {
	case game == "":
		return aim{back: "/dice"}
	case c.QueryParams().Has("coin"):
		return aim{back: "/games/" + game + "?coin", query: viewfinder.Query(game) + "&coin"}
	default:
		return aim{back: "/games/" + game, query: viewfinder.Query(game)}
	}
}

func (h handlers) showAim(c echo.Context) error {
	return h.ShowOverview(c, screen.Page{Screen: "camera", Title: "Camera"}, func() (_ templ.Component, err error) {
		a := aimFor(c)
		if a.scene, err = h.SceneFor(c, c.QueryParam("game")); err != nil {
			return nil, err
		}
		if a.scene != nil {
			var usable bool
			if a.job, usable = viewfinder.JobFor(*a.scene); !usable {
				return nil, refuseCamera(*a.scene)
			}
		}
		if view, err := h.Bridge.CameraView(web.Token(c)); err == nil && view.Device.Game == "" && ui.WatchesBoard(view.Device) == a.job.Board {
			a.view = view
		}
		return aimPage(a), nil
	})
}

func refuseCamera(s ui.Scene) error {
	if s.ToMove == nil {
		return web.Refuse(http.StatusConflict, "That game is over, so the camera has nothing to read for it.")
	}
	return web.Refuse(http.StatusConflict, "That game cannot use the camera, because it has on-screen dice.")
}

// stop takes the camera from a game, so that the game's page does not start it again.
func (h handlers) stop(c echo.Context) error {
	s, err := h.SceneFor(c, c.QueryParam("game"))
	if err != nil || s == nil {
		return screen.Stay(c, "/camera", err)
	}
	for _, device := range s.Devices {
		if device.Serial == "" {
			continue
		}
		if err := h.Bridge.Attach(device.Serial, ""); err != nil {
			return err
		}
	}
	return screen.Redirect(c, aimFor(c).back)
}

// sendForGame gives a phone alone's frame to the game whose page sent it, or to none. The camera follows the page that is on the
// screen, so it leaves any other game first: what it sees now would be moves or rolls that nobody made there.
func (h handlers) sendForGame(c echo.Context, send func() (bridge.Device, error)) (bridge.Device, error) {
	game := c.QueryParam("game")
	leaveOtherGame := func(device bridge.Device) error {
		if device.Game == "" || device.Game == game {
			return nil
		}
		return h.Bridge.Attach(device.Serial, "")
	}
	// The camera is not known before its first frame, though a game may have it from before a restart.
	before, _ := h.Bridge.CameraView(web.Token(c))
	if err := leaveOtherGame(before.Device); err != nil {
		return bridge.Device{}, err
	}
	device, err := send()
	if err == nil {
		err = leaveOtherGame(device)
	}
	if err == nil && game != "" && device.Game != game {
		err = h.Bridge.Attach(device.Serial, game)
	}
	return device, err
}
