package pages

import (
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// mostRetold bounds the moves that the Play tab tells. The log has the rest.
const mostRetold = 10

func hasCoach(info engine.Info) bool { return info.Searched || info.Purposeful }

// strength is a way for the coach to play, with its name on a button.
type strength struct {
	value engine.Strength
	label string
}

func strengthsIn(info engine.Info) []strength {
	switch {
	case info.Searched:
		return []strength{{engine.Gentle, "Gentle"}, {engine.Steady, "Steady"}, {engine.Ruthless, "Ruthless"}}
	case info.Purposeful:
		return []strength{{engine.Steady, "The coach"}}
	default:
		return nil
	}
}

// askForHint is one tap whether or not the table has agreed to hints. If it has not, the tap asks it to.
func askForHint(c echo.Context, table *bridge.Table, token string) (string, error) {
	version, err := web.Number(c, "version", bridge.AnyVersion)
	if err != nil {
		return "", err
	}
	view, err := table.AllowHints(token, true)
	if err == nil && len(view.Help.Awaiting) == 0 {
		_, err = table.Hint(c.Request().Context(), token, version)
	}
	return "", err
}

func mustChoose(s ui.Scene) bool { return s.MyMove() && s.Dice == nil && s.Cover == "" }

// lately tells the latest move. The coach answers before people have read that, so its moves are told
// together, after whatever the move that it answered set off.
func lately(s ui.Scene) []engine.Event {
	if !s.Coached(s.Last.Seat) {
		return s.Last.Events
	}
	var moves []*engine.Move
	for _, entry := range s.Log(0, mostRetold) {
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

// rivalOf names the other side in a game of two.
func rivalOf(s ui.Scene, seat string) string {
	return s.Seats[slices.IndexFunc(s.Seats, func(other bridge.Seat) bool { return other.Seat != seat })].Name
}

// worded gives a move as the game's buttons have it, where those are made from the move alone.
func worded(s ui.Scene, move string) string {
	if parsed, err := pegs.ParseMove(move, pegs.NoSide); s.Info.PegBoard && err == nil {
		title := parsed.Title()
		return strings.ToLower(title[:1]) + title[1:]
	}
	return move
}

// howSoon words a proof's length, which counts the turns of both sides.
func howSoon(turns int) string {
	if turns == 1 {
		return "in this turn"
	}
	return "within " + ui.Count(turns, "turn") + ", counting both sides'"
}
