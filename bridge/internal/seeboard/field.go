package seeboard

import (
	"math"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
)

// field is a square of values laid over the board and some way beyond it.
type field struct {
	side int
	// margin is how far it reaches beyond each edge of the board, in boards.
	margin float64
	// known is 1 where there is a value, and 0 where the picture ends or a counter was left out.
	values, known []float32
}

func newField(side int, margin float64) field {
	return field{side, margin, make([]float32, side*side), make([]float32, side*side)}
}

// density is how many of the field's pixels go across the board.
func (f *field) density() float64 { return float64(f.side) / (1 + 2*f.margin) }

// place is where on the board a pixel's middle is.
func (f *field) place(pixel int) plane.Point {
	return plane.Point{X: (float64(pixel%f.side)+0.5)/f.density() - f.margin, Y: (float64(pixel/f.side)+0.5)/f.density() - f.margin}
}

// fromBoard takes the board to the coordinates of at.
func (f *field) fromBoard() plane.Map {
	origin := f.margin*f.density() - 0.5
	return plane.Similarity(0, f.density(), plane.Point{X: origin, Y: origin})
}

// at blends the four pixels round a point. The middle of the first pixel is the origin.
func (f *field) at(p plane.Point) (float32, bool) {
	if last := float64(f.side - 1); !(p.X >= 0 && p.Y >= 0 && p.X < last && p.Y < last) {
		return 0, false
	}
	x, y := int(p.X), int(p.Y)
	i, across, down := y*f.side+x, float32(p.X)-float32(x), float32(p.Y)-float32(y)
	upper, lower := f.values[i:i+2], f.values[i+f.side:i+f.side+2]
	above, below := upper[0]+(upper[1]-upper[0])*across, lower[0]+(lower[1]-lower[0])*across
	return above + (below-above)*down, f.known[i]*f.known[i+f.side+1] > 0
}

// flatten gives a picture's brightness, from 0 to 255, as it lies under a pose.
func flatten(picture *plane.Picture, pose plane.Map, side int, margin float64) field {
	f := newField(side, margin)
	through := plane.Similarity(0, 1/f.density(), plane.Point{X: -margin, Y: -margin}).Then(pose)
	fineness := min(max(int(pose.Scale(middle)/f.density()/2.5+0.8), 1), 4)
	for y := range side {
		values, known := f.values[y*side:][:side], f.known[y*side:][:side]
		for x := range values {
			if level, isInside := meanBrightness(picture, &through, plane.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}, fineness); isInside {
				values[x], known[x] = level, 1
			}
		}
	}
	return f
}

// meanBrightness is that of fineness by fineness points in a pixel of a field. It reports false if the pixel is out of the picture.
func meanBrightness(picture *plane.Picture, through *plane.Map, centre plane.Point, fineness int) (float32, bool) {
	at := mapped(through, centre)
	if fineness == 1 || !picture.Has(at) {
		return picture.Brightness(at)
	}
	// Within one pixel, perspective is too slight to matter.
	across, down := through.Steps(centre)
	step := 1 / float64(fineness)
	var sum, count float32
	for row := range fineness {
		for column := range fineness {
			u, v := (float64(column)+0.5)*step-0.5, (float64(row)+0.5)*step-0.5
			if level, inside := picture.Brightness(plane.Point{X: at.X + u*across.X + v*down.X, Y: at.Y + u*across.Y + v*down.Y}); inside {
				sum, count = sum+level, count+1
			}
		}
	}
	return sum / count, count > 0
}

// mapped is Map.At for inner loops, where copying the map would take longer than using it.
func mapped(m *plane.Map, p plane.Point) plane.Point {
	w := 1 / (m[6]*p.X + m[7]*p.Y + m[8])
	return plane.Point{X: (m[0]*p.X + m[1]*p.Y + m[2]) * w, Y: (m[3]*p.X + m[4]*p.Y + m[5]) * w}
}

// packed is a field of brightness as it is kept: a byte a pixel, with 0 for those that are not known.
func (f *field) packed() []byte {
	levels := make([]byte, len(f.values))
	for i, value := range f.values {
		levels[i] = byte(max(value+0.5, 1) * f.known[i])
	}
	return levels
}

func unpacked(levels []byte, margin float64) field {
	f := newField(int(math.Sqrt(float64(len(levels)))), margin)
	for i := range f.values {
		f.values[i], f.known[i] = float32(levels[i]), float32(min(levels[i], 1))
	}
	return f
}

// halved needs an even side.
func (f *field) halved() field {
	half := newField(f.side/2, f.margin)
	for i := range half.values {
		a := i/half.side*2*f.side + i%half.side*2
		b := a + f.side
		if count := f.known[a] + f.known[a+1] + f.known[b] + f.known[b+1]; count >= 2 {
			half.values[i], half.known[i] = (f.values[a]+f.values[a+1]+f.values[b]+f.values[b+1])/count, 1
		}
	}
	return half
}

// boxSums adds up the square of some reach round each pixel.
func boxSums(values []float32, side, reach int) []float32 {
	turned, sums := make([]float32, len(values)), make([]float32, len(values))
	for _, pass := range [][2][]float32{{values, turned}, {turned, sums}} {
		for y := range side {
			row, sum := pass[0][y*side:][:side], float32(0)
			for x := -reach; x < side; x++ {
				if x+reach < side {
					sum += row[x+reach]
				}
				if x >= 0 {
					pass[1][x*side+y] = sum
				}
				if x >= reach {
					sum -= row[x-reach]
				}
			}
		}
	}
	return sums
}

// pattern is how much brighter each pixel is than those round it, in units of the contrast there. Light and shadow hardly change it.
func (f *field) pattern() field {
	// Contrast below this share of the brightness is grain and noise.
	const reach, faint = 3, 0.04
	out := field{f.side, f.margin, make([]float32, len(f.values)), f.known}
	counts, sums, sizes := boxSums(f.known, f.side, reach), boxSums(f.values, f.side, reach), make([]float32, len(f.values))
	for i, value := range f.values {
		if f.known[i] > 0 {
			out.values[i] = value - sums[i]/counts[i]
			sizes[i] = plane.Abs(out.values[i])
		}
	}
	for i, size := range boxSums(sizes, f.side, reach) {
		if f.known[i] > 0 {
			out.values[i] *= counts[i] / (size + faint*sums[i] + counts[i])
		}
	}
	return out
}
