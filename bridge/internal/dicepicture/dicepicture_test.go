package dicepicture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math/rand/v2"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
)

// table has a white die in two corners, the second at the very edge, and a red card between them.
func table() (image.Image, []seedice.Die) {
	frame := image.NewRGBA(image.Rect(0, 0, 3200, 1800))
	draw.Draw(frame, image.Rect(600, 400, 2600, 1400), image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	draw.Draw(frame, image.Rect(200, 200, 300, 300), image.White, image.Point{}, draw.Src)
	draw.Draw(frame, image.Rect(3100, 1700, 3200, 1800), image.White, image.Point{}, draw.Src)
	return Shrink(frame, []seedice.Die{{X: 250, Y: 250, Size: 100}, {X: 3150, Y: 1750, Size: 100}})
}

func decoded(t *testing.T, file []byte) image.Image {
	t.Helper()
	picture, err := jpeg.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func hasRed(picture image.Image) bool {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, _, _ := picture.At(x, y).RGBA(); r > g+0x4000 {
				return true
			}
		}
	}
	return false
}

func isWhite(picture image.Image, x, y int) bool {
	_, g, _, _ := picture.At(x, y).RGBA()
	return g > 0xe000
}

func TestWhatLiesBetweenTheDiceIsNeverInAStoredPicture(t *testing.T) {
	frame, dice := table()
	if whole := decoded(t, Whole(frame)); !hasRed(whole) || whole.Bounds().Dx() != longestSide {
		t.Fatalf("the whole picture is %v, or has no card", whole.Bounds())
	}
	masked, tiles := decoded(t, Masked(frame, dice)), decoded(t, Tiles(frame, dice))
	if hasRed(masked) || hasRed(tiles) {
		t.Error("the card can be seen")
	}
	for i, die := range dice {
		if !isWhite(masked, int(die.X), int(die.Y)) || !isWhite(tiles, i*tileSide+tileSide/2, tileSide/2) {
			t.Errorf("die %d cannot be seen", i)
		}
	}
}

func TestTheTilesOfTheNoisiestPairKeepToTheirLimit(t *testing.T) {
	frame, random := image.NewRGBA(image.Rect(0, 0, 200, 100)), rand.New(rand.NewPCG(1, 1))
	for i := range frame.Pix {
		frame.Pix[i] = byte(255 * random.IntN(2))
	}
	file := Tiles(frame, []seedice.Die{{X: 50, Y: 50, Size: 56}, {X: 150, Y: 50, Size: 56}})
	if size := decoded(t, file).Bounds().Size(); len(file) > MaxTilesBytes || size != image.Pt(2*tileSide, tileSide) {
		t.Errorf("the tiles are %v, in %d bytes", size, len(file))
	}
}
