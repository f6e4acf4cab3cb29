package followboard

import (
	"cmp"
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// counter is a counter that is seen on a spot.
type counter struct {
	hole int
	*sight
}

// match is the side whose examples a counter is nearest to, and how far it is from those and from the other side's.
type match struct {
	shade      byte
	own, other float64
	// hue and otherHue are the parts of those that no shade could explain.
	hue, otherHue float64
}

func opposite(shade byte) byte { return pegs.LightCounter + pegs.DarkCounter - shade }

// nearest counts an example from a domain with other shades as a little farther off. A side with no example is infinitely far.
func (l *learner) nearest(examples []Example, hole int, s *sight) match {
	light, dark := match{shade: pegs.LightCounter, own: math.Inf(1)}, match{shade: pegs.DarkCounter, own: math.Inf(1)}
	for _, e := range examples {
		side, departure := &dark, s.departure(e.Colour)
		if e.Light {
			side = &light
		}
		if !l.sharesShades(hole, e.Spot) {
			departure += 0.04
		}
		if departure < side.own {
			side.own, side.hue = departure, s.colour.hueGap(e.Colour)
		}
	}
	light.other, light.otherHue, dark.other, dark.otherHue = dark.own, dark.hue, light.own, light.hue
	if light.own < dark.own {
		return light
	}
	return dark
}

// sameHue is how far the hues of two counters of one kind may differ. A tall one that shows its shaded side is much darker, but of the same hue.
const sameHue = 0.15

// isPlain reports whether a counter is within some distance of one side's, and clearly less like the other's.
func (m match) isPlain(within float64) bool { return m.own <= within && m.other >= 2*m.own+0.12 }

// hasDoubtfulHue reports whether a counter's hue is about as near to the other side's. The lit top of a dark one can be as bright as the shaded side of a light one.
func (m match) hasDoubtfulHue() bool { return m.hue > 0.11 && m.hue > 0.8*m.otherHue }

func (m match) leans() bool { return m.own <= 0.75 && m.hue <= 0.4 && m.other >= 1.4*m.own+0.08 }

// tell says whose a counter is.
func (l *learner) tell(hole int, s *sight, expects expectation) verdict {
	m := l.nearest(l.examples, hole, s)
	switch {
	case l.grounds != nil:
		return l.tellShade(hole, s, m, expects)
	case math.IsInf(m.own, 1):
		return l.tellFirst(hole, s, expects)
	case math.IsInf(m.other, 1):
		return tellSecond(m, expects)
	case m.hasDoubtfulHue():
		return unsure(unlikeBoth)
	case m.isPlain(0.35), m.isPlain(0.65) && m.hue < sameHue, m.own < 0.65 && m.hue < sameHue/2 && m.otherHue > m.hue+0.12:
		return verdict{shade: m.shade, strength: sure}
	case m.leans():
		return verdict{shade: m.shade, reason: unlikeBoth}
	default:
		return unsure(unlikeBoth)
	}
}

// tellFirst gives the first counter to whoever is to move, whichever kind is the lighter.
func (l *learner) tellFirst(hole int, s *sight, expects expectation) verdict {
	if shade := expects.only(); shade != pegs.UnreadableHole {
		return verdict{shade: shade, strength: sure}
	}
	if m := l.nearest(l.former, hole, s); m.isPlain(0.2) {
		return verdict{shade: m.shade, strength: sure}
	}
	return unsure(whoseIsIt)
}

// tellSecond judges a counter while only one side's are known.
func tellSecond(m match, expects expectation) verdict {
	other := opposite(m.shade)
	switch only := expects.only(); {
	case m.own < leastApart && m.hue < sameHue && only == other:
		return unsure(tooAlike)
	case m.own < 0.2 && only != other:
		return verdict{shade: m.shade, strength: sure}
	case m.own > 0.85, m.own > 0.33 && (only == other || m.hue > sameHue):
		return verdict{shade: other, strength: sure}
	case only == other, only == m.shade && m.own < 0.65:
		return verdict{shade: only}
	default:
		return unsure(unlikeBoth)
	}
}

// introduce deals with several counters that appear before either side's are known, as when a camera joins a game under way.
// The lighter kind is then Light's. It returns why their sides cannot be told yet, or nothing if each can be judged by itself.
func (l *learner) introduce(counters []counter, isClear bool) (reason string) {
	if l.grounds != nil || len(l.examples) > 0 || len(counters) < 2 {
		return ""
	}
	slices.SortFunc(counters, func(a, b counter) int { return cmp.Compare(a.colour[0], b.colour[0]) })
	// An odd one at either end is passed over, if there are enough.
	dark, light := counters[len(counters)/8], counters[len(counters)-1-len(counters)/8]
	switch apart := min(dark.departure(light.colour), light.departure(dark.colour)); {
	case apart < leastApart && len(counters) > 3:
		return tooAlike
	case apart < leastApart:
		return ""
	case !isClear || light.colour[0]-dark.colour[0] < 0.15:
		return whoseIsIt
	}
	l.examples = []Example{{Light: true, Colour: light.colour, Spot: light.hole}, {Colour: dark.colour, Spot: dark.hole}}
	return ""
}
