package handover

import (
	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
)

// Choice is a device, the game that it serves, and the others that it could.
type Choice struct {
	bridge.Device
	// GameName names its game, if it has one, and InUse is true if that is under way.
	GameName string
	InUse    bool
	others   []bridge.Summary
}

// ChoiceFor offers the first few of some games that would accept a device.
func ChoiceFor(site *screen.Site, device bridge.Device, games []bridge.Summary) Choice {
	choice := Choice{Device: device}
	for _, game := range games {
		if len(choice.others) < ui.MaxGamesOffered && game.ID != device.Game && Accepts(game, device) {
			choice.others = append(choice.others, game)
		}
	}
	if device.Game == "" {
		return choice
	}
	choice.GameName = "a game that cannot be opened"
	if table, err := site.Bridge.Table(device.Game); err == nil {
		view := table.View("")
		choice.GameName, choice.InUse = nameGame(view.Seats, view.Game), view.ToMove != nil
	}
	return choice
}

// Accepts reports whether a game can use a device.
func Accepts(game bridge.Summary, device bridge.Device) bool {
	info, _ := engine.Lookup(game.Game)
	if device.Kind == "board" {
		return info.PegBoard && !game.Virtual
	}
	return info.Cauldron && !game.Virtual
}

func nameGame(seats []bridge.Seat, game string) string {
	return ui.Versus(seats) + " (" + ui.GameTitle(game) + ")"
}

// cost says what the device's game would lose with it.
func (c Choice) cost() string {
	if c.Kind == "board" {
		return "If you take it away, that game keeps its moves, but its players will have to tap their next moves on a phone."
	}
	return "If you take it away, that game keeps its moves, but the throws that this " + c.Kind + " reads will no longer count in it."
}
