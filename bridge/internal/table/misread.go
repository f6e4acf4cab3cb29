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
			return refusal.Conflict("This game is not using a wired board or a camera, so there is no misread peg to correct.")
		}
		if d.reader.ByCamera() {
			return d.overrule(hole, was, really)
		}
		if err := checkHoleAndPeg(hole, really); err != nil {
			return err
		}
		reads := d.reader.Reads(hole, slices.Contains(d.attached[source.Board].Unreadable, hole))
		switch {
		case d.log.Game().Over():
			return refusal.Conflict("This game is over. If a misread peg ended it, undo that move first.")
		case was != "" && was != string(d.reader.Holes[hole]):
			return refusal.Conflict("%s has changed since you looked. Look again, and then choose.", d.renamed(pegs.HoleTitle(hole)))
		case reads == pegs.EmptyHole:
			return refusal.Conflict("The board reads %s as empty, so it would not notice when a peg there came out. Move the peg to another hole in the same domain.", d.renamed(pegs.HoleTitle(hole)))
		}
		return d.applyReader(reader.Correct(d.log.Game(), d.pegs(), reader.Misreading{Hole: hole, Reads: string(reads), Really: really}))
	})
}

// overrule is CorrectHole for a camera's board, where any spot can be spoken for, and "?" believes the camera again.
func (d *draft) overrule(hole int, was, really string) error {
	switch {
	case hole < 0 || hole >= pegs.HoleCount:
		return refusal.Invalid("There is no spot %d. The spots are numbered from 0 to %d.", hole, pegs.HoleCount-1)
	case len(really) != 1 || !pegs.NoPegs.With(hole, really[0]).Valid():
		return refusal.Invalid(`%.10q is not a counter. Use a god's initial, in lower case for light, or "." for none, or "?" to believe the camera again.`, really)
	case d.log.Game().Over():
		return refusal.Conflict("This game is over. If a misread counter ended it, undo that move first.")
	case was != "" && was != string(d.reader.Pieces()[hole]):
		return refusal.Conflict("%s has changed since you looked. Look again, and then choose.", d.renamed(pegs.SpotTitle(hole)))
	case really[0] == pegs.UnreadableHole && !d.reader.SpokenFor(hole):
		return refusal.Conflict("Pegwarden already believes the camera about %s.", d.renamed(pegs.SpotTitle(hole)))
	}
	unreadable := slices.Contains(d.attached[source.Board].Unreadable, hole)
	return d.applyReader(reader.Overrule(d.log.Game(), d.pegs(), hole, really[0], unreadable))
}

// SuspectHoles lists the holes that a real board may be misreading. Really is the likeliest peg, or empty if none is likely.
func (v View) SuspectHoles() []reader.Misreading {
	if v.from.hardware.Virtual {
		return nil
	}
	return reader.Suspects(v.from.log.Game(), v.from.pegs(), v.from.attached[source.Board].Unreadable)
}

// unreadableHoles names the holes that the board cannot read, and that nobody has spoken for.
func (s *snapshot) unreadableHoles() (titles []string) {
	for _, hole := range s.attached[source.Board].Unreadable {
		if !s.reader.SpokenFor(hole) {
			titles = append(titles, pegs.HoleTitle(hole))
		}
	}
	return titles
}
