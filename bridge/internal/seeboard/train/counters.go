package main

import "math"

// counters is a set of them, and how the camera sees their height.
type counters struct {
	light, dark colour
	radius      float64
	// leanX and leanY are how far a counter's top seems to be from its foot.
	leanX, leanY float64
	// undercut is the share of that by which a rounded counter seems to hover.
	undercut               float64
	dome, gloss, rings     float64
	side, bevel, untidy    float64
	isPeg, keepToOneColour bool
}

func newCounters(r random, b *board) counters {
	set := counters{
		light: r.material(150, 240), dark: r.material(15, 90), radius: min(r.between(0.6, 1.25), b.pitch*r.between(0.45, 0.51)),
		side: r.between(0.45, 1.05), bevel: r.between(0.03, 0.3), untidy: r.between(0.03, 0.15), keepToOneColour: b.style == chequered && r.chance(0.8),
	}
	lean := r.between(0, 0.55) * r.Float64()
	switch {
	case b.style == crossings && r.chance(0.8):
		set.light, set.dark = grey(r.between(155, 250)).times(r.tint(0.05)), grey(r.between(12, 65)).times(r.tint(0.06))
		set.radius, set.dome, set.untidy, lean = b.pitch*r.between(0.44, 0.51), r.between(0.1, 0.5), r.between(0.02, 0.09), r.between(0, 0.85)
	case b.style == holes && r.chance(0.6):
		set.light, set.dark = b.own.towards(grey(250), r.between(0.25, 0.7)), b.own.scaled(r.between(0.3, 0.7))
		if set.isPeg = r.chance(0.6); set.isPeg {
			set.radius, set.untidy, lean = max(set.radius, b.mark), 0.03, r.between(0, 1.6)
		}
	case b.style == chequered && r.chance(0.8):
		pale, deep := b.own, b.other
		if pale.g < deep.g {
			pale, deep = deep, pale
		}
		set.light, set.dark = pale.scaled(r.between(0.7, 1.15)).times(r.tint(0.08)), deep.scaled(math.Exp(r.between(-0.6, 0.7))).times(r.tint(0.08))
	}
	set.leanX, set.leanY = r.direction(lean)
	set.undercut = r.between(0.1, 0.6)
	if r.chance(0.25) || set.isPeg && r.chance(0.4) {
		set.dome = r.between(0, 0.5)
	}
	if r.chance(0.15 + 2*set.dome) {
		set.gloss = r.between(0, 0.8)
	}
	if r.chance(0.3) {
		set.rings = r.between(0, 0.15)
	}
	return set
}

type counter struct {
	x, y   float64
	colour colour
	grain  grain
}

// place lists the neighbours' counters, and last the spot's own if it has one.
func (set *counters) place(r random, b *board, hasOwn bool) (placed []counter) {
	one := func(column, row int) counter {
		c := counter{colour: set.light, grain: r.grain(5, r.between(0, 0.06))}
		if r.chance(0.58) {
			c.colour = set.dark
		}
		c.colour = c.colour.scaled(1 + r.about(0.07)).times(r.tint(0.02))
		x, y := r.direction(min(math.Abs(r.about(set.untidy*1.5)), 0.3) * min(b.pitch, 3.2))
		c.x, c.y = x+float64(column)*b.pitch, y+float64(row)*b.pitch
		return c
	}
	crowding := r.between(-0.25, 1.1)
	for i := range 9 {
		column, row := i%3-1, i/3-1
		isOff := b.lastColumn && column == 1 || b.lastRow && row == 1
		isUnused := set.keepToOneColour && ((column+row)&1 == 0) != (b.own.g < b.other.g)
		if i != 4 && !isOff && !isUnused && r.chance(crowding) {
			placed = append(placed, one(column, row))
		}
	}
	if hasOwn {
		placed = append(placed, one(0, 0))
	}
	return placed
}

// shade is how much of the lamp a counter hides from a point.
func (set *counters) shade(c *counter, x, y, soft float64, l *lighting) float64 {
	x, y = x-c.x, y-c.y
	if x*x+y*y > 7 {
		return 0
	}
	cast := within(set.radius-fromStroke(x, y, l.castX, l.castY), soft+l.castSoftness) * l.castDepth
	return unit(cast + l.contact*unit(1-(length(x, y)-set.radius)/0.25))
}

// paint puts a counter over what is behind it, and says how much of the pixel it took.
func (set *counters) paint(c *counter, behind colour, x, y, soft float64, l *lighting) (colour, float64) {
	x, y = x-c.x, y-c.y
	if x*x+y*y > 7 {
		return behind, 0
	}
	footX, footY := 0.0, 0.0
	if set.dome > 0 {
		footX, footY = set.leanX*set.undercut, set.leanY*set.undercut
	}
	body := within(set.radius-fromStroke(x-footX, y-footY, set.leanX-footX, set.leanY-footY), soft)
	if body == 0 {
		return behind, 0
	}
	u, v := (x-set.leanX)/set.radius, (y-set.leanY)/set.radius
	out, facing := length(u, v), -(u*l.awayX + v*l.awayY)
	shading := 1 + c.grain.at(x, y) + set.dome*(0.5*facing+0.25-0.6*out*out) + set.bevel*unit(out*5-3.7)*(facing-0.3)
	if set.rings > 0 {
		shading += set.rings * math.Sin(out*14)
	}
	top := c.colour.scaled(shading).towards(grey(250), set.gloss*unit(1.3-4*length(u+0.4*l.awayX, v+0.4*l.awayY)))
	side := c.colour.scaled(set.side * (1 + 0.2*facing))
	return behind.towards(side.towards(top, within((1-out)*set.radius, soft)), body), body
}
