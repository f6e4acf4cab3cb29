// Package sixgods is the rules of Six Gods' Wrath. docs/rules/six-gods.md numbers the rulings cited here.
package sixgods

import (
	"math/bits"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Position is the whole state of a game. It holds no pointer, so assignment copies it and ==
// compares it; a search plays on copies and never allocates.
type Position struct {
	board    pegs.Board
	claimant [pegs.Gods]pegs.Side
	// sheltered is the side with two sheltered pieces in Melandru. They block the other side from
	// ever holding it, so there is at most one.
	sheltered pegs.Side

	// Tallies of board, kept in step by adjust because every move reads them.
	standing [pegs.Sides][pegs.Gods]int8
	strays   [pegs.Gods]int8
	inPlay   [pegs.Kinds]int8
	full     domainSet
	// usedUp is the colours of which a side has no piece in supply.
	usedUp [pegs.Sides]domainSet
	// touched is the domains changed since the board last settled, and so all that need a look.
	touched domainSet

	opposing bool
	pieces   int8

	turn   pegs.Side
	last   [pegs.Sides]pegs.God
	skips  [pegs.Sides]bool
	growth [pegs.Sides]bool
	bars   [pegs.Sides]bars

	// held is the powers whose domain is held with the right count; spent, those triggered this turn.
	held, spent powerSet
	agenda      agenda

	winner pegs.Side
	over   bool
}

type domainSet uint8

const allDomains domainSet = 1<<pegs.Gods - 1

func (s domainSet) has(domain pegs.God) bool { return s&(1<<domain) != 0 }
func (s *domainSet) add(domain pegs.God)     { *s |= 1 << domain }

func (s *domainSet) set(domain pegs.God, member bool) {
	*s &^= 1 << domain
	if member {
		s.add(domain)
	}
}

// all yields the domains clockwise.
func (s domainSet) all(yield func(pegs.God) bool) {
	for s != 0 && yield(pegs.God(bits.TrailingZeros8(uint8(s)))) {
		s &= s - 1
	}
}

// bars sorts the domains barred to a side by how many of its turns each bar still lasts (SG-29).
type bars struct{ starting, twoTurns, oneTurn domainSet }

func (b bars) inForce() domainSet { return b.twoTurns | b.oneTurn }

const shelteredPieces = 2

// Over reports whether the game has ended.
func (p *Position) Over() bool { return p.over }

// Winner is NoSide until a side has won.
func (p *Position) Winner() pegs.Side { return p.winner }

// Mover is the side that must choose now.
func (p *Position) Mover() pegs.Side { return p.agenda.current().side }

func (p *Position) count(domain pegs.God) int8 {
	return p.standing[pegs.Light][domain] + p.standing[pegs.Dark][domain]
}

// holder is the side that holds a domain (SG-2), or NoSide.
func (p *Position) holder(domain pegs.God) pegs.Side {
	light, dark := p.standing[pegs.Light][domain] > 0, p.standing[pegs.Dark][domain] > 0
	switch {
	case light == dark || p.strays[domain] > 0:
		return pegs.NoSide
	case light:
		return pegs.Light
	default:
		return pegs.Dark
	}
}

// exposed counts the pieces at a spot that shelter does not protect (SG-27).
func (p *Position) exposed(spot pegs.Spot) int8 {
	count := p.board[spot.Domain][spot.Piece]
	if p.sheltered != pegs.NoSide && spot == pegs.Home(p.sheltered, pegs.Melandru) {
		count -= shelteredPieces
	}
	return count
}

func (p *Position) adjust(spot pegs.Spot, count int8) {
	p.board[spot.Domain][spot.Piece] += count
	p.standing[spot.Piece.Side()][spot.Domain] += count
	p.inPlay[spot.Piece] += count
	if spot.Stray() {
		p.strays[spot.Domain] += count
	}
	p.touched.add(spot.Domain)
	p.full.set(spot.Domain, p.count(spot.Domain) == pegs.HolesPerDomain)
	p.usedUp[spot.Piece.Side()].set(spot.Piece.God(), p.inPlay[spot.Piece] == pegs.PiecesPerKind)
}

// put adds a piece, which claims the domain if it is the first ever there (SG-3).
func (p *Position) put(spot pegs.Spot) {
	p.adjust(spot, 1)
	if p.claimant[spot.Domain] == pegs.NoSide {
		p.claimant[spot.Domain] = spot.Piece.Side()
	}
}

// removeUnsheltered takes a side's unsheltered pieces out of a domain, and counts them.
func (p *Position) removeUnsheltered(side pegs.Side, domain pegs.God) (taken int8) {
	for colour := range pegs.God(pegs.Gods) {
		spot := pegs.Spot{Domain: domain, Piece: pegs.PieceOf(side, colour)}
		if count := p.exposed(spot); count > 0 {
			p.adjust(spot, -count)
			taken += count
		}
	}
	return taken
}

func (p *Position) empty(domain pegs.God) {
	p.removeUnsheltered(pegs.Light, domain)
	p.removeUnsheltered(pegs.Dark, domain)
}
