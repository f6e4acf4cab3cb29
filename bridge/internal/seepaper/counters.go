package seepaper

import (
	"math"
	"strings"
)

// Colour is compared with white paper in the same light, for which all three numbers are 0.
type Colour struct {
	// Tone is the logarithm of the brightness, and is about -1.6 for black.
	Tone float64 `json:"tone"`
	Blue float64 `json:"blue"`
	Red  float64 `json:"red"`
}

func (c Colour) hueFrom(d Colour) float64 {
	return math.Sqrt((c.Blue-d.Blue)*(c.Blue-d.Blue) + (c.Red-d.Red)*(c.Red-d.Red))
}

func (c Colour) distance(d Colour) float64 {
	return math.Sqrt((c.Tone-d.Tone)*(c.Tone-d.Tone) + (c.Blue-d.Blue)*(c.Blue-d.Blue) + (c.Red-d.Red)*(c.Red-d.Red))
}

func medianOfColours(colours []Colour) Colour {
	return Colour{
		medianOf(colours, func(c Colour) float64 { return c.Tone }),
		medianOf(colours, func(c Colour) float64 { return c.Blue }),
		medianOf(colours, func(c Colour) float64 { return c.Red }),
	}
}

// Look is the mean colour of the counters of one side that have been Seen.
type Look struct {
	Colour
	Seen int `json:"seen"`
}

// Counters is what has been learned of the two sides' counters. The zero value knows nothing.
type Counters struct {
	Light Look `json:"light"`
	Dark  Look `json:"dark"`
}

const (
	// leastDifference is how far apart the two sides' colours must be.
	leastDifference = 0.3
	// mostDeparture is how far a counter's colour may be from its side's.
	mostDeparture = 0.35
	// memory is how many counters a Look weighs against a new one, so that it follows the light through an evening.
	memory = 100
)

// Learn adds the counters of a reading whose spots are known, written as Reading.String does. An unsure spot teaches nothing.
func (c Counters) Learn(r Reading, spots string) (Counters, error) {
	if len(spots) != len(r.Spots) || strings.Trim(spots, string([]Verdict{Light, Dark, Empty, Unsure})) != "" {
		return c, refuse("The printed board has %d spots. Give one character for each: l for light, d for dark, a full stop for empty, or ? if you do not know.", len(r.Spots))
	}
	learned, contradicted, agreed := c, 0, 0
	for hole, spot := range r.Spots {
		look := map[Verdict]*Look{Light: &learned.Light, Dark: &learned.Dark}[Verdict(spots[hole])]
		switch {
		case look != nil && spot.counter != nil:
			look.add(spot.counter.Colour)
			agreed++
		case look != nil && spot.Verdict == Empty, Verdict(spots[hole]) == Empty && spot.counter != nil:
			contradicted++
		}
	}
	// Spots that were listed in the wrong order would teach each side a mixture of both.
	if contradicted > agreed/8 {
		return c, refuse("The spots that were given do not match the counters in the picture. List Grenth's six spots first, by their numbers, and then go clockwise.")
	}
	return learned, nil
}

func (l *Look) add(c Colour) {
	l.Seen++
	share := 1 / float64(min(l.Seen, memory))
	l.Colour = Colour{l.Tone + (c.Tone-l.Tone)*share, l.Blue + (c.Blue-l.Blue)*share, l.Red + (c.Red-l.Red)*share}
}

// departure is how far a counter is from a colour, under whichever light suits that colour best.
func (s *sighting) departure(c Colour) float64 {
	return c.distance(Colour{min(max(c.Tone, s.darkest), s.lightest), s.Blue, s.Red})
}

// side needs a counter to be like one side's, and clearly less like the other's.
func (c Counters) side(s *sighting) (verdict Verdict, margin float64) {
	departure := func(l Look) float64 {
		if l.Seen <= 0 {
			// The other side's counters are unknown, but should be at least this different.
			return leastDifference + 0.1
		}
		return s.departure(l.Colour)
	}
	verdict, look, own, other := Light, c.Light, departure(c.Light), departure(c.Dark)
	if other < own {
		verdict, look, own, other = Dark, c.Dark, other, own
	}
	// Pale skin differs from a white counter in little but hue. A strong or dark colour's hue varies more with the light.
	hueSlack := 0.17 + 0.25*look.hueFrom(Colour{}) - 0.05*look.Tone - s.hueFrom(look.Colour)
	if margin = min(other-2*own-0.12, mostDeparture-own, 2*hueSlack); !(margin >= 0) || c.mayBeGlare(s, look) {
		return Unsure, 0
	}
	return verdict, margin / 0.25
}

// mayBeGlare reports whether what seems to be of the lighter kind leans so far towards the darker that it could be one of those, shining.
func (c Counters) mayBeGlare(s *sighting, seems Look) bool {
	darker := c.Dark
	if seems == c.Dark {
		darker = c.Light
	}
	if darker.Seen <= 0 || darker.Tone > seems.Tone-leastToneDifference {
		return false
	}
	apart := darker.hueFrom(seems.Colour)
	lean := (s.Blue-seems.Blue)*(darker.Blue-seems.Blue) + (s.Red-seems.Red)*(darker.Red-seems.Red)
	return s.Tone < seems.Tone-0.4*(seems.Tone-darker.Tone) || apart > 0.25 && lean > max(0.1, 0.25*apart)*apart
}

// tellSides gives a verdict on each counter in a reading.
func (c Counters) tellSides(r *Reading) {
	var seen []*sighting
	for _, spot := range r.Spots {
		if spot.counter != nil {
			seen = append(seen, spot.counter)
		}
	}
	if len(seen) == 0 {
		return
	}
	c, r.Problem = c.completed(seen)
	for hole := range r.Spots {
		spot := &r.Spots[hole]
		if spot.counter == nil {
			continue
		}
		if verdict, margin := c.side(spot.counter); r.Problem != "" {
			spot.Doubt = r.Problem
		} else if verdict == Unsure {
			spot.Doubt = Unlike
		} else {
			spot.Verdict, spot.Confidence = verdict, confidence(margin)
		}
	}
}
