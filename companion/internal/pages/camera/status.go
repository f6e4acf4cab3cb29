package camera

import (
	"math"
	"strconv"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/dice"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
)

// describeView says what lies under a camera.
func describeView(view bridge.CameraView) string {
	switch {
	case view.Device.Motion == "shake":
		return "Something is moving."
	case view.Lying.Dice == nil:
		return "It sees no dice."
	default:
		return "It sees " + ui.Faces(dice.FacesSeen(view.Lying)) + "."
	}
}

func describeLastThrow(view bridge.CameraView) string {
	last := view.LastThrow
	if last == nil {
		return "It has seen no throw yet. Dice that are just lying there do not count, so throw them."
	}
	switch listed := ui.Faces(dice.FacesSeen(*last)); {
	case last.Doubt == "":
		return "The last throw that it read was " + listed + "."
	case view.Device.Game == "":
		return "It was not sure of the last throw, which may have been " + listed + ", so it asked on the Dice page."
	default:
		return "It was not sure of the last throw, which may have been " + listed + ", so it asked on the players' phones."
	}
}

// badgeTransform puts a die's number so far from its middle, on the side that has the most room.
func badgeTransform(view bridge.CameraView, die int, distance float64) string {
	lying := view.Lying
	var bestX, bestY float64
	most := math.Inf(-1)
	for _, corner := range [][2]float64{{1, -1}, {-1, -1}, {1, 1}, {-1, 1}} {
		dx, dy := corner[0]*distance/math.Sqrt2, corner[1]*distance/math.Sqrt2
		x, y := lying.Dice[die].X+dx, lying.Dice[die].Y+dy
		room := min(2*distance, 3*min(x, y, float64(lying.Width)-x, float64(lying.Height)-y))
		for i, other := range lying.Dice {
			if i != die {
				room = min(room, math.Hypot(other.X-x, other.Y-y))
			}
		}
		if room > most {
			bestX, bestY, most = dx, dy, room
		}
	}
	return "translate(" + pixels(bestX) + " " + pixels(bestY) + ")"
}

func pixels(length float64) string { return strconv.FormatFloat(length, 'f', 0, 64) }
