package plane

import (
	"image"
	"image/color"
	"image/draw"
)

// Colour is red, green and blue, each from 0 to 255.
type Colour [3]float32

// Brightness weighs the channels as a JPEG does.
func (c Colour) Brightness() float32 { return 0.299*c[0] + 0.587*c[1] + 0.114*c[2] }

// Picture is an image that can be sampled between its pixels.
type Picture struct {
	Width, Height int
	pixels        *image.YCbCr
	// across and down are how many times the colour planes have been halved.
	across, down uint
}

// NewPicture shares a JPEG's pixels, so the image must not change while the Picture is in use. Any other kind is copied.
func NewPicture(from image.Image) *Picture {
	pixels, isJPEG := from.(*image.YCbCr)
	if !isJPEG || pixels.Rect.Min != (image.Point{}) {
		pixels = asYCbCr(from)
	}
	halvings := map[image.YCbCrSubsampleRatio][2]uint{
		image.YCbCrSubsampleRatio422: {1, 0}, image.YCbCrSubsampleRatio420: {1, 1}, image.YCbCrSubsampleRatio440: {0, 1},
		image.YCbCrSubsampleRatio411: {2, 0}, image.YCbCrSubsampleRatio410: {2, 1},
	}[pixels.SubsampleRatio]
	return &Picture{pixels.Rect.Dx(), pixels.Rect.Dy(), pixels, halvings[0], halvings[1]}
}

func asYCbCr(from image.Image) *image.YCbCr {
	bounds := from.Bounds()
	pixels := image.NewYCbCr(image.Rectangle{Max: bounds.Size()}, image.YCbCrSubsampleRatio444)
	line := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1))
	for y := range bounds.Dy() {
		draw.Draw(line, line.Rect, from, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		for x := range bounds.Dx() {
			// What is see-through lies on white, as in a browser.
			pixel, paper, i := line.Pix[4*x:4*x+4], 255-line.Pix[4*x+3], y*pixels.YStride+x
			pixels.Y[i], pixels.Cb[i], pixels.Cr[i] = color.RGBToYCbCr(pixel[0]+paper, pixel[1]+paper, pixel[2]+paper)
		}
	}
	return pixels
}

// Has reports whether a point is in the picture.
func (p *Picture) Has(at Point) bool {
	return at.X >= 0 && at.Y >= 0 && at.X < float64(p.Width) && at.Y < float64(p.Height)
}

// Brightness blends the four pixels round a point. It reports false outside the picture.
func (p *Picture) Brightness(at Point) (float32, bool) {
	if !p.Has(at) {
		return 0, false
	}
	x, y := float32(at.X)+0.5, float32(at.Y)+0.5
	right, lower := int(x), int(y)
	across, down := x-float32(right), y-float32(lower)
	left, upper := max(right-1, 0), max(lower-1, 0)*p.pixels.YStride
	right, lower = min(right, p.Width-1), min(lower, p.Height-1)*p.pixels.YStride
	luma := p.pixels.Y
	a, b, c, d := level[luma[upper+left]], level[luma[upper+right]], level[luma[lower+left]], level[luma[lower+right]]
	above, below := a+(b-a)*across, c+(d-c)*across
	return above + (below-above)*down, true
}

// Colour is Brightness with the hue of the nearest pixel. A channel may be a little outside its range.
func (p *Picture) Colour(at Point) (Colour, bool) {
	luma, inside := p.Brightness(at)
	if !inside {
		return Colour{}, false
	}
	i := int(at.Y)>>p.down*p.pixels.CStride + int(at.X)>>p.across
	blue, red := level[p.pixels.Cb[i]]-128, level[p.pixels.Cr[i]]-128
	return Colour{luma + 1.402*red, luma - 0.344136*blue - 0.714136*red, luma + 1.772*blue}, true
}

// level turns a byte into a float more quickly than a conversion does.
var level = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(i)
	}
	return table
}()

// Flat is part of a picture as it would look from straight above, row by row.
type Flat struct {
	Width, Height int
	Colours       []Colour
	// Inside says which samples fell in the picture. The others are black.
	Inside []bool
}

// Flatten samples a picture through a map, which takes the Flat's pixel positions to the picture's.
// Each sample is the mean of fineness by fineness points, which should be about two of the picture's pixels apart.
func (p *Picture) Flatten(through Map, width, height, fineness int) Flat {
	flat := Flat{width, height, make([]Colour, width*height), make([]bool, width*height)}
	step := 1 / float64(fineness)
	for row := range height * fineness {
		y, first := (float64(row)+0.5)*step, row/fineness*width
		u, v, w := through[1]*y+through[2], through[4]*y+through[5], through[7]*y+through[8]
		for column := range width {
			sum, inside := &flat.Colours[first+column], row%fineness == 0 || flat.Inside[first+column]
			for part := 0; part < fineness && inside; part++ {
				x := float64(column) + (float64(part)+0.5)*step
				scale := 1 / (through[6]*x + w)
				var colour Colour
				colour, inside = p.Colour(Point{(through[0]*x + u) * scale, (through[3]*x + v) * scale})
				share := float32(step * step)
				sum[0], sum[1], sum[2] = sum[0]+colour[0]*share, sum[1]+colour[1]*share, sum[2]+colour[2]*share
			}
			if flat.Inside[first+column] = inside; !inside {
				*sum = Colour{}
			}
		}
	}
	return flat
}
