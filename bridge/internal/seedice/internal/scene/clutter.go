package scene

import "math"

// scatterClutter adds the flat things that lie about on tables. Most have something that looks like a pip.
func (s *stage) scatterClutter(count int) {
	kinds := []func(x, y, size float64){s.token, s.token, s.token, s.gem, s.lettering, s.keyboard, s.keyboard, s.cable, s.crumbs, s.jumble, s.jumble, s.fingers}
	for range count {
		kinds[s.IntN(len(kinds))](s.anywhere(), s.anywhere(), s.scale(7, 45))
	}
}

func (s *stage) anyShape(x, y, size float64) shape {
	switch s.IntN(4) {
	case 0:
		return disc(x, y, size)
	case 1:
		return polygon(x, y, size*0.8, 3+s.IntN(4), s.angle())
	default:
		width := size * s.scale(0.15, 1)
		return slab(x, y, size*s.scale(1, 2), width, width*s.Float64(), s.angle())
	}
}

// place paints a thing with its shadow, and shades it from one side.
func (s *stage) place(thing shape, colour vector) {
	shadow := thing
	shadow.x, shadow.y = thing.x+thing.reach*s.between(-0.25, 0.25), thing.y+thing.reach*s.between(-0.25, 0.25)
	s.paint(shadow, vector{}, s.between(0, 0.7), 1+thing.reach*s.scale(0.03, 0.4))
	slopeX, slopeY, bevel := s.between(-0.5, 0.5)/thing.reach, s.between(-0.5, 0.5)/thing.reach, s.scale(1, 8)
	s.change(s.around(thing.x, thing.y, thing.reach), func(x, y float64, old vector) vector {
		outside := thing.outside(x-thing.x, y-thing.y)
		shade := (1 + (x-thing.x)*slopeX + (y-thing.y)*slopeY) * (0.6 + 0.4*clamp(-outside/bevel))
		return old.towards(colour.times(positive(shade)), clamp(0.5-outside))
	})
}

func (s *stage) glint(x, y, radius float64) {
	s.paint(slab(x, y, radius*s.scale(1, 2.5), radius, radius, s.angle()), grey(s.scale(0.6, 3)), s.between(0.3, 1), 1+radius*s.scale(0.2, 2))
}

func (s *stage) letter(x, y, height, angle float64, colour vector) {
	s.write(glyphs()[s.IntN(len(glyphs()))], x, y, height, angle, colour)
}

// token is a counter, coin, button, washer, screw, tile or label.
func (s *stage) token(x, y, size float64) {
	colour := s.colour()
	mark := s.unlike(colour)
	switch s.IntN(10) {
	case 0:
		s.place(disc(x, y, size), colour)
		s.fill(outline(disc(x, y, size*s.between(0.5, 0.9)), size*0.08), colour.times(s.scale(0.4, 1.4)))
		holes, turn, spread := 2+2*s.IntN(2), s.angle(), size*s.between(0.2, 0.33)
		for hole := range holes {
			sin, cos := math.Sincos(turn + 2*math.Pi*float64(hole)/float64(holes))
			s.fill(disc(x+spread*cos, y+spread*sin, size*0.11), mark)
		}
	case 1:
		s.place(disc(x, y, size), colour)
		s.fill(disc(x, y, size*s.between(0.2, 0.7)), mark)
	case 2, 3, 4:
		s.place(s.anyShape(x, y, size), colour)
		s.letter(x, y, size*s.between(0.6, 1.6), s.angle(), mark)
	default:
		s.place(s.anyShape(x, y, size), colour)
		for range s.IntN(4) {
			s.glint(x+size*s.between(-0.7, 0.7), y+size*s.between(-0.7, 0.7), size*s.scale(0.04, 0.2))
		}
	}
}

// gem is a die with more than six sides, and numerals.
func (s *stage) gem(x, y, size float64) {
	colour, turn := s.vivid(), s.angle()
	mark := s.unlike(colour)
	s.place(polygon(x, y, size, 5+s.IntN(2), turn), colour)
	s.paint(polygon(x, y, size*0.45, 3+2*s.IntN(2), turn), colour.times(s.scale(0.5, 2.5)), 0.8, 1)
	s.letter(x, y, size*s.between(0.5, 0.8), turn, mark)
	for facet := range 5 {
		sin, cos := math.Sincos(turn + float64(facet)*2*math.Pi/5)
		s.letter(x+0.7*size*cos, y+0.7*size*sin, size*0.45, s.angle(), mark.towards(colour, s.between(0, 0.6)))
	}
}

// grid visits the places in some rows and columns around a point.
func grid(x, y float64, columns, rows int, across, down, angle float64, visit func(x, y float64)) {
	sin, cos := math.Sincos(angle)
	for cell := range columns * rows {
		u, v := (float64(cell%columns)-float64(columns-1)/2)*across, (float64(cell/columns)-float64(rows-1)/2)*down
		visit(x+u*cos-v*sin, y+u*sin+v*cos)
	}
}

func (s *stage) lettering(x, y, size float64) {
	paper, angle, columns, rows, height := s.colour(), s.angle(), 2+s.IntN(10), 1+s.IntN(3), size*s.between(0.7, 1.3)
	colour := s.unlike(paper)
	if s.chance(0.7) {
		s.fill(slab(x, y, float64(columns+1)*height*0.3, float64(rows)*height*0.6, 1, angle), paper)
	}
	grid(x, y, columns, rows, height*0.58, height*1.1, angle, func(x, y float64) { s.letter(x, y, height, angle, colour) })
}

func (s *stage) keyboard(x, y, size float64) {
	keys, angle, columns, rows, size := s.colour(), s.angle(), 2+s.IntN(4), 1+s.IntN(3), min(size, 22)
	if s.chance(0.6) {
		keys = s.black()
	}
	colour, height, corner := s.unlike(keys), size*s.between(0.35, 1), size*s.between(0.05, 0.3)
	aside := size * s.between(0, 0.45)
	s.fill(slab(x, y, float64(columns)*size*1.2, float64(rows)*size*1.2, 2, angle), s.colour())
	grid(x, y, columns, rows, size*2.3, size*2.3, angle, func(x, y float64) {
		s.fill(slab(x, y, size, size, corner, angle), keys)
		s.letter(x-aside, y-aside*s.Float64(), height, angle, colour)
	})
}

func (s *stage) cable(x, y, size float64) {
	colour, heading, bend, radius := s.colour(), s.angle(), s.between(-0.2, 0.2), size*s.between(0.05, 0.25)
	for range 8 + s.IntN(25) {
		sin, cos := math.Sincos(heading)
		s.fill(slab(x, y, 4+radius, radius, radius, heading), colour)
		x, y, heading = x+7*cos, y+7*sin, heading+bend+s.between(-0.1, 0.1)
	}
}

// crumbs are loose spots: knots, holes, stains and sparkles.
func (s *stage) crumbs(x, y, size float64) {
	colour := []vector{s.black(), s.white(), s.colour()}[s.IntN(3)]
	for range 1 + s.IntN(7) {
		s.paint(disc(x+size*s.between(-1.5, 1.5), y+size*s.between(-1.5, 1.5), size*s.between(0.12, 0.25)), colour, s.between(0.6, 1), s.scale(1, 3))
	}
}

// jumble is a heap of overlapping shapes, which has the corners and gaps of unknown objects.
func (s *stage) jumble(x, y, size float64) {
	palette := []vector{s.colour(), s.colour(), s.black(), s.white()}
	for piece := range 6 + s.IntN(14) {
		thing := s.anyShape(x+size*s.between(-1, 1), y+size*s.between(-1, 1), 1+size*s.between(0.4, 1)/(1+float64(piece)/2.5))
		s.place(thing, palette[s.IntN(len(palette))])
	}
}

func (s *stage) fingers(x, y, size float64) {
	skin, angle, width := vector{1, s.between(0.5, 0.7), s.between(0.35, 0.6)}.times(s.scale(0.1, 0.7)), s.angle(), min(size, 20)*0.7
	grid(x, y, 1, 1+s.IntN(4), 0, width*2.1, angle, func(x, y float64) {
		s.place(slab(x, y, width*s.between(3, 5), width, width, angle+s.between(-0.15, 0.15)), skin)
	})
}
