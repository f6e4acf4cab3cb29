package browser

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// Picture returns what the phone shows, in the light theme or the dark one, sharp enough for the manual.
func (p *Phone) Picture(theme string) image.Image {
	p.Helper()
	p.setTheme(theme)
	p.Do(chromedp.EmulateViewport(p.width, p.height, chromedp.EmulateScale(1.25), chromedp.EmulateMobile))
	return p.Screenshot()
}

// Screenshot returns what the phone shows, just as it is.
func (p *Phone) Screenshot() image.Image {
	p.Helper()
	file, err := chromedp.Run(p.Tab, chromedp.CaptureScreenshot())
	expect.NoError(p, err)
	picture, err := png.Decode(bytes.NewReader(file))
	expect.NoError(p, err)
	return picture
}

// SaveSideBySide writes pictures of one size into a JPEG file, in a row.
func SaveSideBySide(t testing.TB, path string, pictures ...image.Image) {
	t.Helper()
	const gap = 16
	one := pictures[0].Bounds()
	row := image.NewRGBA(image.Rect(0, 0, len(pictures)*(one.Dx()+gap)+gap, one.Dy()+2*gap))
	draw.Draw(row, row.Bounds(), image.NewUniform(color.RGBA{0x8d, 0x7a, 0x57, 0xff}), image.Point{}, draw.Src)
	for i, picture := range pictures {
		draw.Draw(row, one.Add(image.Pt(gap+i*(one.Dx()+gap), gap)), picture, image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	expect.NoError(t, jpeg.Encode(&file, row, &jpeg.Options{Quality: 82}))
	expect.NoError(t, os.WriteFile(path, file.Bytes(), 0o600))
}
