package scene

import (
	"math"
	"math/rand/v2"
	"sync"
)

// random makes every random choice of one scene.
type random struct{ *rand.Rand }

func (l random) chance(probability float64) bool   { return l.Float64() < probability }
func (l random) between(low, high float64) float64 { return low + (high-low)*l.Float64() }
func (l random) angle() float64                    { return l.between(0, 2*math.Pi) }

// scale picks from a range so that each doubling is as likely as any other.
func (l random) scale(low, high float64) float64 { return low * math.Pow(high/low, l.Float64()) }

func (l random) tint(strength float64) vector {
	return vector{l.scale(1/(1+strength), 1+strength), 1, l.scale(1/(1+strength), 1+strength)}
}

func (l random) white() vector { return l.tint(0.1).times(l.between(0.6, 0.9)) }
func (l random) black() vector { return l.tint(0.3).times(l.scale(0.004, 0.05)) }
func (l random) red() vector {
	return vector{l.between(0.2, 0.8), l.scale(0.005, 0.07), l.scale(0.005, 0.06)}
}

func (l random) wood() vector {
	return vector{1, l.between(0.5, 0.85), l.between(0.2, 0.55)}.times(l.scale(0.15, 0.85))
}

func (l random) vivid() vector {
	parts := []float64{l.between(0.15, 0.9), l.scale(0.02, 0.8), l.scale(0.005, 0.2)}
	l.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	return vector{parts[0], parts[1], parts[2]}
}

func (l random) colour() vector {
	dull := func() vector { return l.tint(0.4).times(l.scale(0.04, 0.7)) }
	return []func() vector{l.white, l.white, l.black, l.wood, l.vivid, l.vivid, dull, dull}[l.IntN(8)]()
}

// unlike picks a colour that stands out from another.
func (l random) unlike(other vector) vector {
	for {
		if colour := l.colour(); math.Abs(colour.brightness()-other.brightness()) > 0.15 {
			return colour
		}
	}
}

const noiseSide = 256

var noiseTable = sync.OnceValue(func() *[noiseSide * noiseSide]float32 {
	var table [noiseSide * noiseSide]float32
	source := rand.New(rand.NewPCG(0, 0))
	for i := range table {
		table[i] = float32(source.NormFloat64())
	}
	return &table
})

// noise returns a smooth random pattern around zero, with grains of about the given length and width, at a random angle.
func (l random) noise(length, width float64) func(x, y float64) float64 {
	table := noiseTable()
	sin, cos := math.Sincos(l.angle())
	// The offsets keep the coordinates positive, so that conversion to int rounds down.
	offsetU, offsetV := l.between(1e4, 2e4), l.between(1e4, 2e4)
	ux, uy, vx, vy := cos/length, sin/length, -sin/width, cos/width
	return func(x, y float64) float64 {
		u, v := x*ux+y*uy+offsetU, x*vx+y*vy+offsetV
		column, row := int(u), int(v)
		across, down := u-float64(column), v-float64(row)
		across, down = across*across*(3-2*across), down*down*(3-2*down)
		at := func(column, row int) float64 { return float64(table[int(uint8(row))*noiseSide+int(uint8(column))]) }
		upper := at(column, row) + (at(column+1, row)-at(column, row))*across
		lower := at(column, row+1) + (at(column+1, row+1)-at(column, row+1))*across
		return upper + (lower-upper)*down
	}
}
