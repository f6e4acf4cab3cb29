package picture

import (
	"image"
	"image/color"
	"image/draw"
)

// Pyramid is a picture at its own size, at half that, at a quarter, and so on, so that a thing of any size costs the same to look at.
type Pyramid struct {
	Width, Height int
	// luma begins at full size. blue and red, the two colour differences, begin at half size.
	luma, blue, red []plane
}

type plane struct {
	pixels                []uint8
	width, height, stride int
}

func newPlane(width, height int) plane {
	return plane{make([]uint8, width*height), width, height, width}
}

func (p *plane) row(y int) []uint8 { return p.pixels[y*p.stride:][:p.width] }

// MinSide is the least width and height of a picture that has a pyramid.
const MinSide = 8

// NewPyramid shares a JPEG's pixels, so the picture must not change while the pyramid is in use.
func NewPyramid(picture image.Image) *Pyramid {
	luma, blue, red := split(picture)
	return &Pyramid{luma.width, luma.height, halvings(luma), halvings(blue), halvings(red)}
}

// Brightness returns the level, from 0 to 255, of the brightest part of the picture that is larger than a glint.
func (p *Pyramid) Brightness() (brightest uint8) {
	coarse := p.luma[min(2, len(p.luma)-1)]
	for _, level := range coarse.pixels {
		brightest = max(brightest, level)
	}
	return brightest
}

func split(picture image.Image) (luma, blue, red plane) {
	bounds := picture.Bounds()
	width, height := bounds.Dx(), bounds.Dy()
	blue, red = newPlane(width/2, height/2), newPlane(width/2, height/2)
	if jpeg, isJPEG := picture.(*image.YCbCr); isJPEG {
		for y := range blue.height {
			blues, reds := blue.row(y), red.row(y)
			first, step := jpeg.COffset(bounds.Min.X, bounds.Min.Y+2*y), jpeg.COffset(4, 0)-jpeg.COffset(0, 0)
			for x := range blues {
				blues[x], reds[x] = jpeg.Cb[first+x*step/2], jpeg.Cr[first+x*step/2]
			}
		}
		return plane{jpeg.Y, width, height, jpeg.YStride}, blue, red
	}
	luma = newPlane(width, height)
	line := image.NewRGBA(image.Rect(0, 0, width, 1))
	for y := range height {
		draw.Draw(line, line.Rect, picture, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		for x := range width {
			// What is see-through lies on white, as in a browser.
			pixel, paper := line.Pix[4*x:4*x+4], 255-line.Pix[4*x+3]
			level, b, r := color.RGBToYCbCr(pixel[0]+paper, pixel[1]+paper, pixel[2]+paper)
			if luma.pixels[y*width+x] = level; x%2 == 1 && y%2 == 1 {
				blue.pixels[y/2*blue.stride+x/2], red.pixels[y/2*red.stride+x/2] = b, r
			}
		}
	}
	return luma, blue, red
}

func halvings(full plane) []plane {
	levels := []plane{full}
	for ; min(full.width, full.height) >= MinSide; full = levels[len(levels)-1] {
		half := newPlane(full.width/2, full.height/2)
		for y := range half.height {
			upper, lower, row := full.row(2*y), full.row(2*y+1), half.row(y)
			for x := range row {
				a, b := upper[2*x:2*x+2], lower[2*x:2*x+2]
				row[x] = uint8((uint(a[0]) + uint(a[1]) + uint(b[0]) + uint(b[1]) + 2) / 4)
			}
		}
		levels = append(levels, half)
	}
	return levels
}
