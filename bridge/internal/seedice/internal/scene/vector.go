package scene

import "math"

// vector is a point, a direction, or a colour in linear light.
type vector struct{ x, y, z float64 }

func grey(level float64) vector { return vector{level, level, level} }

func (a vector) plus(b vector) vector     { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) minus(b vector) vector    { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vector) times(by float64) vector  { return vector{a.x * by, a.y * by, a.z * by} }
func (a vector) filtered(b vector) vector { return vector{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vector) dot(b vector) float64     { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vector) length() float64          { return math.Sqrt(a.dot(a)) }
func (a vector) unit() vector             { return a.times(1 / a.length()) }

func (a vector) towards(b vector, share float64) vector { return a.plus(b.minus(a).times(share)) }

// brightness is close to a JPEG's luma, from 0 to 1.
func (a vector) brightness() float64 {
	return 0.299*math.Sqrt(a.x) + 0.587*math.Sqrt(a.y) + 0.114*math.Sqrt(a.z)
}

// frame is three axes at right angles.
type frame [3]vector

var worldAxes = frame{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

func (f *frame) into(v vector) vector { return vector{v.dot(f[0]), v.dot(f[1]), v.dot(f[2])} }

func (f *frame) outOf(v vector) vector {
	return f[0].times(v.x).plus(f[1].times(v.y)).plus(f[2].times(v.z))
}

// turned rotates a frame about one of its own axes.
func (f frame) turned(axis int, angle float64) frame {
	sin, cos := math.Sincos(angle)
	a, b := (axis+1)%3, (axis+2)%3
	f[a], f[b] = f[a].times(cos).plus(f[b].times(sin)), f[b].times(cos).minus(f[a].times(sin))
	return f
}

func clamp(share float64) float64 {
	switch {
	case share < 0:
		return 0
	case share > 1:
		return 1
	default:
		return share
	}
}

func positive(value float64) float64 { return (value + math.Abs(value)) / 2 }

func hypot(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

const degree = math.Pi / 180
