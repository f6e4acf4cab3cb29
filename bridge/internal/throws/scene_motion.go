package throws

import (
	"math"
	"slices"
)

// sceneMotion is what became of the picture as a whole. Where nothing in it stays put, no die can be traced.
type sceneMotion int

const (
	// steady is a camera that stayed where it was, or near it.
	steady sceneMotion = iota
	// carried is a camera that was moved, or a picture that was replaced with nothing seen between.
	carried
	// shaken is a picture that changed all over for a moment, as when a tray that fills it is shaken.
	shaken
	// jumbled is shaken for several frames, with nothing to show whether that was the dice or a hand before the lens.
	jumbled
	// tossed is shaken as no knock or hand could shake it, so that not even the same faces can be the same throw.
	tossed
)

const (
	// A frame with less than minLikeness of a scene is not of that scene. With less than fairLikeness, it is looked at more closely.
	minLikeness, fairLikeness = 0.3, 0.7
	// maxShakeTime is the longest that a throw keeps the whole picture moving. Aiming a camera takes longer.
	maxShakeTime Millis = 2500
	// sampled is how many frames are looked at closely.
	sampled = 6
	// minTurn is more degrees than a knock turns a camera.
	minTurn = 8
)

func (c *comparison) isDifferentScene() bool {
	return c.likeness() < minLikeness && !c.details().hasExactMatches()
}

// movedFrames is the frames of a trail in which the scene that it leads to is not simply there.
type movedFrames struct {
	*trail
	dice []die
	// unit is a shift that matters: a die, or less if the dice are large.
	unit float64
	// unlike lists those frames, the latest first, and away those of them that are shifted or of a different scene.
	unlike, away []int
}

// sceneMotionOf looks at the trail that leads to a scene with these dice. Only if they all show familiar faces does it
// matter whether the picture was tossed or just shaken, which can be slow to tell.
func sceneMotionOf(t *trail, dice []die, familiar bool) sceneMotion {
	c := movedFrames{trail: t, dice: dice, unit: min(dice[0].size, 0.08*float64(t.scene.width))}
	if !c.gather() {
		return steady
	}
	replaced := t.at(0).isDifferentScene()
	switch {
	case len(t.frames) == 1 && replaced:
		return carried
	case len(c.away) >= keptFrames-1 || c.away != nil && t.frames[c.away[0]].at-t.frames[c.away[len(c.away)-1]].at > maxShakeTime:
		return carried
	}
	jumps := c.count(c.away, func(i int) bool { return c.stepTo(i).isDifferentScene() })
	spins, turns := c.turns()
	swerves, began := c.swerves(), t.at(0)
	switch {
	case spins || swerves && began.shift.length() < 0.004*float64(t.scene.width) || jumps >= 2 && c.isScrambled() || familiar && c.showsOtherDice():
		return tossed
	case jumps >= 3 && c.away[0] >= len(c.frames)-2:
		return jumbled
	case jumps > 0 || turns || swerves && began.likeness() < fairLikeness && !began.details().hasExactMatches():
		return shaken
	case replaced && c.away != nil && 12*c.stepTo(1).differing < len(began.marks):
		return carried
	case replaced:
		return shaken
	default:
		return steady
	}
}

// gather reports false if whatever hid the scene was seen to draw back from it.
func (c *movedFrames) gather() bool {
	last := len(c.frames) - 1
	for i := last; i > 0 && (last-i < keptPictures || c.away != nil && c.away[len(c.away)-1]-i <= 4); i-- {
		frame := c.at(i)
		if c.away == nil && frame.hasCover(c.unit) {
			return false
		}
		if c.isAway(i, 0.5) {
			c.away = append(c.away, i)
		}
		if frame.likeness() < fairLikeness && 12*frame.differing > len(frame.marks) {
			c.unlike = append(c.unlike, i)
		}
	}
	return true
}

func (c *movedFrames) isAway(i int, units float64) bool {
	return c.at(i).shift.length() > units*c.unit || c.at(i).isDifferentScene()
}

func (c *movedFrames) stepTo(i int) *comparison {
	return compare(c.frames[i-1].sketch, c.frames[i].sketch, true)
}

// count tries the latest few of some frames.
func (c *movedFrames) count(frames []int, holds func(i int) bool) (count int) {
	for _, i := range frames[:min(len(frames), sampled)] {
		if holds(i) {
			count++
		}
	}
	return count
}

// turns reports whether the whole picture turned quickly, and spins whether it went well beyond where it began and ended.
// A camera that is turned by hand goes steadily from the one to the other.
func (c *movedFrames) turns() (spins, turns bool) {
	const quick = 0.03 // degrees in a millisecond
	if c.unlike == nil {
		return false, false
	}
	began, beyond := 0.0, minTurn*1.0
	if c.at(0).differing > len(c.at(0).marks)/50 {
		began, beyond = c.at(0).turn(), 2.5*minTurn
	}
	ended := c.frames[len(c.frames)-1].at + 50
	wide := 0
	for _, i := range c.unlike[:min(len(c.unlike), sampled)] {
		degrees := c.at(i).turn()
		if math.Abs(degrees) < max(minTurn, quick*float64(ended-c.frames[i].at)) {
			continue
		}
		if turns = true; degrees > max(began, 0)+beyond || degrees < min(began, 0)-beyond {
			wide++
		}
		// One frame may fit by chance, unless the picture is now just as it was.
		if wide == 2 || wide == 1 && c.at(0).differing <= len(c.at(0).marks)/50 && !c.at(i).details().hasExactMatches() {
			return true, true
		}
	}
	return false, turns
}

// swerves reports whether the picture leapt about, and stopped dead. A camera that has been knocked swings less and less.
func (c *movedFrames) swerves() bool {
	// This is over twice the drift that passes for rest.
	leap, last := 0.07*float64(c.scene.width), len(c.frames)-1
	var far []point
	lately := false
	for _, i := range c.away {
		if frame := c.at(i); frame.shift.length() > leap && !frame.isDifferentScene() {
			far, lately = append(far, frame.shift), lately || i >= last-1
		}
	}
	if len(far) < 2 || !lately {
		return false
	}
	return slices.ContainsFunc(far[1:], func(b point) bool {
		a := far[0]
		offLine := math.Abs(a.x*b.y-a.y*b.x) > 0.4*leap*max(a.length(), b.length())
		return offLine || len(far) >= 3 && c.at(last).shift.length() > 1.5*leap
	})
}

// isScrambled reports whether the latest frames have the scene's colours and none of its shapes, as no hand over the lens has.
func (c *movedFrames) isScrambled() bool {
	return c.away[0] >= len(c.frames)-2 && c.count(c.away, func(i int) bool { return c.at(i).isDifferentScene() && sharesColours(c.scene, c.frames[i].sketch) }) >= 2
}

// showsOtherDice reads up to three frames, for two that surely show dice, and not these.
func (c *movedFrames) showsOtherDice() bool {
	found := 0
	for tries, i := range c.unlike[:min(len(c.unlike), 3)] {
		if tries-found > 1 || c.frames[i].picture == nil {
			break
		}
		seen := look{c.frames[i], c.frames[i].picture.Read()}
		others := diceOf(seen)
		isSame := func(other die) bool {
			other.place = other.place.minus(c.at(i).shift)
			return slices.ContainsFunc(c.dice, func(d die) bool { return d.shows(other) && d.apart(other) < 0.5 })
		}
		// A finger over a die can change its face, but not its place.
		isElsewhere := func(other die) bool {
			return !slices.ContainsFunc(c.dice, func(d die) bool { return d.apart(other) < 0.7 })
		}
		if seen.reading.Sure() && !slices.ContainsFunc(others, isSame) && slices.ContainsFunc(others, isElsewhere) {
			if found++; found == 2 {
				return true
			}
		}
	}
	return false
}

// hasCover reports whether something large lies over a scene that is otherwise just as it was.
func (c *comparison) hasCover(size float64) bool {
	return c.shift.length() < 2 && c.details().hasExactMatches() && slices.ContainsFunc(c.patches(changed), func(p patch) bool {
		return float64(len(p.cells)) > 12*size*size && len(p.cells) > len(c.marks)/12
	})
}
