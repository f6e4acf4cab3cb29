package scene

import "math"

// cube is one die on the table. Its own space runs from -0.5 to 0.5, with z through the top face.
type cube struct {
	*style
	centre vector
	edge   float64
	axes   frame
	// faces has the numbers on the low and the high side of each axis.
	faces [3][2]int
}

func (c *cube) toOwnSpace(point vector) vector {
	return c.axes.into(point.minus(c.centre)).times(1 / c.edge)
}

func (c *cube) toWorld(point vector) vector { return c.centre.plus(c.axes.outOf(point).times(c.edge)) }

// crossing returns how far along a ray it enters and leaves the unrounded cube. It misses if enters > leaves.
func crossing(from, along vector) (enters, leaves float64) {
	x, y, z := 1/along.x, 1/along.y, 1/along.z
	halfX, halfY, halfZ := math.Abs(x)/2, math.Abs(y)/2, math.Abs(z)/2
	x, y, z = -from.x*x, -from.y*y, -from.z*z
	return max(x-halfX, y-halfY, z-halfZ), min(x+halfX, y+halfY, z+halfZ)
}

// beyondCore is the step from the nearest point of the cube, less its rounding, to a point.
func (c *cube) beyondCore(p vector) vector {
	core := 0.5 - c.rounding
	beyond := func(at float64) float64 { return math.Copysign(positive(math.Abs(at)-core), at) }
	return vector{beyond(p.x), beyond(p.y), beyond(p.z)}
}

// hit follows a ray to the surface.
func (c *cube) hit(from, along vector) (point, normal vector, isHit bool) {
	travelled, leaves := crossing(from, along)
	for step := 0; travelled < leaves && step < 12; step++ {
		point = from.plus(along.times(travelled))
		beyond := c.beyondCore(point)
		toBox, toBall := beyond.length()-c.rounding, point.length()-c.ball
		if gap := max(toBox, toBall); gap > 0.004 {
			travelled += gap * 1.2
			continue
		}
		return point, beyond.times(1/(beyond.length()+1e-9)).towards(point.unit(), clamp(1+(toBall-toBox)/0.015)).unit(), true
	}
	return point, normal, false
}

// sideAt returns the face under a point, and the directions in which u and v run on it.
func (c *cube) sideAt(p vector) (face int, u, v vector) {
	axis, depth := 2, p.z
	if math.Abs(p.x) > math.Abs(depth) {
		axis, depth = 0, p.x
	}
	if math.Abs(p.y) > math.Abs(depth) {
		axis, depth = 1, p.y
	}
	if face = c.faces[axis][0]; depth > 0 {
		face = c.faces[axis][1]
	}
	return face, worldAxes[(axis+1)%3], worldAxes[(axis+2)%3]
}

// paintAt returns the paint at a point, how much of the point it covers, and how a pip's hollow bends the normal there.
func (c *cube) paintAt(p vector, blur float64) (paint vector, cover float64, bend vector) {
	face, alongU, alongV := c.sideAt(p)
	u, v := p.dot(alongU), p.dot(alongV)
	if mark := c.marks[face]; mark != nil && c.isDie {
		return c.pips[face][0].colour, ink(mark, u*1.3, -v*1.3), vector{}
	}
	for i := range c.pips[face] {
		pip := &c.pips[face][i]
		du, dv, reach := pip.u-u, pip.v-v, pip.radius+blur/2
		if du*du+dv*dv < reach*reach {
			out := hypot(du, dv)
			cover = clamp((reach-out)/blur) * (1 - c.eye*clamp(0.5+(0.5*pip.radius-out)/blur))
			return pip.colour, cover, alongU.times(du).plus(alongV.times(dv)).times(1.3 * c.hollow / reach)
		}
	}
	return paint, 0, bend
}

// shade returns the colour where a ray hits. pixel is a pixel's width in the cube's own space.
func (c *cube) shade(point, normal, along vector, pixel float64, lit *lighting) vector {
	body := c.body
	if c.marbling != nil {
		body = body.towards(c.swirl, clamp(0.5+0.5*c.marbling(point.x+point.z*0.7, point.y-point.z*0.6)))
	}
	if c.clearness > 0 {
		inside := along.minus(normal.times(0.55)).unit()
		_, leaves := crossing(point, inside)
		far := point.plus(inside.times(leaves))
		_, ghost, _ := c.paintAt(far, pixel*2)
		glow := 1.1 + 0.9*math.Sin(far.x*5+far.y*3+far.z*4)
		body = body.towards(body.times(glow*0.7).towards(body.times(1.6).plus(grey(0.06)), ghost), c.clearness)
	}
	paint, cover, bend := c.paintAt(point, pixel)
	normal = c.axes.outOf(normal.plus(bend.times(cover)).unit())
	height := clamp(c.toWorld(point).z / c.edge)
	diffuse, mirrored := lit.at(normal, c.axes.outOf(along), height)
	return body.towards(paint, cover).filtered(diffuse).times(1 - 0.25*cover*c.hollow).plus(mirrored.times(c.gloss + cover*c.hollow*c.pipGloss))
}

// overlaps reports whether two cubes' footprints do, by looking for a gap along each one's sides.
func (c *cube) overlaps(other *cube) bool {
	apart := other.centre.minus(c.centre)
	for _, axis := range []vector{c.axes[0], c.axes[1], other.axes[0], other.axes[1]} {
		if math.Abs(apart.dot(axis)) >= c.reachAlong(axis)+other.reachAlong(axis) {
			return false
		}
	}
	return true
}

func (c *cube) reachAlong(axis vector) float64 {
	square := math.Abs(c.axes[0].dot(axis)) + math.Abs(c.axes[1].dot(axis))
	return c.edge * min(square*(0.5-c.rounding)+c.rounding, c.ball)
}
