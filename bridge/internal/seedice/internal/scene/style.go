package scene

import (
	"image"
	"math"
)

// style is how a die is made. Lengths are in edges of the cube.
type style struct {
	body, swirl vector
	// marbling mixes swirl into body. It is nil for a die of one colour.
	marbling func(x, y float64) float64
	// clearness is how much of the far side shows through.
	clearness, gloss float64
	// The cube's edges are rounded to this radius, and its corners are cut by a ball.
	rounding, ball float64

	// pips has each face's, from one to six.
	pips [7][]pip
	// hollow is how steeply a pip's rim slopes.
	hollow, pipGloss float64
	// eye is how much of the paint is missing from the middle of a pip, which leaves a ring.
	eye float64
	// marks replace the pips of a face with a numeral or an emblem.
	marks [7]*image.Alpha
	// isDie is false for a blank cube or a bead.
	isDie bool
}

type pip struct {
	u, v, radius float64
	colour       vector
}

func (l random) style() *style {
	made := &style{rounding: l.scale(0.02, 0.2), ball: 1, gloss: l.scale(0.05, 1.5), hollow: l.between(0, 1), pipGloss: l.scale(0.3, 5), isDie: true}
	if l.chance(0.55) {
		made.rounding, made.ball = l.scale(0.02, 0.1), l.between(0.68, 0.8)
	}
	body, paint := l.colours()
	made.body = body
	if l.chance(0.2) {
		grain := l.scale(0.03, 0.3)
		made.swirl, made.marbling = body.times(l.scale(0.45, 1.5)), l.noise(grain*l.scale(1, 8), grain)
		if l.chance(0.4) {
			made.swirl = body.towards(l.colour(), l.between(0.1, 0.35))
		}
	}
	if paint.brightness() > body.brightness() && body.length() > 0.12 && l.chance(0.4) {
		made.clearness = l.between(0.15, 0.8)
	}
	if l.chance(0.1) {
		made.eye = l.between(0.2, 0.9)
	}
	l.addPips(made, paint)
	switch kind := l.Float64(); {
	case kind < 0.012:
		for face := range made.marks {
			made.marks[face] = glyphs()[2*max(face-1, 0)]
		}
	case kind < 0.02:
		made.marks[1+5*l.IntN(2)] = glyphs()[20+l.IntN(len(glyphs())-20)]
	case kind < 0.032:
		made.isDie, made.pips, made.ball = false, [7][]pip{}, 0.5
	case kind < 0.04:
		made.isDie, made.pips = false, [7][]pip{}
	}
	return made
}

func (l random) colours() (body, paint vector) {
	for {
		switch kind := l.Float64(); {
		case kind < 0.27:
			body, paint = l.white().filtered(vector{1, 1, l.between(0.65, 1)}), l.black()
		case kind < 0.5:
			body, paint = l.black(), l.white()
		case kind < 0.6:
			body, paint = l.red(), l.white()
		case kind < 0.75:
			body, paint = l.vivid(), l.white()
		case kind < 0.81:
			body, paint = l.vivid(), l.black()
		case kind < 0.86:
			body, paint = l.wood(), l.black()
		case kind < 0.9:
			body, paint = l.colour(), vector{0.7, 0.5, 0.15}.times(l.between(0.5, 1.2))
		default:
			body, paint = l.colour(), l.colour()
		}
		if math.Abs(body.brightness()-paint.brightness()) > 0.14 {
			return body, paint
		}
	}
}

func (l random) addPips(made *style, paint vector) {
	radius := l.between(0.058, 0.118)
	// The corner pips must stay on the flat of the face.
	widest := min(0.5-made.rounding*0.6-radius, (math.Sqrt(made.ball*made.ball-0.25)-radius*0.9)/math.Sqrt2, 0.31)
	spread := min(l.between(max(0.165, radius*1.85), 0.31), widest)
	radius = min(radius, spread*0.55)
	rows, columns := max(spread, min(radius*l.between(2.05, 2.7), widest*1.1)), max(spread*l.between(0.7, 1), radius*1.4)
	pair := spread * l.between(0.75, 1)
	places := [7][][2]float64{
		1: {{0, 0}},
		2: {{-pair, -pair}, {pair, pair}},
		3: {{-spread, -spread}, {0, 0}, {spread, spread}},
		4: {{-spread, -spread}, {-spread, spread}, {spread, -spread}, {spread, spread}},
		5: {{-spread, -spread}, {-spread, spread}, {spread, -spread}, {spread, spread}, {0, 0}},
		6: {{-columns, -rows}, {-columns, 0}, {-columns, rows}, {columns, -rows}, {columns, 0}, {columns, rows}},
	}
	// Dice from East Asia have a large one, often red like the four, and may have the two side by side.
	largeOne, redFour, isPale := l.chance(0.2), l.chance(0.5), made.body.brightness() > 0.7
	if largeOne && l.chance(0.4) {
		places[2] = [][2]float64{{0, -spread}, {0, spread}}
	}
	wear := l.scale(0.01, 0.3)
	for face := 1; face <= 6; face++ {
		size, colour := radius, paint
		if largeOne && face == 1 {
			size = l.between(radius, 0.24)
		}
		if largeOne && isPale && (face == 1 || face == 4 && redFour) {
			colour = l.red()
		}
		for _, place := range places[face] {
			worn := colour.towards(made.body, wear*l.Float64()*l.Float64())
			made.pips[face] = append(made.pips[face], pip{place[0] + l.between(-0.008, 0.008), place[1] + l.between(-0.008, 0.008), size * l.between(0.95, 1.05), worn})
		}
	}
}
