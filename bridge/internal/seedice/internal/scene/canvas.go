package scene

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// canvas is a square picture in linear light.
type canvas struct {
	side   int
	pixels []vector
}

// shape is a region of a canvas. outside gives the distance in pixels from its edge, which is negative within it.
type shape struct {
	x, y, reach float64
	outside     func(dx, dy float64) float64
}

func (c *canvas) around(x, y, reach float64) image.Rectangle {
	return image.Rect(int(x-reach), int(y-reach), int(x+reach+1), int(y+reach+1)).Intersect(image.Rect(0, 0, c.side, c.side))
}

func (c *canvas) change(area image.Rectangle, to func(x, y float64, old vector) vector) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			pixel := &c.pixels[y*c.side+x]
			*pixel = to(float64(x)+0.5, float64(y)+0.5, *pixel)
		}
	}
}

func (c *canvas) changeAll(to func(x, y float64, old vector) vector) {
	c.change(image.Rect(0, 0, c.side, c.side), to)
}

// paint lays a colour over a shape, whose edge fades over so many pixels.
func (c *canvas) paint(s shape, colour vector, opacity, softness float64) {
	c.change(c.around(s.x, s.y, s.reach+softness), func(x, y float64, old vector) vector {
		return old.towards(colour, opacity*clamp(0.5-s.outside(x-s.x, y-s.y)/softness))
	})
}

func (c *canvas) fill(s shape, colour vector) { c.paint(s, colour, 1, 1) }

func disc(x, y, radius float64) shape {
	return shape{x, y, radius, func(dx, dy float64) float64 { return hypot(dx, dy) - radius }}
}

// slab is a rectangle with round corners. Its length and width are measured from the middle.
func slab(x, y, length, width, corner, angle float64) shape {
	sin, cos := math.Sincos(angle)
	return shape{x, y, hypot(length, width), func(dx, dy float64) float64 {
		along, across := math.Abs(dx*cos+dy*sin)-length+corner, math.Abs(dy*cos-dx*sin)-width+corner
		return hypot(positive(along), positive(across)) - positive(-max(along, across)) - corner
	}}
}

func polygon(x, y, radius float64, sides int, angle float64) shape {
	normals := make([][2]float64, sides)
	for i := range normals {
		normals[i][0], normals[i][1] = math.Sincos(angle + 2*math.Pi*float64(i)/float64(sides))
	}
	return shape{x, y, radius / math.Cos(math.Pi/float64(sides)), func(dx, dy float64) (furthest float64) {
		for _, normal := range normals {
			furthest = max(furthest, dx*normal[0]+dy*normal[1])
		}
		return furthest - radius
	}}
}

func outline(s shape, thickness float64) shape {
	return shape{s.x, s.y, s.reach + thickness, func(dx, dy float64) float64 { return math.Abs(s.outside(dx, dy)) - thickness/2 }}
}

const (
	glyphSide = 48
	// alphabet begins with the numerals that dice have, and repeats the letters that look most like pips.
	alphabet = "1234567890abcdefghijklmnopqrstuvwxyzABCDEFGHJKMNOPQRSTUWX.:;%@&*+=oO0e♥♣♦♠☼"
)

var glyphs = sync.OnceValue(func() (all []*image.Alpha) {
	var faces []font.Face
	for _, file := range [][]byte{gobold.TTF, goregular.TTF} {
		// The fonts are compiled in, and sound.
		parsed, _ := opentype.Parse(file)
		face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: glyphSide, DPI: 72})
		faces = append(faces, face)
	}
	for _, letter := range alphabet {
		for _, face := range faces {
			mask := image.NewAlpha(image.Rect(0, 0, glyphSide, glyphSide))
			width, _ := face.GlyphAdvance(letter)
			(&font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P((glyphSide-width.Round())/2, glyphSide*5/6)}).DrawString(string(letter))
			all = append(all, mask)
		}
	}
	return all
})

// ink returns how much of a glyph covers a point, in a square from -0.5 to 0.5.
func ink(glyph *image.Alpha, u, v float64) float64 {
	return float64(glyph.AlphaAt(int((u+1.5)*glyphSide)-glyphSide, int((v+1.5)*glyphSide)-glyphSide).A) / 255
}

func (c *canvas) write(glyph *image.Alpha, centreX, centreY, height, angle float64, colour vector) {
	sin, cos := math.Sincos(angle)
	c.change(c.around(centreX, centreY, height*0.6), func(x, y float64, old vector) vector {
		u, v, step := ((x-centreX)*cos+(y-centreY)*sin)/height, ((y-centreY)*cos-(x-centreX)*sin)/height, 0.3/height
		return old.towards(colour, (ink(glyph, u-step, v-step)+ink(glyph, u+step, v-step)+ink(glyph, u, v+step))/3)
	})
}
