package dice

import (
	"errors"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// readCheck reads a check from a request's address.
func (h handlers) readCheck(c echo.Context) (check diceCheck, err error) {
	sighting, _, err := h.Bridge.Sighting(web.Token(c), c.Param("id"))
	if err != nil {
		return check, err
	}
	s, err := h.SceneFor(c, sighting.Game)
	if err != nil {
		return check, err
	}
	query := c.QueryParams()
	if check = newCheck(sighting, s, sighting.Game); query.Has("from") {
		check.from = query.Get("from")
	}
	if query.Has("shows") {
		check.faces = parseFaces(query.Get("shows"))
	}
	if check.version, err = web.Number(c, "version", check.version); err != nil {
		return check, err
	}
	if check.chosen, err = web.Number(c, "die", -1); err != nil {
		return check, err
	}
	if len(check.faces) < len(check.Dice) || len(check.faces) > len(check.Dice)+maxDice || check.chosen > len(check.faces) ||
		slices.ContainsFunc(check.faces, func(face int) bool { return face < 0 || face > 6 }) {
		return check, web.Refuse(http.StatusBadRequest, "That address does not fit the picture: it needs a digit from 0 to 6 for each of its %s.", countOfDice(len(check.Dice)))
	}
	if query.Has("corrects") && sighting.Photo {
		check.corrects = new(listedRoll)
		*check.corrects, err = h.findRoll(c, query.Get("corrects"))
	}
	return check, err
}

func (h handlers) showCheck(c echo.Context) error {
	check, err := h.readCheck(c)
	if errors.Is(err, bridge.ErrNotFound) && !screen.FromScript(c) {
		// The Back button leads here once the dice have been accepted.
		return screen.ShowWithStatus(c, http.StatusNotFound, screen.Page{Screen: "dice", Title: "Check the dice"}, settledPage(err.Error(), c.QueryParam("from")))
	} else if err != nil {
		return err
	}
	return screen.Show(c, screen.Page{Screen: "dice", Title: "Check the dice"}, checkPage(check))
}

func (h handlers) sightingPicture(c echo.Context) error {
	_, picture, err := h.Bridge.Sighting(web.Token(c), c.Param("id"))
	if err != nil {
		return err
	}
	if picture == nil {
		return echo.ErrNotFound
	}
	return c.Blob(http.StatusOK, "image/jpeg", picture)
}

func (h handlers) settleSighting(c echo.Context) error {
	check, err := h.readCheck(c)
	if err != nil {
		return err
	}
	next := returnPath(check.from)
	switch {
	case screen.IsTrue(c, "dismiss"):
		check.faces = nil
	case len(check.kept()) == 0:
		return web.Refuse(http.StatusUnprocessableEntity, "No dice are marked, so there is nothing to accept.")
	case check.corrects != nil:
		if next, err = h.change(c, *check.corrects, check.kept(), check.from); err != nil {
			return err
		}
		// The photograph has done its work, and is not a throw of its own.
		check.faces = nil
	}
	if err := h.Bridge.Settle(web.Token(c), check.ID, check.faces, check.version); err != nil {
		return err
	}
	return screen.Redirect(c, next)
}

// cameraQuestions lists the throws that are being asked about: outside any game, and in the games that cameras serve.
func (h handlers) cameraQuestions(c echo.Context, devices []bridge.Device) (questions []diceCheck) {
	if sighting, _, err := h.Bridge.Sighting(web.Token(c), ""); err == nil {
		questions = append(questions, newCheck(sighting, nil, ""))
	}
	for _, device := range devices {
		if s, _ := h.SceneFor(c, device.Game); device.Kind == ui.CameraKind && s != nil && s.Unsure != nil {
			questions = append(questions, newCheck(*s.Unsure, s, ""))
		}
	}
	return questions
}
