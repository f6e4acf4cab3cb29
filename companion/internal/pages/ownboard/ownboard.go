// Package ownboard is the page on which players show a camera their own board, and mark its corners and holes.
package ownboard

import (
	"net/http"
	"net/url"
	"strconv"
	"sync"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// handlers has the table's one draft, so that a reload loses nothing, and another phone can carry on.
type handlers struct {
	*screen.Site
	lock  sync.Mutex
	draft draft
}

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := &handlers{Site: site}
	site.Get("/hardware/:serial/board", h.withCamera(h.show), web.ChangesDevices)
	site.PostForm("/hardware/:serial/board", h.withCamera(h.change), web.ChangesDevices)
	site.Router.GET("/hardware/:serial/board/:picture", h.picture, site.Require(web.ChangesDevices))
}

func (h *handlers) withCamera(handle func(echo.Context, bridge.CameraView) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		camera, err := h.Bridge.CameraView(c.Param("serial"))
		if err != nil {
			return err
		}
		if !ui.WatchesBoard(camera.Device) {
			return web.Refuse(http.StatusConflict, "That camera is watching dice, and not a board.")
		}
		h.lock.Lock()
		defer h.lock.Unlock()
		return handle(c, camera)
	}
}

func cameraPath(camera bridge.CameraView) string {
	return "/hardware/" + url.PathEscape(camera.Device.Serial)
}

func (h *handlers) show(c echo.Context, camera bridge.CameraView) error {
	kept, _ := h.Bridge.OwnBoard()
	return screen.Show(c, screen.Page{Screen: "ownboard", Title: "Your own board"}, page(pageData{camera, kept, h.draft, c.QueryParam("game")}))
}

// picture serves the draft's picture or the kept board's. Its address is made from its bytes, so a phone fetches it only once.
func (h *handlers) picture(c echo.Context) error {
	kept, _ := h.Bridge.OwnBoard()
	h.lock.Lock()
	drafted := h.draft.board
	h.lock.Unlock()
	for _, board := range []bridge.OwnBoard{drafted, kept} {
		if board.Picture != nil && pictureID(board) == c.Param("picture") {
			c.Response().Header().Set(echo.HeaderCacheControl, "private, max-age=3600")
			return c.Blob(http.StatusOK, http.DetectContentType(board.Picture), board.Picture)
		}
	}
	return web.Refuse(http.StatusNotFound, "That picture of the board has been replaced.")
}

// change answers the page's script with the page as it then is.
func (h *handlers) change(c echo.Context, camera bridge.CameraView) error {
	kept, _ := h.Bridge.OwnBoard()
	if c.FormValue("drawn") != (pageData{kept: kept, draft: h.draft}).subject() {
		if ui.InPocket(c.Request().Context()) {
			return web.Refuse(http.StatusConflict, "The board's set-up has been changed in another tab, or the phone has forgotten it. Reload this page to carry on.")
		}
		return web.Refuse(http.StatusConflict, "The board's set-up has been changed on another phone, or Pegwarden was restarted. Reload this page to carry on.")
	}
	if err := h.act(c, camera, kept); err != nil {
		return err
	}
	if !screen.FromScript(c) {
		return screen.Redirect(c, cameraPath(camera)+"/board")
	}
	return h.show(c, camera)
}

func (h *handlers) act(c echo.Context, camera bridge.CameraView, kept bridge.OwnBoard) (err error) {
	switch d := &h.draft; c.FormValue("do") {
	case "picture":
		err = d.takePicture(c.Request().Context(), camera)
	case "mark":
		err = mark(c, d)
	case "undo":
		d.undo()
	case "correct":
		*d = draft{board: kept}
	case "discard":
		*d = draft{}
	case "keep":
		if err = h.Bridge.KeepOwnBoard(d.board); err == nil {
			*d = draft{}
		}
	case "forget":
		err = h.Bridge.ForgetOwnBoard()
	case "read":
	default:
		err = web.Refuse(http.StatusBadRequest, "That is not something that this page can do.")
	}
	if err == nil {
		h.draft.check(c.Request().Context(), camera)
	}
	return err
}

// mark adds the next mark, unless the form names one to move. A tap is rougher than a drag.
func mark(c echo.Context, d *draft) error {
	x, badX := strconv.ParseFloat(c.FormValue("x"), 64)
	y, badY := strconv.ParseFloat(c.FormValue("y"), 64)
	number, badNumber := len(d.board.Marks), error(nil)
	if named := c.FormValue("mark"); named != "" {
		number, badNumber = strconv.Atoi(named)
	} else if d.isMarked() {
		return web.Refuse(http.StatusConflict, "Every hole is marked. To move a mark, drag it, or tap it and then tap its hole.")
	}
	if badX != nil || badY != nil || badNumber != nil {
		return web.Refuse(http.StatusBadRequest, "That is not a place in the picture.")
	}
	return d.become(d.board.WithMark(number, x, y, !screen.IsTrue(c, "dragged")))
}
