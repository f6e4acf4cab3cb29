package seepaper

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
)

// quantile sorts some values, and returns the one that a share of them are below.
func quantile(values []float64, share float64) float64 {
	slices.Sort(values)
	place := share * float64(len(values)-1)
	below := int(place)
	return values[below] + (values[min(below+1, len(values)-1)]-values[below])*(place-float64(below))
}

// medianOf returns the median of a measure of some things.
func medianOf[T any](things []T, measure func(T) float64) float64 {
	values := make([]float64, len(things))
	for i, thing := range things {
		values[i] = measure(thing)
	}
	return quantile(values, 0.5)
}

func medianColour(colours []plane.Colour) (median plane.Colour) {
	for channel := range median {
		median[channel] = float32(medianOf(colours, func(c plane.Colour) float64 { return float64(c[channel]) }))
	}
	return median
}

func between(a, b plane.Point, share float64) plane.Point {
	return plane.Point{X: a.X + (b.X-a.X)*share, Y: a.Y + (b.Y-a.Y)*share}
}

func plus(p, step plane.Point, times float64) plane.Point {
	return plane.Point{X: p.X + step.X*times, Y: p.Y + step.Y*times}
}
