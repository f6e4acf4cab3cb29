package pages

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/fairness"
	"github.com/pegwarden/pegwarden/companion/internal/pages/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

const rollsPerPage = 20

func (p pages) routeDice(get, post func(string, echo.HandlerFunc)) {
	post("/dice/photos", p.readPhoto)
	get("/dice/seen/:id", p.checkSighting)
	get("/dice/seen/:id/picture", p.sightingPicture)
	post("/dice/seen/:id", p.settleSighting)
}

// diceLog is what the dice page shows.
type diceLog struct {
	rolls []listedRoll
	// older is true past the first page.
	older bool
	// black and white count the real dice. The app's rolls say nothing about those.
	black, white       fairness.Counts
	appBlack, appWhite int
	// readers are the cauldrons and cameras.
	readers   []bridge.Device
	questions []diceCheck
}

// latest lists the newest throw, with any others that a camera saw land with it.
func (l diceLog) latest() (together []bridge.Roll) {
	for i, roll := range l.rolls {
		if i > 0 && (roll.Source != "camera" || !roll.At.Equal(l.rolls[0].At)) {
			break
		}
		together = append(together, roll.Roll)
	}
	slices.Reverse(together)
	return together
}

func readsDice(device bridge.Device) bool {
	return device.Kind == "camera" || device.Kind == "cauldron" && device.Serial != ""
}

func (p pages) dice(c echo.Context) error {
	before, err := web.Number(c, "before", 0)
	if err != nil {
		return err
	}
	return p.showOverview(c, "Dice", func() (templ.Component, error) {
		log := diceLog{older: before > 0}
		rolls, err := p.Bridge.LatestRolls(int64(before), rollsPerPage)
		if err != nil {
			return nil, err
		}
		for _, roll := range rolls {
			log.rolls = append(log.rolls, p.listed(c, roll))
		}
		tallies, err := p.Bridge.Tallies()
		for _, tally := range tallies {
			if tally.Source == "app" {
				*map[string]*int{"black": &log.appBlack, "white": &log.appWhite}[tally.Colour] += tally.Count
			} else {
				map[string]*fairness.Counts{"black": &log.black, "white": &log.white}[tally.Colour].Add(tally.Faces, tally.Count)
			}
		}
		log.readers = slices.DeleteFunc(p.Bridge.Hardware().Devices, func(device bridge.Device) bool { return !readsDice(device) })
		log.questions = p.camerasQuestions(c, log.readers)
		return dicePage(log), err
	})
}

// facesIn reads a digit for each die, and leaves the bridge to refuse impossible ones.
func facesIn(digits string) (faces []int) {
	for _, digit := range digits {
		faces = append(faces, int(digit-'0'))
	}
	return faces
}

func digitsOf(faces []int) (digits string) {
	for _, face := range faces {
		digits += strconv.Itoa(face)
	}
	return digits
}

// postedFaces joins a pad's earlier taps and its last. It gives nil if none were sent.
func postedFaces(c echo.Context) []int { return facesIn(strings.Join(c.Request().Form["faces"], "")) }

// diceAddress is a game's page, or with no game the dice page.
func diceAddress(game string) string {
	if game != "" {
		return "/games/" + url.PathEscape(game)
	}
	return "/dice"
}

func (p pages) throw(c echo.Context) error {
	game := c.FormValue("game")
	after, err := web.Number(c, "after", bridge.AnyVersion)
	if err == nil {
		err = p.checkPad(c, game)
	}
	if err == nil {
		_, err = p.Throw(c, game, c.FormValue("colour"), postedFaces(c), int64(after))
	}
	return stay(c, diceAddress(game), err)
}

// checkPad refuses dice from a pad that was drawn for some earlier roll. An undo can end a roll with no throw.
func (p pages) checkPad(c echo.Context, game string) error {
	version, err := web.Number(c, "version", bridge.AnyVersion)
	if err != nil || version == bridge.AnyVersion || game == "" {
		return err
	}
	after, err := web.Number(c, "after", 0)
	if err != nil {
		return err
	}
	s, err := p.sceneFor(c, game)
	switch {
	case err != nil:
		return err
	case s.LastRoll != nil && s.LastRoll.Number != int64(after):
		return web.Refuse(http.StatusConflict, "A throw of %s has just been entered, so yours was not. If yours is another, enter it again.", ui.Faces(s.LastRoll.Faces))
	case s.Version != version:
		return web.Refuse(http.StatusConflict, "The game has moved on since you looked, so those dice were not entered.")
	default:
		return nil
	}
}

// sceneFor returns a game as the caller sees it, or nil for an empty ID.
func (p pages) sceneFor(c echo.Context, game string) (s *ui.Scene, err error) {
	if game == "" {
		return s, nil
	}
	table, err := p.Bridge.Table(game)
	if err != nil {
		return nil, err
	}
	return new(sceneOf(table.View(web.Token(c)))), nil
}

var sourceNames = map[string]string{"cauldron": "Cauldron", "camera": "Camera", "typed": "Typed", "app": "App"}
