package scene

import "math"

// lighting is the lamps of a scene, and the light from everywhere else.
type lighting struct {
	sky, bounce vector
	lamps       []lamp
	// sheen is the patchy reflection of the room.
	sheen func(x, y float64) float64
}

type lamp struct {
	direction, colour vector
	// width is how large the lamp looks, as one less the cosine of its radius. glare is how bright its reflection is.
	width, glare float64
}

func (s *stage) light() *lighting {
	ambient := s.scale(0.08, 0.9)
	lit := &lighting{sky: s.tint(0.15).times(ambient), sheen: s.noise(0.4, 0.4)}
	lit.bounce = s.pixels[len(s.pixels)/2+s.side/2].times(0.6).plus(grey(ambient * s.between(0, 0.5)))
	count := 1 + s.IntN(3)
	for range count {
		from := worldAxes.turned(2, s.angle()).turned(0, s.between(5, 72)*degree)[2]
		if s.chance(0.12) {
			// A flash, or a lamp that the top faces mirror straight into the lens.
			eye := s.camera.position.unit()
			from = vector{-eye.x + s.between(-0.15, 0.15), -eye.y + s.between(-0.15, 0.15), eye.z}.unit()
		}
		radius := s.scale(5, 35) * degree
		power := (1 - ambient) / float64(count) / max(from.z, 0.5)
		lit.lamps = append(lit.lamps, lamp{from, s.tint(0.15).times(power), 1 - math.Cos(radius), min(0.04/(radius*radius), 4)})
	}
	return lit
}

// at returns the light that a surface scatters, and the light that it mirrors. height is from 0 at the table to 1 at the top of a die.
func (l *lighting) at(normal, along vector, height float64) (diffuse, mirrored vector) {
	facing := -along.dot(normal)
	reflected := along.plus(normal.times(2 * facing))
	diffuse = l.bounce.towards(l.sky, (1+normal.z)/2).times(0.55 + 0.45*height)
	grazing := (1 - facing) * (1 - facing)
	mirrored = l.bounce.towards(l.sky, clamp(0.5+reflected.z*2)).times((0.025 + 0.3*grazing*grazing) * positive(1+0.7*l.sheen(reflected.x, reflected.y)))
	for i := range l.lamps {
		lamp := &l.lamps[i]
		diffuse = diffuse.plus(lamp.colour.times(positive(normal.dot(lamp.direction))))
		off := (1 - reflected.dot(lamp.direction)) / lamp.width
		mirrored = mirrored.plus(lamp.colour.times(lamp.glare / (1 + off*off*2)))
	}
	return diffuse, mirrored
}

// castShadows darkens the table under and beside a cube.
func (s *stage) castShadows(c *cube, lit *lighting) {
	size := s.camera.pixelsPerUnit(c.centre) * c.edge
	x, y := s.camera.project(vector{c.centre.x, c.centre.y, 0})
	s.change(s.around(x, y, size*1.1), func(x, y float64, old vector) vector {
		p := c.toOwnSpace(s.camera.onTable(x, y))
		gap := hypot(positive(math.Abs(p.x)-0.36), positive(math.Abs(p.y)-0.36))
		closeness := clamp(1 - gap/0.5)
		return old.times(1 - s.contactShadow*closeness*closeness)
	})
	total := lit.sky.y
	for _, lamp := range lit.lamps {
		total += lamp.colour.y * lamp.direction.z
	}
	for _, lamp := range lit.lamps {
		middle := c.centre.minus(lamp.direction.times(c.centre.z / lamp.direction.z))
		x, y := s.camera.project(middle)
		towards, depth, softness := c.axes.into(lamp.direction), lamp.colour.y*lamp.direction.z/total, 0.03+math.Sqrt(lamp.width)
		s.change(s.around(x, y, size*(0.45+0.65/lamp.direction.z)), func(x, y float64, old vector) vector {
			from := c.toOwnSpace(s.camera.onTable(x, y))
			enters, leaves := crossing(from, towards)
			if leaves < enters-softness {
				return old
			}
			pastBall := from.minus(towards.times(from.dot(towards))).length() - c.ball
			return old.times(1 - depth*clamp(0.3+min((leaves-enters)/2, -pastBall)/softness))
		})
	}
}

// shadeRoom adds what falls on the table and the dice alike: uneven light, the photographer's shadow, and glare.
func (s *stage) shadeRoom() {
	uneven, depth := s.noise(s.scale(80, 400), s.scale(80, 400)), s.scale(0.03, 0.3)
	s.changeAll(func(x, y float64, old vector) vector { return old.times(max(0.2, 1+depth*uneven(x, y))) })
	side := float64(s.side)
	for s.chance(0.25) {
		s.paint(s.anyShape(s.anywhere(), s.anywhere(), side*s.between(0.15, 0.5)), vector{}, s.between(0.3, 0.88), s.scale(2, 40))
	}
	if s.chance(0.1) {
		s.paint(disc(s.anywhere(), s.anywhere(), side*s.between(0.1, 0.3)), grey(1), s.scale(0.05, 0.4), side*0.4)
	}
}
