package picture

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
)

// dotted is an orange picture with one disc.
func dotted(x, y, radius float64, disc color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 401, 303))
	for i := range 401 * 303 {
		colour := color.RGBA{200, 120, 40, 255}
		if math.Hypot(float64(i%401)+0.5-x, float64(i/401)+0.5-y) < radius {
			colour = disc
		}
		picture.SetRGBA(i%401, i/401, colour)
	}
	return picture
}

func TestADiscOfAnySizeIsTheStrongestSpot(t *testing.T) {
	for radius := 2.2; radius < 70; radius *= 1.23 {
		for _, level := range []uint8{0, 255} {
			x, y := 180+radius/3, 150-radius/7
			spots := NewPyramid(dotted(x, y, radius, color.RGBA{level, level, level, 255})).Spots()
			spot := slices.MaxFunc(spots, func(a, b Spot) int { return cmp.Compare(a.Strength, b.Strength) })
			if math.Hypot(spot.X-x, spot.Y-y) > radius/3 || math.Abs(math.Log(spot.Radius/radius)) > 0.45 || spot.Light != (level == 255) {
				t.Errorf("a disc of level %d and radius %.1f at %.1f, %.1f gives %+v", level, radius, x, y, spot)
			}
		}
	}
}

func TestEveryKindOfImageGivesTheSamePatch(t *testing.T) {
	original := dotted(200, 150, 40, color.RGBA{20, 40, 200, 255})
	window := Window{X: 190, Y: 160, Width: 200, Side: 10, Channels: 3}
	want := NewPyramid(original).Patch(window, nil)
	for ratio := image.YCbCrSubsampleRatio444; ratio <= image.YCbCrSubsampleRatio410; ratio++ {
		// It is part of a larger picture, so it does not begin at 0, 0.
		converted := image.NewYCbCr(image.Rect(0, 0, 500, 400), ratio).SubImage(original.Rect.Add(image.Pt(8, 4))).(*image.YCbCr)
		for i := range 401 * 303 {
			x, y, colour := i%401+8, i/401+4, original.RGBAAt(i%401, i/401)
			converted.Y[converted.YOffset(x, y)], converted.Cb[converted.COffset(x, y)], converted.Cr[converted.COffset(x, y)] = color.RGBToYCbCr(colour.R, colour.G, colour.B)
		}
		for i, got := range NewPyramid(converted).Patch(window, nil) {
			if math.Abs(float64(got-want[i])) > 0.45 {
				t.Fatalf("%v: value %d is %v, not %v", ratio, i, got, want[i])
			}
		}
	}
}

func TestAPatchIsBlankOutsideThePicture(t *testing.T) {
	pyramid := NewPyramid(dotted(10, 150, 8, color.RGBA{A: 255}))
	for _, mirrored := range []bool{false, true} {
		row := pyramid.Patch(Window{X: 0, Y: 150, Width: 80, Side: 4, Channels: 1, Mirrored: mirrored}, nil)[4:8]
		if mirrored {
			slices.Reverse(row)
		}
		if row[0] != 0 || row[1] != 0 || row[2] >= row[3] {
			t.Errorf("mirrored %v: %v", mirrored, row)
		}
	}
	if patch := pyramid.Patch(Window{X: -500, Y: 1e6, Width: 80, Side: 4, Channels: 3}, nil); slices.Max(patch) != 0 || slices.Min(patch) != 0 {
		t.Error(patch)
	}
}
