package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/names"
)

// MaxGamesOffered is how many of the games under way a page offers at once.
const MaxGamesOffered = 3

// maxNamesInTitle is how many players fit in a title.
const maxNamesInTitle = 3

// Versus returns the players' names as a title. It takes them as they were given, so a Scene has a Versus of its own.
func Versus(seats []bridge.Seat) string {
	players := make([]string, len(seats))
	for i, seat := range renamed(seats, names.Full) {
		players[i] = seat.Name
	}
	if len(players) > maxNamesInTitle {
		players = append(players[:maxNamesInTitle-1], fmt.Sprint(len(players)-maxNamesInTitle+1, " more"))
	}
	return strings.Join(players, " v ")
}

// GameStatus returns how a game stands, in a few words.
func GameStatus(game bridge.Summary) string {
	moves := Count(game.Moves, "move") + " so far"
	if game.Moves == 0 {
		moves = "no moves yet"
	}
	switch byLink := LinkStatus(game); {
	case byLink != "":
		return byLink
	case game.Winner != nil:
		return winnersOf(renamed(game.Seats, names.Short), *game.Winner) + " won after " + Count(game.Moves, "move")
	case game.Over:
		return "Ended with no winner after " + Count(game.Moves, "move")
	case game.Trial:
		return "Practice game, " + moves
	case game.Event != "":
		// The event may have a typed result for it, so it is not said to be waiting for anyone.
		return "In an event, " + moves
	case slices.ContainsFunc(game.Seats, func(seat bridge.Seat) bool { return !seat.Taken }):
		return "A seat is free, " + moves
	default:
		return "Being played, " + moves
	}
}

// GameTitle returns the title of the game with an ID.
func GameTitle(game string) string {
	info, _ := engine.Lookup(game)
	return info.Title
}
