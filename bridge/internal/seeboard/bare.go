package seeboard

import (
	"cmp"
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
)

// bareSpot is how a spot looks with nothing on it.
type bareSpot struct {
	patch patch.Patch
	// ground is the patch's own. taught is the spot's, at the exposure of the first lesson.
	ground, taught patch.Tone
	// depth is the brightness of the spot's middle, measured from its ground. It tells a dark square from a light one.
	depth float32
}

// bareSpots gives a spot that has never been seen bare the look of the one whose surroundings are most like its own.
func (b *Board) bareSpots() []bareSpot {
	spots := make([]bareSpot, len(b.Looks))
	var lenders []int
	for i, look := range b.Looks {
		if look.Bare {
			ground := look.Patch.Ground()
			spots[i], lenders = bareSpot{look.Patch, ground, ground.Minus(look.Exposure), depth(look.Patch, ground)}, append(lenders, i)
		}
	}
	if lenders == nil {
		return nil
	}
	for i, look := range b.Looks {
		if look.Bare {
			continue
		}
		// Near spots share the light, and crowded ones show little of the board.
		remoteness := func(j int) float64 {
			return b.Layout.spot(i).Distance(b.Layout.spot(j)) + float64(b.Looks[j].Hidden)/patch.Pixels
		}
		slices.SortStableFunc(lenders, func(j, k int) int { return cmp.Compare(remoteness(j), remoteness(k)) })
		least := math.Inf(1)
		for _, j := range lenders[:min(len(lenders), 24)] {
			for way := range 4 {
				lent := spots[j].patch.Turned([]int{0, 3, 5, 6}[way])
				offset, unlike := compare(look.Patch, lent)
				hue := offset.Minus(look.Exposure.Minus(b.Looks[j].Exposure))
				unlike += 0.1*remoteness(j) + 0.1*float64(plane.Abs(hue[0])) + 0.5*float64(plane.Abs(hue[1])+plane.Abs(hue[2]))
				if unlike < least {
					spots[i], least = spots[j], unlike
					spots[i].patch, spots[i].taught = lent, spots[j].taught.Plus(hue)
				}
			}
		}
	}
	return spots
}

func depth(bare patch.Patch, ground patch.Tone) float32 {
	var levels []float32
	for i, distance := range patch.FromMiddle {
		if distance > 0.7 && distance < 1.2 && bare.Has(i) {
			levels = append(levels, bare.Tone(i)[0]-ground[0])
		}
	}
	return median(levels)
}

// compare gives the mean difference between what two patches both show, and how unlike they are apart from that.
func compare(a, b patch.Patch) (offset patch.Tone, unlike float64) {
	differences := make([]patch.Tone, 0, patch.Pixels)
	for i := range patch.Pixels {
		if a.Has(i) && b.Has(i) {
			differences = append(differences, a.Tone(i).Minus(b.Tone(i)))
		}
	}
	if len(differences) < patch.Pixels/12 {
		return offset, 1
	}
	// Each round leaves out more of what does not fit, such as a counter that strays from its spot.
	for _, tolerance := range []float32{9, 0.5, 0.25} {
		sum, count := offset, float32(1)
		for _, d := range differences {
			if plane.Abs(d[0]-offset[0]) < tolerance {
				sum, count = sum.Plus(d), count+1
			}
		}
		offset = patch.Tone{sum[0] / count, sum[1] / count, sum[2] / count}
	}
	for _, d := range differences {
		d = d.Minus(offset)
		unlike += float64(min(plane.Abs(d[0])+plane.Abs(d[1])+plane.Abs(d[2]), 0.8))
	}
	return offset, unlike / float64(len(differences))
}

// rim lists some of the pixels just outside a counter, where the board shows even when counters touch.
var rim = func() (pixels []int) {
	for i, distance := range patch.FromMiddle {
		if distance > 1.2 && distance < 1.6 && (i+i/patch.Side)%3 == 0 {
			pixels = append(pixels, i)
		}
	}
	return pixels
}()

// exposure is how the light and the camera's settings differ from the first lesson's, over the whole board.
// misfit is how far the hues of the spots still differ after that, as they do if a coloured board is taken the wrong way round.
func (r *Reader) exposure(patches []patch.Patch) (exposure patch.Tone, misfit float32) {
	changes := r.changes(patches)
	return usualChange(changes), hueSpread(changes)
}

// changes lists how pixels of the spots' rims differ from the first lesson's.
func (r *Reader) changes(patches []patch.Patch) (changes []patch.Tone) {
	stride := 1 + len(patches)/48
	for i, now := range patches {
		bare := &r.bare[i]
		for k := i % stride; k < len(rim); k += stride {
			if pixel := rim[k]; now.Has(pixel) && bare.patch.Has(pixel) {
				changes = append(changes, now.Tone(pixel).Minus(bare.patch.Tone(pixel)).Plus(bare.ground.Minus(bare.taught)))
			}
		}
	}
	return changes
}

func usualChange(changes []patch.Tone) patch.Tone {
	// mostTint is more than a change of lamp does to a hue.
	const mostTint = 0.3
	// On a crowded board most of those pixels show counters, which a coloured board can tell by their hue.
	all := medianTone(changes)
	ofBoard := slices.DeleteFunc(slices.Clone(changes), func(change patch.Tone) bool { return plane.Abs(change[1])+plane.Abs(change[2]) > mostTint })
	if plane.Abs(all[1])+plane.Abs(all[2]) > mostTint && 8*len(ofBoard) > len(changes) {
		return medianTone(ofBoard)
	}
	return all
}

// hueSpread is how far apart in hue the middle three fifths of some tones are.
func hueSpread(tones []patch.Tone) (spread float32) {
	hues := make([]float32, len(tones))
	for channel := 1; channel < 3 && len(hues) > 0; channel++ {
		for i, tone := range tones {
			hues[i] = tone[channel]
		}
		slices.Sort(hues)
		spread += hues[len(hues)*4/5] - hues[len(hues)/5]
	}
	return spread
}

// isOutside reports whether too much of a counter's place is out of the picture for it to be read.
func isOutside(p patch.Patch) bool {
	missing := 0
	for i, distance := range patch.FromMiddle {
		if distance < 1 && !p.Has(i) {
			missing++
		}
	}
	return float64(missing) > 0.3*math.Pi*patch.Radius*patch.Radius
}
