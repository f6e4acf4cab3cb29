package engine

import (
	"strconv"
	"strings"
)

// MoveKind says what sort of move a move is, in any game.
type MoveKind string

// The kinds of move.
const (
	// MoveChoice is a player's move, in the words of the game that is being played.
	MoveChoice MoveKind = "choice"
	// MoveRoll gives the faces of the dice, or their total.
	MoveRoll MoveKind = "roll"
	// MoveDraw is a card from the deck, and MovePauseEnd ends a pause. Their words are the game's
	// own, so only a Move that has been made can have these kinds.
	MoveDraw     MoveKind = "draw"
	MovePauseEnd MoveKind = "pause-end"
	// MoveResign gives up a seat, and MoveAbandon ends the game with no winner.
	MoveResign  MoveKind = "resign"
	MoveAbandon MoveKind = "abandon"
	// MoveAppRoll asks whoever runs the game to throw the dice that are awaited, and MoveAppRollAll
	// to throw the rest of their series. The engine has no dice, so Play refuses both.
	MoveAppRoll    MoveKind = "app-roll"
	MoveAppRollAll MoveKind = "app-roll-all"
)

// Notation is a written move, taken apart as far as all games share its words. ParseMove reads one
// and String writes one, so that no caller needs to know how a roll or a resignation is spelt.
type Notation struct {
	Kind MoveKind
	// Faces are those of a MoveRoll. A face that is not a number is 0.
	Faces []int
	// Summed is true for a MoveRoll that gives only its Total.
	Summed bool
	Total  int
	// Seat is the one that a MoveResign names, if it names one.
	Seat string
	// Text is the whole of a MoveChoice.
	Text string
}

// ParseMove reads a move as people type it. It does not say whether the move is legal.
func ParseMove(text string) Notation {
	switch verb, rest := firstWord(text); {
	case verb == "roll":
		return parseRoll(strings.Fields(strings.ToLower(rest)))
	case verb == "resign":
		return Notation{Kind: MoveResign, Seat: strings.ToLower(rest)}
	case verb == "abandon" && rest == "":
		return Notation{Kind: MoveAbandon}
	default:
		return Notation{Kind: MoveChoice, Text: text}
	}
}

func parseRoll(words []string) Notation {
	roll := Notation{Kind: MoveRoll}
	switch {
	case len(words) == 0:
		roll.Kind = MoveAppRoll
	case len(words) == 1 && words[0] == "all":
		roll.Kind = MoveAppRollAll
	case len(words) == 2 && words[0] == "total":
		roll.Summed = true
		roll.Total, _ = strconv.Atoi(words[1])
	default:
		for _, word := range words {
			face, _ := strconv.Atoi(word)
			roll.Faces = append(roll.Faces, face)
		}
	}
	return roll
}

// String writes the move. A Summed roll with no Total yet is written up to where the total goes.
func (n Notation) String() string {
	switch n.Kind {
	case MoveRoll:
		return n.rollText()
	case MoveAppRoll:
		return "roll"
	case MoveAppRollAll:
		return "roll all"
	case MoveResign:
		return strings.TrimSpace("resign " + n.Seat)
	case MoveAbandon:
		return "abandon"
	default:
		return n.Text
	}
}

func (n Notation) rollText() string {
	words, numbers := []string{"roll"}, n.Faces
	if n.Summed {
		if words, numbers = append(words, "total"), nil; n.Total != 0 {
			numbers = []int{n.Total}
		}
	}
	for _, number := range numbers {
		words = append(words, strconv.Itoa(number))
	}
	return strings.Join(words, " ")
}
