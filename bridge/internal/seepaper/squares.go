package seepaper

import (
	"math"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
)

// quad is four corners in a picture, clockwise.
type quad [4]plane.Point

// shrunk is a picture's brightness at every so many pixels, with the mean of the neighbourhood of each block of them.
type shrunk struct {
	width, height, step int
	levels              []uint8
	means               []float32
}

const (
	blockSide = 8
	// leastMarkerSide is in a shrunk picture's pixels.
	leastMarkerSide = 8
)

func shrink(picture *plane.Picture, step int) *shrunk {
	s := &shrunk{width: picture.Width / step, height: picture.Height / step, step: step}
	s.levels = make([]uint8, s.width*s.height)
	across, down := s.width/blockSide+1, s.height/blockSide+1
	sums, counts := make([]float32, across*down), make([]float32, across*down)
	for y := range s.height {
		for x := range s.width {
			level, _ := picture.Brightness(s.inPicture(float64(x)+0.5, float64(y)+0.5))
			block := y/blockSide*across + x/blockSide
			s.levels[y*s.width+x] = uint8(level)
			sums[block] += level
			counts[block]++
		}
	}
	s.means = make([]float32, len(sums))
	for block := range s.means {
		var sum, count float32
		for y := max(block/across-2, 0); y < min(block/across+3, down); y++ {
			for x := max(block%across-2, 0); x < min(block%across+3, across); x++ {
				sum, count = sum+sums[y*across+x], count+counts[y*across+x]
			}
		}
		s.means[block] = sum / max(count, 1)
	}
	return s
}

func (s *shrunk) inPicture(x, y float64) plane.Point {
	return plane.Point{X: x * float64(s.step), Y: y * float64(s.step)}
}

// run is a stretch of dark pixels in a row. Runs that touch lead, by their parents, to the same run.
type run struct{ y, start, end, parent int32 }

func root(runs []run, i int32) int32 {
	for runs[i].parent != i {
		runs[i].parent = runs[runs[i].parent].parent
		i = runs[i].parent
	}
	return i
}

// darkRuns joins up the pixels that are darker than a share of their neighbourhood's mean.
func (s *shrunk) darkRuns(share float32) (runs []run) {
	above := 0
	for y := range s.height {
		levels, means, first := s.levels[y*s.width:][:s.width], s.means[y/blockSide*(s.width/blockSide+1):], len(runs)
		for x := 0; x < s.width; x++ {
			start := x
			for x < s.width && float32(levels[x])+2 < share*means[x/blockSide] {
				x++
			}
			if x == start {
				continue
			}
			this := int32(len(runs))
			runs = append(runs, run{int32(y), int32(start), int32(x), this})
			for above < first && int(runs[above].end) <= start {
				above++
			}
			for other := above; other < first && int(runs[other].start) < x; other++ {
				runs[root(runs, this)].parent = root(runs, int32(other))
			}
		}
		above = first
	}
	return runs
}

// darkQuads returns the dark patches that have roughly four straight sides.
func (s *shrunk) darkQuads(share float32) (quads []quad) {
	runs := s.darkRuns(share)
	// Each patch becomes a list, which starts at its root.
	next, areas := make([]int32, len(runs)), make([]int32, len(runs))
	for i := range next {
		next[i] = -1
	}
	for i, r := range runs {
		first := root(runs, int32(i))
		if areas[first] += r.end - r.start; first != int32(i) {
			next[i], next[first] = next[first], int32(i)
		}
	}
	var ends []plane.Point
	for first, area := range areas {
		if area < leastMarkerSide*leastMarkerSide/2 {
			continue
		}
		ends = ends[:0]
		for i := int32(first); i >= 0; i = next[i] {
			y := float64(runs[i].y) + 0.5
			ends = append(ends, s.inPicture(float64(runs[i].start), y), s.inPicture(float64(runs[i].end), y))
		}
		if q := cornersOf(ends); q.holds(ends, float64(s.step)) && float64(int(area)*s.step*s.step) > 0.25*q.area() {
			quads = append(quads, q)
		}
	}
	return quads
}

// cross is positive if p is to the right of the way from a to b, as it is seen in a picture.
func cross(a, b, p plane.Point) float64 { return (b.X-a.X)*(p.Y-a.Y) - (b.Y-a.Y)*(p.X-a.X) }

// cornersOf finds a diagonal, and then the farthest point on either side of it.
func cornersOf(points []plane.Point) (q quad) {
	best := func(score func(plane.Point) float64) (found plane.Point) {
		most := math.Inf(-1)
		for _, p := range points {
			if s := score(p); s > most {
				most, found = s, p
			}
		}
		return found
	}
	farthest := func(from plane.Point) plane.Point {
		return best(func(p plane.Point) float64 { return (p.X-from.X)*(p.X-from.X) + (p.Y-from.Y)*(p.Y-from.Y) })
	}
	q[0] = farthest(points[0])
	q[2] = farthest(q[0])
	q[1] = best(func(p plane.Point) float64 { return -cross(q[0], q[2], p) })
	q[3] = best(func(p plane.Point) float64 { return cross(q[0], q[2], p) })
	q[0] = best(func(p plane.Point) float64 { return -cross(q[3], q[1], p) })
	q[2] = best(func(p plane.Point) float64 { return cross(q[3], q[1], p) })
	return q
}

func (q quad) area() float64 { return (cross(q[0], q[1], q[2]) + cross(q[2], q[3], q[0])) / 2 }

// holds reports whether the quad is stout enough for a marker, and no point sticks out of it as those of a disc would.
func (q quad) holds(points []plane.Point, pixel float64) bool {
	size := math.Sqrt(q.area())
	for i, a := range q {
		b := q[(i+1)%4]
		length := a.Distance(b)
		if !(length > 0.45*size && length < 2.2*size) {
			return false
		}
		for _, p := range points {
			if -cross(a, b, p) > length*(0.1*size+pixel) {
				return false
			}
		}
	}
	return true
}
