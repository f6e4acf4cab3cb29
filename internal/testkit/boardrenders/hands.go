package boardrenders

import (
	"math"

	"github.com/pegwarden/pegwarden/internal/paperboard"
)

// Hand is a hand and its arm.
type Hand struct {
	// Tip is the end of the forefinger, which is at a Height. Arm is a step of 1 mm from there towards the elbow.
	Tip, Arm paperboard.Point
	Height   float64
	// Pointing curls the other fingers away.
	Pointing     bool
	Skin, Sleeve Colour
	// Checks is the width of the sleeve's checks, or 0 for a plain sleeve.
	Checks float64
}

// Hand makes up a hand whose forefinger is at a point. Some sleeves are as white as paper, and some as dark as a counter.
func (d Dice) Hand(tip paperboard.Point) Hand {
	skins := []Colour{rgb(0xf0c8b0), rgb(0xd9a382), rgb(0xb07850), rgb(0x7a4a2e), rgb(0x4a2c1e)}
	sleeves := []Colour{rgb(0xeeeeee), rgb(0x202024), rgb(0x8a8a8c), rgb(0x27365e), rgb(0xa82828), rgb(0xd8c040)}
	hand := Hand{
		Tip: tip, Arm: d.Step(1), Height: d.Between(10, 45), Pointing: d.IntN(2) == 0,
		Skin: skins[d.IntN(len(skins))], Sleeve: sleeves[d.IntN(len(sleeves))],
	}
	if d.IntN(3) == 0 {
		hand.Checks = d.Between(4, 22)
	}
	return hand
}

// limb is a rounded rod.
type limb struct {
	from, to       vector
	radius         float64
	sleeve, finger bool
}

// limbs are in the order in which they are painted.
func (h Hand) limbs() (limbs []limb) {
	place := func(back, aside float64) vector {
		return vector{h.Tip.X + h.Arm.X*back - h.Arm.Y*aside, h.Tip.Y + h.Arm.Y*back + h.Arm.X*aside, h.Height + back*0.15}
	}
	for finger, back := range []float64{0, -6, 2, 20} {
		if h.Pointing && finger > 0 {
			back = 62
		}
		limbs = append(limbs, limb{from: place(back, 22*float64(finger)), to: place(85, 18*float64(finger)), radius: 8.5, finger: true})
	}
	return append(limbs,
		limb{from: place(55, -34), to: place(125, 0), radius: 10, finger: true},
		limb{from: place(105, 27), to: place(135, 27), radius: 39},
		limb{from: place(135, 27), to: place(200, 27), radius: 29},
		limb{from: place(200, 27), to: place(480, 27), radius: 43, sleeve: true})
}

// outline returns a limb's stroke in pixels.
func (l limb) outline(through *lens) Stroke {
	x1, y1, near := through.project(l.from)
	x2, y2, _ := through.project(l.to)
	return Stroke{paperboard.Point{X: x1, Y: y1}, paperboard.Point{X: x2, Y: y2}, l.radius * near}
}

// Hides reports whether a hand or its sleeve is between the camera and a point of the paper.
func (s *Scene) Hides(p paperboard.Point) bool {
	x, y := s.Pixel(p)
	for _, hand := range s.Hands {
		for _, limb := range hand.limbs() {
			outline := limb.outline(s.Camera.lens())
			if distance, _ := outline.nearest(x, y); distance < outline.Radius {
				return true
			}
		}
	}
	return false
}

func (c *canvas) drawHand(hand Hand) {
	light := c.Light.Tint.towards(c.Light.RoomTint, float32(c.Light.Room))
	for _, limb := range hand.limbs() {
		outline, span := limb.outline(c.lens), limb.to.plus(limb.from, -1)
		length := math.Sqrt(span.dot(span))
		left, top, right, bottom := outline.bounds(1)
		c.paint(left, top, right, bottom, func(x, y float64) (Colour, float64) {
			distance, along := outline.nearest(x, y)
			if distance > outline.Radius+0.5 {
				return Colour{}, 0
			}
			out := clamp(distance / outline.Radius)
			return hand.surface(limb, along*length, out).times(light).scaled(0.45 + 0.55*math.Sqrt(1-out*out)), clamp(outline.Radius + 0.5 - distance)
		})
	}
}

// surface is a limb's colour, some millimetres along it and a share of the way out from its middle line.
func (h Hand) surface(l limb, along, out float64) Colour {
	switch {
	case l.sleeve && h.Checks > 0 && (int(along/h.Checks)+int(out*l.radius/h.Checks))%2 == 0:
		return h.Sleeve.towards(Colour{0.7, 0.7, 0.7}, 0.8).scaled(1 - float64(h.Sleeve[1]))
	case l.sleeve:
		return h.Sleeve.scaled(0.85 + 0.15*math.Sin(along/6+5*out))
	case l.finger && along < 6 && out < 0.62:
		return h.Skin.towards(rgb(0xf0c8c0), 0.4)
	case l.finger:
		return h.Skin.scaled(0.95 + 0.05*math.Sin(along/4))
	}
	return h.Skin
}
