// Package newgame is the form that starts a game, and the button that opens a practice game.
package newgame

import (
	"crypto/rand"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/bylink"
	"github.com/pegwarden/pegwarden/companion/internal/pages/camera/viewfinder"
	"github.com/pegwarden/pegwarden/companion/internal/pages/handover"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/new/:game", h.show)
	site.Router.POST("/new/:game", h.start, site.RequireKey, screen.ParseFormUpTo(web.MaxSetup), site.Once)
	site.PostForm("/try", h.startTrial)
}

func showForm(c echo.Context, form gameForm) error {
	return screen.Show(c, screen.Page{Screen: "newgame", Title: "New game", Kits: ui.Kits{form.kit}}, newGamePage(form))
}

func (h handlers) show(c echo.Context) error {
	form, err := h.readForm(c)
	if err != nil {
		return err
	}
	return showForm(c, form)
}

func (h handlers) start(c echo.Context) error {
	form, err := h.readForm(c)
	if err != nil {
		return err
	}
	if form.values["edit"] != "" {
		return showForm(c, form)
	}
	values := form.values
	setup := bridge.Setup{
		Game: form.info.ID, Names: map[string]string{}, Coach: map[string]engine.Strength{},
		Hardware: values["table"] == "hardware", Virtual: values["table"] == "virtual", Consent: values["consent"] == "on",
		PrintedCards: values["printed-cards"] == "on",
		RealPieces:   values["real-pieces"] == "on",
	}
	if setup.Options, err = form.files.With(WithoutFiles(form.info, values)); err != nil {
		return err
	}
	if ui.InPocket(c.Request().Context()) {
		leaveNoSeatWaiting(values, form.seats)
	}
	byLink := values["coach"] == bylink.Answer && bylink.IsOfferedFor(c.Request().Context(), form.info)
	mine, err := form.shareSeats(setup, byLink)
	if err != nil {
		return err
	}
	query := ""
	if first := form.firstSeat; first != nil && values[first.Key] == coinFlip {
		var coin [1]byte
		_, _ = rand.Read(coin[:]) // never fails, by its documentation
		setup.Options[first.Key], query = form.seats[int(coin[0])%len(form.seats)].Seat, "?coin"
	}
	table, err := h.startAndSit(c, setup, mine)
	if err == nil && byLink {
		err = bylink.Begin(h.Site, c, table, mine[0])
	}
	if err != nil {
		return err
	}
	if values["table"] == ownCamera && ui.InPocket(c.Request().Context()) {
		return screen.Redirect(c, viewfinder.AimPath(table.ID())+strings.Replace(query, "?", "&", 1))
	}
	return screen.Redirect(c, handover.FirstPage(h.Site, table)+query)
}

// shareSeats fills in a set-up's names and its coach, and returns the seats that this phone takes.
func (form gameForm) shareSeats(setup bridge.Setup, byLink bool) (mine []string, _ error) {
	values := form.values
	for _, seat := range form.seats {
		setup.Names[seat.Seat] = strings.TrimSpace(values["name-"+seat.Seat])
		if values["sit"] == seat.Seat || values["sit"] == "all" {
			mine = append(mine, seat.Seat)
		} else if values["coach"] != "" && !byLink {
			setup.Coach[seat.Seat] = engine.Strength(values["coach"])
		}
	}
	switch {
	case values["coach"] == "":
	case len(mine) != 1 && byLink:
		return nil, web.Refuse(http.StatusUnprocessableEntity, "In a game by link, choose one side for this phone to play.")
	case len(mine) != 1:
		return nil, web.Refuse(http.StatusUnprocessableEntity, "Against the coach, choose one seat for this phone to play. The coach takes all the others.")
	// A name that was typed for the friend's side is the friend's, unless it is the one that the form came with.
	case !byLink || setup.Names[form.seats[0].Seat] == form.ownName && form.ownName != "":
		keepOwnName(setup.Names, form.seats, mine[0])
	}
	return mine, nil
}

// leaveNoSeatWaiting gives a phone alone every seat, or just one against the coach. The form may have been sent before it had asked which.
func leaveNoSeatWaiting(values map[string]string, seats []bridge.Seat) {
	if values["coach"] == "" {
		values["sit"] = "all"
	} else if values["sit"] == "" {
		values["sit"] = seats[0].Seat
	}
}

// keepOwnName gives a player against the coach the name that they typed, even if they then chose another seat.
// The coach is left only with names that were typed as well as theirs.
func keepOwnName(names map[string]string, seats []bridge.Seat, own string) {
	for _, seat := range seats {
		if names[own] == "" {
			names[own] = names[seat.Seat]
		}
		if seat.Seat != own && strings.EqualFold(names[seat.Seat], names[own]) {
			delete(names, seat.Seat)
		}
	}
}

func (h handlers) startAndSit(c echo.Context, setup bridge.Setup, seats []string) (*bridge.Table, error) {
	table, err := handover.Start(h.Site, setup)
	if err != nil {
		return nil, err
	}
	for _, seat := range seats {
		if _, err := table.Sit(seat, bridge.Sitting{Token: web.Token(c)}); err != nil {
			return nil, err
		}
	}
	if len(seats) == 1 && setup.Names[seats[0]] != "" {
		screen.RememberName(c, setup.Names[seats[0]])
	}
	return table, nil
}
