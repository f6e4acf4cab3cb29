package pegs

import "strings"

// What a camera can see on a spot, besides EmptyHole and UnreadableHole.
const (
	LightCounter = 'l'
	DarkCounter  = 'd'
)

// Shades is the board as a camera senses it: a character for each spot, in the order of Holes. A camera
// tells a light counter from a dark one, and cannot tell whose god it is.
type Shades string

// NoCounters is the empty board.
var NoCounters = Shades(NoPegs)

// Counter is the character in Shades of any piece of this side's.
func (s Side) Counter() byte { return [Sides]byte{LightCounter, DarkCounter}[s] }

// Valid reports whether s has one known character for each spot.
func (s Shades) Valid() bool { return len(s) == HoleCount && strings.Trim(string(s), "ld.?") == "" }

// At returns the side whose counter is on a spot, or NoSide if the spot is empty or unreadable.
func (s Shades) At(hole int) Side {
	switch s[hole] {
	case LightCounter:
		return Light
	case DarkCounter:
		return Dark
	default:
		return NoSide
	}
}

// With returns s with one spot changed.
func (s Shades) With(hole int, shade byte) Shades { return Shades(Holes(s).With(hole, shade)) }

// Shades returns what a camera would see of these pegs.
func (h Holes) Shades() Shades {
	shades := []byte(h)
	for hole := range shades {
		if spot, filled := h.At(hole); filled {
			shades[hole] = spot.Piece.Side().Counter()
		}
	}
	return Shades(shades)
}

// Expected says, for each spot, which changes would make sense to the game: a legal move, or one that makes
// the board match. Hands may do anything else too, so it can narrow a doubt but must never force a reading.
// It also passes on what players have said of spots that the camera got wrong. The zero value expects nothing.
type Expected struct {
	// InPlay says that a change could still be a move, and that players are asked about a spot which cannot be read.
	InPlay bool
	// changes and vouched have a bit for each character of Shades.
	changes, vouched [HoleCount]uint8
}

// shadeBit is zero for an unreadable spot, which is never expected.
func shadeBit(shade byte) uint8 {
	switch shade {
	case EmptyHole:
		return 1
	case LightCounter:
		return 2
	case DarkCounter:
		return 4
	default:
		return 0
	}
}

// Add expects that a spot may come to show a character of Shades.
func (e *Expected) Add(hole int, shade byte) { e.changes[hole] |= shadeBit(shade) }

// Has reports whether a spot is expected to change so that it shows a character of Shades.
func (e Expected) Has(hole int, shade byte) bool { return e.changes[hole]&shadeBit(shade) != 0 }

// Vouch says that a player has looked at a spot, and that it shows a character of Shades.
func (e *Expected) Vouch(hole int, shade byte) { e.vouched[hole] = shadeBit(shade) }

// Vouched returns what a player has said is on a spot, or UnreadableHole if nobody has.
func (e Expected) Vouched(hole int) byte {
	for _, shade := range [...]byte{EmptyHole, LightCounter, DarkCounter} {
		if e.vouched[hole] == shadeBit(shade) {
			return shade
		}
	}
	return UnreadableHole
}
