package pages

import (
	"crypto/rand"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// newGameForm is the form's state: its values by field, and what the game offers.
type newGameForm struct {
	info   engine.Info
	kit    *ui.Kit
	seats  []bridge.Seat
	values map[string]string
	// places names playing with the table's devices, and without.
	places [2]string
	// inUse is true if a game under way has the table's devices.
	inUse bool
}

// byCoin is the value of "first" that leaves it to chance.
const byCoin = "coin"

// playersKey is the option, if a game has it, that says how many seats there are.
const playersKey = "players"

func lookUp(game string) (engine.Info, *ui.Kit, error) {
	info, err := engine.Lookup(game)
	if err != nil {
		return info, nil, web.Refuse(http.StatusNotFound, "Sorry, %v.", err)
	}
	return info, kits[info.ID], nil
}

func (p pages) formFor(c echo.Context) (form newGameForm, err error) {
	if form.info, form.kit, err = lookUp(c.Param("game")); err != nil {
		return form, err
	}
	dressFor(c, form.info.ID)
	// The seats depend on how many play, in a game that lets them choose.
	counted := map[string]string{}
	if players := c.FormValue(playersKey); players != "" {
		counted[playersKey] = players
	}
	start, err := engine.Start(form.info.ID, counted)
	if err != nil {
		return form, web.Refuse(http.StatusUnprocessableEntity, "The game cannot start: %v.", err)
	}
	for _, seat := range start.Seats() {
		form.seats = append(form.seats, bridge.Seat{Seat: seat, Name: start.Name(seat)})
	}
	form.places = [2]string{"The cauldron", "Ordinary dice"}
	if form.info.PegBoard {
		form.places = [2]string{"The wired board", "Wood, or phones"}
	}
	form.values = start.Options()
	form.values["table"], form.values["coach"] = "plain", c.QueryParam("coach")
	hardware := p.Bridge.Hardware()
	if slices.ContainsFunc(hardware.Ports, func(port bridge.Port) bool { return port.OpenedBy != "" }) {
		form.values["table"] = "hardware"
	}
	form.offerCamera(hardware.Devices)
	for _, device := range hardware.Devices {
		if table, err := p.Bridge.Table(device.Game); err == nil && table.View("").ToMove != nil {
			form.inUse = true
		}
	}
	for name, values := range c.Request().PostForm {
		form.values[name] = values[len(values)-1]
	}
	return form, nil
}

// offerCamera has a game with dice take a camera that is watching.
func (form *newGameForm) offerCamera(devices []bridge.Device) {
	isCamera := func(d bridge.Device) bool { return d.Kind == cameraKind }
	if !form.info.Cauldron || !slices.ContainsFunc(devices, isCamera) {
		return
	}
	form.places = [2]string{"The camera", "Dice that we tap in"}
	if slices.ContainsFunc(devices, func(d bridge.Device) bool { return d.Kind == "cauldron" }) {
		form.places[0] = "The cauldron and the camera"
	}
	if slices.ContainsFunc(devices, func(d bridge.Device) bool { return isCamera(d) && d.Connected }) {
		form.values["table"] = "hardware"
	}
}

func (p pages) newGame(c echo.Context) error {
	form, err := p.formFor(c)
	if err != nil {
		return err
	}
	return show(c, "New game", newGamePage(form))
}

func (p pages) startGame(c echo.Context) error {
	form, err := p.formFor(c)
	if err != nil {
		return err
	}
	if form.values["edit"] != "" {
		if form.kit.Edit != nil {
			form.kit.Edit(form.values)
		}
		return show(c, "New game", newGamePage(form))
	}
	values := form.values
	setup := bridge.Setup{
		Game: form.info.ID, Options: map[string]string{}, Names: map[string]string{}, Coach: map[string]engine.Strength{},
		Hardware: values["table"] == "hardware", Virtual: values["table"] == "virtual", Consent: values["consent"] == "on",
	}
	for _, option := range form.info.Options {
		setup.Options[option.Key] = values[option.Key]
	}
	var mine []string
	for _, seat := range form.seats {
		setup.Names[seat.Seat] = strings.TrimSpace(values["name-"+seat.Seat])
		if values["sit"] == seat.Seat || values["sit"] == "all" {
			mine = append(mine, seat.Seat)
		} else if values["coach"] != "" {
			setup.Coach[seat.Seat] = engine.Strength(values["coach"])
		}
	}
	if values["coach"] != "" && len(mine) != 1 {
		return web.Refuse(http.StatusUnprocessableEntity, "Against the coach, choose one seat for this phone to play.")
	}
	query := ""
	if values["first"] == byCoin {
		var coin [1]byte
		_, _ = rand.Read(coin[:]) // never fails, by its documentation
		setup.Options["first"], query = form.seats[int(coin[0])%len(form.seats)].Seat, "?coin"
	}
	return p.startAndSit(c, setup, mine, query)
}

// try opens the virtual table with every seat taken.
func (p pages) try(c echo.Context) error {
	start, err := engine.Start(c.FormValue("game"), nil)
	if err != nil {
		return web.Refuse(http.StatusNotFound, "Sorry, %v.", err)
	}
	// A trial that was opened and never touched serves again, so that looking does not fill the list of games.
	if games, err := p.Bridge.Games(0, 1); err == nil && len(games) > 0 && games[0].Game == start.ID() && games[0].Moves == 0 {
		if table, err := p.Bridge.Table(games[0].ID); err == nil && isTrial(sceneOf(table.View(web.Token(c))), start) {
			return goTo(c, "/games/"+table.ID())
		}
	}
	return p.startAndSit(c, bridge.Setup{Game: start.ID(), Virtual: true}, start.Seats(), "")
}

func isTrial(s ui.Scene, start *engine.Game) bool {
	// A view's options leave out files, which show in its state.
	options := start.Options()
	maps.Copy(options, s.Options)
	return len(s.Held()) == len(s.Seats) && len(s.Devices) > 0 && s.Devices[0].Serial == "" &&
		maps.Equal(options, start.Options()) && reflect.DeepEqual(s.State, start.View(engine.Spectator).State)
}

func (p pages) startAndSit(c echo.Context, setup bridge.Setup, seats []string, query string) error {
	table, err := p.Bridge.Start(setup)
	if err != nil {
		return err
	}
	for _, seat := range seats {
		if _, err := table.Sit(seat, bridge.Sitting{Token: web.Token(c)}); err != nil {
			return err
		}
	}
	return goTo(c, "/games/"+table.ID()+query)
}
