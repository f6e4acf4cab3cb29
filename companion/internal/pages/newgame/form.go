package newgame

import (
	"maps"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// gameForm is the form's state: its values by field, and what the game offers.
type gameForm struct {
	info   engine.Info
	kit    *ui.Kit
	seats  []bridge.Seat
	values map[string]string
	files  Files
	// ownName is the name that the phone remembers, and knownNames are those of everyone who has played lately.
	ownName    string
	knownNames []string
	// waysToPlay are the answers to what the game is played with.
	waysToPlay []wayToPlay
	// seatCount and firstSeat are the options with those roles, or nil where the game has none.
	seatCount, firstSeat *engine.Option
}

// coinFlip is the choice of first seat that leaves it to chance.
const coinFlip = "coin"

func (h handlers) readForm(c echo.Context) (form gameForm, err error) {
	if form.info, form.kit, err = h.LookUpGame(c.Param("game")); err != nil {
		return form, err
	}
	form.seatCount, form.firstSeat = ui.OptionWithRole(form.info, engine.RoleSeatCount), ui.OptionWithRole(form.info, engine.RoleFirstSeat)
	sent := sentValues(c, form.seatCount)
	if sent["edit"] != "" && form.kit.Edit != nil {
		form.kit.Edit(sent)
	}
	options, usual, err := form.usualGame(sent)
	if err != nil {
		return form, web.Refuse(http.StatusUnprocessableEntity, "The game cannot start: %v.", err)
	}
	if form.files, err = ReadFiles(h.Bridge.Shelf(), form.info, usual, sent); err != nil {
		return form, err
	}
	// A file can decide the seats. Whatever is wrong with one is said when the game is started.
	start := usual
	if options, err := form.files.With(options); err == nil {
		if withFiles, err := engine.Start(form.info.ID, options); err == nil {
			start = withFiles
		}
	}
	for _, seat := range start.Seats() {
		form.seats = append(form.seats, bridge.Seat{Seat: seat, Name: start.Name(seat)})
	}
	hardware := h.Bridge.Hardware()
	form.waysToPlay, form.values = waysToPlay(form.info, hardware.Devices), WithoutFiles(form.info, start.Options())
	form.values["table"], form.values["coach"] = likeliestWay(form.info, hardware), c.QueryParam("coach")
	if ui.InPocket(c.Request().Context()) {
		form.waysToPlay, form.values["table"] = waysOnOnePhone(form.info), "plain"
	}
	form.ownName, form.knownNames = h.OwnName(c), h.Bridge.KnownNames()
	if c.Request().Method == http.MethodGet {
		form.values["name-"+form.seats[0].Seat] = form.ownName
	}
	maps.Copy(form.values, sent)
	return form, nil
}

// sentValues returns a form's fields. A link to the form can choose the number of players, and files from the shelf.
func sentValues(c echo.Context, seatCount *engine.Option) map[string]string {
	sent := map[string]string{}
	for name, values := range c.QueryParams() {
		if values[0] != "" && (strings.HasPrefix(name, savedField) || seatCount != nil && name == seatCount.Key) {
			sent[name] = values[0]
		}
	}
	for name, values := range c.Request().PostForm {
		sent[name] = values[len(values)-1]
	}
	return sent
}

// usualGame starts the game with the options that were sent, other than its files and who starts. If
// those are refused, it makes do with the number of players, so that the form can be drawn and put right.
func (form gameForm) usualGame(sent map[string]string) (options map[string]string, game *engine.Game, err error) {
	options = WithoutFiles(form.info, sent)
	if form.firstSeat != nil {
		delete(options, form.firstSeat.Key)
	}
	if game, err = engine.Start(form.info.ID, options); err != nil {
		fewer := maps.Clone(options)
		maps.DeleteFunc(fewer, func(key, _ string) bool { return form.seatCount == nil || key != form.seatCount.Key })
		game, err = engine.Start(form.info.ID, fewer)
	}
	return options, game, err
}
