package physics

import (
	"math"

	"github.com/pegwarden/pegwarden/internal/circuit"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Plugger works the plugs of a noisy board, and passes on every scan of it.
type Plugger struct {
	*Board
	chance chance
	each   func(*circuit.BoardScan)
}

// NewPlugger makes an empty board from parts anywhere within their tolerances.
func NewPlugger(seed uint64, each func(*circuit.BoardScan)) *Plugger {
	p := &Plugger{Board: Corner(0), chance: newChance(seed), each: each}
	tolerance := circuit.Design.Board.Tolerance
	const groundShift = 4
	p.Offset = p.chance.around(float64(tolerance.ConverterCounts)) + p.chance.between(0, groundShift)
	for i := range p.Domains {
		domain := &p.Domains[i]
		domain.PullUp, domain.Series = p.resistor(domain.PullUp), p.chance.between(50, tolerance.SeriesOhms)
		for channel, ohms := range domain.Channels {
			domain.Channels[channel] = p.resistor(ohms)
		}
	}
	return p
}

func (p *Plugger) resistor(ohms float64) float64 {
	return ohms * (1 + p.chance.around(circuit.Design.Board.Tolerance.Resistor))
}

// noise is a count's worth, and now and then a spike.
func (p *Plugger) noise() float64 {
	if p.chance.oneIn(5000) {
		return p.chance.around(100)
	}
	return p.chance.NormFloat64()
}

// Wait leaves the board alone.
func (p *Plugger) Wait(milliseconds int) {
	for range milliseconds / ScanMilliseconds {
		p.each(p.scan(p.noise))
	}
}

// slide has a plug on the move for some scans: open, shorted or in poor contact, each for up to 40 ms.
func (p *Plugger) slide(hole int, peg float64, scans int) {
	for scans > 0 {
		phase, contact := p.chance.IntN(3), p.chance.logBetween(100, 200_000)
		for range min(scans, p.chance.scans(5, 45)) {
			*p.Hole(hole) = [...]float64{Open, 0, peg + contact*math.Exp(.2*p.chance.NormFloat64())}[phase]
			p.Wait(ScanMilliseconds)
			scans--
		}
	}
}

// Insert returns as the peg is seated. It is sometimes left half in for a while, and sometimes looks
// just like a higher peg on the way.
func (p *Plugger) Insert(hole int, piece pegs.Piece) {
	peg := p.resistor(circuit.PegOhms(piece))
	if p.chance.oneIn(50) {
		p.slide(hole, peg, p.chance.scans(300, 1500))
	}
	p.slide(hole, peg, p.chance.scans(0, 200))
	if higher := pegs.Kinds - 1 - int(piece); higher > 0 && p.chance.oneIn(5) {
		*p.Hole(hole) = circuit.PegOhms(piece + 1 + pegs.Piece(p.chance.IntN(higher)))
		p.Wait(ScanMilliseconds * p.chance.scans(5, 45))
	}
	*p.Hole(hole) = peg
}

// Remove returns as the peg comes free.
func (p *Plugger) Remove(hole int) {
	p.slide(hole, *p.Hole(hole), p.chance.scans(0, 200))
	*p.Hole(hole) = Open
}

// Knock unsettles a peg that stays in.
func (p *Plugger) Knock(hole int) {
	peg := *p.Hole(hole)
	p.slide(hole, peg, p.chance.scans(10, 200))
	*p.Hole(hole) = peg
}

// Work changes the board from one set of pegs to another, a plug at a time.
func (p *Plugger) Work(from, to pegs.Holes) {
	for hole := range pegs.HoleCount {
		if _, filled := from.At(hole); filled && from[hole] != to[hole] {
			p.Remove(hole)
		}
		if spot, filled := to.At(hole); filled && from[hole] != to[hole] {
			p.Insert(hole, spot.Piece)
		}
	}
}

// Press works one of the buttons.
func (p *Plugger) Press(yes bool) {
	p.Yes, p.No = yes, !yes
	p.Wait(80)
	p.Yes, p.No = false, false
	p.Wait(80)
}
