package seedice

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	scaling "golang.org/x/image/draw"

	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func decoded(t testing.TB, file []byte) image.Image {
	t.Helper()
	photo, err := picture.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return photo
}

func render(t *testing.T, name string) image.Image { return decoded(t, dicerenders.Named(name).JPEG) }

func facesOf(reading Reading) (faces []int) {
	for _, die := range reading.Dice {
		faces = append(faces, die.Face)
	}
	return slices.Sorted(slices.Values(faces))
}

func repainted(photo image.Image, paint func(x, y int, old color.RGBA) color.RGBA) *image.RGBA {
	copied := image.NewRGBA(photo.Bounds())
	draw.Draw(copied, copied.Rect, photo, copied.Rect.Min, draw.Src)
	for y := copied.Rect.Min.Y; y < copied.Rect.Max.Y; y++ {
		for x := copied.Rect.Min.X; x < copied.Rect.Max.X; x++ {
			copied.SetRGBA(x, y, paint(x, y, copied.RGBAAt(x, y)))
		}
	}
	return copied
}

func scaled(photo image.Image, by float64) image.Image {
	size := photo.Bounds().Size()
	result := image.NewRGBA(image.Rect(0, 0, int(float64(size.X)*by), int(float64(size.Y)*by)))
	scaling.BiLinear.Scale(result, result.Rect, photo, photo.Bounds(), draw.Src, nil)
	return result
}

func part(photo image.Image, area image.Rectangle) image.Image {
	return photo.(*image.YCbCr).SubImage(area)
}

// The reader learnt from none of these, and they come from another renderer.
func TestRendersFromAboveAreSureAndRightWithTheirColours(t *testing.T) {
	stills := dicerenders.Above()
	for _, still := range stills[:toolbox.Repeats(len(stills), 3)] {
		var want, got []string
		for i, face := range still.Faces {
			want = append(want, fmt.Sprint(face, still.Colours[i] == "black"))
		}
		reading := Read(decoded(t, still.JPEG))
		for _, die := range reading.Dice {
			got = append(got, fmt.Sprint(die.Face, die.Black))
		}
		if slices.Sort(want); !reading.Sure() || !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Errorf("%s: doubt %q, and faces with blackness %q, not %q", still.Name, reading.Doubt, got, want)
		}
	}
}

func TestEachDoubtHasItsCause(t *testing.T) {
	pair := render(t, "two-black.jpg")
	first := Read(pair).Dice[0]
	twenty := render(t, "black-twenty.jpg")
	forty := image.NewRGBA(image.Rect(0, 0, 2*twenty.Bounds().Dx(), twenty.Bounds().Dy()))
	draw.Draw(forty, forty.Rect, twenty, image.Point{}, draw.Src)
	draw.Draw(forty, forty.Rect, twenty, image.Pt(-twenty.Bounds().Dx(), 0), draw.Src)
	for name, test := range map[string]struct {
		photo image.Image
		want  Doubt
	}{
		"an empty bowl":     {render(t, "empty-bowl.jpg"), NoDice},
		"bare cloth":        {render(t, "empty-cloth.jpg"), NoDice},
		"one pixel":         {part(pair, image.Rect(0, 0, 1, 1)), NoDice},
		"a thin strip":      {part(pair, image.Rect(0, 0, 640, 8)), NoDice},
		"no light":          {image.NewGray(image.Rect(0, 0, 64, 48)), TooDark},
		"black from a side": {render(t, "oblique-black.jpg"), Oblique},
		"white from a side": {render(t, "oblique-white.jpg"), Oblique},
		"far away":          {scaled(pair, 0.2), TooSmall},
		"half a die":        {part(pair, image.Rect(int(first.X-first.Size/5), 0, 640, 480)), CutOff},
		"forty dice":        {forty, TooMany},
	} {
		if doubt := Read(test.photo).Doubt; doubt != test.want || doubt.Advice() == "" {
			t.Errorf("%s: the doubt is %q, not %q", name, doubt, test.want)
		}
	}
}

func TestDiceAreReadAtAnySizeAndFoundWhereTheyLie(t *testing.T) {
	still := dicerenders.Named("two-black-one-white.jpg")
	photo := decoded(t, still.JPEG)
	original := Read(photo).Dice[0]
	sizes := []float64{25, 33, 50, 140, 300}
	for _, size := range sizes[:toolbox.Repeats(len(sizes), 2)] {
		by := size / original.Size
		reading := Read(scaled(photo, by))
		if !reading.Sure() || !slices.Equal(facesOf(reading), still.Faces) {
			t.Errorf("at %v pixels: %+v", size, reading)
		} else if die := reading.Dice[0]; math.Hypot(die.X-original.X*by, die.Y-original.Y*by) > size/8 || math.Abs(die.Size-size) > size/6 {
			t.Errorf("at %v pixels, %+v has become %+v", size, original, die)
		}
	}
}

func TestAOneWithALargeRedPipIsNotOverlooked(t *testing.T) {
	photo := render(t, "two-black-one-white.jpg")
	dice := Read(photo).Dice
	one := dice[slices.IndexFunc(dice, func(die Die) bool { return !die.Black })]
	for _, radius := range []float64{0.14, 0.18, 0.22} {
		reading := Read(repainted(photo, func(x, y int, old color.RGBA) color.RGBA {
			if math.Hypot(float64(x)-one.X, float64(y)-one.Y) < radius*one.Size {
				return color.RGBA{130, 20, 20, 255}
			}
			return old
		}))
		if !slices.Equal(facesOf(reading), []int{1, 1, 2}) {
			t.Errorf("with a radius of %v: %+v", radius, reading)
		}
	}
}

func TestSpoiltPicturesAreNeverSureAndWrong(t *testing.T) {
	if testing.Short() {
		t.Skip("this test judges by many pictures")
	}
	source := rand.New(rand.NewPCG(1, 1))
	stills, sure := append(dicerenders.Above(), dicerenders.Hopeless()...), 0
	for trial := range 2 * len(stills) {
		still := stills[trial%len(stills)]
		gain, haze, noise, shadow := 0.25+source.Float64(), source.Float64()*90, source.Float64()*25, source.IntN(640)
		spoilt := repainted(decoded(t, still.JPEG), func(x, _ int, old color.RGBA) color.RGBA {
			light, grain := gain, source.NormFloat64()*noise
			if x < shadow {
				light /= 2
			}
			spoil := func(level uint8) uint8 { return uint8(min(max(float64(level)*light+haze+grain, 0), 255)) }
			return color.RGBA{spoil(old.R), spoil(old.G), spoil(old.B), 255}
		})
		if reading := Read(spoilt); reading.Sure() {
			if sure++; !slices.Equal(facesOf(reading), still.Faces) {
				t.Errorf("trial %d of %s is sure of %v, not %v", trial, still.Name, facesOf(reading), still.Faces)
			}
		}
	}
	if sure < len(stills) {
		t.Errorf("only %d of %d are sure", sure, 2*len(stills))
	}
}
