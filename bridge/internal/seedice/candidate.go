package seedice

import (
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
)

// How much evidence, in log-odds, a die needs to be plain at once, to be sure, and to cast doubt on a reading that lacks it.
// Like the other thresholds, these were tuned on real photographs; docs/seeing-dice.md says which.
const plainDie, sureDie, possibleDie = 6, 4.5, 0.5

// Given a die, the least chance of its face that is plain at once, and the least that any one look may give a sure one.
const plainFace, sureFace = 0.995, 0.85

// The most evidence that comes from how clear a face is, and that a clear one gains besides.
const clarityWeight, plainOneGain = 1.5, 1.5

// candidate is a place that may be a top face, and the looks that were taken at it.
type candidate struct {
	cascade.Place
	// located is the chance that Locate gave it.
	located float64
	looks   []cascade.Opinion
	// adjustment is evidence that the looks do not give, and fromOtherDice is that from the rest of the picture's dice.
	adjustment, fromOtherDice float64
}

// zooms are the sizes of the looks at one candidate. Every second look is mirrored.
var zooms = [...]float64{1, 1, 0.9, 1.12}

// examine weighs up a place. Odd light, such as a glow where a shadow should be, can hide a die that its negative shows.
func examine(looker *cascade.Looker, place cascade.Place, located float64) *candidate {
	c := lookAt(looker, place, located, false)
	if located > likelyPlace && c.evidence() < possibleDie {
		if other := lookAt(looker, place, located, true); other.evidence() > plainDie && other.hasSureFace() {
			// It takes the rest of the picture to tell whether that is enough.
			other.adjustment = sureDie - other.evidence()
			return other
		}
	}
	return c
}

// lookAt looks at a place until it is plain what is there, or the looks run out.
func lookAt(looker *cascade.Looker, place cascade.Place, located float64, negative bool) *candidate {
	first := looker.Examine(place, true, negative)
	c := &candidate{Place: place, located: located, looks: []cascade.Opinion{first}}
	if c.evidence() < possibleDie-likeSizeGain-3 {
		return c
	}
	// A look that was off centre only shows where to look.
	if c.Place = first.Place; c.Distance(place.X, place.Y) > 0.12 || c.evidence() < plainDie || c.faceChance() < plainFace {
		c.looks = nil
	}
	for len(c.looks) < len(zooms) && !c.isPlain() {
		look := looker.Examine(cascade.Place{X: c.X, Y: c.Y, Size: c.Size * zooms[len(c.looks)]}, len(c.looks)%2 == 0, negative)
		if c.looks = append(c.looks, look); len(c.looks) == 1 && look.Chances[cascade.NotADie] < 0.5 {
			c.Place = look.Place
		}
	}
	return c
}

func (c *candidate) isPlain() bool {
	return len(c.looks) > 0 && c.evidence() < possibleDie-likeSizeGain-2/float64(len(c.looks)) ||
		len(c.looks) > 1 && c.evidence() > plainDie && c.faceChance() > plainFace && c.patterns() > 0
}

func (c *candidate) mean(of func(cascade.Opinion) float64) (mean float64) {
	for _, look := range c.looks {
		mean += of(look) / float64(len(c.looks))
	}
	return mean
}

func logOdds(chance float64) float64 { return math.Log((chance + 1e-6) / (1 - chance + 1e-6)) }

// evidence weighs whether this is a die. Locate saw much the same pixels as the looks did, so it counts for half.
// Clutter seldom shows one face from every look, with its pips in place.
func (c *candidate) evidence() float64 {
	looks := -c.mean(func(look cascade.Opinion) float64 { return logOdds(look.Chances[cascade.NotADie]) })
	clarity := c.faceChance()*c.faceChance() + min(float64(c.patterns()), 1) - 1
	if c.face() == 1 {
		// The scenes that were learnt from have far more things that look just like a one than a table has.
		looks += plainOneGain * max(clarity, 0)
	}
	return looks + logOdds(c.located)/2 + clarityWeight*clarity + c.adjustment + c.fromOtherDice
}

func (c *candidate) tilt() float64 {
	return c.mean(func(look cascade.Opinion) float64 { return look.Tilt })
}

func (c *candidate) isBlack() bool {
	return c.mean(func(look cascade.Opinion) float64 { return look.Black }) > 0.5
}

// face returns the likeliest.
func (c *candidate) face() (best int) {
	highest := -1.0
	for face := 1; face <= 6; face++ {
		if chance := c.mean(func(look cascade.Opinion) float64 { return look.Chances[face] }); chance > highest {
			best, highest = face, chance
		}
	}
	return best
}

// faceChance is the lowest that any look gives the likeliest face, if this is a die.
func (c *candidate) faceChance() float64 {
	face, lowest := c.face(), 1.0
	for _, look := range c.looks {
		lowest = min(lowest, look.Chances[face]/(1-look.Chances[cascade.NotADie]+1e-9))
	}
	return lowest
}

// patterns counts the looks in which the pips, found one by one, make up the face that was named.
func (c *candidate) patterns() (count int) {
	face := c.face()
	for _, look := range c.looks {
		// No pip of the top face is this far from its middle, so these are on the sides.
		if isPattern(face, slices.DeleteFunc(slices.Clone(look.Pips), func(pip cascade.Point) bool { return math.Hypot(pip.X, pip.Y) > 0.5 })) {
			count++
		}
	}
	return count
}

func (c *candidate) hasSureFace() bool {
	return len(c.looks) > 1 && c.evidence() > sureDie && c.faceChance() > sureFace && c.patterns() > 0 &&
		(c.faceChance() > 0.95 || 2*c.patterns() >= len(c.looks))
}
