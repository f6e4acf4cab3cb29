package scene

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"slices"
)

// camera is a pinhole above the table, whose z is 0.
type camera struct {
	position vector
	// axes are the picture's right, down and forward.
	axes                   frame
	focusX, focusY, middle float64
}

// aim places a camera so that a die at the middle of the picture is so many pixels across.
func (l random) aim(side int, dieSize float64) camera {
	tilt, roll := l.between(0, 16), l.angle()
	// People hold a slanting camera upright, so the top face is the upper one. The rest of the time it may be turned any way.
	switch kind := l.Float64(); {
	case kind < 0.17:
		if tilt = l.between(36, 68); l.chance(0.9) {
			roll = l.between(-15, 15) * degree
		}
	case kind < 0.55:
		if tilt = l.between(15, 36); l.chance(0.6) {
			roll = l.between(-20, 20) * degree
		}
	}
	axes := frame{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}.turned(0, tilt*degree).turned(2, roll)
	distance := max(3, float64(side)/dieSize*l.scale(1.3, 6)*(1+tilt/60))
	stretch := 1.0
	if l.chance(0.08) {
		stretch = math.Sqrt(l.scale(1/1.6, 1.6))
	}
	return camera{axes[2].times(-distance), axes, dieSize * distance * stretch, dieSize * distance / stretch, float64(side) / 2}
}

func (c *camera) project(point vector) (x, y float64) {
	p := c.axes.into(point.minus(c.position))
	return c.middle + c.focusX*p.x/p.z, c.middle + c.focusY*p.y/p.z
}

func (c *camera) pixelsPerUnit(point vector) float64 {
	return math.Sqrt(c.focusX*c.focusY) / point.minus(c.position).dot(c.axes[2])
}

func (c *camera) ray(x, y float64) vector {
	return c.axes.outOf(vector{(x - c.middle) / c.focusX, (y - c.middle) / c.focusY, 1})
}

func (c *camera) onTable(x, y float64) vector {
	along := c.ray(x, y)
	return c.position.plus(along.times(-c.position.z / along.z))
}

// blurAlong averages each pixel with its neighbours along a line.
func (c *canvas) blurAlong(dx, dy float64, weights []float64) {
	from, total := slices.Clone(c.pixels), 0.0
	clear(c.pixels)
	for _, weight := range weights {
		total += weight
	}
	for tap, weight := range weights {
		reach := float64(tap) - float64(len(weights)-1)/2
		shiftX, shiftY := int(math.Round(reach*dx)), int(math.Round(reach*dy))
		for y := range c.side {
			source, row := from[min(max(y+shiftY, 0), c.side-1)*c.side:], c.pixels[y*c.side:][:c.side]
			for x := range row {
				row[x] = row[x].plus(source[min(max(x+shiftX, 0), c.side-1)].times(weight / total))
			}
		}
	}
}

func (c *canvas) blur(sigma float64) {
	var weights []float64
	for at := -math.Ceil(sigma * 1.8); at <= math.Ceil(sigma*1.8); at++ {
		weights = append(weights, math.Exp(-at*at/(2*sigma*sigma)))
	}
	c.blurAlong(1, 0, weights)
	c.blurAlong(0, 1, weights)
}

// applyCameraEffects does to the light what a cheap camera does, and returns its JPEG.
func (s *stage) applyCameraEffects(dieSize float64) ([]byte, error) {
	if s.chance(0.6) {
		s.blur(s.scale(0.35, max(0.7, min(dieSize, 70)*0.04)))
	}
	if s.chance(0.12) {
		sin, cos := math.Sincos(s.angle())
		s.blurAlong(cos, sin, slices.Repeat([]float64{1}, 2+int(min(dieSize, 70)*s.scale(0.03, 0.22))))
	}
	gain, haze, saturation := s.tint(0.35).times(s.scale(0.5, 1.9)), s.scale(0.0005, 0.04), s.between(0.6, 1.25)
	if s.chance(0.08) {
		gain, haze = gain.times(s.scale(0.06, 0.5)), haze/5
	}
	contrast := s.between(-0.15, 0.7)
	curve := func(light float64) float64 {
		level := math.Sqrt(clamp(light + haze))
		return 255 * (level + contrast*(level*level*(3-2*level)-level))
	}
	s.changeAll(func(_, _ float64, old vector) vector {
		lit := old.filtered(gain)
		lit = grey(lit.dot(vector{0.3, 0.6, 0.1})).towards(lit, saturation)
		return vector{curve(lit.x), curve(lit.y), curve(lit.z)}
	})
	if s.chance(0.35) {
		s.blurAlong(1, 0, []float64{-1, s.scale(3.5, 9), -1})
		s.blurAlong(0, 1, []float64{-1, s.scale(3.5, 9), -1})
	}
	photo, grain, noise := image.NewRGBA(image.Rect(0, 0, s.side, s.side)), s.scale(0.4, 7), noiseTable()
	for i, pixel := range s.pixels {
		draws := s.Uint64()
		shared := float64(noise[uint16(draws)])
		for channel, level := range [3]float64{pixel.x, pixel.y, pixel.z} {
			draws >>= 16
			photo.Pix[i*4+channel] = uint8(255 * clamp((level+grain*(shared+0.6*float64(noise[uint16(draws)])))/255))
		}
	}
	var file bytes.Buffer
	err := jpeg.Encode(&file, photo, &jpeg.Options{Quality: 35 + s.IntN(62)})
	return file.Bytes(), err
}
