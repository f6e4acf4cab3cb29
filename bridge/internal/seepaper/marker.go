package seepaper

import (
	"math"
	"math/bits"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/internal/paperboard"
)

// marker is one of a page's markers, as it was seen.
type marker struct {
	edition
	number int
	// corners start from the one that is the top left on the page.
	corners quad
	// white is the colour of the paper round it.
	white plane.Colour
}

// edition is what all the markers of one page have in common.
type edition struct {
	version  int
	mirrored bool
}

const side = paperboard.MarkerSide

// square is a marker's corners, in its own millimetres.
var square = quad{{X: 0, Y: 0}, {X: side, Y: 0}, {X: side, Y: side}, {X: 0, Y: side}}

// readMarker looks for a marker whose corners are within about 3 mm of a quad's.
func readMarker(picture *plane.Picture, q quad) (m marker, found bool) {
	for _, reach := range []float64{3.5, 1.5} {
		if q, found = snapToEdges(picture, q, reach); !found {
			return m, false
		}
	}
	through, found := plane.Fit(square[:], q[:])
	if !found {
		return m, false
	}
	code, white, found := readCells(picture, through)
	if !found {
		return m, false
	}
	m, found = identify(code, q)
	m.white = white
	return m, found
}

// onSide returns the point that is some way along a side of the square, clockwise, and some way out from it.
func onSide(which int, along, out float64) plane.Point {
	return [4]plane.Point{{X: along, Y: -out}, {X: side + out, Y: along}, {X: side - along, Y: side + out}, {X: -out, Y: side - along}}[which]
}

// snapToEdges moves each side of a quad to the straight edge, dark within and light without, that is within reach of it.
func snapToEdges(picture *plane.Picture, q quad, reach float64) (snapped quad, found bool) {
	through, found := plane.Fit(square[:], q[:])
	if !found {
		return q, false
	}
	var lines [4][2]plane.Point
	for which := range lines {
		const probes, spacing = 7, 3
		var outs [probes]float64
		var middle, slope float64
		for i := range outs {
			from := float64(i-probes/2) * spacing
			outs[i] = steepest(func(out float64) float64 {
				level, _ := picture.Brightness(through.At(onSide(which, side/2+from, out)))
				return float64(level)
			}, reach)
		}
		// Medians let the edge of a shadow mislead a probe or two.
		var slopes, middles []float64
		for i := range outs {
			for j := range i {
				slopes = append(slopes, (outs[i]-outs[j])/float64((i-j)*spacing))
			}
		}
		slope = quantile(slopes, 0.5)
		for i, out := range outs {
			middles = append(middles, out-slope*float64(i-probes/2)*spacing)
		}
		if middle = quantile(middles, 0.5); middles[probes-2]-middles[1] > 1.5 {
			return q, false
		}
		lines[which] = [2]plane.Point{onSide(which, 0, middle-slope*side/2), onSide(which, side, middle+slope*side/2)}
	}
	for which, line := range lines {
		before := lines[(which+3)%4]
		start, end := cross(before[0], before[1], line[0]), cross(before[0], before[1], line[1])
		snapped[which] = through.At(between(line[0], line[1], start/(start-end)))
	}
	return snapped, true
}

// steepest returns where, within reach of 0, a level rises most. It favours a rise from black over that at a shadow's edge.
func steepest(levelAt func(float64) float64, reach float64) float64 {
	const step, span = 0.5, 2
	levels := make([]float64, 0, 24)
	for at := -reach - (span+1)*step; at <= reach+(span+1)*step; at += step {
		levels = append(levels, levelAt(at))
	}
	rise := func(i int) float64 { return levels[i+span] - levels[i-span] }
	best, most := span+1, math.Inf(-1)
	for i := span + 1; i < len(levels)-span-1; i++ {
		if score := rise(i) / math.Sqrt(levels[i+span]+levels[i-span]+10); score > most {
			best, most = i, score
		}
	}
	// A sharp edge rises equally at several places, so take the middle of the rise.
	var sum, weights float64
	for i := best - span - 1; i <= best+span; i++ {
		weight := max(levels[i+1]-levels[i], 0)
		sum, weights = sum+weight*(float64(i)+0.5), weights+weight
	}
	return -reach + (sum/max(weights, 1e-9)-span-1)*step
}

// readCells compares each cell with the paper that is nearest to it, so that a shadow across the marker does little harm.
func readCells(picture *plane.Picture, through plane.Map) (code paperboard.Code, white plane.Colour, found bool) {
	const cells, cell = paperboard.MarkerCells, paperboard.CellSide
	var places []plane.Point
	var papers []plane.Colour
	var blacks []float64
	for i := range 4 * cells {
		along := (float64(i%cells) + 0.5) * cell
		place := onSide(i/cells, along, cell/2)
		black, inside := picture.Brightness(through.At(onSide(i/cells, along, -cell/2)))
		if !inside {
			return 0, white, false
		}
		if paper, inside := picture.Colour(through.At(place)); inside {
			places, papers, blacks = append(places, place), append(papers, paper), append(blacks, float64((black+1)/(paper.Brightness()+1)))
		}
	}
	if len(blacks) < 2*cells || quantile(blacks, 0.85) > 0.75 {
		return 0, white, false
	}
	black := quantile(blacks, 0.5)
	code = paperboard.CodeOf(func(row, column int) bool {
		middle := plane.Point{X: (float64(column) + 0.5) * cell, Y: (float64(row) + 0.5) * cell}
		var paper, weights float64
		for i, place := range places {
			squared := (place.X-middle.X)*(place.X-middle.X) + (place.Y-middle.Y)*(place.Y-middle.Y)
			paper, weights = paper+float64(papers[i].Brightness())/(squared*squared), weights+1/(squared*squared)
		}
		level, _ := picture.Brightness(through.At(middle))
		return float64(level) > paper/weights*(0.6*black+0.4)
	})
	return code, medianColour(papers), true
}

// identify allows one misread cell.
func identify(code paperboard.Code, q quad) (m marker, found bool) {
	for view := range 8 {
		for version, codes := range paperboard.Codes {
			if number := slices.IndexFunc(codes[:], func(c paperboard.Code) bool { return bits.OnesCount16(uint16(c^code)) <= 1 }); number >= 0 {
				return marker{edition: edition{version + 1, view >= 4}, number: number, corners: q}, true
			}
		}
		if code, q = code.Turned(), (quad{q[3], q[0], q[1], q[2]}); view == 3 {
			code, q = code.Mirrored(), quad{q[1], q[0], q[3], q[2]}
		}
	}
	return m, false
}
