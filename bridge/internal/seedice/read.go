package seedice

import (
	"cmp"
	"image"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
)

const (
	// minSize is the size, in pixels, of the smallest die that can be sure. If none is over minLargestSize, a smaller one may well have been missed.
	minSize, minLargestSize = 19, 23
	// minBrightness is how bright, out of 255, some part of a picture must be for the dark not to be blamed.
	minBrightness = 70
	// maxTilt is the tilt, in degrees, beyond which a side face could be taken for the top.
	maxTilt = 48
	// minMargin is the marginOf a face below which a pip could be outside the picture.
	minMargin = 0.42
)

// Read finds the dice in a picture.
func Read(photo image.Image) Reading {
	if size := photo.Bounds().Size(); min(size.X, size.Y) < picture.MinSide {
		return Reading{Doubt: NoDice}
	}
	looker := &cascade.Looker{Pyramid: picture.NewPyramid(photo)}
	found, isThorough := search(looker)
	var reading Reading
	var doubts []Doubt
	for _, c := range found {
		doubt := doubtAbout(c, found, looker.Pyramid)
		doubts = append(doubts, doubt)
		reading.Dice = append(reading.Dice, Die{Face: c.face(), Black: c.isBlack(), Sure: doubt == "", X: c.X, Y: c.Y, Size: c.Size})
	}
	slices.SortFunc(reading.Dice, func(a, b Die) int { return cmp.Compare(a.X, b.X) })
	switch {
	case len(reading.Dice) == 0:
		doubts = []Doubt{NoDice}
	case len(reading.Dice) > MaxDice:
		doubts = append(doubts, TooMany)
	case !slices.ContainsFunc(found, func(c *candidate) bool { return c.Size > minLargestSize }):
		doubts = append(doubts, TooSmall)
	case !isThorough:
		doubts = append(doubts, Unclear)
	}
	if reading.Doubt = mainDoubt(doubts); !reading.Sure() && looker.Brightness() < minBrightness {
		reading.Doubt = TooDark
	}
	return reading
}

// mainDoubt picks the doubt whose cure is likeliest to cure the others too.
func mainDoubt(doubts []Doubt) Doubt {
	for _, doubt := range []Doubt{NoDice, TooMany, TooSmall, Oblique, CutOff, Unclear} {
		if slices.Contains(doubts, doubt) {
			return doubt
		}
	}
	return ""
}

func doubtAbout(c *candidate, all []*candidate, within *picture.Pyramid) Doubt {
	margin := marginOf(c.Place, within)
	conflicts := func(other *candidate) bool { return other != c && (c.overlaps(other) || c.mayBeSideOf(other)) }
	switch {
	case margin < minMargin:
		return CutOff
	case c.evidence() < sureDie || c.lacksSupport(all):
		return Unclear
	case c.Size < minSize:
		return TooSmall
	case c.tilt() > maxTilt:
		return Oblique
	case margin < 2*minMargin && !c.isPlain():
		return CutOff
	case !c.hasSureFace() || slices.ContainsFunc(all, conflicts):
		return Unclear
	default:
		return ""
	}
}

// marginOf is how far the middle of a face is from the edge of the picture, in edges of the face.
func marginOf(place cascade.Place, within *picture.Pyramid) float64 {
	return min(place.X, place.Y, float64(within.Width)-place.X, float64(within.Height)-place.Y) / place.Size
}
