package seedice

import (
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
)

// How far a pip may be from where the pattern puts it, and the pattern from the middle of the face, in edges of the die.
const tolerance, offCentre = 0.12, 0.1

// isPattern reports whether pips lie as those of a face do. It asks only what stays true when a
// face is seen at a slant: every face looks the same after half a turn, and a six has two straight rows.
func isPattern(face int, pips []cascade.Point) bool {
	if len(pips) != face {
		return false
	}
	var middle cascade.Point
	for _, pip := range pips {
		middle.X, middle.Y = middle.X+pip.X/float64(face), middle.Y+pip.Y/float64(face)
	}
	hasPipAt := func(x, y float64) bool {
		return slices.ContainsFunc(pips, func(pip cascade.Point) bool { return math.Hypot(pip.X-x, pip.Y-y) < tolerance })
	}
	between := 0
	for i, pip := range pips {
		if !hasPipAt(2*middle.X-pip.X, 2*middle.Y-pip.Y) {
			return false
		}
		for _, other := range pips[:i] {
			if isBetween(pips, pip, other) {
				between++
			}
		}
	}
	// So many pairs of pips have a third half-way between them.
	straightRows := [...]int{3: 1, 5: 2, 6: 2}
	return math.Hypot(middle.X, middle.Y) < offCentre && between == straightRows[face]
}

func isBetween(pips []cascade.Point, one, other cascade.Point) bool {
	return slices.ContainsFunc(pips, func(pip cascade.Point) bool {
		return pip != one && pip != other && math.Hypot(pip.X-(one.X+other.X)/2, pip.Y-(one.Y+other.Y)/2) < tolerance
	})
}
