package seedice

import (
	"cmp"
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
)

// clearLead is how much more evidence a top face needs than one that overlaps it, for that to be only its side, its pip or its bowl.
const clearLead = 4

// Dice that are thrown together are mostly of one size. A thing of a sure die's size gains evidence, and loses it for each doubling by which it differs.
const likeSizeGain, oddSizeCost = 1, 3

// withoutOverlaps keeps the best of the candidates that are one face, and drops those that the sure dice explain away.
func withoutOverlaps(found []*candidate) (kept []*candidate) {
	merit := func(c *candidate) float64 { return c.evidence() + 3*c.faceChance() }
	slices.SortStableFunc(found, func(a, b *candidate) int { return cmp.Compare(merit(b), merit(a)) })
	for _, c := range found {
		if !slices.ContainsFunc(kept, func(better *candidate) bool { return better.isSameAs(c.Place) }) {
			kept = append(kept, c)
		}
	}
	kept = slices.DeleteFunc(slices.Clone(kept), func(c *candidate) bool {
		return slices.ContainsFunc(kept, func(other *candidate) bool { return other != c && other.explains(c) && !c.explains(other) })
	})
	plain := slices.DeleteFunc(slices.Clone(kept), func(c *candidate) bool { return !c.hasSureFace() || c.evidence() < plainDie })
	for _, c := range kept {
		if len(plain) > 0 {
			likest := slices.MinFunc(plain, func(a, b *candidate) int { return cmp.Compare(a.sizeRatio(c.Place), b.sizeRatio(c.Place)) })
			c.fromOtherDice = likeSizeGain - oddSizeCost*max(math.Log2(likest.sizeRatio(c.Place)/1.15), 0)
		}
	}
	// One that was sure by itself stays, however odd its size, and so casts doubt.
	return slices.DeleteFunc(kept, func(c *candidate) bool { return c.evidence() < possibleDie && c.evidence()-c.fromOtherDice < sureDie })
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
	// A pip with a glint in it can look like a small one.
	isPip := c.Size > 2.5*other.Size && other.face() == 1 && c.evidence() > 2*sureDie && c.Distance(other.X, other.Y) < 0.45
	return c.overlaps(other) && c.hasSureFace() && (liesOn || isPip || c.evidence() > other.evidence()+clearLead)
}

// mayBeSideOf reports whether this lies where a slanted die's side would be, and is very near, or steep, or much less like a top face.
func (c *candidate) mayBeSideOf(other *candidate) bool {
	if c.isBlack() == other.isBlack() && math.Hypot(c.X-other.X, c.Y-other.Y) < 0.41*(c.Size+other.Size) {
		return true
	}
	isWeaker := min(other.evidence(), 15) > c.evidence()+clearLead
	return other.tilt() > 22 && other.Distance(c.X, c.Y) < 0.92 && (isWeaker || c.tilt() > 36 && c.isBlack() == other.isBlack())
}

// lacksSupport reports whether no die of this one's shade, itself included, is convincing. A key of a keyboard may be so.
// Beside convincing dice of the other shade, it takes more to convince.
func (c *candidate) lacksSupport(all []*candidate) bool {
	const convincing = 8
	needed := float64(plainDie)
	if slices.ContainsFunc(all, func(other *candidate) bool { return other.evidence() > convincing }) {
		needed = convincing
	}
	return !slices.ContainsFunc(all, func(other *candidate) bool { return other.evidence() > needed && other.isBlack() == c.isBlack() })
}
