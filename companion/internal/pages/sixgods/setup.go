package sixgods

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// setupPegs lists the pegs of the form's "setup" in order, since the first in a domain claims it. The
// position may be one that the rules refuse: it is still being made.
func setupPegs(setup string) (placed []pegs.Spot) {
	var board pegs.Board
	for entry := range strings.SplitSeq(setup, ",") {
		var shade, god string
		var count int
		_, err := fmt.Sscan(entry, &shade, &god, &count)
		if err != nil || pegs.SideNamed(shade) == pegs.NoSide || pegs.GodNamed(god) == pegs.NoGod {
			continue
		}
		for spot := pegs.Home(pegs.SideNamed(shade), pegs.GodNamed(god)); count > 0 && board.Count(spot.Domain) < pegs.HolesPerDomain; count-- {
			board.Add(spot, 1)
			placed = append(placed, spot)
		}
	}
	return placed
}

// editSetup adds a peg of the chosen shade to the domain that was tapped, or empties it.
func editSetup(values map[string]string) {
	domain, shade := pegs.GodNamed(values["edit"]), pegs.SideNamed(values["brush"])
	placed := setupPegs(values["setup"])
	if board := (pegs.Arrangement{Placed: placed}).Board(); shade == pegs.NoSide {
		placed = slices.DeleteFunc(placed, func(spot pegs.Spot) bool { return spot.Domain == domain })
	} else if domain != pegs.NoGod && board.Count(domain) < pegs.HolesPerDomain {
		placed = append(placed, pegs.Home(shade, domain))
	}
	values["setup"] = pegs.Setup(placed)
}

// houseIn returns the house rules that a new-game form has chosen. A faulty file is refused when the game is started.
func houseIn(values map[string]string) *houserules.Rules {
	if house, err := ReadHouseRules(values[HouseOption]); err == nil {
		return house
	}
	return houserules.Unchanged()
}

func drawSetup(setup string, house *houserules.Rules) drawing {
	placed := setupPegs(setup)
	d := drawToEdit(pegs.Arrangement{Placed: placed}.Board(), house)
	for _, spot := range slices.Backward(placed) {
		d.wedges[spot.Domain].claim = spot.Piece.Side().String()
	}
	return d
}

// setupFault says why the rules would refuse the form's position, if they would.
func setupFault(values map[string]string) string {
	if _, err := engine.Start(ID, map[string]string{"setup": values["setup"], "opposing": values["opposing"]}); err != nil {
		return "A game cannot start from this: " + strings.TrimPrefix(err.Error(), "setup: ") + "."
	}
	return ""
}

// Editable draws some pegs under a game's rules, with each domain as a button that sends its god as the field "edit".
func Editable(board pegs.Board, house *houserules.Rules) templ.Component {
	return domainButtons(drawToEdit(board, house))
}

func drawToEdit(board pegs.Board, house *houserules.Rules) drawing {
	d := drawPegs(board).under(house)
	for domain := range pegs.God(pegs.Gods) {
		d.wedges[domain].tap = map[string]any{"data-send": "edit=" + domain.String()}
	}
	return d
}
