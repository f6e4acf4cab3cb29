package game

import (
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// maxRecentMoves bounds the moves that the Play tab tells. The log has the rest.
const maxRecentMoves = 10

func allowHints(c echo.Context, table *bridge.Table, token string) (string, error) {
	_, err := table.AllowHints(token, screen.IsTrue(c, "agree"))
	return "", err
}

// askForHint is one tap whether or not the table has agreed to hints. If it has not, the tap asks it to.
func askForHint(c echo.Context, table *bridge.Table, token string) (string, error) {
	version, err := web.Number(c, "version", bridge.AnyVersion)
	if err != nil {
		return "", err
	}
	return "", table.RequestHint(c.Request().Context(), token, version)
}

// recentEvents tells the latest move. The coach answers before people have read that, so its moves are told
// together, after whatever the move that it answered set off.
func recentEvents(s ui.Scene) []engine.Event {
	if !s.Coached(s.Last.Seat) {
		return s.Last.Events
	}
	var moves []*engine.Move
	for _, entry := range s.Log(0, maxRecentMoves) {
		if entry.Move == nil || entry.Undone {
			continue
		}
		if moves = append(moves, entry.Move); !s.Coached(entry.Move.Seat) {
			break
		}
	}
	if len(moves) < 2 {
		return s.Last.Events
	}
	var events []engine.Event
	for _, move := range slices.Backward(moves) {
		if s.Coached(move.Seat) || len(move.Events) > 1 {
			events = append(events, move.Events...)
		}
	}
	return events
}

func namesOf(s ui.Scene, seats []string) []string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = s.Name(seat)
	}
	return names
}

// opponentName names the other side in a game of two.
func opponentName(s ui.Scene, seat string) string {
	return s.Seats[slices.IndexFunc(s.Seats, func(other bridge.Seat) bool { return other.Seat != seat })].Name
}
