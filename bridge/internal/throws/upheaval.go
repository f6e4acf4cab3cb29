package throws

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
)

// upheaval is what became of the picture as a whole. Where nothing in it stays put, no die can be traced.
type upheaval int

const (
	// steady is a camera that stayed where it was, or near it.
	steady upheaval = iota
	// carried is a camera that was moved, or a picture that was replaced with nothing seen between.
	carried
	// shaken is a picture that changed all over for a moment, as when a tray that fills it is shaken.
	shaken
	// tossed is shaken so wildly, and stopped so short, that not even the same faces can be the same throw.
	tossed
)

const (
	// leastLikeness is how much of a scene a frame must show, to be a frame of that scene.
	leastLikeness = 0.3
	// longestShake is the longest that a throw keeps the whole picture moving. Aiming a camera takes longer.
	longestShake Millis = 2500
)

func (c *comparison) isForeign() bool { return c.likeness() < leastLikeness }

// upheavalOf looks at the trail that leads to a scene with these dice.
func upheavalOf(t *trail, dice []die) upheaval {
	size, last := dice[0].size, len(t.frames)-1
	isAway := func(c *comparison, dice float64) bool { return c.shift.length() > dice*size || c.isForeign() }
	var away []int
	for i := last; i > 0 && (len(away) > 0 || last-i < keptPictures); i-- {
		if isAway(t.at(i), 0.5) {
			away = append(away, i)
		} else if len(away) == 0 && t.at(i).hasCover(size) {
			return steady // whatever hid the scene was seen to draw back from it
		} else if len(away) > 0 && away[len(away)-1]-i > 3 {
			break
		}
	}
	replaced := t.at(0).isForeign()
	switch {
	case len(away) == 0 && !replaced:
		return steady
	case last == 0:
		return carried
	case len(away) == 0:
		return shaken
	case t.frames[away[0]].at-t.frames[away[len(away)-1]].at > longestShake || len(away) >= keptFrames-1:
		return carried
	}
	jumps, wild := 0, 0
	for _, i := range away[:min(len(away), 6)] {
		if step := compare(t.frames[i-1].sketch, t.frames[i].sketch, true); step.isForeign() {
			jumps++
		}
		if isAway(t.at(i), 1) && (sharesColours(t.scene, t.frames[i].sketch) || showsOtherDice(t.frames[i], dice, wild)) {
			wild++
		}
	}
	// A camera that has been knocked swings less and less. It never stops dead where it began.
	stoppedShort := last-away[0] <= 1 || t.frames[last].at-t.frames[away[0]].at < 150
	switch {
	case wild >= 2 && jumps >= 2 && stoppedShort, wild >= 2 && len(away) >= 3 && away[0] == last:
		return tossed
	case jumps > 0:
		return shaken
	case replaced && !compare(t.frames[0].sketch, t.frames[1].sketch, true).isForeign():
		return carried
	case replaced:
		return shaken
	default:
		return steady
	}
}

// hasCover reports whether something large lies over a scene that is otherwise as it was.
func (c *comparison) hasCover(size float64) bool {
	return c.shift.length() < 2 && slices.ContainsFunc(c.patches(changed), func(p patch) bool {
		return float64(len(p.cells)) > 12*size*size && len(p.cells) > len(c.marks)/12
	})
}

// showsOtherDice reads a frame from between two rests. As that is slow, it does so only while two are still wanted.
func showsOtherDice(f frame, dice []die, found int) bool {
	return found < 2 && f.picture != nil && slices.ContainsFunc(f.picture.Read().Dice, func(other seedice.Die) bool {
		return other.Sure && !slices.ContainsFunc(dice, die{Die: other}.shows)
	})
}
