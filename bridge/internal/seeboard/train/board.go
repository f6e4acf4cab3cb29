package main

import "math"

const (
	chequered = iota
	crossings
	cells
	holes
)

// board is the part of a board round one spot, with the counters that go with it. Lengths are in the layout's radii.
type board struct {
	style                          int
	pitch, lineWidth, mark, ring   float64
	own, other, ink, inside, frame colour
	table                          colour
	// lastColumn and lastRow say that the board ends beside this spot, and rim is how far beyond that the table shows.
	lastColumn, lastRow bool
	rim                 float64
	shades              [3][3]float64
	grain               grain
	// x, y, turn and stretch are the layout's errors.
	x, y, turn, stretch float64
	counters            counters
}

func newBoard(r random) board {
	b := board{
		style: []int{chequered, chequered, chequered, chequered, crossings, crossings, crossings, crossings, crossings, cells, holes, holes, holes}[r.IntN(13)],
		pitch: r.between(2.1, 3.4), own: r.material(110, 230), lineWidth: r.between(0.04, 0.18),
		frame: r.material(50, 220), table: r.material(20, 230), rim: r.between(0.1, 2),
		x: r.about(0.15), y: r.about(0.15), turn: r.about(0.03), stretch: math.Exp(r.about(0.07)),
	}
	b.ink, b.other = b.own.scaled(r.between(0.1, 0.6)), b.own
	b.inside = b.ink
	switch b.style {
	case chequered:
		if b.other = r.material(12, 80); r.chance(0.65) {
			b.own, b.other = b.other, b.own
		}
		if r.chance(0.75) {
			b.lineWidth = 0
		}
	case crossings:
		// A layout often gives go stones a smaller radius than they have.
		if b.pitch, b.frame = r.between(1.9, 2.3), b.own; r.chance(0.4) {
			b.pitch = r.between(2.3, 2.9)
		}
		if warmth := r.between(0.4, 1.1); r.chance(0.6) {
			b.own = colour{1 + 0.22*warmth, 1 - 0.02*warmth, 1 - 0.42*warmth}.scaled(r.between(120, 205))
			b.ink, b.frame = b.own.scaled(r.between(0.1, 0.6)), b.own
		}
	case holes:
		b.pitch, b.mark = r.between(2.2, 5), r.between(0.1, 1.15)
		if r.chance(0.6) {
			b.own = colour{r.between(30, 240), r.between(30, 230), r.between(30, 230)}
		}
		b.inside = []colour{b.own, b.own.scaled(r.between(0.15, 0.8)), b.own.scaled(r.between(0.15, 0.8)), r.material(180, 240)}[r.IntN(4)]
		if r.chance(0.5) {
			b.ring = b.lineWidth
		}
		if r.chance(0.2) {
			b.turn = r.between(0, math.Pi)
		}
	}
	b.vary(r)
	b.counters = newCounters(r, &b)
	return b
}

// vary chooses what differs from one spot of a board to another of the same kind.
func (b *board) vary(r random) {
	b.lastColumn, b.lastRow = r.chance(0.22), r.chance(0.22)
	b.grain = r.grain(5, r.between(0, 0.06))
	for i := range 9 {
		if b.shades[i/3][i%3] = 1; b.style == chequered {
			b.shades[i/3][i%3] += r.about(0.04)
		}
	}
	if b.style == crossings {
		if b.mark = 0; r.chance(0.12) {
			b.mark = r.between(0.12, 0.3)
		}
	}
}

// relative is the spot that the reader was shown bare: this one, or else one like it.
func (b board) relative(r random) board {
	if r.chance(0.4) {
		b.vary(r)
		b.x, b.y = b.x+r.about(0.08), b.y+r.about(0.08)
	}
	return b
}

func (b *board) at(x, y, soft float64) colour {
	column, row := math.Floor(x/b.pitch+0.5), math.Floor(y/b.pitch+0.5)
	u, v, half := math.Abs(x-column*b.pitch), math.Abs(y-row*b.pitch), b.pitch/2
	beyond := -9.0
	if b.lastColumn {
		beyond = x
	}
	if b.lastRow && y > beyond {
		beyond = y
	}
	c := b.own
	switch b.style {
	case chequered, cells:
		across, down := 2*within(half-u, soft)-1, 2*within(half-v, soft)-1
		if int(column+row)&1 != 0 {
			across = -across
		}
		c = b.other.towards(b.own, 0.5+across*down/2).scaled(b.shades[int(column+3)%3][int(row+3)%3])
		c = c.towards(b.ink, unit(onLine(half-u, b.lineWidth, soft)+onLine(half-v, b.lineWidth, soft)))
		c = c.towards(b.frame, within(beyond-half, soft)).towards(b.ink, onLine(math.Abs(beyond-half), 0.08, soft))
	case crossings:
		lines := unit(onLine(u, b.lineWidth, soft)+onLine(v, b.lineWidth, soft)) * within(b.lineWidth-beyond, soft)
		if b.mark > 0 {
			lines = unit(lines + within(b.mark-length(x, y), soft))
		}
		c = c.towards(b.ink, lines)
	case holes:
		distance := length(u, v)
		c = c.towards(b.inside, within(b.mark-distance, soft)).towards(b.ink, onLine(math.Abs(distance-b.mark), b.ring, soft))
		c = c.towards(b.frame, within(beyond-0.7*half-0.4, soft))
	}
	return c.towards(b.table, within(beyond-half-b.rim, soft)).scaled(1 + b.grain.at(x, y))
}
