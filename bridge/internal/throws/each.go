package throws

import (
	"math"
	"slices"
)

// verdicts sorts the dice of a scene by how they got there. Those that only lay there are in none of its lists.
type verdicts struct {
	// tumbled came to rest by themselves, and revealed came out from under something.
	tumbled, revealed []die
	// slid show the face of a die that lay not far off, and may be that die.
	slid []die
}

// traceEach judges the dice one by one, where the camera stayed steady.
func (e *episode) traceEach() ([]die, string) {
	var v verdicts
	moved := e.dropUnmoved(&v)
	struck := e.struck(moved)
	for _, d := range moved {
		e.traceMoved(d, len(moved), struck, &v)
	}
	all := slices.Concat(v.tumbled, v.revealed, v.slid)
	switch {
	case len(v.revealed) > 0 && len(v.tumbled) <= len(v.revealed) || len(v.tumbled) > 0 && len(e.back.frames) == 1:
		return all, notSeenTumbling
	case len(v.tumbled) > 0 && slices.ContainsFunc(struck, func(i int) bool { return !e.taken[i] }):
		return all, knocked
	case len(v.slid) > 0:
		return all, mayHaveSlid
	default:
		// A die that rolls out from under the thrower's hand as it stops is one of the throw, if most of the throw was seen.
		return all, ""
	}
}

// dropUnmoved returns the dice that are not where they lay, showing what they showed.
func (e *episode) dropUnmoved(v *verdicts) (moved []die) {
	var back []die
	for _, d := range e.found {
		// Either reading may be wrong, if it is unsure.
		old, lay := e.claim(d, samePlace, func(l lying) bool {
			return d.shows(l.die) || (!d.Sure || !l.Sure) && !l.gone && !e.back.wasGone(d, d.place)
		})
		switch {
		case !lay:
			moved = append(moved, d)
		case old.gone && old.hidden:
			moved = append(moved, d)
		case e.back.wasGone(d, d.place):
			back = append(back, d)
		}
	}
	// A die lands just where it lay, and just as it lay, so seldom that one of several is likelier to have been lifted and put back.
	for _, d := range back {
		if how, _ := e.back.arrival(d, len(e.found)); how == open {
			v.tumbled = append(v.tumbled, d)
		}
	}
	return moved
}

// struck lists the known dice that left their places with no hand near, after some other die had come into the picture.
func (e *episode) struck(moved []die) (known []int) {
	if len(moved) == 0 {
		return nil
	}
	var lay []die
	for _, l := range e.known {
		if l.place = l.place.minus(e.ahead.shift); !l.hidden {
			lay = append(lay, l.die)
		}
	}
	for i, l := range e.known {
		if e.taken[i] || l.hidden {
			continue
		}
		l.place = l.place.minus(e.ahead.shift)
		how, left := e.forth.departure(l.die, len(moved))
		for before := left - 1; how == open && before > 0 && before >= left-3; before-- {
			if e.forth.at(before).hasStray(lay) {
				known = append(known, i)
				break
			}
		}
	}
	return known
}

func (e *episode) traceMoved(d die, moving int, struck []int, v *verdicts) {
	how, _ := e.back.arrival(d, moving)
	isOther := func(l lying) bool { return !l.hidden && l.Sure && d.Sure && !d.shows(l.die) && d.apart(l.die) < 0.7 }
	switch {
	case how == outOfView:
		return // it was lying outside the picture
	case how == inPlace && !slices.ContainsFunc(e.known, isOther) && !e.wasTouched(d, moving):
		return // the last reading missed it
	}
	mayBeIt := func(l lying) bool { return d.shows(l.die) && !(l.hidden && l.gone) && !e.back.wasGone(d, l.place) }
	if _, found := e.claim(d, nudge, func(l lying) bool { return mayBeIt(l) && e.wasPushed(l, d, struck) }); found {
		return
	}
	if _, found := e.claim(d, math.Inf(1), func(l lying) bool { return how == open && mayBeIt(l) && (d.apart(l.die) <= nudge || moving == 1) }); found {
		v.slid = append(v.slid, d)
	} else if how == open {
		v.tumbled = append(v.tumbled, d)
	} else {
		v.revealed = append(v.revealed, d)
	}
}

// wasTouched reports whether the last rest shows something else at a die's place, or anything has been over it since.
func (e *episode) wasTouched(d die, moving int) bool {
	return e.back.at(0).sightOf(d, moving) != inPlace
}

// wasPushed reports whether a die that has come a short way, with its face unchanged, surely did not roll: it was struck
// by another, or every die that has moved is such a die.
func (e *episode) wasPushed(l lying, d die, struck []int) bool {
	if slices.ContainsFunc(struck, func(i int) bool { return e.known[i] == l }) {
		return true
	}
	return !slices.ContainsFunc(e.found, func(other die) bool {
		return other != d && !slices.ContainsFunc(e.known, func(old lying) bool { return other.shows(old.die) && other.apart(old.die) <= nudge })
	})
}
