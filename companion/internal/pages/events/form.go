package events

import (
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/namelist"
	"github.com/pegwarden/pegwarden/companion/internal/pages/newgame"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// eventForm is the form that starts an event. Its own fields begin with "event-", as a game's options may be called "rounds" or "players".
type eventForm struct {
	info   engine.Info
	kit    *ui.Kit
	values map[string]string
	files  newgame.Files
	// fault says why it was refused.
	fault string
}

const seatsAtATable = 2

func (h handlers) readForm(c echo.Context) (form eventForm, err error) {
	if form.info, form.kit, err = h.LookUpGame(c.Param("game")); err != nil {
		return form, err
	}
	start, err := engine.Start(form.info.ID, nil)
	if err != nil {
		return form, err
	}
	form.values = newgame.WithoutFiles(form.info, start.Options())
	form.values["event-system"], form.values["event-tables"] = "swiss", "phones"
	for name, values := range c.Request().PostForm {
		form.values[name] = values[len(values)-1]
	}
	// The game's own files can depend on its other options. Whatever is wrong with those is said when the event is created.
	if chosen, err := engine.Start(form.info.ID, newgame.WithoutFiles(form.info, form.values)); err == nil {
		start = chosen
	}
	form.files, err = newgame.ReadFiles(h.Bridge.Shelf(), form.info, start, form.values)
	return form, err
}

// show draws the form as a new game's, whose fields for the game's options it shares.
func (form eventForm) show(c echo.Context, status int) error {
	return screen.ShowWithStatus(c, status, screen.Page{Screen: "newgame", Title: "New event", Kits: ui.Kits{form.kit}}, formPage(form))
}

func (h handlers) showForm(c echo.Context) error {
	form, err := h.readForm(c)
	if err != nil {
		return err
	}
	return form.show(c, http.StatusOK)
}

func (h handlers) start(c echo.Context) error {
	form, err := h.readForm(c)
	if err != nil {
		return err
	}
	if form.values["edit"] != "" {
		if form.kit.Edit != nil {
			form.kit.Edit(form.values)
		}
		return form.show(c, http.StatusOK)
	}
	setup, err := form.setup()
	var event *bridge.Event
	if err == nil {
		event, err = h.Bridge.StartEvent(setup)
	}
	if err != nil {
		// The whole form comes back, so that nothing which was pasted is lost.
		form.fault = ui.Reason(err)
		return form.show(c, statusOf(err))
	}
	return screen.Redirect(c, deskPath(event.View().ID))
}

func statusOf(refused error) int {
	if errors.Is(refused, bridge.ErrStorage) {
		return http.StatusInsufficientStorage
	}
	return http.StatusUnprocessableEntity
}

func (form eventForm) setup() (_ bridge.EventSetup, err error) {
	values := form.values
	setup := bridge.EventSetup{
		Name: values["event-name"], Game: form.info.ID, Options: map[string]string{}, System: values["event-system"],
		Paper: values["event-tables"] == "paper", Hardware: values["event-tables"] == "hardware",
		Consent: values["consent"] == "on", RealPieces: values["real-pieces"] == "on", PrintedCards: values["printed-cards"] == "on",
	}
	for _, option := range form.info.Options {
		if option.Role == "" {
			setup.Options[option.Key] = values[option.Key]
		}
	}
	if setup.Options, err = form.files.With(setup.Options); err != nil {
		return setup, err
	}
	if setup.Players, err = namelist.Read(values["event-players"]); err != nil {
		return setup, err
	}
	if setup.Rounds, err = optionalNumber(values["event-rounds"], "rounds"); err != nil {
		return setup, err
	}
	setup.Minutes, err = optionalNumber(values["event-minutes"], "minutes")
	return setup, err
}

func optionalNumber(text, what string) (int, error) {
	if text = strings.TrimSpace(text); text == "" {
		return 0, nil
	}
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0, web.Refuse(http.StatusUnprocessableEntity, "The number of %s must be a whole number, not %.20q.", what, text)
	}
	return number, nil
}
