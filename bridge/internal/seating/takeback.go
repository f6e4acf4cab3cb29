package seating

import "github.com/pegwarden/pegwarden/bridge/internal/refusal"

// maxTakenBack is the most moves that one undo takes back. Each is an entry, and all must be saved at once.
const maxTakenBack = 2000

// CheckTakeBack refuses to leave the game with only its first keep moves, if CheckEnding does or if that goes back too far.
func (s Seats) CheckTakeBack(keep int) error {
	if s.Log.Game().Moves()-keep > maxTakenBack {
		return refusal.Conflict("That is too far back: one undo takes back %d moves at most, counting requests to play a card and the coach's moves.", maxTakenBack)
	}
	return s.CheckEnding()
}
