// Package scene draws labelled pictures of dice for the reader to learn from. It is quick rather than
// lifelike, and varies everything far more than life does, so that real dice are one more variation.
package scene

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"
)

// Side is a picture's width and height.
const Side = 288

// Scene is a picture and the truth about it.
type Scene struct {
	JPEG []byte
	Dice []Die
}

// Die is the truth about one die. Places and lengths are in pixels.
type Die struct {
	Face  int
	Black bool
	// Readable is false if the top face is partly hidden, or has no pips.
	Readable bool
	// X and Y are the middle of the top face, and Size is the length of an edge.
	X, Y, Size float64
	// Tilt is the angle in degrees between the top face's normal and the way to the camera.
	Tilt float64
	// Pips has those that face the camera, on the sides too.
	Pips []Pip
}

// Pip is one spot on a die.
type Pip struct {
	X, Y, Radius float64
	OnTop        bool
}

// stage is a scene while it is being drawn.
type stage struct {
	random
	canvas
	camera        camera
	contactShadow float64
	cubes         []*cube
	// owners has the cube that each pixel shows, if any.
	owners []*cube
}

func (s *stage) anywhere() float64 { return s.between(0, float64(s.side)) }

// Draw returns the scene with a number. The same number always gives the same scene.
// backdrops are photographs with no dice in them, which some scenes are laid on. There need be none.
func Draw(number uint64, backdrops []*image.RGBA) (Scene, error) {
	s := &stage{random: random{rand.New(rand.NewPCG(number, 1))}, canvas: canvas{Side, make([]vector, Side*Side)}, owners: make([]*cube, Side*Side)}
	dieSize := s.scale(21, 64)
	if s.chance(0.1) {
		dieSize = s.scale(64, 220)
	}
	s.camera, s.contactShadow = s.aim(Side, dieSize), s.between(0.1, 0.8)
	switch kind := s.Float64(); {
	case kind < 0.25 && len(backdrops) > 0:
		s.drawSurface(s.photograph(backdrops[s.IntN(len(backdrops))]))
	case kind < 0.4:
		s.drawSurface([]func() surface{s.plain, s.plain, s.woodGrain}[s.IntN(3)]())
	default:
		s.drawGround()
		s.scatterClutter(int(s.scale(1, 14)) - 1)
	}
	// If dice were always crowded, a thing that lies by itself would never be taken for one.
	s.throwDice(int(min(24, 1+s.scale(0.05, 0.32)*Side*Side/dieSize/dieSize)))
	lit := s.light()
	for _, c := range s.cubes {
		s.castShadows(c, lit)
	}
	slices.SortStableFunc(s.cubes, func(a, b *cube) int {
		return cmp.Compare(b.centre.minus(s.camera.position).length(), a.centre.minus(s.camera.position).length())
	})
	for _, c := range s.cubes {
		s.drawCube(c, lit)
	}
	if s.chance(0.08) {
		s.coverWith([]func(x, y, size float64){s.fingers, s.cable, s.token}[s.IntN(3)], dieSize)
	}
	s.shadeRoom()
	file, err := s.applyCameraEffects(dieSize)
	return Scene{file, s.label()}, err
}

func (s *stage) throwDice(count int) {
	huddling := s.Float64() * s.Float64()
	for tries := 0; len(s.cubes) < count && tries < count*4; tries++ {
		c := &cube{style: s.style(), edge: s.scale(0.8, 1.25), axes: worldAxes.turned(2, s.angle()), faces: s.numberFaces()}
		c.centre = s.camera.onTable(s.between(0.06, 0.94)*Side, s.between(0.06, 0.94)*Side)
		if len(s.cubes) > 0 && s.chance(huddling) {
			s.pushAgainst(c, s.cubes[s.IntN(len(s.cubes))])
		}
		if c.centre.z = c.edge / 2; slices.ContainsFunc(s.cubes, c.overlaps) {
			continue
		}
		if s.chance(0.04) {
			// It leans on the side of a bowl.
			c.axes, c.centre.z = c.axes.turned(s.IntN(2), s.between(-25, 25)*degree), c.edge*0.6
		}
		s.cubes = append(s.cubes, c)
	}
}

func (l random) numberFaces() (faces [3][2]int) {
	for axis, low := range l.Perm(3) {
		if faces[axis] = [2]int{low + 1, 6 - low}; l.chance(0.5) {
			faces[axis] = [2]int{6 - low, low + 1}
		}
	}
	return faces
}

func (s *stage) pushAgainst(c, neighbour *cube) {
	if s.chance(0.65) {
		c.style, c.edge = neighbour.style, neighbour.edge
	}
	away := worldAxes.turned(2, s.angle())[0]
	if s.chance(0.5) {
		c.axes = neighbour.axes.turned(2, float64(s.IntN(4))*math.Pi/2)
		away = c.axes[0].plus(c.axes[1].times(s.between(-0.5, 0.5) * float64(s.IntN(2))))
	}
	for c.centre = neighbour.centre; c.overlaps(neighbour); {
		c.centre = c.centre.plus(away.times(0.03))
	}
}

func (s *stage) drawCube(c *cube, lit *lighting) {
	size := s.camera.pixelsPerUnit(c.centre) * c.edge
	x, y := s.camera.project(c.centre)
	eye := c.toOwnSpace(s.camera.position)
	s.change(s.around(x, y, size*1.15), func(x, y float64, old vector) (sum vector) {
		for _, offset := range [2][2]float64{{-0.25, -0.2}, {0.25, 0.2}} {
			along := c.axes.into(s.camera.ray(x+offset[0], y+offset[1]).unit())
			if point, normal, isHit := c.hit(eye, along); isHit {
				sum, s.owners[int(y)*Side+int(x)] = sum.plus(c.shade(point, normal, along, 1/size, lit)), c
			} else {
				sum = sum.plus(old)
			}
		}
		return sum.times(0.5)
	})
}

// coverWith draws something over the dice, and notes what it hides.
func (s *stage) coverWith(draw func(x, y, size float64), size float64) {
	before := slices.Clone(s.pixels)
	draw(s.anywhere(), s.anywhere(), min(size, 45))
	for i, pixel := range s.pixels {
		// A shadow changes a pixel's brightness, and leaves its hue.
		if pixel.plus(grey(1e-9)).unit().dot(before[i].plus(grey(1e-9)).unit()) < 0.9999 {
			s.owners[i] = nil
		}
	}
}

func (s *stage) shows(c *cube, point vector) bool {
	x, y := s.camera.project(c.toWorld(point))
	return x >= 0 && y >= 0 && x < Side && y < Side && s.owners[int(y)*Side+int(x)] == c
}

func (s *stage) label() (dice []Die) {
	for _, c := range s.cubes {
		if !c.isDie {
			continue
		}
		face, top := c.faces[2][1], c.toWorld(vector{0, 0, 0.5})
		die := Die{
			Face: face, Black: c.pips[face][0].colour.brightness() > c.body.brightness(), Readable: c.marks[face] == nil,
			Size: s.camera.pixelsPerUnit(top) * c.edge, Tilt: math.Acos(s.camera.position.minus(top).unit().dot(c.axes[2])) / degree,
		}
		die.X, die.Y = s.camera.project(top)
		grid(0, 0, 3, 3, 0.25, 0.25, 0, func(u, v float64) { die.Readable = die.Readable && s.shows(c, vector{u, v, 0.5}) })
		die.Pips = s.pipsInView(c, die.Size)
		dice = append(dice, die)
	}
	return dice
}

func (s *stage) pipsInView(c *cube, size float64) (pips []Pip) {
	eye := c.toOwnSpace(s.camera.position).unit()
	for _, axis := range worldAxes {
		middle := axis.times(math.Copysign(0.5, eye.dot(axis)))
		face, alongU, alongV := c.sideAt(middle)
		if math.Abs(eye.dot(axis)) < 0.3 || c.marks[face] != nil {
			continue
		}
		for _, pip := range c.pips[face] {
			if point := middle.plus(alongU.times(pip.u)).plus(alongV.times(pip.v)); s.shows(c, point) {
				x, y := s.camera.project(c.toWorld(point))
				pips = append(pips, Pip{x, y, pip.radius * size * math.Sqrt(math.Abs(eye.dot(axis))), middle.z > 0})
			}
		}
	}
	return pips
}
