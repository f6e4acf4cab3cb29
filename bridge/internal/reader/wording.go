package reader

import (
	"fmt"
	"strings"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// maxPegsNamed is the most pegs that a question names one by one. More are counted.
const maxPegsNamed = 3

// deed says what hands did, as a sentence with no full stop: "A dark Lyssa peg went in".
func deed(change pegs.Board) string {
	var in, out []string
	for spot, count := range change.All() {
		if count > 0 {
			in = append(in, pegsText(spot, count))
		} else {
			out = append(out, pegsText(spot, -count))
		}
	}
	if len(in)+len(out) > maxPegsNamed {
		return fmt.Sprintf("%d pegs moved at once", change.Size())
	}
	var parts []string
	if len(in) > 0 {
		parts = append(parts, prose.Listed(in, "and")+" went in")
	}
	if len(out) > 0 {
		parts = append(parts, prose.Listed(out, "and")+" came out")
	}
	return prose.Capital(strings.Join(parts, ", and "))
}

func pegsText(spot pegs.Spot, count int) string {
	text := "a " + spot.Piece.Title() + " peg"
	if count > 1 {
		text = fmt.Sprintf("%d %s pegs", count, spot.Piece.Title())
	}
	if spot.Stray() {
		text += " (in " + spot.Domain.Title() + ")"
	}
	return text
}

// movesText lists moves in order: "decline, then place dark Lyssa".
func movesText(moves []pegs.Move) string {
	titles := make([]string, len(moves))
	for i, move := range moves {
		titles[i] = move.Verb.String() + move.Title()[len(move.Verb.String()):]
	}
	return strings.Join(titles, ", then ")
}

// rewindText words a line that parts from the game at an earlier move.
func rewindText(line Line, game *engine.Game) string {
	line = line.branchingFrom(game)
	text := fmt.Sprintf("go back to before “%s”", pegs.MustMove(game.After(line.Keep+1).LastMove(engine.Referee).Text).Title())
	if len(line.Moves) > 0 {
		text += ", then " + movesText(line.Moves)
	}
	return text
}
