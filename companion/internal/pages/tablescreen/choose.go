package tablescreen

import (
	"time"

	"github.com/pegwarden/pegwarden/bridge"
)

// A game keeps the screen until an older one has been played this long after its own last change.
// So two games that are played side by side do not take turns on it.
const (
	resultStays   = 30 * time.Second
	unplayedStays = 2 * time.Minute
	thinkingStays = 10 * time.Minute
)

// tableIdle is how long after the table's last move a trial or an import must be touched to have the screen.
const tableIdle = 30 * time.Minute

// gameToShow picks the game that the table is playing from a list, newest first, that is not empty.
// That is the newest, unless it is one phone's own, or has been left while another goes on.
func gameToShow(games []bridge.Summary, now time.Time) bridge.Summary {
	var shared, private []bridge.Summary
	for _, game := range games {
		// A Raspberry Pi's clock can go back, and an old game would then always seem the last to be played.
		if game.Updated.After(now) {
			game.Updated = time.Time{}
		}
		if game.Trial || game.Imported {
			private = append(private, game)
		} else {
			shared = append(shared, game)
		}
	}
	if len(shared) == 0 || lastChange(private).After(lastChange(shared).Add(tableIdle)) {
		return newestInPlay(private)
	}
	return newestInPlay(shared)
}

func lastChange(games []bridge.Summary) (last time.Time) {
	for _, game := range games {
		if game.Updated.After(last) {
			last = game.Updated
		}
	}
	return last
}

func newestInPlay(games []bridge.Summary) bridge.Summary {
	last := lastChange(games)
	for _, game := range games {
		if !game.Updated.Add(stays(game)).Before(last) {
			return game
		}
	}
	return games[0]
}

func stays(game bridge.Summary) time.Duration {
	switch {
	case game.Over:
		return resultStays
	case game.Moves == 0:
		return unplayedStays
	default:
		return thinkingStays
	}
}
