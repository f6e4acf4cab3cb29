package seedice

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
)

// How strong the evidence must be. These were tuned on real photographs; docs/seeing-dice.md says which.
const (
	// plainFace is a chance so high that two looks are enough.
	plainFace = 0.995
	// sureFace is the least mean chance of a sure face, and leastLook is the least that any one look may give it.
	sureFace, leastLook = 0.8, 0.5
	// possibleDie is the least chance of being a die that casts doubt on a reading.
	possibleDie = 0.85
	// steepest is the tilt, in degrees, beyond which a side face could be taken for the top.
	steepest = 45
)

// candidate is a place that may be a top face, and the looks that were taken at it.
type candidate struct {
	cascade.Place
	looks []cascade.Opinion
}

// zooms are the sizes of the looks at one candidate. Every second look is mirrored.
var zooms = [...]float64{1, 1, 0.9, 1.12}

// examine looks at a place until it is plain what is there, or the looks run out.
func examine(looker *cascade.Looker, place cascade.Place) *candidate {
	c := &candidate{Place: place}
	first := looker.Examine(place, true)
	if first.Chances[cascade.NotADie] > 0.97 {
		c.looks = []cascade.Opinion{first}
		return c
	}
	// A look that was off centre only shows where to look.
	if c.Place = first.Place; first.Place.Distance(place.X, place.Y) < 0.12 && slices.Max(first.Chances[1:]) > plainFace {
		c.looks = append(c.looks, first)
	}
	for len(c.looks) < len(zooms) && !c.isPlain() {
		look := looker.Examine(cascade.Place{X: c.X, Y: c.Y, Size: c.Size * zooms[len(c.looks)]}, len(c.looks)%2 == 0)
		if c.looks = append(c.looks, look); len(c.looks) == 1 && look.Chances[cascade.NotADie] < 0.5 {
			c.Place = look.Place
		}
	}
	return c
}

func (c *candidate) mean(of func(cascade.Opinion) float64) (mean float64) {
	for _, look := range c.looks {
		mean += of(look) / float64(len(c.looks))
	}
	return mean
}

func (c *candidate) chance(kind int) float64 {
	return c.mean(func(look cascade.Opinion) float64 { return look.Chances[kind] })
}

func (c *candidate) chanceOfDie() float64 { return 1 - c.chance(cascade.NotADie) }
func (c *candidate) tilt() float64        { return c.mean(func(look cascade.Opinion) float64 { return look.Tilt }) }

// face returns the likeliest.
func (c *candidate) face() int {
	best := 1
	for face := 2; face <= 6; face++ {
		if c.chance(face) > c.chance(best) {
			best = face
		}
	}
	return best
}

// patterns counts the looks in which the pips, found one by one, make up the face that was named.
func (c *candidate) patterns() (count int) {
	face := c.face()
	for _, look := range c.looks {
		if isPattern(face, look.Pips) {
			count++
		}
	}
	return count
}

func (c *candidate) isPlain() bool {
	return len(c.looks) > 0 && c.chanceOfDie() < 0.03 || len(c.looks) >= 2 && c.chance(c.face()) > plainFace && c.patterns() == len(c.looks)
}

func (c *candidate) hasSureFace() bool {
	face := c.face()
	doubts := func(look cascade.Opinion) bool { return look.Chances[face] < leastLook }
	return c.chance(face) > sureFace && !slices.ContainsFunc(c.looks, doubts) && 2*c.patterns() >= len(c.looks)
}

// covers reports whether a place is this top face again, or a detail of it.
func (c *candidate) covers(place cascade.Place) bool {
	return c.Distance(place.X, place.Y) < 0.45 && place.Size < 1.6*c.Size
}
