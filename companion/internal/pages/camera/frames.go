package camera

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/internal/mjpeg"
)

const (
	// maxFrameUploads bounds the memory that frames take as they arrive.
	maxFrameUploads = 4
	// The answer to a frame is held back so long, and the next is sent when it comes. A tab that
	// is in the background has its own timers slowed to once a second, so the page cannot keep the pace itself.
	movingDelay, idleDelay = 40 * time.Millisecond, 110 * time.Millisecond
)

func (h handlers) receiveFrame(c echo.Context) error {
	web.LimitBody(c, mjpeg.MaxFrameBytes)
	frame, err := io.ReadAll(c.Request().Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return web.Refuse(http.StatusRequestEntityTooLarge, "%v", mjpeg.ErrTooLarge)
	} else if err != nil {
		return web.BodyError(err)
	}
	send := h.Bridge.SendFrame
	switch subject := c.QueryParam("subject"); subject {
	case "board":
		send = h.Bridge.SendBoardFrame
	case "", "dice":
	default:
		return web.Refuse(http.StatusBadRequest, `A camera can watch "dice" or "board", and not %.20q.`, subject)
	}
	sendThis := func() (bridge.Device, error) {
		return send(web.Token(c), senderName(c), frame, c.QueryParam("first") == "true")
	}
	var device bridge.Device
	if ui.InPocket(c.Request().Context()) {
		device, err = h.sendForGame(c, sendThis)
	} else {
		device, err = sendThis()
	}
	if err != nil {
		return err
	}
	delay := movingDelay
	if device.Motion == "idle" {
		delay = idleDelay
	}
	time.Sleep(delay)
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

func (h handlers) picture(c echo.Context) error {
	view, err := h.Bridge.CameraView(c.Param("serial"))
	switch {
	case err != nil:
		return err
	case view.Picture == nil && !view.Device.Connected:
		return web.Refuse(http.StatusNotFound, "That camera is not connected, so it has no picture to show.")
	case view.Picture == nil:
		return web.Refuse(http.StatusNotFound, "That camera's picture is hidden, because it is being used for a game with secrets.")
	}
	return c.Blob(http.StatusOK, http.DetectContentType(view.Picture), view.Picture)
}
