package throws

import (
	"image"
	"math"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
)

// maxSketchWidth bounds the work on a large frame.
const maxSketchWidth = 200

// colour is red, green and blue, from 0 to 255.
type colour [3]float32

func (c colour) brightness() float32 { return 0.3*c[0] + 0.55*c[1] + 0.15*c[2] }

func (c colour) times(gain colour) colour {
	return colour{min(c[0]*gain[0], 255), min(c[1]*gain[1], 255), min(c[2]*gain[2], 255)}
}

// from is the greatest difference in any channel.
func (c colour) from(other colour) float32 {
	return larger(plane.Abs(c[0]-other[0]), larger(plane.Abs(c[1]-other[1]), plane.Abs(c[2]-other[2])))
}

// larger is max without its care for NaN, which is slow.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// point is a place in a sketch, whose cells have their middles at whole numbers, or the step between two places.
type point struct{ x, y float64 }

func (p point) plus(q point) point        { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point       { return point{p.x - q.x, p.y - q.y} }
func (p point) times(share float64) point { return point{p.x * share, p.y * share} }
func (p point) length() float64           { return math.Hypot(p.x, p.y) }
func (p point) to(q point) float64        { return p.minus(q).length() }
func (p point) cell() (x, y int)          { return int(math.Round(p.x)), int(math.Round(p.y)) }

// grid is the brightness of a sketch.
type grid struct {
	width, height int
	levels        []uint8
}

func (g grid) has(x, y int) bool { return x >= 0 && y >= 0 && x < g.width && y < g.height }

func (g grid) halved() grid {
	half := grid{g.width / 2, g.height / 2, make([]uint8, g.width/2*(g.height/2))}
	for y := range half.height {
		above, below := g.levels[2*y*g.width:], g.levels[(2*y+1)*g.width:]
		for x := range half.width {
			half.levels[y*half.width+x] = uint8((int(above[2*x]) + int(above[2*x+1]) + int(below[2*x]) + int(below[2*x+1]) + 2) / 4)
		}
	}
	return half
}

// sketch is a frame so small that it shows where things are, but no pips.
type sketch struct {
	grid
	// scale is how many of the frame's pixels make a cell's edge.
	scale float64
	// cells has four bytes each, as image.RGBA has.
	cells []uint8
	// mean is the mean brightness.
	mean float32
	// pyramid is the grid, and then smaller and smaller halves of it. It and edges are made when first wanted.
	pyramid []grid
	edges   []uint8
}

// sketchOf returns nil for a frame that is spoilt.
func sketchOf(picture Picture) *sketch {
	small, scale := picture.Thumbnail()
	if small == nil {
		return nil
	}
	for small.Rect.Dx() > maxSketchWidth || small.Rect.Dy() > maxSketchWidth {
		small, scale = halve(small), scale*2
	}
	s := &sketch{grid: grid{width: small.Rect.Dx(), height: small.Rect.Dy()}, scale: float64(scale), cells: small.Pix}
	s.levels = make([]uint8, s.width*s.height)
	sum := 0
	for i := range s.levels {
		cell := s.cells[4*i:][:3]
		s.levels[i] = uint8((77*int(cell[0]) + 141*int(cell[1]) + 38*int(cell[2])) >> 8)
		sum += int(s.levels[i])
	}
	s.mean = float32(sum) / float32(max(len(s.levels), 1))
	return s
}

func halve(small *image.RGBA) *image.RGBA {
	half := image.NewRGBA(image.Rect(0, 0, small.Rect.Dx()/2, small.Rect.Dy()/2))
	for y := range half.Rect.Dy() {
		above, below := small.Pix[2*y*small.Stride:], small.Pix[(2*y+1)*small.Stride:]
		for i := range half.Stride {
			at := 2*i - i%4
			half.Pix[y*half.Stride+i] = uint8((int(above[at]) + int(above[at+4]) + int(below[at]) + int(below[at+4]) + 2) / 4)
		}
	}
	return half
}

func (s *sketch) at(index int) colour {
	cell := s.cells[4*index:][:3]
	return colour{float32(cell[0]), float32(cell[1]), float32(cell[2])}
}

// coarsest is the width at which a search for a shift begins.
const coarsest = 50

func (s *sketch) grids() []grid {
	if s.pyramid == nil {
		s.pyramid = []grid{s.grid}
		for g := s.grid; max(g.width, g.height) > coarsest; {
			g = g.halved()
			s.pyramid = append(s.pyramid, g)
		}
	}
	return s.pyramid
}

// sharpness returns for each cell the most that it differs from a neighbour, in any channel.
func (s *sketch) sharpness() []uint8 {
	if s.edges != nil {
		return s.edges
	}
	s.edges = make([]uint8, len(s.levels))
	for i := range s.edges {
		for _, next := range [2]int{i + 1, i + s.width} {
			if next < len(s.edges) && (next != i+1 || next%s.width != 0) {
				step := uint8(s.at(i).from(s.at(next)))
				s.edges[i], s.edges[next] = max(s.edges[i], step), max(s.edges[next], step)
			}
		}
	}
	return s.edges
}

// within visits the cells whose distance from a place is from inner to outer. The nearest is always within 0.71.
func (g grid) within(middle point, inner, outer float64, visit func(index int)) {
	for y := int(math.Ceil(middle.y - outer)); float64(y) <= middle.y+outer; y++ {
		for x := int(math.Ceil(middle.x - outer)); float64(x) <= middle.x+outer; x++ {
			dx, dy := float64(x)-middle.x, float64(y)-middle.y
			if square := dx*dx + dy*dy; g.has(x, y) && square >= inner*inner && square <= outer*outer {
				visit(y*g.width + x)
			}
		}
	}
}

// meanWithin returns false if the place is outside the sketch.
func (s *sketch) meanWithin(middle point, radius float64) (mean colour, inside bool) {
	var count float32
	s.within(middle, 0, max(radius, 0.71), func(index int) {
		cell := s.at(index)
		mean, count = colour{mean[0] + cell[0], mean[1] + cell[1], mean[2] + cell[2]}, count+1
	})
	return colour{mean[0] / count, mean[1] / count, mean[2] / count}, count > 0
}

// histogram counts levels from 0 to 255.
type histogram struct {
	counts [256]int32
	total  int32
}

func (h *histogram) add(level uint8) { h.counts[level]++; h.total++ }

func (h *histogram) median() float32 {
	var below int32
	for level, count := range h.counts {
		if below += count; 2*below > h.total {
			return float32(level)
		}
	}
	return 0
}

// medianWithin is the usual colour of a ring.
func (s *sketch) medianWithin(middle point, inner, outer float64) colour {
	var channels [3]histogram
	s.within(middle, inner, outer, func(index int) {
		for c := range channels {
			channels[c].add(s.cells[4*index+c])
		}
	})
	return colour{channels[0].median(), channels[1].median(), channels[2].median()}
}
