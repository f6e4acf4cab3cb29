package followboard

import (
	"cmp"
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// A peg's lead must be beyond these to speak for itself. A dark one that reflects the lamp comes near to the divide, so that side needs more.
const plainlyLight, plainlyDark = 0.06, -0.12

// leastShadow is deeper than noise, and than the unevenness of a lamp.
const leastShadow = 0.08

// peg is a counter on a board whose domains have colours, with all that bears on its side.
type peg struct {
	*sight
	match
	// lead is how far its tone is above the divide between light and dark.
	lead float64
	// hasOwn and hasBoth say that its domain has examples of the side that it matches, and of both sides.
	hasOwn, hasBoth bool
	expects         expectation
	// only is the one side's counter that can be expected, or an unreadable spot.
	only byte
}

// leadAt is its lead if its true tone is another.
func (p *peg) leadAt(tone float64) float64 { return p.lead + tone - p.colour[0] }

// tellShade judges a peg by the examples of its domain, and by how much lighter it is than the domain of its own hue.
func (l *learner) tellShade(hole int, s *sight, m match, expects expectation) verdict {
	has := func(shade byte) bool {
		return slices.ContainsFunc(l.examples, func(e Example) bool { return e.shade() == shade && l.sharesShades(hole, e.Spot) })
	}
	p := peg{s, m, l.lead(hole, s.colour) - l.divide(), has(m.shade), has(m.shade) && has(opposite(m.shade)), expects, expects.only()}
	if expects.isStale {
		p.only = pegs.UnreadableHole
	}
	switch hasShadow := s.shadow > leastShadow; {
	case hasShadow && p.lead > 0 && s.colour.hueGap(l.grounds[pegs.DomainOf(hole)]) < 0.09:
		// This is no peg's top, but the board beyond the shadow.
		return unsure(inShadow)
	case hasShadow && p.lead < 0 && s.lightest-s.colour[0] > 0.12 && p.leadAt(s.lightest) > plainlyDark:
		return p.atAShadowsEdge()
	case hasShadow && p.lead < 0 && p.lead+s.shadow > -0.05 && (expects.light || expects.isStale) && !p.hasDarkHue():
		return unsure(inShadow)
	case m.isPlain(0.15) && p.hasOwn && !l.knows(opposite(m.shade)) && p.only == opposite(m.shade) && p.lead > plainlyDark && p.lead < plainlyLight:
		return unsure(tooAlike)
	case len(l.examples) == 0 && p.only == pegs.LightCounter && p.lead > -0.3 && p.lead < plainlyLight:
		// On a pale board even the lighter kind may be darker than its domain.
		return verdict{shade: p.only}
	default:
		return p.inFairLight()
	}
}

// hueOf is how far a peg's hue is from that of a side's nearest example.
func (m match) hueOf(shade byte) float64 {
	if shade == m.shade {
		return m.hue
	}
	return m.otherHue
}

// hasDarkHue reports whether a peg is like its domain's dark ones in a way that no shadow could make it.
func (p *peg) hasDarkHue() bool {
	return p.hasBoth && p.shade == pegs.DarkCounter && p.own < sameColour && p.otherHue > p.hue+0.06
}

// atAShadowsEdge judges a peg that looks dark, and would be light if the shadow beside it were on it. Its tone cannot tell which.
func (p *peg) atAShadowsEdge() verdict {
	if p.only == p.shade && (p.hasDarkHue() || p.hasBoth && p.shade == pegs.LightCounter && p.isPlain(0.2)) {
		return verdict{shade: p.shade}
	}
	return unsure(inShadow)
}

func (p *peg) inFairLight() verdict {
	guess, isPlain := byte(pegs.DarkCounter), p.leadAt(p.lightest) < plainlyDark
	if p.lead > 0 {
		guess, isPlain = pegs.LightCounter, p.leadAt(p.darkest) > plainlyLight
	}
	switch {
	case p.hasBoth && p.own > 0.06 && p.hueOf(guess) > p.hueOf(opposite(guess))+0.06:
		// No shadow changes a hue so much, so its tone may be a trick of the light.
		return unsure(unlikeBoth)
	case p.isPlain(0.15) && p.hasOwn && !p.isAtAShadowsEdge(), p.isPlain(0.35) && p.hasBoth && guess == p.shade:
		return verdict{shade: p.shade, strength: sure}
	case isPlain:
		return verdict{shade: guess, strength: sure}
	case p.lead > plainlyLight && p.expects.light:
		return verdict{shade: guess, strength: sure}
	case p.hasOwn && p.own < 0.4 && p.shade != guess && (p.only != p.shade || !p.leans()):
		return unsure(unlikeBoth)
	case p.only == guess, p.only == p.shade && p.hasOwn && p.leans():
		return verdict{shade: p.only}
	default:
		return unsure(unlikeBoth)
	}
}

// lead is how much lighter a peg is than the domain whose hue it has, which is the one that it stands in unless it is plainly a stray.
func (l *learner) lead(hole int, c Colour) float64 {
	var grey Colour
	for i, ground := range l.grounds {
		grey = grey.towards(ground, 1/float64(i+1))
	}
	likeness := func(ground Colour) float64 {
		red, blue := ground[1]-grey[1], ground[2]-grey[2]
		return ((c[1]-grey[1])*red + (c[2]-grey[2])*blue) / max(math.Hypot(red, blue), 0.05)
	}
	home := l.grounds[pegs.DomainOf(hole)]
	if best := slices.MaxFunc(l.grounds, func(a, b Colour) int { return cmp.Compare(likeness(a), likeness(b)) }); likeness(best) > likeness(home)+0.1 {
		home = best
	}
	// On a dark domain both shades lean lighter, as paint and glints leave little room below it.
	palest := slices.MaxFunc(l.grounds, func(a, b Colour) int { return cmp.Compare(a[0], b[0]) })
	return c[0] - home[0] - 0.45*(palest[0]-home[0])
}

// divide is the lead that parts light pegs from dark ones. It starts at about the board's own tone, and keeps clear of each side's usual example.
func (l *learner) divide() float64 {
	const usual, clearance = -0.02, 0.1
	var light, dark []float64
	for _, e := range l.examples {
		if lead := l.lead(e.Spot, e.Colour); e.Light {
			light = append(light, lead)
		} else {
			dark = append(dark, lead)
		}
	}
	low, high := math.Inf(-1), math.Inf(1)
	if slices.Sort(light); light != nil {
		high = light[len(light)/2] - clearance
	}
	if slices.Sort(dark); dark != nil {
		low = dark[(len(dark)-1)/2] + clearance
	}
	if low > high {
		return (low + high) / 2
	}
	return min(max(usual, low), high)
}
