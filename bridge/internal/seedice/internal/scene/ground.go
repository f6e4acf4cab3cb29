package scene

import (
	"image"
	"math"
)

// drawGround covers the canvas with one surface, and sometimes a part of it with another.
func (s *stage) drawGround() {
	s.drawSurface(s.surface())
	if s.chance(0.25) {
		side := float64(s.side)
		mat, other := slab(s.anywhere(), s.anywhere(), s.between(0.2, 0.6)*side, s.between(0.2, 0.6)*side, s.scale(1, 40), s.angle()), s.surface()
		s.changeAll(func(x, y float64, old vector) vector {
			if cover := clamp(0.5 - mat.outside(x-mat.x, y-mat.y)); cover > 0 {
				return old.towards(other(x, y), cover)
			}
			return old
		})
	}
	if s.chance(0.15) {
		s.drawBowl()
	}
}

type surface func(x, y float64) vector

func (s *stage) drawSurface(ground surface) {
	s.changeAll(func(x, y float64, _ vector) vector { return ground(x, y) })
}

// photograph is a part of one, turned and scaled, and mirrored at its edges. Real clutter has shapes that nobody would think to draw.
func (s *stage) photograph(photo *image.RGBA) surface {
	sin, cos := math.Sincos(s.angle())
	width, height, zoom, colours := float64(photo.Rect.Dx()-2), float64(photo.Rect.Dy()-2), s.scale(0.45, 1.6), s.tint(0.5)
	offsetU, offsetV := s.between(0, width), s.between(0, height)
	fold := func(at, length float64) float64 { return math.Abs(at - 2*length*math.Floor(at/length/2+0.5)) }
	at := func(x, y int) vector {
		pixel := photo.Pix[y*photo.Stride+x*4:]
		return vector{float64(pixel[0]), float64(pixel[1]), float64(pixel[2])}
	}
	return func(x, y float64) vector {
		u, v := fold(offsetU+(x*cos+y*sin)*zoom, width), fold(offsetV+(y*cos-x*sin)*zoom, height)
		column, row := int(u), int(v)
		across := u - float64(column)
		level := at(column, row).towards(at(column+1, row), across).towards(at(column, row+1).towards(at(column+1, row+1), across), v-float64(row)).times(1.0 / 270)
		return level.filtered(level).filtered(colours)
	}
}

func (s *stage) surface() surface {
	kinds := []func() surface{s.plain, s.plain, s.plain, s.woodGrain, s.woodGrain, s.woodGrain, s.carpet, s.carpet, s.carpet, s.flecks, s.flecks, s.weave, s.dots, s.camouflage}
	return kinds[s.IntN(len(kinds))]()
}

func (s *stage) plain() surface {
	colour, mottle, depth := s.colour(), s.noise(s.scale(2, 80), s.scale(2, 80)), s.scale(0.005, 0.1)
	return func(x, y float64) vector { return colour.times(1 + depth*mottle(x, y)) }
}

func (s *stage) woodGrain() surface {
	pale := s.wood()
	dark := pale.filtered(vector{1, 0.85, 0.7}).times(s.between(0.25, 0.85))
	rings, pores, bands := s.noise(s.scale(60, 400), s.scale(8, 50)), s.noise(s.scale(4, 40), s.scale(0.8, 3)), s.between(1, 4)
	roughness := s.scale(0.03, 0.35)
	return func(x, y float64) vector {
		ring := rings(x, y)*bands + 100
		return pale.towards(dark, clamp(math.Abs(ring-math.Floor(ring)-0.5)*1.4+roughness*pores(x, y)))
	}
}

func (s *stage) carpet() surface {
	one, grain := s.colour(), s.scale(1, 9)
	other := one.times(s.scale(0.08, 0.6))
	if s.chance(0.4) {
		other = s.unlike(one)
	}
	coarse, fine, contrast := s.noise(grain*s.scale(1, 2.5), grain), s.noise(grain/2, grain/2), s.scale(0.15, 0.8)
	return func(x, y float64) vector {
		return one.towards(other, clamp(0.5+contrast*(coarse(x, y)+0.6*fine(x, y))))
	}
}

// flecks is granite, cork or speckled cloth: scattered spots, some of them just like pips.
func (s *stage) flecks() surface {
	base, grain := s.colour(), s.scale(2, 10)
	one, other, spots, fine := s.unlike(base), s.colour(), s.noise(grain*s.scale(1, 1.6), grain), s.noise(grain/2, grain/2)
	rarity, crispness, roughness := s.between(0.6, 2), s.scale(1.5, 8), s.between(0, 0.5)
	return func(x, y float64) vector {
		grit := fine(x, y) * roughness
		level := spots(x, y) + grit
		return base.times(positive(1+grit/3)).towards(one, clamp((level-rarity)*crispness)).towards(other, clamp((-level-rarity-0.3)*crispness))
	}
}

// lattice maps a point to its place within a cell of a slightly crumpled grid, from -0.5 to 0.5.
func (s *stage) lattice(pitch float64) func(x, y float64) (u, v float64) {
	sin, cos := math.Sincos(s.angle())
	crumple, depth, squash, stagger := s.noise(60, 60), s.between(0, 0.2), s.scale(0.75, 1.3), float64(s.IntN(2))/2
	return func(x, y float64) (float64, float64) {
		shift := depth * crumple(x, y)
		v := (y*cos-x*sin)/pitch*squash + shift
		u := (x*cos+y*sin)/pitch - shift + stagger*math.Floor(v)
		return u - math.Floor(u) - 0.5, v - math.Floor(v) - 0.5
	}
}

// weave is cloth, mesh, tiles or squared paper.
func (s *stage) weave() surface {
	base, pitch := s.colour(), s.scale(3, 40)
	thread, cell, thickness, fuzz := base.towards(s.unlike(base), s.between(0.3, 1)), s.lattice(pitch), s.scale(0.03, 0.35), s.noise(1.5, 1.5)
	return func(x, y float64) vector {
		u, v := cell(x, y)
		return base.towards(thread, clamp((thickness-min(math.Abs(u), math.Abs(v)))*pitch+0.3)).times(positive(1 + 0.1*fuzz(x, y)))
	}
}

func (s *stage) dots() surface {
	base, pitch := s.colour(), s.scale(8, 50)
	dot, cell, radius := s.unlike(base), s.lattice(pitch), s.between(0.1, 0.36)
	return func(x, y float64) vector { return base.towards(dot, clamp((radius-hypot(cell(x, y)))*pitch+0.5)) }
}

// camouflage stands for printed cloth, maps and game boards: patches of many colours and sizes.
func (s *stage) camouflage() surface {
	base, grain := s.carpet(), s.scale(6, 50)
	one, other, first, second := s.colour(), s.colour(), s.noise(grain, grain), s.noise(grain*2, grain/2)
	return func(x, y float64) vector {
		a, b := first(x, y), second(x, y)
		return base(x, y).towards(one, clamp((a+0.3*b)*6)).towards(other, clamp((b-0.4*a-0.6)*6))
	}
}

func (s *stage) drawBowl() {
	colour, radius := s.colour(), float64(s.side)*s.between(0.3, 0.8)
	bowl := disc(float64(s.side)*s.between(0.2, 0.8), float64(s.side)*s.between(0.2, 0.8), radius)
	sin, cos := math.Sincos(s.angle())
	s.change(s.around(bowl.x, bowl.y, radius), func(x, y float64, old vector) vector {
		dx, dy := (x-bowl.x)/radius, (y-bowl.y)/radius
		slope := clamp((hypot(dx, dy) - 0.55) * 4)
		return old.towards(colour.times(positive(1-slope*(0.3+0.5*(dx*cos+dy*sin)))), clamp((1-hypot(dx, dy))*radius))
	})
	s.fill(outline(bowl, s.scale(2, 12)), colour.towards(s.colour(), s.Float64()))
	for range s.IntN(6) {
		s.glint(s.anywhere(), s.anywhere(), s.scale(1.5, 14))
	}
}
