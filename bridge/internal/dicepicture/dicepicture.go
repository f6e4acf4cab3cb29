// Package dicepicture makes the pictures of a throw that players are shown. Those that are stored have the dice and
// nothing else, since somebody's cards may lie between them. It has no I/O.
package dicepicture

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
)

const (
	// longestSide is the most pixels across a picture that Shrink returns.
	longestSide = 1600
	// tileSide is the pixels across one die's tile.
	tileSide = 96
	// reach is how far a tile goes from the middle of a face, in edges. A face that lies askew needs 0.71.
	reach = 0.85
	// MaxTilesBytes is the most that the tiles of one or two dice take.
	MaxTilesBytes = 8 << 10

	quality = 80
)

var blank = image.NewUniform(color.Gray{Y: 0x80})

// Shrink returns a picture that is small enough for a phone, and where the dice are in it.
func Shrink(frame image.Image, dice []seedice.Die) (image.Image, []seedice.Die) {
	size := frame.Bounds().Size()
	scale := float64(longestSide) / float64(max(size.X, size.Y))
	if scale >= 1 {
		return frame, dice
	}
	scaled := func(length int) int { return max(int(math.Round(float64(length)*scale)), 1) }
	small := image.NewRGBA(image.Rect(0, 0, scaled(size.X), scaled(size.Y)))
	// The finer scalers need over 100 MiB for a phone's photograph.
	draw.ApproxBiLinear.Scale(small, small.Bounds(), frame, frame.Bounds(), draw.Src, nil)
	dice = slices.Clone(dice)
	for i := range dice {
		dice[i].X, dice[i].Y, dice[i].Size = dice[i].X*scale, dice[i].Y*scale, dice[i].Size*scale
	}
	return small, dice
}

// Whole returns a frame as a JPEG.
func Whole(frame image.Image) []byte { return encode(frame, quality) }

// Masked returns a frame as a JPEG in which all but the dice is plain grey.
func Masked(frame image.Image, dice []seedice.Die) []byte {
	masked := image.NewRGBA(frame.Bounds())
	draw.Draw(masked, masked.Bounds(), blank, image.Point{}, draw.Src)
	for _, die := range dice {
		square := squareAround(frame, die)
		draw.Draw(masked, square, frame, square.Min, draw.Src)
	}
	return encode(masked, quality)
}

// Tiles returns a JPEG of the dice side by side, each cut out by itself. It returns nil if there are none.
func Tiles(frame image.Image, dice []seedice.Die) (file []byte) {
	if len(dice) == 0 {
		return nil
	}
	strip := image.NewRGBA(image.Rect(0, 0, tileSide*len(dice), tileSide))
	draw.Draw(strip, strip.Bounds(), blank, image.Point{}, draw.Src)
	for i, die := range dice {
		square := squareAround(frame, die)
		seen := square.Intersect(frame.Bounds())
		if seen.Empty() {
			continue
		}
		// A die at the frame's edge keeps its shape.
		within := seen.Sub(square.Min)
		tile := image.Rectangle{Min: within.Min.Mul(tileSide).Div(square.Dx()), Max: within.Max.Mul(tileSide).Div(square.Dx())}
		draw.BiLinear.Scale(strip, tile.Add(image.Pt(i*tileSide, 0)), frame, seen, draw.Src, nil)
	}
	for coarse := quality; file == nil || len(file) > MaxTilesBytes && coarse > 0; coarse /= 2 {
		file = encode(strip, coarse)
	}
	return file
}

func squareAround(frame image.Image, die seedice.Die) image.Rectangle {
	half := int(math.Ceil(die.Size * reach))
	middle := frame.Bounds().Min.Add(image.Pt(int(die.X), int(die.Y)))
	return image.Rect(-half, -half, half, half).Add(middle)
}

func encode(picture image.Image, quality int) []byte {
	var file bytes.Buffer
	// It fails only for a writer that does, or for more than 65,535 pixels across, which Shrink rules out.
	_ = jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality})
	return file.Bytes()
}
