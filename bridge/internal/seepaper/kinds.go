package seepaper

import (
	"math"
	"slices"
)

const (
	// leastToneDifference is how much lighter one kind must be, if nobody has said which is Light's.
	leastToneDifference = 0.15
	// mostOfOneKind is how many counters can be on the board before both sides must have played, and so must look alike.
	mostOfOneKind = 3
)

// completed works out, from the counters in one picture, what has not been learned.
func (c Counters) completed(seen []*sighting) (Counters, Doubt) {
	switch {
	case c.Light.Seen > 0 && c.Dark.Seen > 0:
		if c.Light.distance(c.Dark.Colour) < leastDifference {
			return c, TooAlike
		}
		return c, ""
	case c.Light.Seen > 0:
		c.Dark = otherKind(seen, c.Light, -1)
		return c, ""
	case c.Dark.Seen > 0:
		c.Light = otherKind(seen, c.Dark, 1)
		return c, ""
	}
	c = twoKinds(seen)
	if !c.areDistinct(seen) {
		return oneKind(seen)
	}
	difference := c.Light.Tone - c.Dark.Tone
	if difference < leastToneDifference {
		return c, TooAlike
	}
	// If something is far darker or lighter than both, then they may be one kind, seen in two lights.
	if beyond := max(difference, mostDeparture); slices.ContainsFunc(seen, func(s *sighting) bool {
		return s.lightest < c.Dark.Tone-beyond || s.darkest > c.Light.Tone+beyond
	}) {
		return c, ManyKinds
	}
	return c, ""
}

// otherKind is the look of the counters that are clearly lighter (way 1) or darker (way -1) than a known kind.
func otherKind(seen []*sighting, known Look, way float64) Look {
	return lookOf(seen, func(s *sighting) bool {
		return s.departure(known.Colour) > leastDifference && way*(s.Tone-known.Tone) > leastToneDifference
	})
}

func lookOf(seen []*sighting, belongs func(*sighting) bool) Look {
	var colours []Colour
	for _, s := range seen {
		if belongs(s) {
			colours = append(colours, s.Colour)
		}
	}
	if len(colours) == 0 {
		return Look{}
	}
	return Look{medianOfColours(colours), len(colours)}
}

// twoKinds gathers the counters round the two that are most like the rest. No counter costs more than mostDeparture, so an odd one cannot drag a kind.
func twoKinds(seen []*sighting) Counters {
	light, dark, least := seen[0], seen[0], math.Inf(1)
	for i, one := range seen {
		for _, other := range seen[:i] {
			cost := 0.0
			for _, s := range seen {
				cost += min(s.distance(one.Colour), s.distance(other.Colour), mostDeparture)
			}
			if cost < least {
				light, dark, least = one, other, cost
			}
		}
	}
	nearer := func(own, other *sighting) Look {
		return lookOf(seen, func(s *sighting) bool { return s.distance(own.Colour) < min(s.distance(other.Colour), mostDeparture) })
	}
	c := Counters{nearer(light, dark), nearer(dark, light)}
	if c.Light.Tone < c.Dark.Tone {
		c.Light, c.Dark = c.Dark, c.Light
	}
	return c
}

// areDistinct reports whether there truly are two kinds, and not one that is partly in shadow.
func (c Counters) areDistinct(seen []*sighting) bool {
	has := func(want Verdict, other Look) bool {
		return slices.ContainsFunc(seen, func(s *sighting) bool {
			verdict, _ := c.side(s)
			return verdict == want && s.departure(other.Colour) > leastDifference
		})
	}
	// Glints make some black counters seem lighter than others.
	if c.Light.Tone < -1 && c.Light.hueFrom(Colour{}) < 0.3 {
		return false
	}
	return c.Light.Seen > 0 && c.Dark.Seen > 0 && c.Light.distance(c.Dark.Colour) >= leastDifference && has(Light, c.Dark) && has(Dark, c.Light)
}

// oneKind gives a side only to white or black counters, as no other kind could be clearly lighter or darker than those.
func oneKind(seen []*sighting) (Counters, Doubt) {
	look := lookOf(seen, func(*sighting) bool { return true })
	switch {
	case len(seen) > mostOfOneKind:
		return Counters{}, TooAlike
	case look.hueFrom(Colour{}) > 0.12:
	case medianOf(seen, func(s *sighting) float64 { return s.darkest }) > -0.12:
		return Counters{Light: look}, ""
	case medianOf(seen, func(s *sighting) float64 { return s.lightest }) < -1.2:
		return Counters{Dark: look}, ""
	}
	return Counters{}, OneKind
}
