package throws

import (
	"cmp"
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
)

// Why players are asked, besides a reading that is unsure.
const (
	notSeenTumbling = "The camera did not see these dice roll."
	knocked         = "A die that was lying there may have been knocked over, and be among these."
	mayHaveSlid     = "A die shows the same face as before, so it may only have been pushed."
	cameraMoved     = "The camera moved, so it could not see whether these dice rolled."
)

// Distances, in dice.
const (
	// samePlace is how far a reading may put a die from where it was.
	samePlace = 0.35
	// nudge is how far a die that shows the same face is taken to have been pushed.
	nudge = 1.5
)

// keptScenes is how many rests are remembered, so that one with a hand or a cup in it does not hide the ground.
const keptScenes = 4

// memory is what lay there at the last rests.
type memory struct {
	// scenes has the latest last.
	scenes []frame
	dice   []lying
}

// lying is a die that has been seen at rest, with its place in the latest scene.
type lying struct {
	die
	// scene is the last that showed it, and shown is the die as it was there.
	scene *sketch
	shown die
	// hidden is true if the latest scene does not show it. It is remembered, as a hand may be over it or the reader have missed it.
	hidden bool
	// gone is true if its place has been seen bare, and covered if something large is there now.
	gone, covered bool
}

// smallestDie returns the area of the smallest that is remembered, in cells, or 0.
func (m *memory) smallestDie() (area float64) {
	for _, l := range m.dice {
		if area == 0 || l.size*l.size < area {
			area = l.size * l.size
		}
	}
	return min(area, 100)
}

// correct takes a better reading of the latest scene.
func (m *memory) correct(now look) {
	if len(m.scenes) == 0 {
		m.judge(nil, now)
	} else if now.reading.Sure() {
		m.remember(now, m.dice, diceOf(now))
	}
}

// remember keeps the dice that are found, and those of the old that no other has taken the place of.
func (m *memory) remember(now look, old []lying, found []die) {
	m.dice = nil
	for _, d := range found {
		m.dice = append(m.dice, lying{die: d, scene: now.sketch, shown: d})
	}
	for _, l := range old {
		if len(m.dice) < 2*seedice.MaxDice && !slices.ContainsFunc(found, func(d die) bool { return d.apart(l.die) < 0.7 }) {
			l.hidden = true
			m.dice = append(m.dice, l)
		}
	}
	now.picture = nil
	m.scenes = append(m.scenes[max(len(m.scenes)-keptScenes+1, 0):], now.frame)
}

// isBlind is true of a picture with the lens covered or the light off, which says nothing of the dice.
func isBlind(now look) bool {
	const dark = 25
	isFlat := slices.Max(now.sketch.sharpness()) < noise && now.sketch.mean < 2*dark
	return slices.Max(now.sketch.levels) < dark || len(now.reading.Dice) == 0 && (now.reading.Doubt == seedice.TooDark || isFlat)
}

// judge takes a new rest, and the frames since the last one.
func (m *memory) judge(between []frame, now look) *Throw {
	found := diceOf(now)
	switch {
	case isBlind(now):
		return nil
	case len(m.scenes) == 0:
		m.remember(now, nil, found)
		return nil
	}
	before := m.scenes[len(m.scenes)-1]
	frames := append([]frame{before}, between...)
	e := &episode{back: newTrail(frames, now.sketch), forth: newTrail(frames, before.sketch), ahead: compare(before.sketch, now.sketch, true)}
	e.recall(m.dice)
	e.found = slices.DeleteFunc(found, func(d die) bool {
		return (!d.Sure && !e.ahead.isForeign() || e.isAnotherFaceOfOne(d)) && m.isOnSomethingLarge(now.sketch, d)
	})

	thrown, doubt := e.thrown()
	if len(thrown) == 0 {
		m.remember(now, e.unaccounted(), e.found)
		return nil
	}
	m.remember(now, slices.DeleteFunc(e.unaccounted(), func(l lying) bool { return l.gone || e.whole > carried || !l.covered && doubt == "" }), e.found)
	throw := &Throw{Picture: now.picture, Doubt: cmp.Or(doubt, now.reading.Doubt.Advice())}
	for _, d := range thrown {
		throw.Dice = append(throw.Dice, d.Die)
	}
	slices.SortFunc(throw.Dice, func(a, b seedice.Die) int { return cmp.Compare(a.X, b.X) })
	return throw
}

// isOnSomethingLarge is true where no earlier scene has the ground around a die. It may be a knuckle or a ring, or a die with a finger over some pips.
func (m *memory) isOnSomethingLarge(now *sketch, d die) bool {
	return !slices.ContainsFunc(m.scenes, func(scene frame) bool { return !compare(now, scene.sketch, true).isCrowded(d, shaded, 4) })
}

// episode is what happened from one rest to the next.
type episode struct {
	// back and forth are the same frames, beginning with the last rest. back lays them over the new scene, and forth over the old.
	back, forth *trail
	// ahead lays the new scene over the old.
	ahead *comparison
	// known is the dice of earlier rests, with their places in the new scene, and found is the new scene's.
	known []lying
	found []die
	// taken marks the known dice that have been found again.
	taken []bool
	whole upheaval
}

func (e *episode) recall(dice []lying) {
	since := map[*sketch]*comparison{e.ahead.scene: e.ahead}
	for _, l := range dice {
		if !l.gone {
			if since[l.scene] == nil {
				since[l.scene] = compare(l.scene, e.ahead.frame, true)
			}
			l.gone, l.covered = since[l.scene].isBare(l.shown, l.shown.place), since[l.scene].sightOf(l.shown, 4) == covered
		}
		l.place = l.place.plus(e.ahead.shift)
		e.known = append(e.known, l)
	}
	e.taken = make([]bool, len(e.known))
}

// isAnotherFaceOfOne reports whether a die is where a known one lay, in a scene that has stayed put, with another face.
func (e *episode) isAnotherFaceOfOne(d die) bool {
	stayed := e.ahead.details().isPinned() || e.ahead.shift.length() < 1 && len(e.ahead.details().exact) > 0
	return stayed && slices.ContainsFunc(e.known, func(l lying) bool { return !l.gone && !d.shows(l.die) && l.apart(d) < 0.7 })
}

func (e *episode) unaccounted() (dice []lying) {
	for i, l := range e.known {
		if !e.taken[i] {
			dice = append(dice, l)
		}
	}
	return dice
}

// claim takes the nearest known die that is within reach and is wanted. It returns false if there is none.
func (e *episode) claim(d die, reach float64, wanted func(lying) bool) (lying, bool) {
	nearest := -1
	for i, l := range e.known {
		if !e.taken[i] && d.apart(l.die) <= reach && wanted(l) {
			nearest, reach = i, d.apart(l.die)
		}
	}
	if nearest < 0 {
		return lying{}, false
	}
	e.taken[nearest] = true
	return e.known[nearest], true
}

// thrown returns the dice that were thrown, with a doubt if that is not sure.
func (e *episode) thrown() ([]die, string) {
	if len(e.found) == 0 {
		return nil, ""
	}
	whole, unmoved := upheavalOf(e.back, e.found), e.isInPlace()
	e.whole = whole
	switch {
	case whole == jumbled && (unmoved || e.movedAsOne()):
		return e.found, notSeenTumbling
	case whole == tossed, whole == jumbled:
		return e.found, ""
	case whole == shaken && e.ahead.isForeign() && e.movedAsOne():
		return e.found, cameraMoved
	case whole == carried && unmoved, whole == shaken && unmoved && !e.ahead.isForeign() && !e.wasBare():
		return nil, ""
	case !unmoved && e.movedAsOne():
		for i := range e.taken {
			e.taken[i] = true
		}
		return nil, ""
	case whole == shaken:
		return e.found, ""
	case whole == carried:
		return e.found, cameraMoved
	default:
		return e.traceEach()
	}
}

// wasBare reports whether the place of any die has been seen bare since it lay there.
func (e *episode) wasBare() bool {
	return slices.ContainsFunc(e.found, func(d die) bool {
		return e.back.wasGone(d, d.place) || slices.ContainsFunc(e.known, func(l lying) bool { return l.gone && l.hidden && d.apart(l.die) <= samePlace })
	})
}

// isInPlace reports whether every die is where one lay, with the same face.
func (e *episode) isInPlace() bool {
	return !slices.ContainsFunc(e.found, func(d die) bool {
		return !slices.ContainsFunc(e.known, func(l lying) bool { return d.shows(l.die) && d.apart(l.die) <= samePlace })
	})
}

// movedAsOne reports whether the dice are those that lay there, as far from one another as they were. So they are after
// the bowl or the camera has been moved, and hardly ever after a throw. One die alone tells nothing, unless the whole picture moved.
func (e *episode) movedAsOne() bool {
	var shown []die
	for _, l := range e.known {
		if !l.gone && !l.hidden || slices.ContainsFunc(e.found, l.shows) && !l.hidden {
			shown = append(shown, l.die)
		}
	}
	if len(shown) != len(e.found) {
		return false
	}
	if len(shown) == 1 {
		return shown[0].shows(e.found[0]) && (e.ahead.isForeign() && sharesColours(e.ahead.scene, e.ahead.frame) || shown[0].apart(e.found[0]) <= samePlace)
	}
	return !slices.ContainsFunc(e.found, func(d die) bool {
		return !slices.ContainsFunc(shown, func(old die) bool {
			return d.shows(old) && slices.EqualFunc(distances(d, e.found), distances(old, shown), func(a, b float64) bool { return math.Abs(a-b) <= 0.12+0.015*a })
		})
	})
}

// distances lists how far a die is from each, in order, as multiples of their mean size.
func distances(from die, dice []die) (all []float64) {
	var size float64
	for _, d := range dice {
		size += d.size / float64(len(dice))
	}
	for _, d := range dice {
		all = append(all, from.place.to(d.place)/size)
	}
	slices.Sort(all)
	return all
}
