package dice

import (
	"fmt"
	"math"

	"github.com/pegwarden/pegwarden/bridge"
)

// crop is the part of a picture that is shown.
type crop struct{ left, top, width, height float64 }

// cropToDice closes in on the dice, as those at the bottom of a bowl may be a few pixels across on a phone.
func cropToDice(picture bridge.Sighting, thumbnail bool) crop {
	const aspect = 4.0 / 3
	// These are in dice. Where there is room, the view is wide enough that a die which was missed is likely to be in it.
	minAcross, margin := 8.0, 1.4
	if thumbnail {
		minAcross, margin = 4, 1
	}
	whole := crop{0, 0, float64(picture.Width), float64(picture.Height)}
	if len(picture.Dice) == 0 {
		return whole
	}
	left, top, right, bottom, size := math.Inf(1), math.Inf(1), 0.0, 0.0, 1.0
	for _, die := range picture.Dice {
		left, top, right, bottom, size = min(left, die.X), min(top, die.Y), max(right, die.X), max(bottom, die.Y), max(size, die.Size)
	}
	width := max(minAcross*size, right-left+2*margin*size, (bottom-top+2*margin*size)*aspect)
	view := crop{width: min(width, whole.width), height: min(width/aspect, whole.height)}
	view.left = min(max((left+right-view.width)/2, 0), whole.width-view.width)
	view.top = min(max((top+bottom-view.height)/2, 0), whole.height-view.height)
	return view
}

func (v crop) viewBox() string {
	return fmt.Sprintf("%.0f %.0f %.0f %.0f", v.left, v.top, v.width, v.height)
}

// labelTransform places a die's label at its corner, within the view. It scales the label so that a unit is about a pixel on a phone.
func (v crop) labelTransform(die bridge.SeenDie) string {
	const pixelsAcross = 336
	unit := max(v.width, v.height*4/3) / pixelsAcross
	edge, away := 16*unit, ringRadius(die)*0.7+6*unit
	x, y := min(die.X+away, v.left+v.width-edge), max(die.Y-away, v.top+edge)
	return fmt.Sprintf("translate(%.1f %.1f) scale(%.3f)", x, y, unit)
}

// ringRadius is the radius of a ring that clears a face's corners.
func ringRadius(die bridge.SeenDie) float64 { return die.Size * 0.8 }
