package picture

import "math"

// Spot is a roundish patch that is lighter or darker than what surrounds it.
type Spot struct {
	X, Y, Radius float64
	Light        bool
	// Strength is its contrast, as a share of the brightness thereabouts.
	Strength float64
}

const (
	// minContrast is the least contrast of a spot, in grey levels.
	minContrast = 7
	// layerGain is what a layer's values are multiplied by, so that whole numbers are fine enough.
	layerGain = 16
)

// layer is the brightness, blurred so that spots of one size stand out.
type layer struct {
	values        []int16
	width, height int
	// scale is the width of its pixels in the picture's. variance is the blur's, in its own.
	scale, variance float64
}

// Spots finds the spots with a radius of about two pixels or more, as the peaks of the Hessian's determinant over place and size.
func (p *Pyramid) Spots() (spots []Spot) {
	var layers []layer
	for level := 1; level < len(p.luma); level++ {
		fine := blurPlane(&p.luma[level], float64(int(1)<<level))
		layers = append(layers, fine, fine.blurred())
	}
	for i := range layers {
		layers[i].findPeaks(func(spot Spot, contrast float64) {
			for _, other := range []int{i - 1, i + 1} {
				// The slack makes up for the coarser layer's pixels not being centred on the spot.
				if other >= 0 && other < len(layers) && layers[other].contrastAt(spot) > contrast*1.05 {
					return
				}
			}
			spots = append(spots, spot)
		})
	}
	return spots
}

// blurPlane weights each pixel and its neighbours 1, 2, 1, down and across.
func blurPlane(from *plane, scale float64) layer {
	// A quarter of the variance comes from the pixels' own width, and from taking differences.
	blurred := layer{make([]int16, from.width*from.height), from.width, from.height, scale, 0.75}
	sums := make([]int16, from.width+2)
	for y := range from.height {
		middle := from.row(y)
		above, below, inner := from.row(max(y-1, 0))[:len(middle)], from.row(min(y+1, from.height-1))[:len(middle)], sums[1:][:len(middle)]
		for x := range middle {
			inner[x] = int16(above[x]) + 2*int16(middle[x]) + int16(below[x])
		}
		sums[0], sums[from.width+1] = inner[0], inner[from.width-1]
		row, left, here := blurred.row(y), sums[0], sums[1]
		for x, right := range sums[2:][:len(row)] {
			row[x], left, here = left+2*here+right, here, right
		}
	}
	return blurred
}

// blurred averages each value with its eight neighbours.
func (l *layer) blurred() layer {
	blurred := layer{make([]int16, len(l.values)), l.width, l.height, l.scale, l.variance + 2.0/3}
	sums := make([]uint16, l.width+2)
	for y := range l.height {
		middle := l.row(y)
		above, below, inner := l.row(max(y-1, 0))[:len(middle)], l.row(min(y+1, l.height-1))[:len(middle)], sums[1:][:len(middle)]
		for x := range middle {
			inner[x] = uint16(above[x] + middle[x] + below[x])
		}
		sums[0], sums[l.width+1] = inner[0], inner[l.width-1]
		row, left, here := blurred.row(y), sums[0], sums[1]
		for x, right := range sums[2:][:len(row)] {
			row[x], left, here = int16((left+here+right)/9), here, right
		}
	}
	return blurred
}

func (l *layer) row(y int) []int16 { return l.values[y*l.width:][:l.width] }

// curvature returns the determinant and the trace of the Hessian at a pixel that is not on the edge.
func (l *layer) curvature(x, y int) (determinant, trace int32) {
	above, middle, below := l.row(y - 1)[x-1:x+2], l.row(y)[x-1:x+2], l.row(y + 1)[x-1:x+2]
	across, down := int32(middle[0]+middle[2]-2*middle[1]), int32(above[1]+below[1]-2*middle[1])
	twist := int32(above[0]+below[2]-above[2]-below[0]) >> 2
	return across*down - twist*twist, across + down
}

// contrastOf returns the contrast, in grey levels, of the disc that would give a determinant.
func (l *layer) contrastOf(determinant int32) float64 {
	return math.Sqrt(float64(max(determinant, 0))) * l.variance * math.E / layerGain
}

func (l *layer) contrastAt(spot Spot) float64 {
	determinant, trace := l.curvature(min(max(int(spot.X/l.scale), 1), l.width-2), min(max(int(spot.Y/l.scale), 1), l.height-2))
	if trace < 0 != spot.Light {
		return 0
	}
	return l.contrastOf(determinant)
}

func (l *layer) determinants(y int, into []int32) {
	middle := l.row(y)
	above, below, into := l.row(y - 1)[:len(middle)], l.row(y + 1)[:len(middle)], into[:len(middle)]
	for x := 2; x < len(middle); x++ {
		twice := 2 * int32(middle[x-1])
		twist := (int32(above[x-2]) + int32(below[x]) - int32(above[x]) - int32(below[x-2])) >> 2
		into[x-1] = (int32(middle[x-2])+int32(middle[x])-twice)*(int32(above[x-1])+int32(below[x-1])-twice) - twist*twist
	}
}

func (l *layer) findPeaks(found func(spot Spot, contrast float64)) {
	least := int32(math.Pow(minContrast/l.contrastOf(1), 2))
	above, middle, below := make([]int32, l.width), make([]int32, l.width), make([]int32, l.width)
	l.determinants(1, below)
	for y := 1; y < l.height-1; y++ {
		if above, middle, below = middle, below, above; y < l.height-2 {
			l.determinants(y+1, below)
		} else {
			clear(below)
		}
		for x, peak := range middle {
			if peak < least || peak <= max(middle[x-1], above[x-1], above[x], above[x+1]) || peak < max(middle[x+1], below[x-1], below[x], below[x+1]) {
				continue
			}
			// A ridge curves far more one way than the other.
			if _, trace := l.curvature(x, y); int64(trace)*int64(trace) < 10*int64(peak) {
				contrast := l.contrastOf(peak)
				found(Spot{
					X: (float64(x) + peakOffset(middle[x-1], peak, middle[x+1])) * l.scale, Y: (float64(y) + peakOffset(above[x], peak, below[x])) * l.scale,
					Radius: math.Sqrt(2*l.variance) * l.scale, Light: trace < 0, Strength: contrast / (40 + float64(l.row(y)[x])/layerGain),
				}, contrast)
			}
		}
	}
}

// peakOffset returns where within the middle pixel, from 0 to 1, a parabola through three values is highest.
func peakOffset(before, peak, after int32) float64 {
	return 0.5 + float64(after-before)/float64(2*(2*peak-before-after))
}
