package main

import (
	"cmp"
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
	spots := c.Spots()
	for _, spot := range spots {
		switch die, pip := c.pipAt(spot); {
		case pip != nil && (pip.OnTop && (die.Face == 1 || c.IntN(2) == 0) || c.IntN(6) == 0):
			c.write(cascade.SiftWindow(spot), label{Kind: 1})
		case pip == nil && c.IntN(len(spots)) < 100:
			c.write(cascade.SiftWindow(spot), label{})
		}
	}
}

// likelyPips returns the spots that Sift lets through, and a few more, the likeliest first.
func (c *cutter) likelyPips() []picture.Spot {
	chances := map[picture.Spot]float64{}
	spots := slices.DeleteFunc(c.Spots(), func(spot picture.Spot) bool {
		chances[spot] = c.Sift(spot)
		return chances[spot] < 0.03
	})
	slices.SortStableFunc(spots, func(a, b picture.Spot) int { return cmp.Compare(chances[b], chances[a]) })
	return spots[:min(len(spots), 200)]
}

func (c *cutter) forLocate() {
	strays := 0
	for _, spot := range c.likelyPips() {
		switch die, pip := c.pipAt(spot); {
		case die == nil:
			if strays++; strays < 20 || c.IntN(4) == 0 {
				c.write(cascade.LocateWindow(spot), label{})
			}
		case pip != nil && (die.Face == 1 && pip.OnTop || c.IntN(5) < 3) || pip == nil && spot.Light == die.Black:
			c.write(cascade.LocateWindow(spot), labelFor(1, die, cascade.Place{X: spot.X, Y: spot.Y, Size: cascade.PipRadii * spot.Radius}))
		}
	}
}

func (c *cutter) forExamine() {
	for i := range c.dice {
		die := &c.dice[i]
		if len(die.Pips) == 0 && !die.Readable && placeOf(die).Distance(scene.Side/2, scene.Side/2)*die.Size > scene.Side/2 {
			continue
		}
		c.writePlace(c.near(placeOf(die), 0.05, 0.08))
		c.writePlace(c.near(placeOf(die), 0.11, 0.17))
		// Side faces, and the gaps between neighbours, look most like top faces.
		if sides := slices.DeleteFunc(slices.Clone(die.Pips), func(pip scene.Pip) bool { return pip.OnTop }); len(sides) > 0 && c.IntN(3) == 0 {
			pip := sides[c.IntN(len(sides))]
			c.writePlace(c.near(cascade.Place{X: pip.X, Y: pip.Y, Size: die.Size}, 0.12, 0.15))
		} else if c.IntN(4) == 0 {
			c.writePlace(c.near(placeOf(die), 0.5, 0.4))
		}
	}
	c.writeMistakes()
}

// writeMistakes adds the places that Locate wrongly proposes, which are what Examine will have to turn down.
func (c *cutter) writeMistakes() {
	mistakes := 0
	for _, spot := range c.likelyPips() {
		if _, pip := c.pipAt(spot); pip != nil && c.IntN(4) > 0 {
			continue
		}
		if chance, place := c.Locate(spot); chance > 0.02*float64(1+mistakes) {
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
		if off := max(placeOf(die).Distance(place.X, place.Y)/0.33, math.Abs(math.Log(place.Size/die.Size))/0.42); off < misfit {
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
	case misfit > 1.45:
		truth = labelFor(cascade.NotADie, die, place)
	case misfit > 1:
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
