package followboard

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
)

// backdrop is the scene at rest, in the cells of a thumbnail. Whatever differs from it has come since, or gone.
type backdrop struct {
	cells         []plane.Colour
	width, height int
	// places is where the board was. It is nil until there is a backdrop.
	places *places
}

// difference is how a cell differs from the backdrop.
type difference uint8

const (
	noDifference difference = iota
	// anEdge is a sudden step in how much the light has changed. A soft shadow has none, and a hard one only along its border.
	anEdge
	// aHue is a change that no shadow could make.
	aHue
)

// fits reports whether the backdrop is of the same view. Once the board has been knocked, every edge in it differs.
func (b *backdrop) fits(s *sketch, at *places) bool {
	const mostShift = 0.12
	if b.places == nil || b.width != s.Rect.Dx() || b.height != s.Rect.Dy() {
		return false
	}
	var shift float64
	for hole := range at.spots {
		shift += at.spots[hole].middle.Distance(b.places.spots[hole].middle) / float64(len(at.spots))
	}
	return shift < mostShift*float64(s.scale)
}

func (s *sketch) cell(x, y int) plane.Colour {
	levels := s.Pix[s.PixOffset(x, y):][:3]
	return plane.Colour{float32(levels[0]), float32(levels[1]), float32(levels[2])}
}

// gain is by how much each colour has been multiplied in most of the picture, as exposure and white balance do.
func (b *backdrop) gain(s *sketch) plane.Colour {
	const darkest, samples = 25, 400
	gain := plane.Colour{1, 1, 1}
	var ratios [3][]float32
	for i := 0; i < len(b.cells); i += len(b.cells)/samples | 1 {
		was, is := b.cells[i], s.cell(i%b.width, i/b.width)
		if min(was.Brightness(), is.Brightness()) > darkest && max(slices.Max(was[:]), slices.Max(is[:])) < burnt {
			for channel := range ratios {
				ratios[channel] = append(ratios[channel], (is[channel]+1)/(was[channel]+1))
			}
		}
	}
	for channel, list := range ratios {
		if slices.Sort(list); list != nil {
			gain[channel] = list[len(list)/2]
		}
	}
	return gain
}

func logarithm(level float32) float32 { return logarithms[min(max(int(level+0.5), 0), 255)] }

// burnt is the level above which a colour is known only to be at least so bright.
const burnt = 245

// differences compares each cell with the backdrop.
func (b *backdrop) differences(s *sketch) []difference {
	gain, due := b.gain(s), make([]plane.Colour, len(b.cells))
	for i, was := range b.cells {
		for channel, level := range s.cell(i%b.width, i/b.width) {
			if due[i][channel] = min(was[channel]*gain[channel], 255); was[channel] > burnt {
				due[i][channel] = max(due[i][channel], level)
			}
		}
	}
	found := make([]difference, len(b.cells))
	b.markEdges(s, due, found)
	b.markHues(s, due, found)
	return found
}

func (b *backdrop) markEdges(s *sketch, due []plane.Colour, found []difference) {
	const leastStep = 0.09
	lights := make([]float32, len(due))
	for i := range lights {
		lights[i] = logarithm(s.cell(i%b.width, i/b.width).Brightness()) - logarithm(due[i].Brightness())
		for _, before := range [2]int{i - 1, i - b.width} {
			if before >= 0 && (before != i-1 || i%b.width != 0) && plane.Abs(lights[i]-lights[before]) > leastStep {
				found[i], found[before] = anEdge, anEdge
			}
		}
	}
}

// markHues takes four cells at a time, because a JPEG gives them all one hue.
func (b *backdrop) markHues(s *sketch, due []plane.Colour, found []difference) {
	const leastHue = 0.085
	for y := 0; y+1 < b.height; y += 2 {
		for x := 0; x+1 < b.width; x += 2 {
			first := y*b.width + x
			cells := [4]int{first, first + 1, first + b.width, first + b.width + 1}
			var is, was plane.Colour
			var brightest float32
			for i, cell := range cells {
				for channel, level := range s.cell(x+i%2, y+i/2) {
					is[channel], was[channel], brightest = is[channel]+level/4, was[channel]+due[cell][channel]/4, max(brightest, level, b.cells[cell][channel])
				}
			}
			light := (is.Brightness() + 1) / (was.Brightness() + 1)
			change := func(channel int) float32 { return plane.Abs(logarithm(is[channel]) - logarithm(was[channel]*light)) }
			if max(change(0), change(1), change(2)) < leastHue {
				continue
			}
			for _, cell := range cells {
				// A shadow does change the hue of what was burnt out.
				if found[cell] = aHue; brightest > burnt {
					found[cell] = anEdge
				}
			}
		}
	}
}

// renew takes a still picture for the scene at rest, except in the cells that are to be kept as they were. keep is nil if the backdrop does not fit.
func (b *backdrop) renew(s *sketch, at *places, keep []bool) {
	gain := plane.Colour{1, 1, 1}
	if keep == nil {
		*b = backdrop{cells: make([]plane.Colour, s.Rect.Dx()*s.Rect.Dy()), width: s.Rect.Dx(), height: s.Rect.Dy()}
	} else {
		gain = b.gain(s)
	}
	b.places = at
	for i, was := range b.cells {
		if keep != nil && keep[i] {
			b.cells[i] = plane.Colour{min(was[0]*gain[0], 255), min(was[1]*gain[1], 255), min(was[2]*gain[2], 255)}
		} else {
			b.cells[i] = s.cell(i%b.width, i/b.width)
		}
	}
}
