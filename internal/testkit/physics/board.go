package physics

import (
	"math"

	"github.com/pegwarden/pegwarden/internal/circuit"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Open is the resistance of an empty hole.
var Open = math.Inf(1)

// Domain is a multiplexer and its pull-up.
type Domain struct {
	PullUp, Series float64
	// Channels is the resistance on each: the holes, and then the references.
	Channels [circuit.Channels]float64
}

// Board is the circuit of the peg board.
type Board struct {
	Domains [pegs.Gods]Domain
	Yes, No bool
	// Offset is the converter's error and the ground's shift, in counts.
	Offset float64
	// pegError scales the resistor of each peg that is put in.
	pegError float64
}

// Corner gives an empty board at which every tolerance pulls one way: -1 for low counts, 1 for high, or 0 for none.
func Corner(way float64) *Board {
	design := circuit.Design.Board
	b := &Board{Offset: way * float64(design.Tolerance.ConverterCounts), pegError: 1 + way*design.Tolerance.Resistor}
	for i := range b.Domains {
		b.Domains[i] = Domain{
			PullUp: design.PullUpOhms * (1 - way*design.Tolerance.Resistor), Series: design.Tolerance.SeriesOhms * (1 + way) / 2,
			Channels: [...]float64{Open, Open, Open, Open, Open, Open, design.ReferenceOhms[0] * b.pegError, design.ReferenceOhms[1] * b.pegError},
		}
	}
	return b
}

// Hole is the resistance in a hole.
func (b *Board) Hole(hole int) *float64 {
	return &b.Domains[hole/pegs.HolesPerDomain].Channels[hole%pegs.HolesPerDomain]
}

// Set puts pegs in, and takes them out, until the board holds these.
func (b *Board) Set(holes pegs.Holes) {
	for hole := range pegs.HoleCount {
		*b.Hole(hole) = Open
		if spot, filled := holes.At(hole); filled {
			*b.Hole(hole) = circuit.PegOhms(spot.Piece) * b.pegError
		}
	}
}

// Scan reads the board with no noise.
func (b *Board) Scan() *circuit.BoardScan { return b.scan(func() float64 { return 0 }) }

func (b *Board) scan(noise func() float64) *circuit.BoardScan {
	scan := &circuit.BoardScan{Yes: b.Yes, No: b.No}
	for i := range b.Domains {
		domain := &b.Domains[i]
		for channel, ohms := range domain.Channels {
			scan.Counts[i][channel] = quantise(circuit.Count(ohms+domain.Series, domain.PullUp) + b.Offset + noise())
		}
	}
	return scan
}
