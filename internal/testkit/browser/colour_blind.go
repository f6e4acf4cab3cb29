package browser

import (
	"fmt"
	"image"
	"math"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// Sign is something on the screen that tells a player a fact: the first element shown that matches a selector.
// Setting its style's Property to "none" takes it away.
type Sign struct{ Selector, Property string }

// SeesWithoutColour demands that each sign stands out by lightness alone, as Chromium simulates colour blindness.
// Taking the sign away must change an area of the screen by the contrast that WCAG asks of graphics.
func (p *Phone) SeesWithoutColour(signs map[string]Sign) *Phone {
	p.Helper()
	// In CSS pixels, this is about as much ink as a letter of ordinary text has.
	const leastArea = 20
	for _, vision := range []emulation.SetEmulatedVisionDeficiencyType{"protanopia", "deuteranopia", "none"} {
		_, err := chromedp.Call(p.Tab, emulation.SetEmulatedVisionDeficiency, emulation.SetEmulatedVisionDeficiencyParams{Type: vision})
		if expect.NoError(p, err); vision == "none" {
			break
		}
		with := p.Screenshot()
		for name, sign := range signs {
			Evaluate[bool](p, fmt.Sprintf(`(window.sign = [...document.querySelectorAll(%q)].find((e) => !e.closest("[hidden]"))).style.setProperty(%q, "none"); true`, sign.Selector, sign.Property))
			scale := float64(with.Bounds().Dx()) / float64(p.width)
			if area := float64(contrastingPixels(with, p.Screenshot())) / scale / scale; area < leastArea {
				p.Errorf("with %s, %s stands out in only %.0f pixels", vision, name, area)
			}
			Evaluate[bool](p, fmt.Sprintf(`sign.style.removeProperty(%q); true`, sign.Property))
		}
	}
	return p
}

func contrastingPixels(one, other image.Image) (count int) {
	const leastContrast, flare = 3, 0.05
	for y := range one.Bounds().Dy() {
		for x := range one.Bounds().Dx() {
			if one.At(x, y) == other.At(x, y) {
				continue
			}
			if a, b := luminance(one, x, y)+flare, luminance(other, x, y)+flare; max(a, b) >= leastContrast*min(a, b) {
				count++
			}
		}
	}
	return count
}

// luminance is as WCAG defines it.
func luminance(picture image.Image, x, y int) float64 {
	linear := func(channel uint32) float64 {
		if level := float64(channel) / math.MaxUint16; level > 0.04045 {
			return math.Pow((level+0.055)/1.055, 2.4)
		}
		return float64(channel) / math.MaxUint16 / 12.92
	}
	red, green, blue, _ := picture.At(x, y).RGBA()
	return 0.2126*linear(red) + 0.7152*linear(green) + 0.0722*linear(blue)
}
