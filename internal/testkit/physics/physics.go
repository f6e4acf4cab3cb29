// Package physics models the board and the cauldron, and the hands that use them, for tests.
//
// One model feeds the firmware in its emulator, the firmware's logic built natively, and the GPIO
// reader. docs/firmware.md states it. It is calculated from data sheets and guesses, not measured.
package physics

import (
	"math"
	"math/rand/v2"

	"github.com/pegwarden/pegwarden/internal/circuit"
)

// ScanMilliseconds is the time from one scan to the next.
const ScanMilliseconds = 10

// chance is a seeded source of the model's distributions.
type chance struct{ *rand.Rand }

func newChance(seed uint64) chance { return chance{rand.New(rand.NewPCG(seed, 4))} }

func (c chance) between(low, high float64) float64 { return low + (high-low)*c.Float64() }

func (c chance) around(limit float64) float64 { return c.between(-limit, limit) }

func (c chance) logBetween(low, high float64) float64 { return low * math.Pow(high/low, c.Float64()) }

func (c chance) oneIn(n int) bool { return c.IntN(n) == 0 }

// scans gives a number of scans that last between two times.
func (c chance) scans(lowMilliseconds, highMilliseconds float64) int {
	return int(math.Round(c.between(lowMilliseconds, highMilliseconds) / ScanMilliseconds))
}

func quantise(count float64) uint16 { return uint16(min(max(count, 0), circuit.Steps-1)) }
