package table

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/source"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// CorrectHole takes a player's word for what is in a hole of the game's board.
func (t *Table) CorrectHole(token string, hole int, was, really string) (View, error) {
	return t.asPlayer(token, seating.AnyVersion, func(d *draft, _ seating.Holder) error {
		if d.hardware.Virtual || d.reader.Holes == "" {
			return refusal.Conflict("This game is not using a wired board, so there is no misread peg to correct.")
		}
		if err := checkHoleAndPeg(hole, really); err != nil {
			return err
		}
		reads := d.reader.Reads(hole, slices.Contains(d.attached[source.Board].Unreadable, hole))
		switch {
		case d.log.Game().Over():
			return refusal.Conflict("This game is over. If a misread peg ended it, undo that move first.")
		case was != "" && was != string(d.reader.Holes[hole]):
			return refusal.Conflict("%s has changed since you looked. Look again, and then choose.", pegs.HoleTitle(hole))
		case reads == pegs.EmptyHole:
			return refusal.Conflict("The board reads %s as empty, so it would not notice when a peg there came out. Move the peg to another hole in the same domain.", pegs.HoleTitle(hole))
		}
		return d.applyReader(reader.Correct(d.log.Game(), d.pegs(), reader.Misreading{Hole: hole, Reads: string(reads), Really: really}))
	})
}

// SuspectHoles lists the holes that a wired board may be misreading. Really is the likeliest peg, or empty if none is likely.
func (v View) SuspectHoles() []reader.Misreading {
	if v.from.hardware.Virtual {
		return nil
	}
	return reader.Suspects(v.from.log.Game(), v.from.pegs(), v.from.attached[source.Board].Unreadable)
}

// unreadableHoles names the holes that the board cannot read, and that nobody has spoken for.
func (s *snapshot) unreadableHoles() (titles []string) {
	for _, hole := range s.attached[source.Board].Unreadable {
		if !slices.ContainsFunc(s.reader.Misread, func(m reader.Misreading) bool { return m.Hole == hole }) {
			titles = append(titles, pegs.HoleTitle(hole))
		}
	}
	return titles
}
