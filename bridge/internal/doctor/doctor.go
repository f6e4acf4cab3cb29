// Package doctor makes sense of a device's raw readings for its builder: it names faults and their
// cures, and leads the way through testing a board and calibrating a cauldron. It has no I/O.
package doctor

import (
	"fmt"
	"strconv"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/circuit"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Group is a domain or a well. bridge.Examination gives it out, with Point and Progress, so their fields are exported for good.
type Group struct {
	Name string
	// Verdict is a few words on the whole of it.
	Verdict string
	Sound   bool
	Points  []Point
}

// Point is a hole, a reference resistor or a sensor.
type Point struct {
	Name string
	// Raw is in the converter's counts, of 1,024. A sensor's is its dark reading less its lit one.
	Raw int
	// Reading is what the count is taken for.
	Reading string
	// Filled is true for a hole with a peg in it, and a sensor under a pip.
	Filled bool
	// Margin is how many counts Raw could move and still be taken so. It is negative for a count that is refused.
	Margin int
}

// Readings gathers the answers to probes. The zero value has none.
type Readings struct {
	domains [pegs.Gods][circuit.Channels]uint16
	wells   [circuit.Wells]circuit.WellScan
	levels  [circuit.Wells]circuit.Calibration
	// heard has a bit for each answer to the present probe.
	heard uint8
	// kind is set once a probe has been answered in full.
	kind string
}

// Hear takes any message, and reports whether it completes the answer to a probe.
func (r *Readings) Hear(message wire.Message) (complete bool) {
	kind := wire.Cauldron
	switch message := message.(type) {
	case wire.RawDomain:
		r.domains[message.Domain], r.heard, kind = message.Counts, r.heard|1<<message.Domain, wire.Board
	case wire.Levels:
		r.levels[message.Well], r.heard = message.Calibration, r.heard|1<<(2*message.Well)
	case wire.RawWell:
		r.wells[message.Well], r.heard = message.WellScan, r.heard|2<<(2*message.Well)
	}
	if complete = r.heard == 0b111111; complete {
		r.heard, r.kind = 0, kind
	}
	return complete
}

// Examine returns every value, and each fault with its cure. It returns no groups until a probe has been answered.
func (r *Readings) Examine() (groups []Group, faults []string) {
	switch r.kind {
	case wire.Board:
		return r.examineBoard()
	case wire.Cauldron:
		return r.examineCauldron()
	default:
		return nil, nil
	}
}

// formatOhms returns two figures, as resistors are marked.
func formatOhms(ohms float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", ohms), 64)
	if rounded < 1000 {
		return fmt.Sprint(rounded, " Ω")
	}
	return fmt.Sprint(rounded/1000, " kΩ")
}
