package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
)

// MaxGamesOffered is how many of the games under way a page offers at once.
const MaxGamesOffered = 3

// maxNamesInTitle is how many players fit in a title.
const maxNamesInTitle = 3

// Versus returns the players' names as a title.
func Versus(seats []bridge.Seat) string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = seat.Name
	}
	if len(names) > maxNamesInTitle {
		names = append(names[:maxNamesInTitle-1], fmt.Sprint(len(names)-maxNamesInTitle+1, " more"))
	}
	return strings.Join(names, " v ")
}

// GameStatus returns how a game stands, in a few words.
func GameStatus(game bridge.Summary) string {
	moves := Count(game.Moves, "move")
	for _, seat := range game.Seats {
		if game.Winner != nil && *game.Winner == seat.Seat {
			return seat.Name + " won · " + moves
		}
	}
	switch {
	case game.Over:
		return "No winner · " + moves
	case slices.ContainsFunc(game.Seats, func(seat bridge.Seat) bool { return !seat.Taken }):
		return "A seat is free · " + moves
	default:
		return "Under way · " + moves
	}
}

// GameTitle returns the title of the game with an ID.
func GameTitle(game string) string {
	info, _ := engine.Lookup(game)
	return info.Title
}
