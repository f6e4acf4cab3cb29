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
		e.traceMoved(d, moved, struck, &v)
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

// dropUnmoved returns the dice that are not where they lay, showing what they showed. It judges the rest.
func (e *episode) dropUnmoved(v *verdicts) (moved []die) {
	// Of those that stirred with no hand near, some were gone for long, and some only for a moment.
	var stirred, long, briefly []die
	for _, d := range e.found {
		// Either reading may be wrong, if it is unsure.
		old, lay := e.claim(d, samePlace, func(l restingDie) bool {
			return d.shows(l.die) || (!d.Sure || !l.Sure) && !l.gone && !e.back.wasGone(d, d.place)
		})
		if !lay {
			moved = append(moved, d)
			continue
		}
		if how, frame := e.back.arrival(d, len(e.found)); how != open || frame == 0 && e.wasHidden(d) {
			continue
		}
		if stirred = append(stirred, d); old.gone && old.hidden || e.back.wasGoneFor(max(2, len(e.back.frames)/3), d, d.place) {
			long = append(long, d)
		} else if e.back.wasGone(d, d.place) {
			briefly = append(briefly, d)
		}
	}
	// Hands pass over lying dice all evening, and other dice fly over them, but a die hardly ever lands just where it lay.
	gone := len(long) + len(briefly)
	switch {
	case moved == nil && gone > 0 && !e.wasEmptied() && !e.back.wasCovered(e.found[0]) && e.back.wasOnlyShifted(e.found):
		// One die alone may as well have rolled there and back.
		if len(e.found) == 1 {
			v.slid = e.found
		}
	case gone == len(e.found), gone > 0 && len(stirred) == len(e.found) && e.back.showsStrayDie(e.found):
		v.tumbled = e.found
	case moved != nil:
		v.tumbled, v.slid = long, slices.DeleteFunc(briefly, func(d die) bool { return !e.back.wasCovered(d) })
	case long != nil && e.back.showsStrayDie(e.found), gone > 1 && len(stirred) == len(e.found):
		v.slid = stirred
	case len(e.found) == 1 && stirred != nil && e.back.wandered(stirred[0]):
		v.slid = stirred
	}
	return moved
}

// wasEmptied reports whether a die that has been found again was missing from the last rest.
func (e *episode) wasEmptied() bool {
	for i, l := range e.known {
		if e.taken[i] && l.gone && l.hidden {
			return true
		}
	}
	return false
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
	var unhandled []int
	missing := 0
	for i, l := range e.known {
		if e.taken[i] || l.hidden {
			continue
		}
		l.place = l.place.minus(e.ahead.shift)
		how, left := e.forth.departure(l.die, len(moved))
		missing++
		if how != open || left < 2 {
			continue
		}
		unhandled = append(unhandled, i)
		for before := left - 1; before > 0 && before >= left-8; before-- {
			if e.forth.at(before).strayPatches(lay) != nil {
				known = append(known, i)
				break
			}
		}
	}
	// With more dice there than before, and none taken by a hand, those that left were struck, whether or not that was seen.
	if len(unhandled) == missing && len(moved) > missing {
		return unhandled
	}
	return known
}

func (e *episode) traceMoved(d die, moved []die, struck []int, v *verdicts) {
	moving := len(moved)
	how, frame := e.back.arrival(d, moving)
	if how == open && frame == 0 && e.wasHidden(d) {
		how = covered // it got there unseen, while a hand was at rest in the picture
	}
	isOther := func(l restingDie) bool { return !l.gone && l.Sure && d.Sure && !d.shows(l.die) && d.apart(l.die) < 0.7 }
	switch {
	case how == outOfView:
		return // it was lying outside the picture
	case how == inPlace && !slices.ContainsFunc(e.known, isOther):
		return // the last reading missed it
	}
	mayBeIt := func(l restingDie) bool {
		return d.shows(l.die) && (!l.hidden || !l.gone) && !e.back.wasGone(d, l.place)
	}
	if _, found := e.claim(d, nudge, func(l restingDie) bool { return mayBeIt(l) && e.wasPushed(l, d, moved, struck) }); found {
		return
	}
	if moving == 1 && slices.ContainsFunc(e.known, func(l restingDie) bool {
		return !l.gone && d.apart(l.die) <= 1 && !e.back.wasGone(d, l.place) && e.back.wasCovered(d)
	}) {
		how = covered // it was turned over where it lay, even if it fell from the fingers
	}
	if _, found := e.claim(d, math.Inf(1), func(l restingDie) bool { return how == open && mayBeIt(l) && (d.apart(l.die) <= nudge || moving == 1) }); found {
		v.slid = append(v.slid, d)
	} else if how == open {
		v.tumbled = append(v.tumbled, d)
	} else {
		v.revealed = append(v.revealed, d)
	}
}

// wasHidden reports whether something large was in the picture at the last rest, or just after it.
func (e *episode) wasHidden(d die) bool {
	return e.back.at(0).hasCover(d.size/2) || len(e.back.frames) > 1 && e.back.at(1).hasCover(d.size/2)
}

// wasPushed reports whether a die that has come a short way, with its face unchanged, surely did not roll: it was struck
// by another, or every die that has moved is such a die.
func (e *episode) wasPushed(l restingDie, d die, moved []die, struck []int) bool {
	if slices.ContainsFunc(struck, func(i int) bool { return e.known[i] == l }) {
		// If two dice lie near its old place, the other may be this one, knocked over.
		return !slices.ContainsFunc(moved, func(other die) bool { return other != d && other.apart(l.die) <= max(d.apart(l.die), 1) })
	}
	return !slices.ContainsFunc(e.found, func(other die) bool {
		return other != d && !slices.ContainsFunc(e.known, func(old restingDie) bool { return other.shows(old.die) && other.apart(old.die) <= nudge })
	})
}
