// Package handover asks before a device is taken from a game under way. It has the page that a new game shows if
// every device of a kind that it could use is taken, and the choice of games that other screens show beside a device.
package handover

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/internal/houserules"
)

type handlers struct{ *screen.Site }

// Route adds the routes of this screen.
func Route(site *screen.Site) {
	h := handlers{site}
	site.Get("/games/:id/devices", site.WithTable(h.show))
	site.PostAction("devices", h.take, web.ChangesDevices)
}

// Start is the bridge's Start, except that it takes no device from a game under way. FirstPage asks about that.
func Start(site *screen.Site, setup bridge.Setup) (*bridge.Table, error) {
	wired := setup.Hardware
	setup.Hardware = false
	table, err := site.Bridge.Start(setup)
	if err == nil && wired {
		err = site.Bridge.GiveIdleDevices(table)
	}
	return table, err
}

// FirstPage returns the address for whoever has just started a game: that of the question, if there is one, or else the game's own.
func FirstPage(site *screen.Site, table *bridge.Table) string {
	if len(site.Bridge.DevicesInUseFor(table)) > 0 {
		return "/games/" + table.ID() + "/devices"
	}
	return "/games/" + table.ID()
}

// gamePath keeps what the new-game form had to tell the game's page.
func gamePath(c echo.Context, table *bridge.Table, page string) string {
	if c.QueryParams().Has("coin") {
		page += "?coin"
	}
	return "/games/" + table.ID() + page
}

func (h handlers) show(c echo.Context, table *bridge.Table) error {
	action, game := gamePath(c, table, "/devices"), gamePath(c, table, "")
	// There is nothing to ask of somebody who cannot take a device.
	if !h.MayHost(c) && !screen.WantsStream(c) {
		return screen.Redirect(c, game)
	}
	return h.ShowOverview(c, screen.Page{Screen: "handover", Title: "New game"}, func() (templ.Component, error) {
		var taken []Choice
		for _, device := range h.Bridge.DevicesInUseFor(table) {
			taken = append(taken, ChoiceFor(h.Site, device, nil))
		}
		return questionPage(taken, table.View("").Devices, action, game), nil
	})
}

func (h handlers) take(c echo.Context, table *bridge.Table, _ string) (string, error) {
	err := h.Bridge.AttachFrom(c.FormValue("serial"), c.FormValue("from"), table.ID())
	// A camera that was left behind at the same table as its cauldron would count this game's throws in the old one.
	if len(h.Bridge.DevicesInUseFor(table)) > 0 {
		return gamePath(c, table, "/devices"), err
	}
	return gamePath(c, table, ""), err
}

// HouseOf returns the house rules of the game that is using a device, so that its pages call the gods what the players do.
func HouseOf(site *screen.Site, device bridge.Device) *houserules.Rules {
	if device.Kind == "board" && device.Game != "" {
		if table, err := site.Bridge.Table(device.Game); err == nil {
			return site.Kits.Scene(table.View("")).House()
		}
	}
	return houserules.Unchanged()
}
