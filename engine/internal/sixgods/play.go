package sixgods

import "github.com/pegwarden/pegwarden/internal/pegs"

// deadlockTurns is more turns in a row than skips and bars can take away. If so many pass with no
// placement possible, none ever will be.
const deadlockTurns = 8

// Play makes a move that Legal listed, and all that follows from it up to the next choice. It
// reports whether that choice belongs to a later turn.
func (p *Position) Play(move pegs.Move) (newTurn bool) { return p.play(move, nil) }

func (p *Position) play(move pegs.Move, tell *eventLog) (newTurn bool) {
	t := p.agenda.current()
	tell.chose(t, move)
	if t.power.sequence() {
		p.advanceSequence(t, move.Spot, tell)
	} else {
		p.agenda.finish()
	}
	switch move.Verb {
	case pegs.Place:
		p.put(move.Spot)
	case pegs.Remove:
		p.adjust(move.Spot, -1)
	case pegs.Clear:
		if move.Domain == pegs.Melandru {
			p.sheltered = pegs.NoSide
		}
		p.empty(move.Domain)
	case pegs.Bar:
		p.bars[t.side.Other()].starting.add(move.Domain)
	case pegs.Accept:
		if t.power == mercy {
			p.reduce(p.reducedBy(mercy), tell)
		} else {
			p.sheltered = t.side
		}
	case pegs.Decline:
	}
	p.settle(tell)
	return p.runToNextChoice(tell)
}

func (p *Position) advanceSequence(t task, spot pegs.Spot, tell *eventLog) {
	a := &p.agenda
	a.placed[spot.Piece.Side()]++
	switch t.power {
	case turnPlacements:
		p.last[t.side] = spot.Domain
	case echoingLaughter:
		a.visited.add(spot.Domain)
		if a.placed[t.side.Other()] == laughterPieces {
			p.skips[t.side.Other()] = true
			tell.laughed(t)
		}
	default:
	}
	if made, length := a.progress(); made == length {
		a.finish()
	}
}

// settle follows every change: win, reset, Opposing Gods, then triggers (SG-8 to SG-11).
func (p *Position) settle(tell *eventLog) {
	for domain := range p.full.all {
		if side := p.holder(domain); side != pegs.NoSide {
			p.winner, p.over = side, true
			tell.won(side, domain)
			return
		}
		if p.standing[pegs.Light][domain] > 0 && p.standing[pegs.Dark][domain] > 0 {
			p.empty(domain)
			tell.reset(domain, p.count(domain) > 0)
		}
	}
	if p.opposing {
		p.cancelOpposites(tell)
	}
	held := p.heldPowers()
	if fresh := held &^ p.held &^ p.spent; fresh != 0 {
		p.trigger(fresh, tell)
	}
	p.held, p.touched = held, 0
}

func (p *Position) cancelOpposites(tell *eventLog) {
	for side := range pegs.Side(pegs.Sides) {
		for domain := range p.touchedPairs().all {
			if p.balanced(side, domain) {
				here := p.removeUnsheltered(side, domain)
				opposite := p.removeUnsheltered(side, domain.Opposite())
				tell.cancelled(side, domain, here, opposite)
			}
		}
	}
}

// touchedPairs names each pair of opposites by the one among the first three domains.
func (p *Position) touchedPairs() domainSet {
	const half = pegs.Gods / 2
	return (p.touched | p.touched>>half) & (1<<half - 1)
}

// balanced takes one of the first three domains, and reports whether Opposing Gods strikes there.
func (p *Position) balanced(side pegs.Side, domain pegs.God) bool {
	count := p.standing[side][domain]
	return count == p.standing[side][domain+pegs.Gods/2] && count > 0
}

func (p *Position) trigger(fresh powerSet, tell *eventLog) {
	p.spent |= fresh
	tasks := make([]task, 0, pegs.Gods)
	for _, side := range [...]pegs.Side{p.turn, p.turn.Other()} {
		for w := range powerCount {
			if t := (task{side, w}); fresh&t.bit() != 0 {
				tasks = append(tasks, t)
				tell.triggered(t)
			}
		}
	}
	p.agenda.add(tasks...)
}

func (p *Position) runToNextChoice(tell *eventLog) (newTurn bool) {
	for turns := 0; !p.over; {
		if p.agenda.done() {
			if turns++; turns > deadlockTurns {
				p.over = true
				tell.deadlocked()
				return false
			}
			newTurn = true
			p.endTurn()
			p.beginTurn(p.turn.Other(), tell)
			continue
		}
		t := p.agenda.current()
		if p.offersChoice(t) {
			return newTurn
		}
		p.agenda.finish()
		p.resolveUnasked(t, tell)
	}
	return false
}

// endTurn counts the turn against its side's bars, and then starts the new ones (SG-29).
func (p *Position) endTurn() {
	if p.bars == [pegs.Sides]bars{} {
		return
	}
	own := &p.bars[p.turn]
	own.twoTurns, own.oneTurn = 0, own.twoTurns
	for side, b := range p.bars {
		p.bars[side] = bars{twoTurns: b.twoTurns | b.starting, oneTurn: b.oneTurn &^ b.starting}
	}
}

// beginTurn leaves the agenda empty for a skipped turn, which spends its Wild Growth (SG-28).
func (p *Position) beginTurn(side pegs.Side, tell *eventLog) {
	skipped, grown := p.skips[side], p.growth[side]
	p.turn, p.spent = side, 0
	p.skips[side], p.growth[side] = false, false
	if skipped {
		tell.skipped(side, grown)
		return
	}
	p.agenda.quota = p.pieces
	if grown {
		p.agenda.quota++
	}
	p.agenda.add(task{side, turnPlacements})
}
