package seats

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
)

// mayChangeHands is false in a game with secrets, as a phone alone has nobody to ask before it shows them.
func mayChangeHands(view bridge.View) bool {
	info, _ := engine.Lookup(view.Game)
	return view.ToMove != nil && ui.HasCoach(info) && !info.Secrets
}

func mayTakeFromCoach(view bridge.View, seat string) bool {
	return mayChangeHands(view) && slices.ContainsFunc(view.Seats, func(known bridge.Seat) bool { return known.Seat == seat && known.Coach != "" })
}

// mayGiveToCoach reports whether a phone has a seat, and would still have one to play without it.
func mayGiveToCoach(view bridge.View, seat string) bool {
	playing := slices.DeleteFunc(slices.Clone(view.Seats), func(known bridge.Seat) bool { return !known.Yours || slices.Contains(view.Left, known.Seat) })
	return mayChangeHands(view) && len(playing) > 1 && slices.ContainsFunc(playing, func(known bridge.Seat) bool { return known.Seat == seat })
}

// giveToCoach takes the seat back if the coach refuses it, so that none is left waiting.
func giveToCoach(table *bridge.Table, token, seat string, strength engine.Strength) error {
	if err := table.Leave(token, seat); err != nil {
		return err
	}
	err := table.SeatCoach(token, seat, strength)
	if err != nil {
		_, _ = table.Sit(seat, bridge.Sitting{Token: token}) // if this fails too, the Play tab offers the seat
	}
	return err
}
