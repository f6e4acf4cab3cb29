package bridge

import (
	"math"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/engine"
)

var errLeft = refuse(ErrForbidden, "You have resigned, so that is for those who are still playing.")

func (s *snapshot) hasLeft(seat string) bool { return slices.Contains(s.public().Left, seat) }

// stillPlays reports whether a token holds a seat that has not resigned.
func (s *snapshot) stillPlays(token string) bool {
	return slices.ContainsFunc(s.seatsOf(token), func(seat string) bool { return !s.hasLeft(seat) })
}

// mustAgree is the one seat whose consent will do for an undo. Among many players that is the maker
// of the move, or two of them could take back a third's. It is empty if any other seat will do.
func (s *snapshot) mustAgree(maker string, held []string) string {
	if len(s.game.Seats()) > 2 && len(s.Holders[maker]) > 0 && !slices.Contains(held, maker) {
		return maker
	}
	return ""
}

// mayAgree says why a token's consent to the waiting request does not count, if it does not.
func (s *snapshot) mayAgree(token string) error {
	switch held := s.seatsOf(token); {
	case slices.Contains(held, s.UndoAskedBy):
		return refuse(ErrForbidden, "It takes another seat to agree to your undo.")
	case s.UndoNeeds == "" && !s.stillPlays(token):
		return errLeft
	case s.UndoNeeds != "" && !slices.Contains(held, s.UndoNeeds):
		return refuse(ErrForbidden, "It was %s's move, so only they can agree to take it back.", s.game.Name(s.UndoNeeds))
	default:
		return nil
	}
}

// lastPlayed gives a game just after the latest move that a viewer knows of, passing over asides, which are not for taking back.
func lastPlayed(game *engine.Game, viewer string) *engine.Game {
	game = game.AfterKnown(viewer, math.MaxInt)
	for game.LastMove(viewer).Aside {
		game = game.AfterKnown(viewer, game.LastMove(viewer).Number-1)
	}
	return game
}

// sideBySide lists, oldest first, the hidden moves after so many that seats made without waiting their
// turn. They do not follow from the move that is taken back, so an undo must not lose them.
func (s *snapshot) sideBySide(after int) (moves []string) {
	maker, waiting := s.game.After(after).LastMove(engine.Referee).Seat, s.game.After(after-1).View(engine.Spectator).Waiting
	for game := s.game; game.Moves() > after; game = game.After(game.Moves() - 1) {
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
