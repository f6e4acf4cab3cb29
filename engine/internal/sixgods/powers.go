package sixgods

import "github.com/pegwarden/pegwarden/internal/pegs"

// power is numbered so that power/2 is its god, and the four-piece powers are odd.
type power uint8

const (
	gripOfEntropy power = iota
	earlyGrave
	mercy
	judgment
	furiousHammer
	brimstoneEffigy
	shelteredRoots
	wildGrowth
	mirrorMask
	echoingLaughter
	healingTouch
	shiningBulwark
	// turnPlacements is no god's power, but it takes its place in the order of play as a sequence.
	turnPlacements

	powerCount = turnPlacements
)

const laughterPieces = 4

func (w power) god() pegs.God { return pegs.God(w / 2) }

// pieces is the number of pieces that sets the power off.
func (w power) pieces() int { return 2 + 2*int(w%2) }

func (w power) sequence() bool {
	return w == mirrorMask || w == echoingLaughter || w == turnPlacements
}

func (w power) optional() bool {
	return w == earlyGrave || w == mercy || w == brimstoneEffigy || w == shelteredRoots
}

// verb is how the power is played, unless it is declined.
func (w power) verb() pegs.Verb {
	switch w {
	case earlyGrave:
		return pegs.Clear
	case mercy, shelteredRoots:
		return pegs.Accept
	case furiousHammer:
		return pegs.Remove
	case shiningBulwark:
		return pegs.Bar
	default:
		return pegs.Place
	}
}

// task is a power that a side has yet to play.
type task struct {
	side  pegs.Side
	power power
}

// powerSet has a bit for each side's each power.
type powerSet uint32

func (t task) bit() powerSet { return 1 << (uint(t.side)*uint(powerCount) + uint(t.power)) }

// heldPowers finds the powers whose domain is held with exactly two or four pieces. Only the
// touched domains can differ from last time.
func (p *Position) heldPowers() powerSet {
	held := p.held
	for domain := range p.touched.all {
		const bothPowersOfBothSides = 0b11 | 0b11<<powerCount
		held &^= bothPowersOfBothSides << (2 * domain)
		if count := p.count(domain); count == 2 || count == 4 {
			if side := p.holder(domain); side != pegs.NoSide {
				held |= task{side, power(domain)*2 + power(count/4)}.bit()
			}
		}
	}
	return held
}

// reducedBy lists the domains that Mercy (SG-16) or Judgment (SG-17) would reduce.
func (p *Position) reducedBy(w power) (domains domainSet) {
	for domain := range pegs.God(pegs.Gods) {
		count := p.count(domain)
		if w == judgment && count >= 4 || w == mercy && domain != pegs.Kormir && (count == 1 || count == 2) {
			domains.add(domain)
		}
	}
	return domains
}

// reduce follows SG-26. All are emptied first, since a stray that leaves one may refill another.
func (p *Position) reduce(domains domainSet, tell *eventLog) {
	before := p.board
	for domain := range domains.all {
		p.empty(domain)
	}
	for domain := range domains.all {
		spot := pegs.Home(p.claimant[domain], domain)
		if p.count(domain) == 0 && !p.usedUp[spot.Piece.Side()].has(domain) {
			p.put(spot)
		}
		tell.reduced(spot, p.count(domain), before[domain] != p.board[domain])
	}
}

func (p *Position) mercyChangesBoard() bool {
	trial := *p
	trial.reduce(p.reducedBy(mercy), nil)
	return trial.board != p.board
}

func (p *Position) canShelter(side pegs.Side) bool {
	return p.holder(pegs.Melandru) == side && p.count(pegs.Melandru) == shelteredPieces && p.sheltered == pegs.NoSide
}

// resolveUnasked plays an instant power that offers no choice: it acts by itself, or lapses (SG-13).
func (p *Position) resolveUnasked(t task, tell *eventLog) {
	switch {
	case t.power == gripOfEntropy:
		p.skips[t.side.Other()] = true
		tell.gripped(t)
	case t.power == wildGrowth:
		p.growth[t.side] = true
		tell.grew(t)
	case t.power == judgment && p.reducedBy(judgment) != 0:
		tell.judged(t)
		p.reduce(p.reducedBy(judgment), tell)
		p.settle(tell)
	default:
		tell.lapsed(t, p.sheltered == t.side)
	}
}
