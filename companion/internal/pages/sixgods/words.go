package sixgods

import (
	"slices"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// powerOf returns the power that is being played, or None.
func powerOf(view engine.View) houserules.Power { return HouseOf(view).PowerAt(stateOf(view).Power) }

// powerName names the power that is being played.
func (p Position) powerName() string { return HouseOf(p.View).Name(powerOf(p.View)) }

// Label returns the words on the button that makes a legal move.
func (p Position) Label(move pegs.Move) string {
	switch move.Verb {
	case pegs.Place:
		return "Place " + p.worded(move.Spot.Title())
	case pegs.Remove:
		return "Remove " + p.worded(move.Spot.Title())
	case pegs.Clear:
		return "Empty " + p.god(move.Domain)
	case pegs.Bar:
		return "Bar " + p.god(move.Domain) + " for " + houserules.Counted(HouseOf(p.View).Tunings[houserules.ShiningBulwark].Number, "turn")
	case pegs.Accept:
		return "Use " + p.powerName()
	default:
		return "Do not use " + p.powerName()
	}
}

// describeMove returns a move in words that can follow "to", as in "Ada chose to".
func describeMove(text string) string {
	move, err := pegs.ParseMove(text, pegs.NoSide)
	if err != nil {
		return text
	}
	peg, domain := move.Piece.Side().String()+" peg", move.Domain.Title()
	if move.Stray() {
		peg = "stray " + move.Piece.Title() + " peg"
	}
	switch move.Verb {
	case pegs.Place:
		return "place a " + peg + " in " + domain
	case pegs.Remove:
		return "remove a " + peg + " from " + domain
	case pegs.Clear:
		return "empty " + domain
	case pegs.Bar:
		return "bar " + domain
	case pegs.Accept:
		return "use the power"
	default:
		return "leave the power unused"
	}
}

// boardInstructions says how a power is played on a board, where that is not obvious.
var boardInstructions = map[houserules.Power]string{
	houserules.EarlyGrave:     "To use Early Grave, take every peg out of one domain.",
	houserules.FuriousHammer:  "To use Furious Hammer, take one of the lit pegs out of the board.",
	houserules.ShiningBulwark: "Press the board's No button until the light is on the domain that you want to bar. Then press Yes.",
}

// counterInstructions is boardInstructions for a board that has no lights or buttons. It is for the player whose power it is.
var counterInstructions = map[houserules.Power]string{
	houserules.EarlyGrave:      "To use Early Grave, take every counter out of one domain.",
	houserules.FuriousHammer:   "To use Furious Hammer, take one of the ringed counters off the board.",
	houserules.BrimstoneEffigy: "To use Brimstone Effigy, put a light or a dark counter in any domain. Pegwarden then asks which colour it stands for.",
	houserules.ShiningBulwark:  "Tap the domain that you want to bar, here on the picture.",
}

// instructionsFor says how to play the waiting power on the game's board, if this phone needs telling.
func instructionsFor(s ui.Scene) string {
	power, house := powerOf(s.View.View), HouseOf(s.View.View)
	switch {
	case s.Device("board") == nil || s.Question != nil || s.ToMove == nil || s.Coached(s.Mover()):
		return ""
	case s.HasCounters() && s.MyMove():
		return house.Reword(counterInstructions[power])
	case s.HasCounters(), isVirtual(s) && len(s.Held()) == 0:
		return ""
	case boardInstructions[power] == "" || !slices.Contains(s.Legal, pegs.Decline.String()):
		return house.Reword(boardInstructions[power])
	case power == houserules.ShiningBulwark:
		return boardInstructions[power] + " To bar none, tap “" + positionOf(s).Label(pegs.Move{Verb: pegs.Decline}) + "” on your phone."
	default:
		return house.Reword(boardInstructions[power]) + " To leave it unused, press the board's No button."
	}
}
