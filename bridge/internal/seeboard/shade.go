package seeboard

import (
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
)

const (
	// With no example, a light counter is expected to be about as bright as the pale parts of the board, and a dark one half that.
	usualLight, usualGap = 0.05, 0.85
	// leastGap is how far apart the two kinds must be in tone to be told apart.
	leastGap = 0.15
	// hueWeight makes a difference of hue count for as much as the larger one of brightness that changing light gives.
	hueWeight = 1.5
	// paleGround is the tone of a level of about 145 in 255. A counter as bright as such a board is not the dark kind.
	paleGround = 5.04
)

// kinship says, up to 1, how much two spots have the same background, and so how much a counter on one shows about the other.
func (r *Reader) kinship(i, j int) float32 {
	a, b := &r.bare[i], &r.bare[j]
	d := a.taught.Minus(b.taught)
	unlike := d[0]*d[0]/0.25 + (d[1]*d[1]+d[2]*d[2])/0.015 + (a.depth-b.depth)*(a.depth-b.depth)/0.5
	return 1 / (1 + unlike*unlike*unlike)
}

// expected is the tone that a kind of counter should have on a spot. It reports false if no like spot has shown one.
func (r *Reader) expected(examples []Counter, spot int, light bool) (tone patch.Tone, isTaught bool) {
	var weights, closest float32
	for _, c := range examples {
		if c.Light == light {
			weight := r.kinship(spot, c.Spot)
			tone = tone.Plus(patch.Tone{c.Tone[0] * weight, c.Tone[1] * weight, c.Tone[2] * weight})
			weights, closest = weights+weight, max(closest, weight)
		}
	}
	if closest < 0.1 {
		return patch.Tone{}, false
	}
	return patch.Tone{tone[0] / weights, tone[1] / weights, tone[2] / weights}, true
}

// shading is which kind a counter is.
type shading struct {
	verdict    Verdict
	confidence float64
}

// shades tells the kind of every counter in a picture. Those whose kind is plain are then the examples for the rest, since they are in the same light.
func (r *Reader) shades(sights []sight) []shading {
	shades := make([]shading, len(sights))
	for i, s := range sights {
		if s.taken > s.bare {
			shades[i].verdict, shades[i].confidence = r.shade(r.board.Counters, i, s.tone, sights)
		}
	}
	examples := r.shadeExamples(shades, sights)
	for i, first := range shades {
		if !isCounter(first.verdict) || first.confidence > plainShade {
			continue
		}
		_, knowsLight := r.expected(examples, i, true)
		if _, knowsDark := r.expected(examples, i, false); !knowsLight || !knowsDark {
			continue
		}
		if verdict, confidence := r.shade(examples, i, sights[i].tone, sights); verdict != first.verdict {
			shades[i].confidence = 0.5
		} else {
			shades[i].confidence = confidence
		}
	}
	return shades
}

// plainShade is the confidence at which a counter is an example of its kind.
const plainShade = 0.97

// shadeExamples lists the counters whose kind is plain. If the light has changed so that all of one kind are in some doubt,
// a number of them that are alike, and are far from every example of the other kind, will do as well.
func (r *Reader) shadeExamples(shades []shading, sights []sight) []Counter {
	const likely, leastAlike = 0.7, 4
	var plain, likelies []Counter
	for i, s := range sights {
		if c := (Counter{i, shades[i].verdict == Light, s.tone}); s.taken > plainShade && shades[i].confidence > plainShade {
			plain = append(plain, c)
		} else if s.taken > plainShade && shades[i].confidence > likely && s.glareMargin() == 0 {
			likelies = append(likelies, c)
		}
	}
	examples := slices.Clone(plain)
	for _, c := range likelies {
		alike := 0
		for _, other := range likelies {
			if other.Light == c.Light && r.kinship(c.Spot, other.Spot) > 0.5 && plane.Abs(other.Tone[0]-c.Tone[0]) < leastGap {
				alike++
			}
		}
		if opposite, isSeen := r.expected(plain, c.Spot, !c.Light); alike >= leastAlike && isSeen && plane.Abs(opposite[0]-c.Tone[0]) > 0.8*usualGap {
			examples = append(examples, c)
		}
	}
	return examples
}

// shade tells a light counter from a dark one, with a confidence. sights are those of the whole picture.
func (r *Reader) shade(examples []Counter, spot int, tone patch.Tone, sights []sight) (Verdict, float64) {
	light, knowsLight := r.expected(examples, spot, true)
	dark, knowsDark := r.expected(examples, spot, false)
	switch {
	case !knowsLight && !knowsDark:
		light, dark = patch.Tone{usualLight}, patch.Tone{usualLight - usualGap}
	case !knowsLight:
		light = patch.Tone{max(usualLight, dark[0]+usualGap*0.7), dark[1], dark[2]}
	case !knowsDark:
		dark = patch.Tone{min(usualLight-usualGap, light[0]-usualGap*0.7), light[1], light[2]}
	}
	axis := light.Minus(dark)
	// The hue of a dark counter swings with the light, so hue decides only between kinds of like brightness.
	if axis[0] > usualGap/2 {
		axis[1], axis[2] = 0, 0
	}
	gap := dot(axis, axis)
	if gap < leastGap*leastGap {
		return Unsure, 0
	}
	// lean is 1 at the light counters' tone, and -1 at the dark ones'.
	lean := 2*dot(tone.Minus(dark), axis)/gap - 1
	if axis[0] > usualGap/2 {
		// The logarithm stretches the dark end, where gloss makes counters differ most, so the divide is drawn on a milder scale.
		root := func(t patch.Tone) float64 { return math.Exp(float64(t[0]) / 2) }
		lean = 2*(root(tone)-root(dark))/(root(light)-root(dark)) - 1
	}
	verdict, nearest, isTaught := Light, light, knowsLight
	if lean < 0 {
		verdict, nearest, isTaught = Dark, dark, knowsDark
	}
	off := tone.Minus(nearest)
	// Hue says little in the dark.
	isStrange := isTaught && verdict == Light && off[1]*off[1]+off[2]*off[2] > 0.5*0.5
	if isStrange || (!knowsLight || !knowsDark) && r.isOutdone(spot, tone, lean, sights) {
		return Unsure, 0
	}
	// On a dark ground, the dark kind too may be as bright as the board.
	if verdict == Light && !knowsLight && !knowsDark && r.bare[spot].taught[0] < paleGround && !r.hasDarker(spot, tone, sights) {
		return Unsure, 0
	}
	if verdict == Light && sights != nil {
		lean = max(lean-sights[spot].glareMargin(), 0)
	}
	// A counter is sure only well clear of the divide, since a neighbour or a shadow tinges the network's measure of its tone.
	evidence := math.Abs(lean) * min(5.5, 20*math.Sqrt(gap))
	if knowsLight && knowsDark && axis[1] == 0 && axis[2] == 0 {
		// A dark counter's hue swings with the light, so a strange one does not tell against it.
		if byHue := r.hueEvidence(examples, spot, tone, nearest, light.Plus(dark).Minus(nearest)); verdict == Light || byHue > 0 {
			evidence += byHue
		}
	}
	return verdict, 1 / (1 + math.Exp(-max(evidence, 0)))
}

// glareMargin is how much further a counter must lean to be called light, since glare makes a dark one look so.
func (s *sight) glareMargin() float64 {
	switch {
	case s.isGlareUndone:
		return 0.2
	case s.isInGlare:
		return 0.5
	}
	return 0
}

// hueEvidence is the logarithm of the odds, by its hue, that a counter is of one kind and not the other. Gloss and shadow change
// a hue less than a brightness, but a lamp or a window may change it more, so it is never enough by itself.
func (r *Reader) hueEvidence(examples []Counter, spot int, tone, own, other patch.Tone) float64 {
	const most, leastSpread = 1.4, 0.04
	apart := func(a, b patch.Tone) float64 { d := a.Minus(b); return float64(d[1]*d[1] + d[2]*d[2]) }
	var squares []float64
	for _, c := range examples {
		if r.kinship(spot, c.Spot) > 0.1 {
			squares = append(squares, min(apart(c.Tone, own), apart(c.Tone, other)))
		}
	}
	spread := leastSpread*leastSpread + median(squares)
	return min(max((apart(tone, other)-apart(tone, own))/(2*spread), -most), most)
}

func dot(a, b patch.Tone) float64 {
	return float64(a[0]*b[0] + hueWeight*hueWeight*(a[1]*b[1]+a[2]*b[2]))
}

// hasDarker reports whether another counter is plainly darker than a tone. On another background it must be so both
// beside its own ground and in itself, since the counters may or may not take their shades from the board.
func (r *Reader) hasDarker(spot int, tone patch.Tone, sights []sight) bool {
	for j, s := range sights {
		darker := tone[0] - s.tone[0]
		if r.kinship(spot, j) <= 0.5 {
			darker = min(darker, darker+r.bare[spot].taught[0]-r.bare[j].taught[0]) - 0.15
		}
		if s.taken > 0.9 && darker > 0.4 {
			return true
		}
	}
	return false
}

// isOutdone reports whether a counter that is only guessed to be light has far lighter ones on like spots, or likewise for dark.
// Both kinds may then be on one side of the usual divide.
func (r *Reader) isOutdone(spot int, tone patch.Tone, lean float64, sights []sight) bool {
	outdone, others := 0, 0
	for j, s := range sights {
		if s.taken > 0.9 && r.kinship(spot, j) > 0.5 {
			beyond := s.tone[0] - tone[0]
			if lean < 0 {
				beyond = -beyond
			}
			if beyond > 0.55 {
				outdone++
			} else if beyond < -0.4 {
				others++
			}
		}
	}
	return outdone > 2*others
}
