package boardrenders

import (
	"bytes"
	"cmp"
	"image"
	"image/jpeg"
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/internal/paperboard"
)

// JPEG draws the scene, as the file that its camera would send.
func (s *Scene) JPEG() []byte {
	c := canvas{Scene: s, lens: s.Camera.lens(), light: make([]Colour, s.Camera.Width*s.Camera.Height)}
	c.castShadows()
	c.drawTable()
	for _, counter := range slices.SortedFunc(slices.Values(s.Counters), func(a, b Counter) int { return cmp.Compare(c.depth(b), c.depth(a)) }) {
		c.drawCounter(counter)
	}
	for _, hand := range s.Hands {
		c.drawHand(hand)
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, s.Camera.develop(c.light), &jpeg.Options{Quality: s.Camera.Quality}); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// Picture is JPEG, decoded.
func (s *Scene) Picture() image.Image {
	picture, err := jpeg.Decode(bytes.NewReader(s.JPEG()))
	if err != nil {
		panic(err)
	}
	return picture
}

type canvas struct {
	*Scene
	lens  *lens
	light []Colour
	// onCounters is how much of the lamp's light reaches the counters. onPaper has the counters' own shadows too.
	onCounters, onPaper shade
}

func (c *canvas) depth(counter Counter) float64 {
	return vector{counter.At.X, counter.At.Y, counter.Lift}.dot(c.lens.ahead)
}

// shade has a sample for each millimetre of a square round the hub.
type shade []float32

const shadeSide = 480

func (s shade) cast(stroke Stroke, softness float64) {
	left, top, right, bottom := stroke.bounds(softness)
	const middle = shadeSide / 2
	for row := max(int(top)+middle, 0); row < min(int(bottom)+middle+1, shadeSide); row++ {
		for column := max(int(left)+middle, 0); column < min(int(right)+middle+1, shadeSide); column++ {
			distance, _ := stroke.nearest(float64(column-middle), float64(row-middle))
			if lit := float32(clamp((distance-stroke.Radius)/softness + 0.5)); lit < s[row*shadeSide+column] {
				s[row*shadeSide+column] = lit
			}
		}
	}
}

func (s shade) at(x, y float64) float32 {
	const last = shadeSide - 1.001
	x, y = clamp((x+shadeSide/2)/last)*last, clamp((y+shadeSide/2)/last)*last
	i, across := int(y)*shadeSide+int(x), float32(x)-float32(int(x))
	above, below := s[i]+(s[i+1]-s[i])*across, s[i+shadeSide]+(s[i+shadeSide+1]-s[i+shadeSide])*across
	return above + (below-above)*(float32(y)-float32(int(y)))
}

func (s Stroke) bounds(margin float64) (left, top, right, bottom float64) {
	reach := s.Radius + margin
	return min(s.From.X, s.To.X) - reach, min(s.From.Y, s.To.Y) - reach, max(s.From.X, s.To.X) + reach, max(s.From.Y, s.To.Y) + reach
}

func (c *canvas) castShadows() {
	fall := func(v vector) paperboard.Point { return plus(paperboard.Point{X: v.x, Y: v.y}, c.Light.Slant, v.z) }
	c.onCounters = slices.Repeat(shade{1}, shadeSide*shadeSide)
	for _, shadow := range c.Light.Shadows {
		c.onCounters.cast(shadow, c.Light.Softness)
	}
	for _, hand := range c.Hands {
		for _, limb := range hand.limbs() {
			c.onCounters.cast(Stroke{fall(limb.from), fall(limb.to), limb.radius}, c.Light.Softness)
		}
	}
	c.onPaper = slices.Clone(c.onCounters)
	for _, counter := range c.Counters {
		low, high := counter.Lift, counter.Lift+counter.Height
		if counter.Shape == Stone {
			low, high = low+counter.Height*0.4, high-counter.Height*0.4
		}
		c.onPaper.cast(Stroke{fall(vector{counter.At.X, counter.At.Y, low}), fall(vector{counter.At.X, counter.At.Y, high}), counter.Radius}, 1+c.Light.Softness/4)
	}
}

// lighting is the light on a surface that gets shares of the room's light and of the lamp's.
func (c *canvas) lighting(at vector, room, lamp float32) Colour {
	l := &c.Light
	level := float32(0.3 + 1.2*clamp((0.7+l.Falloff.X*at.x+l.Falloff.Y*at.y)/1.2))
	room, lamp = room*level*float32(l.Room), lamp*level*float32(1-l.Room)
	return Colour{l.RoomTint[0]*room + l.Tint[0]*lamp, l.RoomTint[1]*room + l.Tint[1]*lamp, l.RoomTint[2]*room + l.Tint[2]*lamp}
}

// shine is the light that leaves a counter for the camera.
func (c *canvas) shine(colour Colour, gloss float64, at, normal, ray vector) Colour {
	lamp := vector{-c.Light.Slant.X, -c.Light.Slant.Y, 1}.unit()
	lit := c.onCounters.at(at.x+c.Light.Slant.X*at.z, at.y+c.Light.Slant.Y*at.z)
	colour = colour.times(c.lighting(at, float32(0.7+0.3*normal.z), lit*float32(max(normal.dot(lamp), 0)/lamp.z)))
	glint := normal.dot(lamp.plus(ray.unit(), 1).unit())
	for range 7 {
		glint *= glint
	}
	for channel := range colour {
		colour[channel] += float32(gloss*glint) * lit * c.Light.Tint[channel]
	}
	return colour
}

func (c *canvas) drawTable() {
	level := 0
	for level < len(c.Print)-1 && c.Print[level].fineness > 1.5*c.Camera.Focal/c.Camera.Distance {
		level++
	}
	for i := range c.light {
		ray := c.lens.ray(float64(i%c.Camera.Width)+0.5, float64(i/c.Camera.Width)+0.5)
		at := c.lens.meet(ray, 0)
		var colour Colour
		if paper := c.lens.meet(ray, c.height(at.x, at.y)); within(sheet, paperboard.Point{X: paper.x, Y: paper.y}, 0) {
			at, colour = paper, c.Print[level].at(paper.x, paper.y)
		} else {
			colour = c.Table.scaled(0.7 + 0.25*zigzag(at.x/9+at.y/40+zigzag(at.y/170)) + 0.25*zigzag(at.x/67))
		}
		c.light[i] = colour.times(c.lighting(at, 1, c.onPaper.at(at.x, at.y)))
	}
}

// zigzag goes from 1 to 0 and back between whole numbers.
func zigzag(x float64) float64 { return math.Abs(2*(x-math.Floor(x)) - 1) }

// paint lays a colour over the pixels of a box, as far as it covers each.
func (c *canvas) paint(left, top, right, bottom float64, at func(x, y float64) (colour Colour, cover float64)) {
	for row := max(int(top), 0); row < min(int(bottom)+1, c.Camera.Height); row++ {
		for column := max(int(left), 0); column < min(int(right)+1, c.Camera.Width); column++ {
			if colour, cover := at(float64(column)+0.5, float64(row)+0.5); cover > 0 {
				pixel := &c.light[row*c.Camera.Width+column]
				*pixel = pixel.towards(colour, float32(cover))
			}
		}
	}
}
