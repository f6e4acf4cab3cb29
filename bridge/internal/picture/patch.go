package picture

import (
	"math"
	"slices"
)

// Window is a square part of a picture, and how to sample it.
type Window struct {
	// X and Y are its middle, and Width is in the picture's pixels.
	X, Y, Width float64
	// Side is how many samples there are across it, up to MaxPatchSide.
	Side int
	// Channels is 1 for brightness alone, and 3 for colour too.
	Channels int
	// Mirrored swaps left and right. Negative swaps light and dark.
	Mirrored, Negative bool
}

const (
	// MaxPatchSide bounds a Window's Side.
	MaxPatchSide = 64
	// PatchLimit bounds a patch's values, above and below.
	PatchLimit = 3.9
	// noiseFloor, in grey levels, keeps a blank patch's noise from being stretched into a pattern.
	noiseFloor = 3
)

// Patch samples a window row by row, reusing a buffer. Exposure and white balance are taken out:
// each channel's mean is 0, and brightness has a deviation of about 1. Whatever is outside the picture is 0.
func (p *Pyramid) Patch(w Window, buffer []float32) []float32 {
	patch := slices.Grow(buffer[:0], w.Side*w.Side*w.Channels)[:w.Side*w.Side*w.Channels]
	clear(patch)
	var gain float32
	for channel, levels := range [][]plane{p.luma, p.blue, p.red}[:w.Channels] {
		// The level whose pixels are nearest in size to the samples neither blurs nor aliases much.
		first := min(channel, 1)
		level := min(max(int(math.Round(math.Log2(w.Width/float64(w.Side))))-first, 0), len(levels)-1)
		var across, down [MaxPatchSide]tap
		columns := taps(across[:0], w.X, w.Width, w.Side, w.Mirrored, p.Width, level+first, levels[level].width)
		rows := taps(down[:0], w.Y, w.Width, w.Side, false, p.Height, level+first, levels[level].height)
		if len(columns) == 0 || len(rows) == 0 {
			break
		}
		mean, deviation := levels[level].sample(columns, rows, w, patch[channel:])
		if channel == 0 {
			if gain = 1 / (deviation + noiseFloor); w.Negative {
				gain = -gain
			}
		}
		for _, row := range rows {
			line := patch[row.sample*w.Side*w.Channels+channel:]
			for _, column := range columns {
				value := &line[column.sample*w.Channels]
				if *value = (*value - mean) * gain; *value > PatchLimit {
					*value = PatchLimit
				} else if *value < -PatchLimit {
					*value = -PatchLimit
				}
			}
		}
	}
	return patch
}

// tap says that a sample lies between a pixel and the next, and how far.
type tap struct {
	sample, pixel int
	share         float32
}

// taps lists the samples along one axis that fall inside the picture.
func taps(list []tap, middle, width float64, side int, reversed bool, limit, halvings, pixels int) []tap {
	step, scale := width/float64(side), 1/float64(int(1)<<halvings)
	if reversed {
		step = -step
	}
	for sample := range side {
		at := middle + (float64(sample)-float64(side-1)/2)*step
		if at < 0 || at > float64(limit) {
			continue
		}
		at = min(max(at*scale-0.5, 0), float64(pixels)-1.001)
		list = append(list, tap{sample, int(at), float32(at - math.Floor(at))})
	}
	return list
}

func (p *plane) sample(columns, rows []tap, w Window, patch []float32) (mean, deviation float32) {
	var sum, squares float64
	for _, row := range rows {
		upper, lower, line := p.row(row.pixel), p.row(row.pixel+1), patch[row.sample*w.Side*w.Channels:]
		var rowSum, rowSquares float32
		for _, column := range columns {
			a, b := upper[column.pixel:column.pixel+2], lower[column.pixel:column.pixel+2]
			above := asFloat[a[0]] + (asFloat[a[1]]-asFloat[a[0]])*column.share
			below := asFloat[b[0]] + (asFloat[b[1]]-asFloat[b[0]])*column.share
			value := above + (below-above)*row.share
			line[column.sample*w.Channels] = value
			rowSum, rowSquares = rowSum+value, rowSquares+value*value
		}
		sum, squares = sum+float64(rowSum), squares+float64(rowSquares)
	}
	count := float64(len(columns) * len(rows))
	return float32(sum / count), float32(math.Sqrt(max(0, squares/count-sum*sum/count/count)))
}

// asFloat turns a byte into a float more quickly than a conversion does.
var asFloat = func() (table [256]float32) {
	for level := range table {
		table[level] = float32(level)
	}
	return table
}()
