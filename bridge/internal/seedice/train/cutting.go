package main

import (
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/scene"
)

func placeOf(die *scene.Die) cascade.Place { return cascade.Place{X: die.X, Y: die.Y, Size: die.Size} }

func labelFor(kind int, die *scene.Die, looked cascade.Place) label {
	return label{
		Kind: float32(kind), Right: float32((die.X - looked.X) / looked.Size), Down: float32((die.Y - looked.Y) / looked.Size),
		LogGrowth: float32(math.Log(die.Size / looked.Size)), Tilt: float32(die.Tilt / cascade.TiltUnit),
	}
}

// pipAt returns the pip that a spot is, with its die. A spot that is no pip, but is on a top face and
// about the size of one, has only a die: it may be a glint, or pips that a blur has run together.
func (c *cutter) pipAt(spot picture.Spot) (owner *scene.Die, pip *scene.Pip) {
	for i := range c.dice {
		die := &c.dice[i]
		for _, pip := range die.Pips {
			if ratio := spot.Radius / max(pip.Radius, 2); spot.Light == die.Black && ratio > 0.55 && ratio < 1.9 && math.Hypot(spot.X-pip.X, spot.Y-pip.Y) < max(pip.Radius, 2) {
				return die, &pip
			}
		}
		if ratio := die.Size / spot.Radius; placeOf(die).Distance(spot.X, spot.Y) < 0.4 && ratio > 4 && ratio < 17 {
			owner = die
		}
	}
	return owner, nil
}

func (c *cutter) forSift() {
	spots := c.StrongSpots()
	for _, spot := range spots {
		// A one has only one chance of being found, so it counts for more.
		switch die, pip := c.pipAt(spot); {
		case pip != nil && pip.OnTop && die.Face == 1:
			c.write(cascade.SiftWindow(spot), label{Kind: 1})
			c.write(cascade.SiftWindow(spot), label{Kind: 1})
		case pip != nil && (pip.OnTop && c.IntN(2) == 0 || c.IntN(10) == 0):
			c.write(cascade.SiftWindow(spot), label{Kind: 1})
		case pip == nil && die == nil && c.IntN(len(spots)) < 70:
			c.write(cascade.SiftWindow(spot), label{})
		}
	}
}

// likelyPips has a few more than the reader would go on with.
func (c *cutter) likelyPips() []cascade.Pip {
	pips := c.Sift(0.05)
	return pips[:min(len(pips), 150)]
}

func (c *cutter) forLocate() {
	strays := 0
	for _, spot := range c.likelyPips() {
		switch die, pip := c.pipAt(spot.Spot); {
		case die == nil:
			if strays++; strays < 15 || c.IntN(4) == 0 {
				c.write(cascade.LocateWindow(spot.Spot), label{})
			}
		case !isInFrame(die):
		case pip != nil && (die.Face == 1 && pip.OnTop || c.IntN(2) == 0) || pip == nil && spot.Light == die.Black:
			c.write(cascade.LocateWindow(spot.Spot), labelFor(1, die, cascade.Place{X: spot.X, Y: spot.Y, Size: cascade.PipRadii * spot.Radius}))
		}
	}
}

// isInFrame leaves out slivers of dice, which nothing tells from the corners of other things.
func isInFrame(die *scene.Die) bool {
	return min(die.X, die.Y, scene.Side-die.X, scene.Side-die.Y) > 0.05*die.Size
}

func (c *cutter) forExamine() {
	pips, hasPip := c.likelyPips(), map[*scene.Die]bool{}
	for _, spot := range pips {
		if die, _ := c.pipAt(spot.Spot); die != nil {
			hasPip[die] = true
		}
	}
	for i := range c.dice {
		// A die with no pip to be seen would never be examined, and would teach the network to imagine pips.
		die := &c.dice[i]
		if !hasPip[die] {
			continue
		}
		c.writePlace(c.near(placeOf(die), 0.04, 0.08))
		c.writePlace(c.near(placeOf(die), 0.11, 0.17))
		// Side faces, and the gaps between neighbours, look most like top faces.
		if sides := slices.DeleteFunc(slices.Clone(die.Pips), func(pip scene.Pip) bool { return pip.OnTop }); len(sides) > 0 && c.Float64() < die.Tilt/130 {
			pip := sides[c.IntN(len(sides))]
			c.writePlace(c.near(cascade.Place{X: pip.X, Y: pip.Y, Size: die.Size * 0.9}, 0.12, 0.15))
		} else if c.IntN(6) == 0 {
			c.writePlace(c.near(placeOf(die), 0.5, 0.25))
		}
	}
	c.writeMistakes(pips)
}

// writeMistakes adds the places that Locate wrongly proposes, which are what Examine will have to turn down.
func (c *cutter) writeMistakes(pips []cascade.Pip) {
	mistakes, located := 0, 0
	for _, spot := range pips {
		if _, pip := c.pipAt(spot.Spot); pip != nil && c.IntN(6) > 0 || located > 45 {
			continue
		}
		located++
		if chance, place := c.Locate(spot.Spot); chance > 0.02*float64(1+mistakes) {
			if _, misfit := c.nearestDie(place); misfit > 1 && c.writePlace(place) {
				mistakes++
			}
		}
	}
}

func (c *cutter) near(place cascade.Place, shift, growth float64) cascade.Place {
	return cascade.Place{X: place.X + c.NormFloat64()*shift*place.Size, Y: place.Y + c.NormFloat64()*shift*place.Size, Size: place.Size * math.Exp(c.NormFloat64()*growth)}
}

// nearestDie returns the die that a place fits best. A misfit of up to 1 is a good enough look at it.
func (c *cutter) nearestDie(place cascade.Place) (nearest *scene.Die, misfit float64) {
	misfit = math.Inf(1)
	for i := range c.dice {
		die := &c.dice[i]
		if off := max(placeOf(die).Distance(place.X, place.Y)/0.33, math.Abs(math.Log(place.Size/die.Size))/0.5); off < misfit {
			nearest, misfit = die, off
		}
	}
	return nearest, misfit
}

// writePlace leaves out a place that is neither clearly on a top face nor clearly off it.
func (c *cutter) writePlace(place cascade.Place) (written bool) {
	die, misfit := c.nearestDie(place)
	window := cascade.ExamineWindow(place)
	var truth label
	switch {
	case misfit > 4:
	case misfit > 1.55:
		truth = labelFor(cascade.NotADie, die, place)
	case misfit > 1 || !isInFrame(die):
		return false
	case !die.Readable:
		truth = labelFor(cascade.Unreadable, die, place)
	default:
		truth = labelFor(die.Face, die, place)
		if die.Black {
			truth.Black = 1
		}
		truth.Pips = [6][2]float32(slices.Repeat([][2]float32{{9, 9}}, 6))
		for i, pip := range slices.DeleteFunc(slices.Clone(die.Pips), func(pip scene.Pip) bool { return !pip.OnTop }) {
			truth.Pips[i] = [2]float32{float32((pip.X - window.X) / window.Width), float32((pip.Y - window.Y) / window.Width)}
		}
	}
	c.write(window, truth)
	return true
}
