package boardrenders

import (
	"image"
	"image/color"
	"math"

	"github.com/pegwarden/pegwarden/internal/paperboard"
)

// Camera is where a picture is taken from, and how well. Its angles are in degrees.
type Camera struct {
	Width, Height int
	// It stands at a Distance from Target. Turn takes it round the table, Tilt leans it from straight above, and Roll twists it.
	Target                     paperboard.Point
	Turn, Tilt, Roll, Distance float64
	// Focal is its focal length, and Blur the deviation of its blur, both in pixels.
	Focal, Blur float64
	// An Exposure of 1 just keeps white paper from burning out. Noise is a deviation in levels out of 255, and Grain is its seed.
	Exposure, Noise float64
	Grain           uint64
	// Quality is the JPEG's.
	Quality int
}

// Frame aims at the page, and zooms until the page reaches a share of the way to the picture's nearest edge.
func (c *Camera) Frame(share float64) {
	c.Target, c.Focal = paperboard.Point{Y: paperboard.Page.Top + paperboard.Page.Height/2}, 1
	lens, reach := c.lens(), 0.0
	for _, corner := range paperboard.Page.Corners() {
		x, y, _ := lens.project(vector{corner.X * 1.06, (corner.Y-c.Target.Y)*1.06 + c.Target.Y, 0})
		reach = max(reach, math.Abs(x/lens.middleX-1), math.Abs(y/lens.middleY-1))
	}
	c.Focal = share / reach
}

// Pixel returns where a point of the paper is in the picture.
func (s *Scene) Pixel(p paperboard.Point) (x, y float64) {
	x, y, _ = s.Camera.lens().project(vector{p.X, p.Y, s.height(p.X, p.Y)})
	return x, y
}

type vector struct{ x, y, z float64 }

func (v vector) plus(w vector, times float64) vector {
	return vector{v.x + w.x*times, v.y + w.y*times, v.z + w.z*times}
}
func (v vector) dot(w vector) float64 { return v.x*w.x + v.y*w.y + v.z*w.z }
func (v vector) unit() vector         { return vector{}.plus(v, 1/math.Sqrt(v.dot(v))) }

type lens struct {
	eye, right, down, ahead vector
	focal, middleX, middleY float64
}

func (c *Camera) lens() *lens {
	const radians = math.Pi / 180
	sinTurn, cosTurn := math.Sincos(c.Turn * radians)
	sinTilt, cosTilt := math.Sincos(c.Tilt * radians)
	sinRoll, cosRoll := math.Sincos(c.Roll * radians)
	right := vector{cosTurn, sinTurn, 0}
	down := vector{-sinTurn * cosTilt, cosTurn * cosTilt, -sinTilt}
	ahead := vector{sinTurn * sinTilt, -cosTurn * sinTilt, -cosTilt}
	return &lens{
		eye:   vector{c.Target.X, c.Target.Y, 0}.plus(ahead, -c.Distance),
		right: vector{}.plus(right, cosRoll).plus(down, sinRoll), down: vector{}.plus(down, cosRoll).plus(right, -sinRoll), ahead: ahead,
		focal: c.Focal, middleX: float64(c.Width) / 2, middleY: float64(c.Height) / 2,
	}
}

// project also returns how many pixels a millimetre is there.
func (l *lens) project(v vector) (x, y, scale float64) {
	v = v.plus(l.eye, -1)
	scale = l.focal / max(v.dot(l.ahead), 30)
	return l.middleX + v.dot(l.right)*scale, l.middleY + v.dot(l.down)*scale, scale
}

// ray returns how far the line of sight through a pixel moves for each millimetre that it rises.
func (l *lens) ray(x, y float64) vector {
	v := vector{}.plus(l.ahead, l.focal).plus(l.right, x-l.middleX).plus(l.down, y-l.middleY)
	rise := 1 / min(v.z, -1)
	return vector{v.x * rise, v.y * rise, 1}
}

// meet returns where a ray is at a height.
func (l *lens) meet(ray vector, height float64) vector { return l.eye.plus(ray, height-l.eye.z) }

var gamma = func() (table [4096]float32) {
	for i := range table {
		table[i] = float32(255 * math.Pow(float64(i)/4095, 1/2.2))
	}
	return table
}()

// develop blurs the light that reached the camera, and turns it into noisy pixels.
func (c *Camera) develop(light []Colour) *image.YCbCr {
	spare := make([]Colour, len(light))
	// Each pass of three taps adds a variance of up to half a pixel squared.
	for variance := c.Blur * c.Blur; variance > 0; variance -= 0.5 {
		share := float32(min(variance, 0.5))
		blur(spare, light, 1, share)
		blur(light, spare, c.Width, share)
	}
	picture := image.NewYCbCr(image.Rect(0, 0, c.Width, c.Height), image.YCbCrSubsampleRatio444)
	grain, gain := NewDice(c.Grain), float32(c.Exposure*4095/0.85)
	for i, colour := range light {
		var levels [3]uint8
		random := grain.Uint64()
		for channel, amount := range colour {
			// The difference of two bytes is near enough a bell curve, with a deviation of 104.
			noise := float32(int(random&255)-int(random>>8&255)) * float32(c.Noise/104)
			levels[channel] = uint8(min(max(int(gamma[min(max(int(amount*gain), 0), 4095)]+noise+0.5), 0), 255))
			random >>= 16
		}
		picture.Y[i], picture.Cb[i], picture.Cr[i] = color.RGBToYCbCr(levels[0], levels[1], levels[2])
	}
	return picture
}

func blur(to, from []Colour, stride int, share float32) {
	for i := range to {
		to[i] = from[i].towards(from[max(i-stride, 0)].towards(from[min(i+stride, len(from)-1)], 0.5), share)
	}
}
