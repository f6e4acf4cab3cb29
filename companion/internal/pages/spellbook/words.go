package spellbook

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
)

// terms are the words that a tap explains, besides the names of the spells.
var terms = ui.Terms{
	"goal":      {"guardian", "gem"},
	"travel":    {"travel"},
	"magic":     {"reserve"},
	"wishes":    {"wish", "wishes"},
	"invisible": {"invisible"},
	"fight":     {"tie"},
	"damage":    {"damage", "scratch", "wounded"},
	"swamps":    {"swamp"},
	"lake":      {"lake"},
}

// whyNotUsable says why a seat's magic must wait. Only a roll ever holds it up.
func whyNotUsable(s ui.Scene) string {
	if s.MyMove() {
		return "This must wait until the dice have been rolled. Your note is kept."
	}
	return "This must wait until the dice have been rolled by " + s.Name(s.Mover()) + ". Your note is kept."
}

// describeMove returns a move in words that can stand inside a sentence.
func describeMove(move string) string {
	move, _, _ = strings.Cut(move, ` "`)
	move = strings.TrimPrefix(strings.TrimPrefix(move, "north "), "south ")
	switch verb, rest, _ := strings.Cut(move, " "); verb {
	case "cast":
		return "cast " + spellNamed(rest).Title
	case "damage":
		return "roll for damage to a " + rest + "ern piece"
	case "fight":
		attackers, defenders, _ := strings.Cut(rest, " v ")
		count, _ := strconv.Atoi(attackers)
		return "attack with " + ui.Count(count, "piece") + " against " + defenders
	default:
		return cmp.Or(plainMoves[verb], move)
	}
}

var plainMoves = map[string]string{
	"wish": "make a wish", "reappear": "put an invisible piece back on the board", "travel": "roll to move", "end": "end the turn",
}
