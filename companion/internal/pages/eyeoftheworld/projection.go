package eyeoftheworld

import (
	"math"
	"slices"

	rules "github.com/pegwarden/pegwarden/engine/eyeoftheworld"
)

// widest is how many times the distance between its nearest two regions a map may reach from its first. Regions
// that are nearer than that allows are moved apart, so that any numbers at all give a map of bounded size.
const widest = 100

// projection turns a stage's own units into the picture's.
type projection struct {
	origin [2]float64
	// unit is the length in the stage that is drawn as gap. They are kept apart, as their ratio may be too large for a float.
	unit, gap float64
}

func projectionOf(regions []rules.Region) projection {
	first, reach := regions[0].At, 0.0
	for _, r := range regions {
		reach = max(reach, distance(first, r.At))
		for _, corner := range r.Outline {
			reach = max(reach, distance(first, corner))
		}
	}
	p := projection{unit: reach, gap: spacing}
	for i, r := range regions {
		for _, other := range regions[:i] {
			if apart := distance(r.At, other.At); apart*widest >= reach {
				p.unit = min(p.unit, apart)
			}
		}
	}
	// Islands need sea between them, for their roads to show.
	if slices.ContainsFunc(regions, func(r rules.Region) bool { return len(r.Outline) == 0 }) {
		p.gap *= 2
	}
	if distance(first, p.origin) > widest*reach {
		p.origin = first
	}
	return p
}

func distance(one, other [2]float64) float64 { return math.Hypot(one[0]-other[0], one[1]-other[1]) }

func (p projection) place(at [2]float64) point {
	return point{(at[0] - p.origin[0]) / p.unit, (at[1] - p.origin[1]) / p.unit}.times(p.gap)
}

// middlesOf places the regions in order, each moved east until it is clear of those before.
func (p projection) middlesOf(regions []rules.Region) (middles []point) {
	for _, r := range regions {
		middle := p.place(r.At)
		for slices.ContainsFunc(middles, func(other point) bool { return other.minus(middle).length() < p.gap-1 }) {
			middle.x += p.gap
		}
		middles = append(middles, middle)
	}
	return middles
}
