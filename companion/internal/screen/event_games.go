package screen

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
)

// EventGame is a game as its event has it. It is the zero value for a game that is no event's, or whose event cannot be read.
type EventGame struct {
	bridge.EventPairing
	eventHasEnded bool
}

// IsOverruled reports whether the host has entered a result that the game itself does not give.
func (g EventGame) IsOverruled() bool { return g.Typed && g.Result != g.Played }

// eventGameIn returns one of an event's games, by its ID.
func eventGameIn(v bridge.EventView, game string) EventGame {
	for _, round := range slices.Backward(v.Rounds) {
		if at := slices.IndexFunc(round.Tables, func(table bridge.EventPairing) bool { return table.Game == game }); at >= 0 {
			return EventGame{round.Tables[at], !v.Ended.IsZero()}
		}
	}
	return EventGame{}
}

// EventGames returns a function that finds a game in its event, by their IDs. That reads each event once, so it serves one drawing of a page.
func (s *Site) EventGames() func(event, game string) EventGame {
	if ui.InBrowser {
		return func(string, string) EventGame { return EventGame{} }
	}
	views := map[string]bridge.EventView{"": {}}
	return func(id, game string) EventGame {
		v, known := views[id]
		if !known {
			if event, err := s.Bridge.Event(id); err == nil {
				v = event.View()
			}
			views[id] = v
		}
		return eventGameIn(v, game)
	}
}

// WithoutSettled drops the games that were never finished because their event has gone on without them, as after a forfeit.
func (s *Site) WithoutSettled(games []bridge.Summary) []bridge.Summary {
	find := s.EventGames()
	return slices.DeleteFunc(games, func(game bridge.Summary) bool {
		if game.Over {
			return false
		}
		found := find(game.Event, game.ID)
		return found.Result != "" || found.eventHasEnded
	})
}
