package followboard

import (
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

const (
	// unreadableTime is how long a spot is in doubt before players are told, and restingHandTime how long if it is covered.
	unreadableTime, restingHandTime Millis = 1100, 3000
	// youngTime is how long a doubt is looked at closely, and holds back the changes on other spots.
	youngTime Millis = 560
	// slideTime is how long one end of a slide waits for the other, and hiddenSlideTime how long if a hand is on that.
	slideTime, hiddenSlideTime Millis = 2500, 10_000
	// answerTime is how long later changes wait for the players to say what is on a spot.
	answerTime Millis = 30_000
)

// spot is what is believed of one spot.
type spot struct {
	shade byte
	// settled is how it looked when its shade was last confirmed. While it looks like that, it is not examined.
	settled *patch
	// sight is what was found on it then.
	sight sight
	// bare is how it looked when it was last empty.
	bare *patch
	// Since it last looked settled, a hand has been on it if it wasHandled, and the camera has missed some time if it wasUnseen.
	wasHandled, wasUnseen bool
	// doubt is nil while it looks settled.
	doubt *doubt
	// vouched is what a player last said of it, while that stands.
	vouched byte
}

// board is what is believed of all the spots.
type board struct {
	spots  [pegs.HoleCount]spot
	layout [pegs.HoleCount]plane.Point
	// pitch is the usual distance from a spot to the nearest other, in counters' radii.
	pitch float64
	// noise is the usual difference between two patches of a spot that has not changed.
	noise    float32
	backdrop backdrop
	isRead   bool
}

func newBoard(layout [pegs.HoleCount]plane.Point) board {
	b := board{layout: layout}
	var nearest [pegs.HoleCount]float64
	for hole, middle := range layout {
		b.spots[hole].shade, nearest[hole] = pegs.UnreadableHole, math.Inf(1)
		for other := range layout {
			if other != hole {
				nearest[hole] = min(nearest[hole], middle.Distance(layout[other]))
			}
		}
	}
	slices.Sort(nearest[:])
	b.pitch = min(max(nearest[pegs.HoleCount/2], 2.2), 5)
	return b
}

// look is one frame in which the board was found.
type look struct {
	at       Millis
	view     *view
	sketch   *sketch
	expected pegs.Expected
	// isStill is true if nothing has moved since an earlier frame, and stillFor is how long ago that was.
	isStill  bool
	stillFor Millis
}

// countUnchanged also measures the noise, by the spots that have changed least. If even those have changed, the board may have shifted.
func (b *board) countUnchanged(v *view) (count int, hasShifted bool) {
	// More than mostNoise is a knock or a new light, and less than leastNoise is the same frame again.
	const leastNoise, mostNoise = 0.3, 6
	var differences []float32
	for hole := range b.spots {
		if old := b.spots[hole].settled; old != nil {
			differences = append(differences, v.patches[hole].difference(old))
			if v.patches[hole].distance(old, b.noise) < sameDistance {
				count++
			}
		}
	}
	if differences != nil {
		slices.Sort(differences)
		usual := differences[len(differences)/3]
		if hasShifted = b.noise > 0 && usual > 1.3*b.noise+1.3; usual > leastNoise && usual < mostNoise {
			b.noise += (usual - b.noise) / 3
		}
	}
	return count, hasShifted
}

// weigh takes in one look.
func (b *board) weigh(l look, e eye, counters *learner) {
	changed := b.noteChanges(l)
	if changed != nil {
		for i, s := range e.examine(l.view.picture, changed) {
			d := b.spots[changed[i]].doubt
			if d.sight = s; s.isHidden {
				d.looksBare, d.bareness = false, 0
			}
		}
	}
	found := b.backdrop.find(l.sketch, l.view.places, b.pitch)
	b.noteCrossings(&found)
	b.judge(l, changed, counters)
	b.confirm(l, changed, counters)
	b.believe(l, changed, counters)
	counters.review(b)
	if l.isStill {
		b.renewBackdrop(l, &found)
	}
}

// noteChanges returns the spots that do not look settled. The evidence on each starts afresh whenever it looks different again.
func (b *board) noteChanges(l look) (changed []int) {
	for hole := range b.spots {
		s, now := &b.spots[hole], &l.view.patches[hole]
		isWithin := func(old *patch, distance float32) bool { return old != nil && now.distance(old, b.noise) < distance }
		switch {
		case isWithin(s.settled, sameDistance):
			s.doubt = nil
			continue
		case s.doubt == nil:
			s.doubt = &doubt{began: l.at, since: l.at, patch: *now}
		case !isWithin(&s.doubt.patch, movedDistance):
			s.doubt = &doubt{began: s.doubt.began, since: l.at, patch: *now}
		}
		s.doubt.isSlight, s.doubt.looksBare = isWithin(s.settled, counterDistance), isWithin(s.bare, counterDistance)
		if s.doubt.bareness = notBare; s.bare != nil {
			s.doubt.bareness = now.likeness(s.bare, l.view.places)
		}
		changed = append(changed, hole)
	}
	return changed
}

// confirm settles the spots that look different, but have proved to hold what they did.
func (b *board) confirm(l look, changed []int, counters *learner) {
	isClear := !slices.ContainsFunc(changed, func(hole int) bool { return b.spots[hole].doubt.reason == inTheWay })
	for _, hole := range changed {
		if s := &b.spots[hole]; s.doubt.shade == s.shade && s.doubt.isRipe(l.at) {
			if isClear && s.shade != pegs.EmptyHole && s.doubt.sight.finding == taken && s.doubt.crossing == uncrossed && s.doubt.strength != assumed {
				counters.learn(hole, s.shade, &s.doubt.sight, s.doubt.strength)
			}
			b.settle(hole, l)
		}
	}
}

func (b *board) settle(hole int, l look) {
	s, now := &b.spots[hole], l.view.patches[hole]
	if s.doubt.sight.finding == bare {
		s.bare = &now
	}
	s.shade, s.settled, s.sight, s.doubt = s.doubt.shade, &now, s.doubt.sight, nil
}

// believe takes the changes that are proved. They wait a little for any others, so that what one hand did comes in one reading.
func (b *board) believe(l look, changed []int, counters *learner) {
	var ripe, open []int
	for _, hole := range changed {
		if d := b.spots[hole].doubt; d != nil && d.isRipe(l.at) {
			ripe = append(ripe, hole)
		} else if d != nil && d.shade != b.spots[hole].shade {
			open = append(open, hole)
		}
	}
	if ripe == nil {
		return
	}
	first := l.at
	for _, hole := range ripe {
		first = min(first, b.spots[hole].doubt.firstVote)
	}
	if l.at-first < youngTime && slices.ContainsFunc(open, func(hole int) bool { return l.at-b.spots[hole].doubt.since < youngTime }) {
		return
	}
	for _, hole := range ripe {
		d := b.spots[hole].doubt
		if b.maySlide(hole, open, l.at) {
			continue
		}
		if d.shade != pegs.EmptyHole {
			counters.learn(hole, d.shade, &d.sight, d.strength)
			counters.opening = counters.opening && !b.isRead
		}
		b.settle(hole, l)
	}
	b.isRead = true
}

// hear takes a player's word, once, for a spot that is in doubt or has the wrong side's counter. The spot is followed from how it looks now.
func (b *board) hear(expected *pegs.Expected, counters *learner) (hasHeard bool) {
	for hole := range b.spots {
		s, word := &b.spots[hole], expected.Vouched(hole)
		isNew := word != s.vouched && word != pegs.UnreadableHole
		if s.vouched, hasHeard = word, hasHeard || isNew; !isNew || s.doubt == nil && s.shade != opposite(word) {
			continue
		}
		if d := s.doubt; d != nil {
			s.settled, s.sight = &d.patch, d.sight
		}
		s.shade, s.doubt = word, nil
		if counters.review(b); isCounter(word) && s.sight.finding == taken && counters.needs(word) {
			counters.learn(hole, word, &s.sight, named)
		}
	}
	return hasHeard
}

// awaitsAnswer reports whether some spot has plainly changed, cannot be read, and has not yet been asked about for long.
func (b *board) awaitsAnswer(now Millis) bool {
	return slices.ContainsFunc(b.spots[:], func(s spot) bool {
		d := s.doubt
		return d != nil && s.shade != pegs.UnreadableHole && d.shade == pegs.UnreadableHole && !d.isSlight &&
			d.reason != inTheWay && d.reason != outOfView && now-d.began < answerTime
	})
}

// maySlide reports whether a change may be one end of a slide, whose other end is under a hand or not yet proved. By itself it would pass for a move.
func (b *board) maySlide(hole int, open []int, now Millis) bool {
	s := &b.spots[hole]
	waited := now - s.doubt.firstVote
	return s.shade != pegs.UnreadableHole && slices.ContainsFunc(open, func(other int) bool {
		end := &b.spots[other]
		if pegs.DomainOf(other) != pegs.DomainOf(hole) || end.shade != s.doubt.shade || end.doubt.since < s.doubt.began-unreadableTime {
			return false
		}
		if end.doubt.reason == inTheWay {
			return waited < hiddenSlideTime
		}
		return waited < slideTime && !end.doubt.isSlight
	})
}

// startAgain drops the evidence so far, because a look has failed.
func (b *board) startAgain() {
	for hole := range b.spots {
		b.spots[hole].doubt, b.spots[hole].wasUnseen = nil, true
	}
}

func (b *board) believed() (pegs.Shades, bool) {
	var shades [pegs.HoleCount]byte
	for hole := range shades {
		shades[hole] = b.spots[hole].shade
	}
	return pegs.Shades(shades[:]), b.isRead
}

func (b *board) anyDoubt(is func(*doubt) bool) bool {
	for hole := range b.spots {
		if d := b.spots[hole].doubt; d != nil && is(d) {
			return true
		}
	}
	return false
}

func (b *board) isSettled() bool { return !b.anyDoubt(func(*doubt) bool { return true }) }

// isWeighing reports whether another look soon could prove something.
func (b *board) isWeighing(now Millis) bool {
	return b.anyDoubt(func(d *doubt) bool {
		return d.shade != pegs.UnreadableHole && now-d.firstVote < youngTime+weighingInterval
	})
}

// isWaiting reports whether some spot is yet to be either believed or given up.
func (b *board) isWaiting(now Millis) bool {
	return b.anyDoubt(func(d *doubt) bool {
		return d.shade != pegs.UnreadableHole && now-d.firstVote < hiddenSlideTime+unreadableTime || now-d.since < unreadableTime ||
			d.crossing == touched && now-d.since < restingArmTime+unreadableTime || d.reason == inTheWay && now-d.since < restingHandTime
	})
}

// isDoubting reports whether time alone could still change anything, be it only the advice.
func (b *board) isDoubting(now Millis) bool {
	return b.isWaiting(now) || b.anyDoubt(func(d *doubt) bool { return now-d.since < restingHandTime })
}
