package pages

import (
	"context"
	"errors"
	"io"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/mjpeg"
)

const (
	cameraKind = "camera"
	// framesAtOnce bounds the memory that frames take as they arrive.
	framesAtOnce = 4
	// The answer to a frame is held back so long, and the next is sent when it comes. A tab that
	// is in the background has its own timers slowed to once a second, so the page cannot keep the pace itself.
	movingPace, restingPace = 40 * time.Millisecond, 110 * time.Millisecond
	// aimingPace is how often the page that shows what a camera sees has a new picture.
	aimingPace = 250 * time.Millisecond
)

func (p pages) routeCamera(router *echo.Echo, get, post func(string, echo.HandlerFunc)) {
	get("/camera", p.camera)
	post("/camera/start", p.startCamera)
	router.POST("/camera/frames", p.takeFrame, p.RequireKey, web.QueueApart(framesAtOnce))
	get("/hardware/:serial/view", p.aim)
	router.GET("/hardware/:serial/picture", p.picture, p.RequireKey)
}

// cameraScene is what the Camera page shows.
type cameraScene struct {
	// sight is empty until this browser has sent a frame.
	sight bridge.CameraView
	// games are those under way that have dice.
	games []bridge.Summary
	// secureLink is empty if there is no HTTPS.
	secureLink string
	local      bool
}

func (p pages) camera(c echo.Context) error {
	dressFor(c)
	token, link, local := web.Token(c), p.SecureLink(c, "/camera"), web.IsLocal(c)
	return p.showOverview(c, "Camera", func() (templ.Component, error) {
		sight, _ := p.Bridge.CameraView(token) // it is not found until it has sent a frame
		games, err := p.gamesUnderWay()
		return cameraPage(cameraScene{sight, withDice(games), link, local}), err
	})
}

func withDice(games []bridge.Summary) []bridge.Summary {
	return slices.DeleteFunc(slices.Clone(games), func(game bridge.Summary) bool {
		info, _ := engine.Lookup(game.Game)
		return !info.Cauldron
	})
}

func (p pages) takeFrame(c echo.Context) error {
	web.LimitBody(c, mjpeg.MaxFrameBytes)
	frame, err := io.ReadAll(c.Request().Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return web.Refuse(http.StatusRequestEntityTooLarge, "%v", mjpeg.ErrTooLarge)
	} else if err != nil {
		return web.BodyError(err)
	}
	device, err := p.Bridge.SendFrame(web.Token(c), senderName(c), frame, c.QueryParam("first") == "true")
	if err != nil {
		return err
	}
	pace := movingPace
	if device.Motion == "idle" {
		pace = restingPace
	}
	time.Sleep(pace)
	return c.NoContent(http.StatusNoContent)
}

// senderName helps players to tell their cameras apart.
func senderName(c echo.Context) string {
	for _, kind := range [][2]string{{"iPhone", "An iPhone"}, {"iPad", "An iPad"}, {"Android", "An Android phone"}} {
		if strings.Contains(c.Request().UserAgent(), kind[0]) {
			return kind[1]
		}
	}
	if web.IsLocal(c) {
		return "The webcam of Pegwarden's computer"
	}
	return "A browser's camera"
}

// evening is how lately a game must have been played, for a camera to join it unasked.
const evening = 12 * time.Hour

// startCamera gives a camera that someone has just switched on to the game that is being played, unless that has one.
func (p pages) startCamera(c echo.Context) error {
	sight, err := p.Bridge.CameraView(web.Token(c))
	if err != nil {
		return err
	}
	games, err := p.gamesUnderWay()
	if err != nil {
		return err
	}
	games = withDice(games)
	slices.SortStableFunc(games, func(a, b bridge.Summary) int { return b.Updated.Compare(a.Updated) })
	taken := p.Bridge.Hardware().Devices
	for _, game := range games {
		if game.ID == sight.Device.Game || time.Since(game.Updated) > evening {
			break
		}
		if slices.ContainsFunc(taken, func(d bridge.Device) bool { return d.Kind == cameraKind && d.Game == game.ID && d.Connected }) {
			continue
		}
		// A game at the virtual table refuses it.
		if err := p.Bridge.Attach(sight.Device.Serial, game.ID); !errors.Is(err, bridge.ErrConflict) {
			return stay(c, "/camera", err)
		}
	}
	return stay(c, "/camera", nil)
}

func (p pages) aim(c echo.Context) error {
	dressFor(c)
	serial := c.Param("serial")
	watch := func(ctx context.Context) <-chan time.Time {
		ticks := make(chan time.Time, 1)
		ticks <- time.Now()
		go func() {
			defer close(ticks)
			for ticker := time.Tick(aimingPace); ctx.Err() == nil; {
				select {
				case ticks <- <-ticker:
				default:
				}
			}
		}()
		return ticks
	}
	return showLive(p, c, "What the camera sees", watch, func(now time.Time) (templ.Component, error) {
		sight, err := p.Bridge.CameraView(serial)
		return aimPage(sight, picturePath(serial, now)), err
	})
}

// picturePath differs from one time to the next, so that a browser fetches the picture again.
func picturePath(serial string, at time.Time) string {
	return examPath(serial) + "/picture?at=" + strconv.FormatInt(at.UnixMilli(), 10)
}

func (p pages) picture(c echo.Context) error {
	sight, err := p.Bridge.CameraView(c.Param("serial"))
	if err != nil {
		return err
	} else if sight.Picture == nil {
		return web.Refuse(http.StatusNotFound, "That camera has no picture to show: it is not connected, or it serves a game with secrets.")
	}
	return c.Blob(http.StatusOK, http.DetectContentType(sight.Picture), sight.Picture)
}

// seenNow says what lies under a camera.
func seenNow(sight bridge.CameraView) string {
	switch {
	case sight.Device.Motion == "shake":
		return "Something is moving."
	case sight.Lying.Dice == nil:
		return "It sees no dice."
	default:
		return "It sees " + ui.Faces(facesSeen(sight.Lying)) + "."
	}
}

func lastThrow(sight bridge.CameraView) string {
	last := sight.LastThrow
	if last == nil {
		return "It has seen no throw yet. Dice that are just lying there do not count, so throw them."
	}
	switch listed := ui.Faces(facesSeen(*last)); {
	case last.Doubt == "":
		return "Its last throw was " + listed + "."
	case sight.Device.Game == "":
		return "It was not sure of its last throw, perhaps " + listed + ", so it asked on the Dice page."
	default:
		return "It was not sure of its last throw, perhaps " + listed + ", so it asked on the players' phones."
	}
}

// badgePlace puts a die's number so far from its middle, on the side that has the most room.
func badgePlace(sight bridge.CameraView, die int, distance float64) string {
	lying := sight.Lying
	var bestX, bestY float64
	most := math.Inf(-1)
	for _, corner := range [][2]float64{{1, -1}, {-1, -1}, {1, 1}, {-1, 1}} {
		dx, dy := corner[0]*distance/math.Sqrt2, corner[1]*distance/math.Sqrt2
		x, y := lying.Dice[die].X+dx, lying.Dice[die].Y+dy
		room := min(2*distance, 3*min(x, y, float64(lying.Width)-x, float64(lying.Height)-y))
		for i, other := range lying.Dice {
			if i != die {
				room = min(room, math.Hypot(other.X-x, other.Y-y))
			}
		}
		if room > most {
			bestX, bestY, most = dx, dy, room
		}
	}
	return "translate(" + pixels(bestX) + " " + pixels(bestY) + ")"
}

func pixels(length float64) string { return strconv.FormatFloat(length, 'f', 0, 64) }

// nameAmong names a game, if it is among those under way.
func nameAmong(games []bridge.Summary, id string) string {
	for _, game := range games {
		if game.ID == id {
			return versus(game.Seats) + " (" + titleOf(game.Game) + ")"
		}
	}
	return "an earlier game"
}
