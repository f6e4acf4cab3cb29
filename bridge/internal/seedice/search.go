package seedice

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
)

// These bound the work on a speckled picture. They are for each megapixel.
const maxPips, mostFaintPips, mostCandidates = 250, 30, 100

// The least chance of a pip that is followed up: if it is of a sure die's size, while there is no sure die, and if it is of another size.
const faintPip, possiblePip, likelyPip = 0.03, 0.3, 0.7

// The chances, from Locate, that make a place worth examining: for the plainest pip, and for any pip if the place is of a sure
// die's size. A likely place is not given up at Examine's first word.
const faintPlace, possiblePlace, likelyPlace = 0.02, 0.35, 0.7

// searcher follows up a picture's pips, the likeliest first.
type searcher struct {
	*cascade.Looker
	// seen is all that was examined, found is those that may be dice, and sure is those whose faces are sure.
	seen, found, sure []*candidate
}

// search returns all that may be top faces. isThorough is false if it had to stop with likely pips unseen.
func search(looker *cascade.Looker) (found []*candidate, isThorough bool) {
	s, followed, faint := searcher{Looker: looker}, 0, 0
	for _, pip := range looker.Sift(faintPip) {
		if followed >= s.Allowance(maxPips) || faint >= s.Allowance(mostFaintPips) || len(s.seen) >= s.Allowance(mostCandidates) {
			return withoutOverlaps(s.found), pip.Chance < likelyPip
		}
		// A heap is refused anyway, and weighing each of its dice against the others would take long.
		if len(s.found) > 5*MaxDice {
			return withoutOverlaps(s.found), false
		}
		if !s.isWorthFollowing(pip, followed) {
			continue
		}
		if followed++; pip.Chance < possiblePip {
			faint++
		}
		s.follow(pip)
	}
	return withoutOverlaps(s.found), true
}

func (s *searcher) isWorthFollowing(pip cascade.Pip, followed int) bool {
	switch {
	case len(s.sure) == 0:
		return pip.Chance > possiblePip
	case slices.ContainsFunc(s.sure, func(c *candidate) bool { return c.contains(pip.Spot) }):
		return false
	default:
		// On speckled cloth, half of the work is kept for pips of the right size.
		mayBeAnySize := pip.Chance > likelyPip && 2*followed < s.Allowance(maxPips)
		return mayBeAnySize || slices.ContainsFunc(s.sure, func(c *candidate) bool { return c.couldHave(pip.Spot) })
	}
}

func (s *searcher) follow(pip cascade.Pip) {
	chance, place := s.Locate(pip.Spot)
	// The plainer the pip, the less Locate need say for it: it is apt to take the large one of some dice for a counter.
	least := max(min(2.5*(1-pip.Chance), 1.1-pip.Chance), faintPlace)
	if slices.ContainsFunc(s.sure, func(c *candidate) bool { return c.sizeRatio(place) < 1.4 }) {
		least = min(least, possiblePlace)
	}
	if chance < least || slices.ContainsFunc(s.seen, func(c *candidate) bool { return c.isRepeatedBy(place, chance) }) {
		return
	}
	c := examine(s.Looker, place, chance)
	if s.mayBeCutOff(pip, place, chance) {
		// Examine can tell little of half a die. This is just enough to cast doubt, if its size is right too.
		c.adjustment += max(possibleDie-0.8*likeSizeGain-c.evidence(), 0)
	}
	if s.seen = append(s.seen, c); c.evidence() > possibleDie-likeSizeGain {
		s.found = append(s.found, c)
	}
	if c.hasSureFace() {
		s.sure = append(s.sure, c)
	}
}

func (s *searcher) mayBeCutOff(pip cascade.Pip, place cascade.Place, located float64) bool {
	margin := marginOf(place, s.Pyramid)
	return margin > 0 && margin < minMargin && pip.Chance > likelyPip && located > likelyPlace &&
		slices.ContainsFunc(s.sure, func(c *candidate) bool { return c.isBlack() == pip.Light })
}

// couldHave reports whether a spot is of a size to be a pip of a die like this one.
func (c *candidate) couldHave(spot picture.Spot) bool {
	return spot.Radius < 0.25*c.Size && spot.Radius > 0.05*c.Size
}

// contains reports whether a spot is on this top face.
func (c *candidate) contains(spot picture.Spot) bool {
	return c.Distance(spot.X, spot.Y) < 0.5 && spot.Radius < 0.25*c.Size && spot.Radius > 0.02*c.Size
}

// isRepeatedBy reports whether a look at a place would only repeat this one.
func (c *candidate) isRepeatedBy(place cascade.Place, located float64) bool {
	if c.isSameAs(place) && c.hasSureFace() {
		return true
	}
	return c.Distance(place.X, place.Y) < 0.15 && c.sizeRatio(place) < 1.2 && logOdds(located) < logOdds(c.located)+2
}
