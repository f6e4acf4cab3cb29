package eyeoftheworld

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) length() float64       { return math.Hypot(p.x, p.y) }
func (p point) rounded() point        { return point{math.Round(p.x), math.Round(p.y)} }
func (p point) translate() string     { return "translate(" + p.String() + ")" }

func (p point) String() string {
	return strconv.Itoa(int(math.Round(p.x))) + " " + strconv.Itoa(int(math.Round(p.y)))
}

func (p point) towards(q point, part float64) point { return p.plus(q.minus(p).times(part)) }

// noise is a number from -1 to 1 that depends only on a place, so that a map is always drawn the same.
func noise(at point) float64 {
	_, fraction := math.Modf(math.Abs(math.Sin(at.x*12.9898+at.y*78.233)) * 43758.5453)
	return 2*fraction - 1
}

// roughen turns a straight edge into a natural border, the same from either end.
func roughen(from, to point) []point {
	const finest, roughness, deepest = 56, 0.2, 4
	e := edgeBetween(from, to)
	points := e[:]
	for depth, length := 0, to.minus(from).length(); length > finest && depth < deepest; depth, length = depth+1, length/2 {
		finer := []point{points[0]}
		for i, end := range points[1:] {
			middle, along := points[i].towards(end, 0.5), end.minus(points[i])
			finer = append(finer, middle.plus(point{-along.y, along.x}.times(roughness*noise(middle))).rounded(), end)
		}
		points = finer
	}
	if from != e[0] {
		slices.Reverse(points)
	}
	return points
}

// line is an SVG path through some points. Steps are shorter to write than places.
func line(points []point) string {
	steps := make([]string, len(points)-1)
	for i, p := range points[1:] {
		steps[i] = p.minus(points[i]).String()
	}
	return "M" + points[0].String() + "l" + strings.ReplaceAll(strings.Join(steps, " "), " -", "-")
}

func shapeOf(outline []point) string {
	points := []point{outline[0]}
	for i, corner := range outline {
		points = append(points, roughen(corner, outline[(i+1)%len(outline)])[1:]...)
	}
	return line(points[:len(points)-1]) + "z"
}

func onCircle(middle point, radius, angle float64) point {
	return middle.plus(point{math.Sin(angle), -math.Cos(angle)}.times(radius))
}

func blob(middle point, radius float64, corners int) (outline []point) {
	for i := range corners {
		angle := 2 * math.Pi * float64(i) / float64(corners)
		outline = append(outline, onCircle(middle, radius*(1+noise(middle.plus(point{angle, 0}))/5), angle).rounded())
	}
	return outline
}

// peaksAlong repeats one step from peak to peak, which compresses to almost nothing.
func peaksAlong(e edge) string {
	const apart, most, peak = 17, 40, "l11-21 11 21z"
	along := e[1].minus(e[0])
	count := min(max(math.Ceil(along.length()/apart), 1), most)
	step := along.times(1 / count).rounded()
	first := e[0].towards(e[1], 0.5).minus(step.times((count - 1) / 2)).plus(point{-11, 8})
	return "M" + first.String() + peak + strings.Repeat("m"+step.String()+peak, int(count)-1)
}

// arrow points from one token to another.
func arrow(from, to point) string {
	const gap = 28
	along := to.minus(from)
	shaft := along.length() - 2*gap - 18
	return fmt.Sprintf("M%d-6h%.0fv-9l20 15-20 15v-9H%[1]dz", gap, shaft)
}

func heading(from, to point) string {
	return fmt.Sprintf("%s rotate(%.0f)", from.translate(), math.Atan2(to.y-from.y, to.x-from.x)*180/math.Pi)
}

// characterOffset places one of a region's characters round its token, in rings. One or two stand to its east,
// which leaves room for names above and below, and more are spread over its top.
func characterOffset(place, count int) point {
	const inRing, nearest, width, east = 6, 47, 31, 1.3
	ring := place / inRing
	radius, sharing := float64(nearest+width*ring), min(count-ring*inRing, inRing)
	middle := 0.0
	if count <= 2 {
		middle = east
	}
	return onCircle(point{}, radius, middle+(float64(place%inRing)-float64(sharing-1)/2)*(width+2)/radius)
}
