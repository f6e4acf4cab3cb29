package history

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/engine"
)

// TakeBack returns the steps that leave the game with its first keep moves, and then make again any
// of the later ones that did not follow from what is taken back. seat is the one that asked, if that is known.
func (l Log) TakeBack(seat string, keep int) (steps []Step) {
	for range l.game.Moves() - keep {
		steps = append(steps, Undo(seat, FromPhone))
	}
	game := l.game.After(keep)
	for _, move := range l.simultaneousMoves(keep + 1) {
		if next, refused := game.Play(engine.Referee, move); refused == nil {
			game, steps = next, append(steps, Move(move, FromPhone))
		}
	}
	return steps
}

// simultaneousMoves lists, oldest first, the hidden moves after so many that seats made without waiting their turn.
func (l Log) simultaneousMoves(after int) (moves []string) {
	maker, waiting := l.game.After(after).LastMove(engine.Referee).Seat, l.game.After(after-1).View(engine.Spectator).Waiting
	for game := l.game; game.Moves() > after; game = game.After(game.Moves() - 1) {
		move := game.LastMove(engine.Referee)
		// The last seat still to choose has no seat before its moves.
		bare, hadSeat := strings.CutPrefix(move.Text, move.Seat+" ")
		if game.LastMove(engine.Spectator).Events == nil && (hadSeat || move.Seat != maker && slices.Contains(waiting, move.Seat)) {
			moves = append(moves, move.Seat+" "+bare)
		}
	}
	slices.Reverse(moves)
	return moves
}

// Standing returns the game just after the move that is a journal entry, or nil if there is none or it has been taken back.
func (l Log) Standing(entry int) *engine.Game {
	if entry == 0 {
		return nil
	}
	for n, undone := range l.last.backwards {
		if n.Number == entry && !undone {
			return n.game
		} else if n.Number <= entry {
			break
		}
	}
	return nil
}

// LastMove returns the step that made the latest move which has not been taken back, or else the zero Step.
func (l Log) LastMove() Step {
	for n, undone := range l.last.backwards {
		if n.Kind == kindMove && !undone {
			return Step{n.Kind, n.Text, n.Source}
		}
	}
	return Step{}
}

// BeforeUndo returns the game as it stood before the latest entry that a viewer knows of, if that is an undo, and otherwise nil.
func (l Log) BeforeUndo(viewer string) *engine.Game {
	n := l.last.latestKnown(viewer)
	if n == nil || n.Kind != kindUndo {
		return nil
	}
	// One undo may take back several moves.
	for n.previous().Kind == kindUndo && n.previous().At.Equal(n.At) {
		n = n.previous()
	}
	return n.game
}

// BeforeUndos returns the game as it stood before the undos that a viewer's log ends with, or nil if it ends with a move.
// They count as one, whoever made them, as nobody can tell whether hands have seen to the earlier ones.
func (l Log) BeforeUndos(viewer string) (before *engine.Game) {
	for n := range l.last.knownTo(viewer, math.MaxInt) {
		switch {
		case isNotice(n.Kind):
		case n.Kind == kindUndo:
			before = n.game
		default:
			return before
		}
	}
	return before
}

// PastUndo is an undo that has been made.
type PastUndo struct {
	// Entry is its number in the journal.
	Entry int
	// Move is the one that it took back.
	Move engine.Move
}

// RecentUndo returns the latest undo that a viewer knows of, unless it is both older than a time and followed by a move.
func (l Log) RecentUndo(viewer string, since time.Time) (PastUndo, bool) {
	movedOn := false
	for n := l.last; n != nil && n.Source != FromRecord; n = n.previous() {
		switch {
		case isNotice(n.Kind) || n.hiddenFrom(viewer):
		case movedOn && n.At.Before(since):
			return PastUndo{}, false
		case n.Kind == kindUndo:
			// The game has accepted these names already.
			game, _ := named(n.game, l.game.Names())
			return PastUndo{Entry: n.Number, Move: game.LastMove(viewer)}, true
		default:
			movedOn = true
		}
	}
	return PastUndo{}, false
}
