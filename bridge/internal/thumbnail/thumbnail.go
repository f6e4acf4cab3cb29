// Package thumbnail makes a picture an eighth as wide as a camera's frame. From a JPEG it takes only the
// mean of each block, which the file states outright, and so is several times quicker than decoding. It has no I/O.
package thumbnail

import (
	"image"
	"image/color"
	"image/draw"
)

// Scale is how many pixels of a frame, each way, make one of its thumbnail. What is left over at the right and the bottom is dropped.
const Scale = 8

// Of returns the thumbnail of a picture that has been decoded.
func Of(picture image.Image) *image.RGBA {
	bounds := picture.Bounds()
	small := image.NewRGBA(image.Rect(0, 0, bounds.Dx()/Scale, bounds.Dy()/Scale))
	strip := image.NewRGBA(image.Rect(0, 0, small.Rect.Dx()*Scale, Scale))
	for y := range small.Rect.Dy() {
		draw.Draw(strip, strip.Rect, picture, bounds.Min.Add(image.Pt(0, y*Scale)), draw.Src)
		for x := range small.Rect.Dx() {
			var r, g, b int
			for row := range Scale {
				pixels := strip.Pix[strip.PixOffset(x*Scale, row):][:4*Scale]
				for i := 0; i < len(pixels); i += 4 {
					r, g, b = r+int(pixels[i]), g+int(pixels[i+1]), b+int(pixels[i+2])
				}
			}
			const count = Scale * Scale
			small.SetRGBA(x, y, color.RGBA{uint8(r / count), uint8(g / count), uint8(b / count), 0xff})
		}
	}
	return small
}
