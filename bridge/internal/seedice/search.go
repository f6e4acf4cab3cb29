package seedice

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
)

// These bound the work on a speckled picture. They are for each megapixel, or part of one.
var mostPips, mostCandidates = 300, 100

// What each step of the cascade lets through to the next.
var possiblePip, possiblePlace = 0.15, 0.3

// search returns all that may be top faces. isThorough is false if it had to stop with likely pips unseen.
func search(looker *cascade.Looker) (found []*candidate, isThorough bool) {
	var seen []*candidate
	located := 0
	for _, pip := range looker.Sift(possiblePip) {
		if slices.ContainsFunc(found, func(c *candidate) bool { return c.owns(pip.Spot) }) {
			continue
		}
		if located++; located > mostPips*looker.Megapixels() || len(seen) >= mostCandidates*looker.Megapixels() {
			return withoutRivals(found), pip.Chance < 0.7
		}
		chance, place := looker.Locate(pip.Spot)
		if chance < possiblePlace || slices.ContainsFunc(seen, func(c *candidate) bool { return c.settles(place, chance) }) {
			continue
		}
		c := examine(looker, place, chance)
		if seen = append(seen, c); c.evidence() > possibleDie {
			found = append(found, c)
		}
	}
	return withoutRivals(found), true
}

// owns reports whether a spot is on a top face that has been read already.
func (c *candidate) owns(spot picture.Spot) bool {
	return c.Distance(spot.X, spot.Y) < 0.5 && spot.Radius < 0.25*c.Size && spot.Radius > 0.02*c.Size && c.hasSureFace()
}

// settles reports whether a look at a place would only repeat this one.
func (c *candidate) settles(place cascade.Place, located float64) bool {
	if c.hasSureFace() {
		return c.isSameAs(place)
	}
	return c.Distance(place.X, place.Y) < 0.15 && c.sizeRatio(place) < 1.2 && logOdds(located) < logOdds(c.located)+2
}
