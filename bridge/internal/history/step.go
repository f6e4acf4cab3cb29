package history

import (
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// The kinds of journal entry. They are stored, so they never change.
const (
	// kindMove has the move as its text.
	kindMove = "move"
	// kindUndo takes back one move. Its text is the seat that asked, where that is known.
	kindUndo = "undo"
	// kindRestart begins the game again. Its text is the new record.
	kindRestart = "restart"
	// kindNotice has a Notice as JSON.
	kindNotice = "notice"
	// kindSentence is a notice as the first release stored it, in finished English. None is written any more.
	kindSentence = "note"
)

// Where an entry came from. They are stored too. A roll has the source of its dice.
const (
	FromPhone  = "phone"
	FromBoard  = "board"
	FromRecord = "record"
	FromDeck   = "deck"
	FromClock  = "clock"
	FromCoach  = "coach"
	FromCamera = "camera"
	// FromPrintedCard is a card that a player drew from a real deck, and named.
	FromPrintedCard = "printed-card"
	// FromInference is a move from the board whose place in the order was deduced.
	FromInference = "inferred"
	// FromLink is a move that came in a friend's link.
	FromLink = "link"
)

// Step is one thing to add to a Log.
type Step struct{ kind, text, source string }

// Move makes a move, which is written as the referee would have it.
func Move(text, source string) Step { return Step{kindMove, text, source} }

// Undo takes back one move. seat is the one that asked, if that is known.
func Undo(seat, source string) Step { return Step{kindUndo, seat, source} }

// Restart gives a game that has no moves yet a new start, from the pegs in its board.
func Restart(start *engine.Game) Step { return Step{kindRestart, start.Record(), FromBoard} }

// Source says where the step came from.
func (s Step) Source() string { return s.source }

// IsUndo reports whether the step takes a move back.
func (s Step) IsUndo() bool { return s.kind == kindUndo }

// MoveKind returns the kind of the move that the step makes, as far as its words tell, or "" if it makes none.
func (s Step) MoveKind() engine.MoveKind {
	if s.kind != kindMove {
		return ""
	}
	return engine.ParseMove(s.text).Kind
}

// IsPlayed reports whether an entry is somebody's doing, and not a notice or a move that the game made by itself.
func IsPlayed(entry store.Entry) bool {
	return !isNotice(entry.Kind) && entry.Source != FromDeck && entry.Source != FromClock
}

func isNotice(kind string) bool { return kind == kindNotice || kind == kindSentence }
