package main

import (
	"math"
	"math/rand/v2"

	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
)

type random struct{ *rand.Rand }

func (r random) between(low, high float64) float64 { return low + (high-low)*r.Float64() }
func (r random) chance(share float64) bool         { return r.Float64() < share }
func (r random) about(deviation float64) float64   { return r.NormFloat64() * deviation }

// direction is a vector of some length that points anywhere.
func (r random) direction(length float64) (x, y float64) {
	sin, cos := math.Sincos(r.between(0, 2*math.Pi))
	return cos * length, sin * length
}

// colour is red, green and blue, from 0 to 255. It is a struct because Go keeps no array in registers.
type colour struct{ r, g, b float64 }

func grey(level float64) colour          { return colour{level, level, level} }
func (c colour) scaled(k float64) colour { return colour{c.r * k, c.g * k, c.b * k} }
func (c colour) times(d colour) colour   { return colour{c.r * d.r, c.g * d.g, c.b * d.b} }
func (c colour) towards(d colour, share float64) colour {
	return colour{c.r + (d.r-c.r)*share, c.g + (d.g-c.g)*share, c.b + (d.b-c.b)*share}
}

func (c colour) tone() patch.Tone { return patch.Patch{level(c.r), level(c.g), level(c.b)}.Tone(0) }

func level(value float64) byte { return byte(min(max(int(value), 1), 255)) }

func (r random) tint(deviation float64) colour {
	warmth := r.about(deviation)
	return colour{math.Exp(warmth), math.Exp(r.about(deviation / 3)), math.Exp(r.about(deviation/2) - warmth)}
}

// material is wood, or something grey, or something painted, of about some brightness.
func (r random) material(low, high float64) colour {
	c := grey(r.between(low, high)).times(r.tint(0.04))
	switch kind := r.Float64(); {
	case kind < 0.5:
		warmth := r.between(0.1, 1)
		return c.times(colour{1 + warmth*r.between(0.1, 0.3), 1 - 0.03*warmth, 1 - warmth*r.between(0.25, 0.6)})
	case kind < 0.8:
		return c
	default:
		return c.times(colour{r.between(0.3, 1.4), r.between(0.5, 1.2), r.between(0.3, 1.4)})
	}
}

func unit(value float64) float64 {
	if value < 0 {
		return 0
	} else if value > 1 {
		return 1
	}
	return value
}

// within is how much of a pixel is inside a shape, given how far inside its middle is, and how soft the edge is.
func within(depth, softness float64) float64 { return unit(0.5 + depth/softness) }

// onLine is how much of a pixel a line covers.
func onLine(distance, width, softness float64) float64 {
	return within(width/2-distance, softness) - within(-width/2-distance, softness)
}

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

// fromStroke is the distance of a point from the stroke between the origin and (dx, dy).
func fromStroke(x, y, dx, dy float64) float64 {
	along := unit((x*dx + y*dy) / (dx*dx + dy*dy + 1e-9))
	return length(x-along*dx, y-along*dy)
}

var noise = func() (table [64][64]float64) {
	source := rand.New(rand.NewPCG(1, 1))
	for i := range 64 * 64 {
		table[i/64][i%64] = source.NormFloat64()
	}
	return table
}()

// grain is smooth noise, stretched in some direction.
type grain struct{ xx, xy, yx, yy, start, depth float64 }

func (r random) grain(fineness, depth float64) grain {
	x, y := r.direction(fineness * r.between(0.3, 1))
	stretch := r.between(0.05, 1)
	return grain{x, y, -y * stretch, x * stretch, r.between(100, 4000), depth}
}

func (g *grain) at(x, y float64) float64 {
	u, v := g.xx*x+g.xy*y+g.start, g.yx*x+g.yy*y+g.start*1.37
	i, j := int(u), int(v)
	u, v = u-float64(i), v-float64(j)
	a, b := &noise[i&63], &noise[(i+1)&63]
	return g.depth * ((a[j&63]*(1-v)+a[(j+1)&63]*v)*(1-u) + (b[j&63]*(1-v)+b[(j+1)&63]*v)*u)
}
