package seedice

import (
	"cmp"
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
)

// clearLead is how much more evidence a top face needs than one that overlaps it, for that to be only its side, its pip or its bowl.
var clearLead = 4.0

// oddSizeCost is how much more evidence it takes for a thing to be a die, for each doubling by which its size is unlike the sure dice's.
var oddSizeCost = 3.0

// withoutRivals keeps the best of the candidates that are one face, and drops those that the sure dice explain away.
func withoutRivals(found []*candidate) (kept []*candidate) {
	merit := func(c *candidate) float64 { return c.evidence() + 3*c.faceChance() }
	slices.SortStableFunc(found, func(a, b *candidate) int { return cmp.Compare(merit(b), merit(a)) })
	for _, c := range found {
		if !slices.ContainsFunc(kept, func(better *candidate) bool { return better.isSameAs(c.Place) || better.explains(c) }) {
			kept = append(kept, c)
		}
	}
	sure := slices.DeleteFunc(slices.Clone(kept), func(c *candidate) bool { return !c.hasSureFace() })
	return slices.DeleteFunc(kept, func(c *candidate) bool {
		if len(sure) == 0 || c.hasSureFace() {
			return false
		}
		likest := slices.MinFunc(sure, func(a, b *candidate) int { return cmp.Compare(a.sizeRatio(c.Place), b.sizeRatio(c.Place)) })
		return c.evidence()-oddSizeCost*max(math.Log2(likest.sizeRatio(c.Place)/1.2), 0) < possibleDie
	})
}

func (c *candidate) sizeRatio(place cascade.Place) float64 {
	return max(c.Size/place.Size, place.Size/c.Size)
}

func (c *candidate) isSameAs(place cascade.Place) bool {
	return c.Distance(place.X, place.Y) < 0.4 && c.sizeRatio(place) < 1.7
}

// overlaps reports whether two top faces are too near for both to be real.
func (c *candidate) overlaps(other *candidate) bool {
	return math.Hypot(c.X-other.X, c.Y-other.Y) < 0.36*(c.Size+other.Size)
}

// explains reports whether another candidate is only a part of this die, or something that it lies on.
func (c *candidate) explains(other *candidate) bool {
	// A dish with dice in it can look like a large die, but a pip cannot look like a face with several.
	liesOn := other.Size > 2.5*c.Size && c.face() > 1
	return c.overlaps(other) && c.hasSureFace() && (liesOn || c.evidence() > other.evidence()+clearLead)
}

// mayBeSideOf reports whether this lies where a slanted die's side would be, and looks much less like a top face.
func (c *candidate) mayBeSideOf(other *candidate) bool {
	return other.tilt() > 25 && other.Distance(c.X, c.Y) < 0.95 && other.evidence() > c.evidence()+clearLead
}
