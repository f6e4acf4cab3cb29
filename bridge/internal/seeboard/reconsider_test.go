package seeboard

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

func painted(photo image.Image, area image.Rectangle, paint color.Color) *image.RGBA {
	out := image.NewRGBA(photo.Bounds())
	draw.Draw(out, out.Rect, photo, image.Point{}, draw.Src)
	draw.Draw(out, area, image.NewUniform(paint), image.Point{}, draw.Over)
	return out
}

// around is the part of the picture that has some spots, and half a row round them.
func (r *Reader) around(spots ...int) (area image.Rectangle) {
	for _, spot := range spots {
		for _, corner := range plane.UnitSquare {
			at := r.board.Pose.At(shift((corner.X-0.5)*r.aligner.pitch, (corner.Y-0.5)*r.aligner.pitch).At(r.board.Layout.spot(spot)))
			area = area.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(int(at.X), int(at.Y))))
		}
	}
	return area
}

// cutFrom takes the board to lie where it was taught.
func (r *Reader) cutFrom(photo image.Image) []patch.Patch {
	return r.board.Layout.cut(plane.NewPicture(photo), r.board.Pose)
}

func TestARadiusThatIsAThirdTooSmallIsMadeGood(t *testing.T) {
	skipIfShort(t)
	layout, err := ParseLayout(goScene(0).Layout(1))
	expect.NoError(t, err)
	layout.Radius *= 0.66
	board, err := Board{Layout: layout}.Learn(photoOf(goScene(0)), []Verdict(goScene(0).Spots))
	reader, scene := readerOf(t, board, err), goScene(0.6)
	photo := photoOf(scene)
	given := reader.impressionOf(reader.cutFrom(photo))
	if sized, fitted := reader.fittest(plane.NewPicture(photo), board.Pose); sized.board.Layout.Radius <= layout.Radius || fitted.doubted > given.doubted/2 {
		t.Errorf("a radius of %v leaves %.1f spots in doubt, and %v leaves %.1f", layout.Radius, given.doubted, sized.board.Layout.Radius, fitted.doubted)
	}
	expectRead(t, reader.Read(photo, nil), scene.Spots, 0)
}

func TestCountersShowWhereACrowdedBoardsFarSideIs(t *testing.T) {
	skipIfShort(t)
	reader, scene := goReader(t), goScene(0.8)
	picture, pose := plane.NewPicture(photoOf(scene)), dragged(0b0011, 0, 0.5*reader.aligner.pitch).Then(reader.board.Pose)
	given := reader.impressionOf(reader.board.Layout.cut(picture, pose))
	if asGiven := reader.readPatches(given.patches, Alignment{}); asGiven.String() == scene.Spots {
		t.Fatal("the pose does no harm")
	}
	expectRead(t, reader.readPatches(reader.centred(picture, pose, given), Alignment{}), scene.Spots, 0)
}

func TestASpotInDoubtIsComparedWithThePlainOnes(t *testing.T) {
	skipIfShort(t)
	reader, scene := goReader(t), goScene(0.6)
	patches := reader.cutFrom(photoOf(scene))
	examples := reader.examplesIn(patches, reader.examine(patches))
	compared := func(kind string) sight {
		s := sight{bare: 0.4, taken: 0.4, covered: 0.2}
		examples.compare(22+strings.Index(scene.Spots[22:], kind), &s)
		return s
	}
	if light, empty := compared("l"), compared("."); min(light.taken, empty.bare) < 0.7 {
		t.Errorf("a light counter is %+v, and an empty spot %+v", light, empty)
	}
	for i, kind := range examples.kinds {
		if kind == Dark {
			examples.kinds[i] = Unsure
		}
	}
	if empty := compared("."); empty.bare != empty.taken {
		t.Errorf("with no dark counter to compare it with, a spot is %+v", empty)
	}
}

func TestAHandOfTheBoardsColourIsKnownByTheLinesThatItHides(t *testing.T) {
	skipIfShort(t)
	reader := goReader(t)
	const sleeve, hand, beyond = 0, 1, 2
	patches := reader.cutFrom(painted(photoOf(goScene(0)), reader.around(42+hand), color.RGBA{215, 172, 112, 255}))
	sights := make([]sight, len(patches))
	for i := range sights {
		sights[i].bare = 1
	}
	sights[42+sleeve] = sight{covered: 1}
	if reader.coverUnmarked(patches, sights); sights[42+hand].covered != 1 || sights[42+beyond].bare != 1 {
		t.Errorf("the hand is %+v, and the spot beyond it %+v", sights[42+hand], sights[42+beyond])
	}
}

func TestAnEmptySpotThatIsBurntWhiteMustBePlainer(t *testing.T) {
	skipIfShort(t)
	reader := goReader(t)
	sights := make([]sight, 49)
	for i := range sights {
		sights[i] = sight{bare: 0.985, taken: 0.015}
	}
	reader.measure(reader.cutFrom(painted(photoOf(goScene(0)), reader.around(24), color.White)), sights)
	if spots := reader.judge(sights); spots[24].Verdict != Unsure || spots[0].Verdict != Empty {
		t.Errorf("the white spot is %c, and another is %c", spots[24].Verdict, spots[0].Verdict)
	}
}

func TestShadowAndGlareAreTakenOutOfACountersBrightness(t *testing.T) {
	const pale, dark, counter = 190, 50, 80
	tone := func(level float64) float32 { return float32(math.Log(level)) }
	for name, lit := range map[string]func(float64) float64{
		"shadow": func(level float64) float64 { return 0.6 * level },
		"glare":  func(level float64) float64 { return level + 0.45*(255-level) },
	} {
		seen := func(level float64) sample { return sample{tone(level), tone(lit(level)) - tone(level), 50} }
		if got := (lighting{seen(pale), seen(dark)}).undone(tone(lit(counter)), 0); plane.Abs(got-tone(counter)) > 0.01 {
			t.Errorf("in %s, a level of %d is taken for %.0f", name, counter, math.Exp(float64(got)))
		}
	}
}

func TestHueHelpsToTellAGlossyDarkCounterButIsNeverEnough(t *testing.T) {
	skipIfShort(t)
	reader := goReader(t)
	examples := []Counter{{0, true, patch.Tone{}}, {1, false, patch.Tone{-0.9, -0.1, 0.3}}}
	for tone, isSure := range map[patch.Tone]bool{{-0.52, -0.1, 0.3}: true, {-0.52, 0, 0}: false, {-0.42, -0.1, 0.3}: false} {
		if verdict, confidence := reader.shade(examples, 2, tone, nil); verdict != Dark || confidence >= sure != isSure {
			t.Errorf("%v is %c, with a confidence of %.2f", tone, verdict, confidence)
		}
	}
}

func TestACounterIsAstrayOnlyTowardsAnotherSpot(t *testing.T) {
	skipIfShort(t)
	reader := goReader(t)
	row := reader.aligner.pitch / reader.board.Layout.Radius
	for offset, want := range map[plane.Point]bool{{X: 0.45 * row}: true, {X: 0.33 * row, Y: 0.33 * row}: false} {
		if got := reader.isAstray(24, offset); got != want {
			t.Errorf("at %v, it says %v", offset, got)
		}
	}
}

func TestTheRimsAloneGiveTheExposureOfTheWholePatches(t *testing.T) {
	skipIfShort(t)
	reader, scene := goReader(t), goScene(0.3)
	scene.Dimming, scene.Warmth = 0.3, 0.1
	photo := photoOf(scene)
	want, _ := reader.exposure(reader.cutFrom(photo))
	if got := reader.Exposure(plane.NewPicture(photo), reader.board.Pose); got != want || want[0] > -0.2 {
		t.Errorf("it is %v, and not %v", got, want)
	}
}
