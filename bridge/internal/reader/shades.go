package reader

import (
	"slices"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// A camera tells light from dark, and not a peg's god. So on its board the reader compares only what can be
// sensed: Holes, every change and every position have each counter as its domain's own. Moves keep their true
// pieces, and two moves that look alike are two explanations of one change, which makes a question like any other.

// ByCamera reports whether the latest reading was a camera's.
func (s State) ByCamera() bool { return s.Shades != "" }

// ReadShades is Read for a board that a camera watches.
func ReadShades(game *engine.Game, state State, shades pegs.Shades, afterGap bool) Result {
	if !state.ByCamera() {
		// If this is the same board that was wired, its strays are where they were.
		state = State{Asked: state.Asked, Absent: state.Absent, Shades: pegs.NoCounters, Named: state.Holes}
	}
	state.Shades = state.seeing(shades)
	return read(game, state, shades.Holes(), afterGap)
}

// ChangesShades reports whether ReadShades would have anything to do.
func (s State) ChangesShades(shades pegs.Shades) bool {
	return !s.ByCamera() || s.seeing(shades) != s.Shades || s.differsFrom(shades.Holes())
}

// seeing returns a reading with each unreadable spot as it last read.
func (s State) seeing(shades pegs.Shades) pegs.Shades {
	for hole := range pegs.HoleCount {
		if shades[hole] == pegs.UnreadableHole {
			shades = shades.With(hole, s.Shades[hole])
		}
	}
	return shades
}

// expected returns the changes that would make sense: a move, a chore, or going back on the latest change.
func (r *reading) expected() (expected pegs.Expected) {
	changes := slices.Concat(r.now.nextByHand(), r.now.position.Minus(r.Holes.Board()).Changes(), pegs.Board{}.Minus(r.Loose).Changes())
	if r.Last != nil {
		changes = append(changes, r.Last.Reverse.Changes()...)
	}
	if r.Question != nil {
		// Players who leave a question unanswered go on from the game that they know to be true.
		for _, answer := range r.Question.Answers {
			if end, err := r.now.follow(answer.Line); err == nil && answer.Effect.hasLine() {
				changes = append(changes, end.nextByHand()...)
			}
		}
	}
	shades := r.Holes.Shades()
	for _, change := range changes {
		for hole := int(change.Domain) * pegs.HolesPerDomain; pegs.DomainOf(hole) == change.Domain; hole++ {
			switch side := shades.At(hole); {
			case change.Verb == pegs.Place && side == pegs.NoSide:
				expected.Add(hole, change.Piece.Side().Counter())
			case change.Verb == pegs.Remove && side == change.Piece.Side(), change.Verb == pegs.Clear && side != pegs.NoSide:
				expected.Add(hole, pegs.EmptyHole)
			}
		}
	}
	r.vouch(&expected)
	expected.InPlay = !r.now.game.Over()
	return expected
}

// nextByHand returns the moves with which hands could go on, at once or after answering a power in silence.
func (m *snapshot) nextByHand() (moves []pegs.Move) {
	for _, move := range m.legal() {
		if move.Verb.Sign() != 0 || move.Verb == pegs.Clear {
			moves = append(moves, move)
		} else if next, err := m.play(move); err == nil {
			moves = slices.Concat(moves, next.position.Minus(m.position).Changes(), next.nextByHand())
		}
	}
	return moves
}
