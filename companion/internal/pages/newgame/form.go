package newgame

import (
	"net/http"
	"slices"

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
	// deviceLabels names playing with the table's devices, and without.
	deviceLabels [2]string
	// seatCount and firstSeat are the options with those roles, or nil where the game has none.
	seatCount, firstSeat *engine.Option
}

// coinFlip is the choice of first seat that leaves it to chance.
const coinFlip = "coin"

func (h handlers) readForm(c echo.Context) (form gameForm, err error) {
	if form.info, form.kit, err = h.LookUpGame(c.Param("game")); err != nil {
		return form, err
	}
	form.seatCount, form.firstSeat = optionWithRole(form.info, engine.RoleSeatCount), optionWithRole(form.info, engine.RoleFirstSeat)
	// The seats depend on how many play, in a game that lets them choose.
	options := map[string]string{}
	if count := form.seatCount; count != nil && c.FormValue(count.Key) != "" {
		options[count.Key] = c.FormValue(count.Key)
	}
	start, err := engine.Start(form.info.ID, options)
	if err != nil {
		return form, web.Refuse(http.StatusUnprocessableEntity, "The game cannot start: %v.", err)
	}
	for _, seat := range start.Seats() {
		form.seats = append(form.seats, bridge.Seat{Seat: seat, Name: start.Name(seat)})
	}
	form.deviceLabels = [2]string{"The cauldron", "Ordinary dice"}
	if form.info.PegBoard {
		form.deviceLabels = [2]string{"The wired board", "Wood, or phones"}
	}
	form.values = start.Options()
	form.values["table"], form.values["coach"] = "plain", c.QueryParam("coach")
	hardware := h.Bridge.Hardware()
	if slices.ContainsFunc(hardware.Ports, func(port bridge.Port) bool { return port.OpenedBy != "" }) {
		form.values["table"] = "hardware"
	}
	form.offerCamera(hardware.Devices)
	for name, values := range c.Request().PostForm {
		form.values[name] = values[len(values)-1]
	}
	return form, nil
}

func optionWithRole(info engine.Info, role engine.OptionRole) *engine.Option {
	if at := slices.IndexFunc(info.Options, func(option engine.Option) bool { return option.Role == role }); at >= 0 {
		return &info.Options[at]
	}
	return nil
}

// offerCamera has a game with dice take a camera that is watching.
func (form *gameForm) offerCamera(devices []bridge.Device) {
	isCamera := func(d bridge.Device) bool { return d.Kind == ui.CameraKind }
	if !form.info.Cauldron || !slices.ContainsFunc(devices, isCamera) {
		return
	}
	form.deviceLabels = [2]string{"The camera", "Dice that we tap in"}
	if slices.ContainsFunc(devices, func(d bridge.Device) bool { return d.Kind == "cauldron" }) {
		form.deviceLabels[0] = "The cauldron and the camera"
	}
	if slices.ContainsFunc(devices, func(d bridge.Device) bool { return isCamera(d) && d.Connected }) {
		form.values["table"] = "hardware"
	}
}
