// Package plane relates a flat thing, such as a board, to a picture of it.
package plane

import "math"

// Point is a position. In a picture, y runs downwards, and the middle of the top left pixel is (0.5, 0.5).
type Point struct{ X, Y float64 }

// Distance is how far apart two points are.
func (p Point) Distance(q Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }

// Map is a homography: a 3 by 3 matrix, row by row, that takes one plane to another as a camera does.
type Map [9]float64

// Identity leaves every point where it is.
var Identity = Map{1, 0, 0, 0, 1, 0, 0, 0, 1}

// UnitSquare has the corners of the square from (0, 0) to (1, 1), clockwise from the top left.
var UnitSquare = [4]Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}}

// Similarity turns about the origin, clockwise in a picture and in radians, then scales, and then shifts.
func Similarity(turn, scale float64, shift Point) Map {
	sin, cos := math.Sincos(turn)
	return Map{scale * cos, -scale * sin, shift.X, scale * sin, scale * cos, shift.Y, 0, 0, 1}
}

// At is where the map takes a point.
func (m Map) At(p Point) Point {
	w := 1 / (m[6]*p.X + m[7]*p.Y + m[8])
	return Point{(m[0]*p.X + m[1]*p.Y + m[2]) * w, (m[3]*p.X + m[4]*p.Y + m[5]) * w}
}

// Then is the map that does m, and then next.
func (m Map) Then(next Map) Map {
	var both Map
	for i := range both {
		row, column := i/3*3, i%3
		both[i] = next[row]*m[column] + next[row+1]*m[3+column] + next[row+2]*m[6+column]
	}
	return both
}

// Inverse undoes the map. It reports false if the map flattens the plane to a line.
func (m Map) Inverse() (Map, bool) {
	inverse := Map{
		m[4]*m[8] - m[5]*m[7], m[2]*m[7] - m[1]*m[8], m[1]*m[5] - m[2]*m[4],
		m[5]*m[6] - m[3]*m[8], m[0]*m[8] - m[2]*m[6], m[2]*m[3] - m[0]*m[5],
		m[3]*m[7] - m[4]*m[6], m[1]*m[6] - m[0]*m[7], m[0]*m[4] - m[1]*m[3],
	}
	a, b, c := m[0]*inverse[0], m[1]*inverse[3], m[2]*inverse[6]
	determinant := a + b + c
	if !(math.Abs(determinant) > 1e-10*(math.Abs(a)+math.Abs(b)+math.Abs(c))) {
		return Map{}, false
	}
	for i := range inverse {
		inverse[i] /= determinant
	}
	return inverse, true
}

// Steps says how far the mapped point moves for each unit that p moves across, and for each that it moves down.
func (m Map) Steps(p Point) (across, down Point) {
	q, w := m.At(p), 1/(m[6]*p.X+m[7]*p.Y+m[8])
	return Point{(m[0] - q.X*m[6]) * w, (m[3] - q.Y*m[6]) * w}, Point{(m[1] - q.X*m[7]) * w, (m[4] - q.Y*m[7]) * w}
}

// Scale is how much the map magnifies lengths near p, averaged over directions.
func (m Map) Scale(p Point) float64 {
	across, down := m.Steps(p)
	return math.Sqrt(math.Abs(across.X*down.Y - across.Y*down.X))
}

// Fit finds the map that takes each of four or more points nearest to its partner, by least squares.
// It reports false if the points do not settle one, as when three of four are in a line.
func Fit(from, to []Point) (Map, bool) {
	if len(from) < 4 || len(from) != len(to) {
		return Map{}, false
	}
	before, after := centring(from), centring(to)
	sums := NewLeastSquares(8)
	for i := range from {
		p, q := before.At(from[i]), after.At(to[i])
		sums.Add([]float64{p.X, p.Y, 1, 0, 0, 0, -p.X * q.X, -p.Y * q.X}, q.X, 1)
		sums.Add([]float64{0, 0, 0, p.X, p.Y, 1, -p.X * q.Y, -p.Y * q.Y}, q.Y, 1)
	}
	solution, solved := sums.Solve()
	back, spread := after.Inverse()
	if !solved || !spread {
		return Map{}, false
	}
	centred := Map(append(solution, 1))
	if volume := centred.volume(); !(math.Abs(volume) > 1e-7) {
		return Map{}, false
	}
	return before.Then(centred).Then(back), true
}

func (m Map) volume() float64 {
	return m[0]*(m[4]*m[8]-m[5]*m[7]) - m[1]*(m[3]*m[8]-m[5]*m[6]) + m[2]*(m[3]*m[7]-m[4]*m[6])
}

// centring brings points to about 1 from the origin, without which pixel positions make the equations unstable.
func centring(points []Point) Map {
	var middle Point
	count, spread := float64(len(points)), 0.0
	for _, p := range points {
		middle.X += p.X / count
		middle.Y += p.Y / count
	}
	for _, p := range points {
		spread += p.Distance(middle) / count
	}
	return Similarity(0, 1/spread, Point{-middle.X / spread, -middle.Y / spread})
}
