package followboard

import (
	"slices"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// strength is how well one look shows a shade.
type strength uint8

const (
	// A weak look counts only towards what the spot already holds, or what the game expects.
	weak strength = iota
	// A fair one has the very colour of a counter, but not clearly its shape.
	fair
	sure
	// An assumed one shows nothing clearly, of a counter that no hand can have changed.
	assumed
	// A named counter is one whose side a player has given.
	named
)

// These are how long looks must agree for.
const (
	// expectedTime is for a sure change that the game expects, and for a spot that has not changed after all.
	expectedTime Millis = 90
	// surprisingTime is for any other sure change, and a fair one that is expected. weakTime is for the rest.
	surprisingTime, weakTime Millis = 190, 380
	// shadedTime is for a change that a new shadow, or a dull finger, reaches. No time is enough for one that a hand is on.
	shadedTime, never Millis = 2000, 1 << 40
)

// doubt is the evidence on a spot that does not look as it did.
type doubt struct {
	// The spot has been in doubt since began, and has looked like patch since since.
	began, since Millis
	patch        patch
	// expects is what the game expected when the spot came to look so. A counter that has long lain in doubt must not become a move because its turn has come.
	expects expectation

	// isSlight says that the spot looks much as it did, and looksBare that it looks as it did when it was empty. bareness is its likeness to that.
	isSlight, looksBare bool
	bareness            float32
	// absorbed is what reached the spot and has become part of the backdrop, so that it is no longer noticed.
	absorbed crossing
	// These are of the latest look. shade is unreadable if it showed none, and reason may then say why.
	sight    sight
	crossing crossing
	shade    byte
	strength strength
	reason   string
	needs    Millis

	// votes counts the looks that have shown the shade voted, from firstVote on.
	voted     byte
	votes     int
	firstVote Millis
	// turns counts the times that a look has gone against the last.
	turns int
}

// expectation is the changes that would make sense on one spot.
type expectation struct {
	empty, light, dark bool
	// isStale says that moves may have been missed, so that the game may be wrong about whose turn it is.
	isStale bool
}

func (e expectation) has(shade byte) bool {
	return e.empty && shade == pegs.EmptyHole || e.light && shade == pegs.LightCounter || e.dark && shade == pegs.DarkCounter
}

// only returns the one side's counter that is expected, or an unreadable spot if neither or both are.
func (e expectation) only() byte {
	switch {
	case e.light == e.dark:
		return pegs.UnreadableHole
	case e.light:
		return pegs.LightCounter
	default:
		return pegs.DarkCounter
	}
}

func (d *doubt) isRipe(now Millis) bool {
	return d.shade != pegs.UnreadableHole && now-d.firstVote >= d.needs && (d.needs < weakTime || d.votes >= 3)
}

func (d *doubt) mayBeHand() bool { return max(d.crossing, d.absorbed) == touched }

// judge gives each changed spot its vote from one look.
func (b *board) judge(l look, changed []int, counters *learner) {
	var hands []int
	var loose []counter
	for _, hole := range changed {
		d := b.spots[hole].doubt
		if l.at-d.since < unreadableTime || d.reason == inTheWay {
			d.expects = b.expectation(hole, &l.expected)
		}
		if b.isHand(hole) {
			hands = append(hands, hole)
		} else if d.sight.finding == taken && (d.crossing == uncrossed || b.spots[hole].shade == pegs.UnreadableHole) {
			loose = append(loose, counter{hole, &d.sight})
		}
	}
	whose := counters.introduce(loose, hands == nil && l.isStill)
	isAlike := b.anyDoubt(func(d *doubt) bool { return d.reason == tooAlike })
	for _, hole := range changed {
		d := b.spots[hole].doubt
		switch {
		case d.sight.finding == outside:
			d.verdict(unsure(outOfView))
		case slices.Contains(hands, hole):
			d.verdict(unsure(inTheWay))
		case d.sight.hasColour && whose != "":
			d.verdict(unsure(whose))
		default:
			d.verdict(b.spots[hole].read(hole, counters, isAlike))
		}
		b.spots[hole].vote(l.at, l.isStill)
	}
}

// expectation adds to what the game expects that a counter may slide within its domain.
func (b *board) expectation(hole int, expected *pegs.Expected) expectation {
	e := expectation{expected.Has(hole, pegs.EmptyHole), expected.Has(hole, pegs.LightCounter), expected.Has(hole, pegs.DarkCounter), b.spots[hole].wasUnseen}
	first := int(pegs.DomainOf(hole)) * pegs.HolesPerDomain
	for _, s := range b.spots[first : first+pegs.HolesPerDomain] {
		if s.doubt != nil && s.doubt.sight.finding == bare {
			e.light, e.dark = e.light || s.shade == pegs.LightCounter, e.dark || s.shade == pegs.DarkCounter
		}
	}
	return e
}

// isHand sets aside what one picture takes for a hand, if nothing reaches the spot from outside, or if the spot looks as it has before.
func (b *board) isHand(hole int) bool {
	d := b.spots[hole].doubt
	if d.sight.finding != covered || d.crossing == uncrossed || d.isSlight || d.looksBare {
		return false
	}
	if d.crossing == touched || d.absorbed == touched && !isCounter(b.spots[hole].shade) {
		return true
	}
	// There is no backdrop in the first picture. A tall peg and its long shadow can pass for a hand there, but on one spot alone.
	return b.spots[hole].shade == pegs.UnreadableHole && b.anyDoubt(func(other *doubt) bool { return other != d && other.sight.finding == covered })
}

// verdict is what one look makes of a spot.
type verdict struct {
	shade    byte
	strength strength
	reason   string
}

func unsure(reason string) verdict { return verdict{shade: pegs.UnreadableHole, reason: reason} }

func (d *doubt) verdict(v verdict) { d.shade, d.strength, d.reason = v.shade, v.strength, v.reason }

// seen is what a look shows on a spot that no hand is on.
func (s *spot) seen(hole int, counters *learner) verdict {
	d, found := s.doubt, s.doubt.sight.finding
	switch {
	case found == bare, found != taken && (d.looksBare || d.bareness > surelyBare):
		return verdict{shade: pegs.EmptyHole, strength: sure}
	case found == faintlyBare, found != taken && d.bareness > likelyBare, d.bareness > surelyBare:
		return verdict{shade: pegs.EmptyHole}
	case found == taken && d.bareness > notBare:
		return unsure("")
	case found == taken:
		return counters.tell(hole, &d.sight, d.expects)
	case !d.sight.hasColour, found == partlyBare && d.bareness >= notBare:
		return unsure("")
	}
	// Its shape is in doubt, so it can be a new counter only if no hand has been on it.
	switch told := counters.tell(hole, &d.sight, d.expects); {
	case told.shade == s.shade:
		return verdict{shade: told.shade}
	case told.strength == sure && !d.mayBeHand() && !d.isSlight:
		return verdict{shade: told.shade, strength: fair}
	case !d.mayBeHand() && !d.isSlight && found != partlyBare:
		return verdict{shade: told.shade, reason: told.reason}
	default:
		return unsure("")
	}
}

func isCounter(shade byte) bool { return shade == pegs.LightCounter || shade == pegs.DarkCounter }

// mayBeSwapped reports whether a hand has had both the chance and a reason to put another counter in this one's place.
func (s *spot) mayBeSwapped() bool { return s.wasUnseen || s.wasHandled && s.doubt.expects.empty }

// read weighs what is seen against what was there, and what is expected. isAlike says that some counter on the board could be either side's.
func (s *spot) read(hole int, counters *learner, isAlike bool) verdict {
	d, v := s.doubt, s.seen(hole, counters)
	isPlain := v.strength == sure && d.crossing == uncrossed
	switch {
	case v.shade == s.shade && v.shade != pegs.UnreadableHole:
		return v
	case d.crossing == touched && s.shade != pegs.UnreadableHole:
		return verdict{v.shade, v.strength, inTheWay}
	case d.isSlight && v.strength == weak && !d.expects.has(v.shade) && (d.sight.finding != taken || s.shade != pegs.EmptyHole):
		return verdict{shade: s.shade, strength: assumed}
	case isCounter(s.shade) && !s.mayBeSwapped() && d.sight.hasColour && d.sight.finding != partlyBare && !isPlain && v.shade != pegs.EmptyHole:
		return verdict{shade: s.shade, strength: assumed}
	case isCounter(s.shade) && isCounter(v.shade) && (!isPlain || !s.mayBeSwapped()):
		// Light can make a counter seem the other side's, and hands seldom swap one for another on the same spot.
		return unsure("")
	case isCounter(v.shade) && isAlike && counters.knows(v.shade) && !counters.knowsBoth():
		return unsure("")
	case d.mayBeHand() && v.strength == weak && s.shade != pegs.UnreadableHole:
		return unsure("")
	case v.strength != weak, d.expects.has(v.shade), s.shade == pegs.UnreadableHole:
		return v
	default:
		return unsure(v.reason)
	}
}

// vote counts the latest look. One that shows nothing leaves the count as it is, and one that shows another shade starts it again.
func (s *spot) vote(now Millis, isStill bool) {
	const mostTurns = 2
	d := s.doubt
	if d.voted != 0 && d.shade != d.voted && d.shade != pegs.UnreadableHole && d.crossing != touched {
		d.turns++
	}
	if d.turns > mostTurns && d.crossing != touched {
		d.verdict(unsure(""))
	}
	if d.shade == pegs.UnreadableHole {
		if d.reason == inTheWay {
			d.voted = 0
		}
		return
	}
	if d.shade != d.voted {
		d.voted, d.votes, d.firstVote = d.shade, 0, now
	}
	d.votes++
	switch {
	case d.shade == s.shade && d.isSlight:
		d.needs = 0
	case d.shade == s.shade && d.strength == assumed:
		d.needs = weakTime
	case d.shade == s.shade:
		d.needs = expectedTime
	case d.crossing == touched:
		d.needs = never
	case s.shade == pegs.UnreadableHole && d.strength == sure:
		d.needs = expectedTime
	case d.crossing == shaded && s.shade != pegs.UnreadableHole, d.strength != sure && !isStill:
		d.needs = shadedTime
	case d.expects.has(d.shade):
		d.needs = [...]Millis{weak: weakTime, fair: surprisingTime, sure: expectedTime}[d.strength]
	default:
		d.needs = [...]Millis{weak: weakTime, fair: weakTime, sure: surprisingTime}[d.strength]
	}
}
