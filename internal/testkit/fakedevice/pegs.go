package fakedevice

import (
	"strings"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// PegMover moves pegs on a device. Each is a change in move notation.
type PegMover struct {
	*Device
	Holes   pegs.Holes
	Barrier string
}

// HolesAfter returns the holes once a peg has been placed or removed.
func HolesAfter(holes pegs.Holes, change string) pegs.Holes {
	move := pegs.MustMove(change)
	from, to := byte(pegs.EmptyHole), move.Piece.Letter()
	if move.Verb == pegs.Remove {
		from, to = to, from
	}
	first := int(move.Domain) * pegs.HolesPerDomain
	return holes.With(first+strings.IndexByte(string(holes[first:]), from), to)
}

// Move makes each change, and waits until the host has dealt with it.
func (h *PegMover) Move(changes ...string) {
	h.Helper()
	for _, text := range changes {
		h.Holes = HolesAfter(h.Holes, text)
		h.ShowPegs(string(h.Holes))
		h.ResendAndAwaitAck(h.Barrier)
	}
}

// SetPosition changes the board until it shows a position.
func (h *PegMover) SetPosition(game *engine.Game) {
	h.Move(pegs.BoardOf(game.View(engine.Referee).State.(sixgods.View).Pegs).Minus(h.Holes.Board()).Moves()...)
}
