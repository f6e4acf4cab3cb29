package table

import (
	"sync"

	"github.com/pegwarden/pegwarden/bridge/internal/coaching"
	"github.com/pegwarden/pegwarden/bridge/internal/consent"
	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
)

// snapshot is a game at one moment. Once it is published it never changes, and nor do its maps, so it is read without a lock.
type snapshot struct {
	*identity
	state
	log history.Log

	// The rest is not stored.

	// attached has the game's devices, by kind.
	attached map[string]attachment
	// unsaved says why the board's last change could not be saved.
	unsaved string
	advice  coaching.Advice
	board   reader.Status
	// lossWarning says that the game may have lost its latest moves.
	lossWarning string
	// views has the views that have been made of it, by audience.
	views *sync.Map
}

// seats, consents, diceGame and pegs are the snapshot as each of the pure packages takes it.

func (s *snapshot) seats() seating.Seats { return seating.Seats{State: s.seating, Log: s.log} }

func (s *snapshot) consents() consent.Game { return consent.Game{State: s.consent, Seats: s.seats()} }

func (s *snapshot) diceGame() dice.Game {
	return dice.Game{State: s.dice, ID: s.id, Seats: s.seats(), CorrectionWaits: s.consent.Amending != nil, Roller: s.tables.Roller, Absent: s.link.Friend}
}

func (s *snapshot) pegs() reader.State {
	pegs := s.reader
	pegs.Absent, pegs.Virtual = s.link.Friend, s.hardware.Virtual
	for seat := range s.seating.Coached {
		pegs.Absent = seat
	}
	return pegs
}
