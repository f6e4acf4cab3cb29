package dice

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// parseFaces reads a digit for each die, and leaves the bridge to refuse impossible ones.
func parseFaces(digits string) (faces []int) {
	for _, digit := range digits {
		faces = append(faces, int(digit-'0'))
	}
	return faces
}

func formatFaces(faces []int) (digits string) {
	for _, face := range faces {
		digits += strconv.Itoa(face)
	}
	return digits
}

// postedFaces joins a pad's earlier taps and its last. It gives nil if none were sent.
func postedFaces(c echo.Context) []int {
	return parseFaces(strings.Join(c.Request().Form["faces"], ""))
}

// returnPath is a game's page, or with no game the dice page.
func returnPath(game string) string {
	if game != "" {
		return "/games/" + url.PathEscape(game)
	}
	return "/dice"
}

func (h handlers) throw(c echo.Context) error {
	game := c.FormValue("game")
	after, err := web.Number(c, "after", bridge.AnyVersion)
	if err == nil {
		err = h.checkPad(c, game)
	}
	if err == nil {
		_, err = h.Throw(c, game, c.FormValue("colour"), postedFaces(c), int64(after))
	}
	return screen.Stay(c, returnPath(game), err)
}

// checkPad refuses dice from a pad that was drawn for some earlier roll. An undo can end a roll with no throw.
func (h handlers) checkPad(c echo.Context, game string) error {
	version, err := web.Number(c, "version", bridge.AnyVersion)
	if err != nil || version == bridge.AnyVersion || game == "" {
		return err
	}
	after, err := web.Number(c, "after", 0)
	if err != nil {
		return err
	}
	s, err := h.SceneFor(c, game)
	switch {
	case err != nil:
		return err
	case s.LastRoll != nil && s.LastRoll.Number != int64(after):
		return web.Refuse(http.StatusConflict, "A throw of %s has just been entered, so yours was not. If yours was a different throw, enter it again.", ui.Faces(s.LastRoll.Faces))
	case s.Version != version:
		return web.Refuse(http.StatusConflict, "The game has moved on since you looked, so those dice were not entered. Check which roll it needs now.")
	default:
		return nil
	}
}
