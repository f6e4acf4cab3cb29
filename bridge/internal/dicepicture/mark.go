package dicepicture

import (
	"image"
	"image/color"
	"strconv"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
)

var (
	sureInk   = image.NewUniform(color.RGBA{R: 0x3d, G: 0xe0, B: 0x7a, A: 0xff})
	unsureInk = image.NewUniform(color.RGBA{R: 0xff, G: 0xb0, B: 0x20, A: 0xff})
)

// Marked returns a frame as a JPEG, with each die boxed and labelled. An unsure face has a question mark.
func Marked(frame image.Image, dice []seedice.Die) []byte {
	frame, dice = Shrink(frame, dice)
	marked := image.NewRGBA(frame.Bounds())
	draw.Draw(marked, marked.Rect, frame, marked.Rect.Min, draw.Src)
	for _, die := range dice {
		ink, text := sureInk, strconv.Itoa(die.Face)
		if !die.Sure {
			ink, text = unsureInk, text+"?"
		}
		box, line := squareAround(frame, die).Inset(int(die.Size/6)), 1+int(die.Size/45)
		outline(marked, box, line, ink)
		label := image.NewRGBA(image.Rect(0, 0, 7*len(text)+3, 13))
		draw.Draw(label, label.Rect, ink, image.Point{}, draw.Src)
		(&font.Drawer{Dst: label, Src: image.Black, Face: basicfont.Face7x13, Dot: fixed.P(2, 11)}).DrawString(text)
		size := label.Rect.Size().Mul(1 + int(die.Size/32))
		corner := image.Pt(max(box.Min.X, marked.Rect.Min.X), max(box.Min.Y-size.Y/2, marked.Rect.Min.Y))
		draw.NearestNeighbor.Scale(marked, image.Rectangle{Min: corner, Max: corner.Add(size)}, label, label.Rect, draw.Src, nil)
	}
	return encode(marked, quality)
}

func outline(onto draw.Image, box image.Rectangle, line int, ink image.Image) {
	inner := box.Inset(line)
	for _, edge := range []image.Rectangle{
		image.Rect(box.Min.X, box.Min.Y, box.Max.X, inner.Min.Y), image.Rect(box.Min.X, inner.Max.Y, box.Max.X, box.Max.Y),
		image.Rect(box.Min.X, box.Min.Y, inner.Min.X, box.Max.Y), image.Rect(inner.Max.X, box.Min.Y, box.Max.X, box.Max.Y),
	} {
		draw.Draw(onto, edge, ink, image.Point{}, draw.Src)
	}
}
