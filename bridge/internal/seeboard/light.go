package seeboard

import (
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
)

// sample is the brightness that a part of the board round a spot was taught to have, and how it has changed. pixels is how many showed it.
type sample struct {
	taught, change float32
	pixels         int
}

// lighting is what shadow and glare have done to the pale and the dark parts of the board round a spot.
type lighting struct{ pale, dark sample }

// leastSample is how many pixels it takes to judge the light.
const leastSample = 8

// lightOn compares the board that shows between the counters with the same pixels in the lesson.
func (r *Reader) lightOn(spot int, now patch.Patch, sights []sight) lighting {
	look, bare, shown := &r.board.Looks[spot], &r.bare[spot], slices.Clone(now)
	toPatch := r.board.Layout.toPatch(spot)
	for _, j := range append(slices.Clip(r.near[spot]), spot) {
		if sights[j].bare < 0.5 {
			hide(shown, toPatch.At(r.board.Layout.round(j).At(sights[j].offset)))
		}
	}
	var pale, dark [][2]float32
	for i := range patch.Pixels {
		if !shown.Has(i) || !isFlat(now, i) || !isFlat(look.Between, i) {
			continue
		}
		pair := [2]float32{shown.Tone(i)[0], look.Between.Tone(i)[0] - look.Exposure[0]}
		// A shadow in the lesson is no dark part of the board. It is seldom as deep, and the spot's bare self lacks it.
		if depth := bare.taught[0] - pair[1]; depth < 0.25 {
			pale = append(pale, pair)
		} else if bare.patch.Has(i) && min(depth, bare.ground[0]-bare.patch.Tone(i)[0]) > 0.7 {
			dark = append(dark, pair)
		}
	}
	return lighting{sampleOf(pale), sampleOf(dark)}
}

// isFlat reports whether a pixel is like the four beside it. One on a line or an edge changes with the least error of alignment.
func isFlat(p patch.Patch, pixel int) bool {
	if x, y := pixel%patch.Side, pixel/patch.Side; min(x, y) == 0 || max(x, y) == patch.Side-1 || !p.Has(pixel) {
		return false
	}
	level := p.Tone(pixel)[0]
	for _, step := range [...]int{-1, 1, -patch.Side, patch.Side} {
		if p.Has(pixel+step) && plane.Abs(p.Tone(pixel + step)[0]-level) > 0.15 {
			return false
		}
	}
	return true
}

func sampleOf(pairs [][2]float32) sample {
	taught, changes := make([]float32, len(pairs)), make([]float32, len(pairs))
	for i, pair := range pairs {
		taught[i], changes[i] = pair[1], pair[0]-pair[1]
	}
	if len(pairs) < leastSample {
		return sample{}
	}
	// A counter's own shadow darkens some of the board round it, so the light is judged by the brighter part.
	slices.Sort(changes)
	return sample{median(taught), changes[len(changes)*65/100], len(pairs)}
}

// among steadies a sample by those of the spots round it, since a few pixels may show a stray counter, or the shadow of the board's frame.
func (s sample) among(others []sample) sample {
	const worth, mostDarker = 20, 0.25
	var taught, changes []float32
	for _, other := range others {
		if other.pixels > 0 {
			taught, changes = append(taught, other.taught), append(changes, other.change)
		}
	}
	if len(changes) < 2 {
		return s
	}
	if s.pixels == 0 {
		s.taught = median(taught)
	}
	usual, own := median(changes), float32(s.pixels)/float32(s.pixels+worth)
	return sample{s.taught, usual + max(own*(s.change-usual), -mostDarker), s.pixels + worth}
}

func (s sample) now() float32 { return s.taught + s.change }

// undone is the brightness that a counter would have had in the first lesson's light. A shadow darkens everything by the same share.
// Glare adds to everything, and so shows most on the dark parts of the board. exposure is that of the whole picture.
func (l lighting) undone(brightness, exposure float32) float32 {
	if l.pale.pixels < leastSample {
		return brightness - exposure
	}
	// Board that seems far brighter than the rest is more likely the top of a tall counter.
	const mostBrighter = 0.12
	change := min(l.pale.change, exposure+mostBrighter)
	if l.glare() <= 0 || brightness >= l.pale.now() {
		return brightness - change
	}
	level := func(tone float32) float64 { return math.Exp(float64(tone)) }
	share := (level(l.pale.now()) - level(brightness)) / max(level(l.pale.now())-level(l.dark.now()), 0.25*level(l.pale.now()))
	undone := level(l.pale.taught) - min(share, 1)*(level(l.pale.taught)-level(l.dark.taught))
	return min(float32(math.Log(undone)), brightness-change)
}

// glare is how much of the contrast between the board's pale and dark parts has gone.
func (l lighting) glare() float32 {
	if min(l.pale.pixels, l.dark.pixels) < leastSample {
		return 0
	}
	return l.dark.change - l.pale.change
}

// blackest bounds a counter's measured brightness, since the logarithm makes much of slight differences between blacks.
const blackest = -1.3

// measure corrects the brightness that the network gives each counter, which glare or a neighbour sways, by the counter's own pixels.
func (r *Reader) measure(patches []patch.Patch, sights []sight) {
	exposure, _ := r.exposure(patches)
	lights := make([]lighting, len(sights))
	for i, isWanted := range r.within(1, func(j int) bool { return sights[j].taken > 1-plainSight }) {
		if isWanted && sights[i].covered < 0.5 {
			lights[i] = r.lightOn(i, patches[i], sights)
		}
	}
	for i := range sights {
		sights[i].isBurnt = isBurnt(patches[i]) && !isBurnt(r.bare[i].patch)
		if s := &sights[i]; s.taken > 1-plainSight {
			var pale, dark []sample
			for _, j := range r.near[i] {
				pale, dark = append(pale, lights[j].pale), append(dark, lights[j].dark)
			}
			light := lighting{lights[i].pale.among(pale), lights[i].dark.among(dark)}
			own := light.undone(brightnessAt(patches[i], s.offset), exposure[0]) - r.bare[i].taught[0]
			s.isGlareUndone = light.glare() > 0.3
			s.tone[0] = (s.tone[0] + max(own, blackest)) / 2
		}
	}
}

// brightnessAt is the median over the middle of a counter that is at an offset, which leaves out its glint.
func brightnessAt(p patch.Patch, offset plane.Point) float32 {
	var levels []float32
	inDisc(radiiToPatch.At(offset), 0.6*patch.Radius, patch.Side, func(pixel int) {
		if p.Has(pixel) {
			levels = append(levels, p.Tone(pixel)[0])
		}
	})
	return median(levels)
}

// isBurnt reports whether the middle of a patch is as white as a picture can be.
func isBurnt(p patch.Patch) bool {
	// This is the tone of a level of 250 in 255.
	const white = 5.56
	return brightnessAt(p, plane.Point{}) > white
}
