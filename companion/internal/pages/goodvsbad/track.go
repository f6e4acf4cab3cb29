package goodvsbad

import (
	"fmt"
	"math"
	"strings"
)

// The picture's size, and that of the track inside it.
const (
	pictureWidth, pictureHeight = 360, 264
	margin                      = 21
	trackWidth, trackHeight     = pictureWidth - 2*margin, pictureHeight - 2*margin

	// leastSpacing keeps a space's number readable. A longer ring is folded until it has this, or can fold no more.
	leastSpacing, mostFolds = 19, 4
	widestCorner            = 46
	// tileSize is the width at which a tile is drawn, before it is scaled.
	tileSize = 28
)

type point struct{ x, y float64 }

func (p point) plus(q point, times float64) point { return point{p.x + q.x*times, p.y + q.y*times} }

// towards returns the direction of another point, and its distance.
func (p point) towards(q point) (point, float64) {
	distance := math.Hypot(q.x-p.x, q.y-p.y)
	return point{}.plus(q.plus(p, -1), 1/math.Max(distance, 1e-9)), distance
}

func (p point) String() string { return fmt.Sprintf("%.1f %.1f", p.x, p.y) }

// track is the ring of spaces, laid clockwise from the middle of the top edge.
type track struct {
	folds  int
	line   []point
	spaces []point
	// scale is that of a tile.
	scale float64
}

func trackFor(spaces int) (t track) {
	var spacing float64
	for ; ; t.folds++ {
		t.line = rounded(outline(t.folds), math.Min(widestCorner, rowGap(t.folds)/2))
		if spacing = lengthOf(t.line) / float64(spaces); spacing >= leastSpacing || t.folds == mostFolds {
			break
		}
	}
	t.scale = math.Min(spacing/(tileSize+1), 1.1)
	if t.crowded() {
		t.scale *= 0.88
	}
	travelled := 0.0
	for i, from := range t.line[:len(t.line)-1] {
		direction, length := from.towards(t.line[i+1])
		for len(t.spaces) < spaces && float64(len(t.spaces))*spacing <= travelled+length {
			t.spaces = append(t.spaces, from.plus(direction, float64(len(t.spaces))*spacing-travelled))
		}
		travelled += length
	}
	return t
}

// crowded is true if the figures have no room but on top of the track, and need help to stand out.
func (t track) crowded() bool { return t.folds > 2 }

func rowGap(folds int) float64 { return trackHeight / float64(2*folds+1) }

// outline returns the corners of a rectangle whose left and right sides are each folded in so many times.
func outline(folds int) []point {
	const outer, inner = pictureWidth - margin, pictureWidth/2 + 26
	var right []point
	for row := range 2*folds + 1 {
		x := []float64{outer, inner}[row%2]
		right = append(right, point{x, margin + float64(row)*rowGap(folds)}, point{x, margin + float64(row+1)*rowGap(folds)})
	}
	corners := append([]point{{pictureWidth / 2, margin}}, right...)
	for _, p := range right {
		corners = append(corners, point{pictureWidth - p.x, pictureHeight - p.y})
	}
	return append(corners, corners[0])
}

// rounded replaces each corner by a quarter of a circle, in short straight pieces.
func rounded(corners []point, radius float64) []point {
	const pieces = 6
	line := corners[:1:1]
	for i, corner := range corners[1 : len(corners)-1] {
		in, _ := corners[i].towards(corner)
		out, _ := corner.towards(corners[i+2])
		centre := corner.plus(in, -radius).plus(out, radius)
		for piece := range pieces + 1 {
			sin, cos := math.Sincos(float64(piece) / pieces * math.Pi / 2)
			line = append(line, centre.plus(out, -radius*cos).plus(in, radius*sin))
		}
	}
	return append(line, corners[0])
}

func lengthOf(line []point) (total float64) {
	for i, to := range line[1:] {
		_, length := line[i].towards(to)
		total += length
	}
	return total
}

func (t track) path() string {
	points := make([]string, len(t.line))
	for i, p := range t.line {
		points[i] = p.String()
	}
	return "M" + strings.Join(points, "L") + "Z"
}

func transformAt(at point, scale float64) string {
	return fmt.Sprintf("translate(%s) scale(%.2f)", at, scale)
}
