package seedice

import (
	"cmp"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
)

// These bound the work on a speckled picture. They are for each megapixel, or part of one.
const (
	mostSpots      = 4000
	mostPips       = 400
	mostCandidates = 100
)

// What each step of the cascade lets through to the next.
const (
	possiblePip   = 0.1
	possiblePlace = 0.6
)

type pip struct {
	picture.Spot
	chance float64
}

// search returns all that may be top faces. isThorough is false if it had to stop with likely places unseen.
func search(looker *cascade.Looker) (found []*candidate, isThorough bool) {
	megapixels := 1 + looker.Width*looker.Height/1_000_000
	var seen []*candidate
	located := 0
	for _, pip := range possiblePips(looker, mostSpots*megapixels) {
		if slices.ContainsFunc(found, func(c *candidate) bool { return c.owns(pip.Spot) }) {
			continue
		}
		if located++; located > mostPips*megapixels || len(seen) >= mostCandidates*megapixels || len(found) > 2*MaxDice {
			return withoutRepeats(found), pip.chance < 0.5
		}
		chance, place := looker.Locate(pip.Spot)
		if chance < possiblePlace || slices.ContainsFunc(seen, func(c *candidate) bool { return c.settles(place) }) {
			continue
		}
		c := examine(looker, place)
		if seen = append(seen, c); c.chanceOfDie() > possibleDie {
			found = append(found, c)
		}
	}
	return withoutRepeats(found), true
}

// possiblePips lists the spots that may be pips, the likeliest first.
func possiblePips(looker *cascade.Looker, mostSpots int) (pips []pip) {
	spots := slices.DeleteFunc(looker.Spots(), func(spot picture.Spot) bool { return spot.Strength < 0.15 })
	if len(spots) > mostSpots {
		slices.SortFunc(spots, func(a, b picture.Spot) int { return cmp.Compare(b.Strength, a.Strength) })
		spots = spots[:mostSpots]
	}
	for _, spot := range spots {
		if chance := looker.Sift(spot); chance > possiblePip {
			pips = append(pips, pip{spot, chance})
		}
	}
	slices.SortFunc(pips, func(a, b pip) int { return cmp.Compare(b.chance, a.chance) })
	return pips
}

// owns reports whether a spot is on a top face that has been read already.
func (c *candidate) owns(spot picture.Spot) bool {
	return c.Distance(spot.X, spot.Y) < 0.42 && spot.Radius < 0.25*c.Size && c.hasSureFace()
}

// settles reports whether a look at a place would only repeat this one.
func (c *candidate) settles(place cascade.Place) bool {
	if c.hasSureFace() {
		return c.covers(place)
	}
	return c.Distance(place.X, place.Y) < 0.15 && place.Size < 1.2*c.Size && c.Size < 1.2*place.Size
}

// withoutRepeats keeps the best of the candidates that are one face.
func withoutRepeats(found []*candidate) (kept []*candidate) {
	slices.SortStableFunc(found, func(a, b *candidate) int { return cmp.Compare(b.chance(b.face()), a.chance(a.face())) })
	for _, c := range found {
		if !slices.ContainsFunc(kept, func(better *candidate) bool { return better.covers(c.Place) }) {
			kept = append(kept, c)
		}
	}
	return kept
}
