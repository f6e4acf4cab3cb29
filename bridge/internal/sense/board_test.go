package sense_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/circuit"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/physics"
)

// bench is a board with no noise, whose news is noted: the first two domains at each change, and every press.
type bench struct {
	*twins
	*physics.Board
	last wire.Message
	news []string
}

func newBench(t *testing.T, holes string) *bench {
	t.Helper()
	b := &bench{twins: newTwins(t, wire.Board), Board: physics.Corner(0)}
	b.heard = func(message wire.Message) {
		switch message := message.(type) {
		case wire.Pegs:
			if message != b.last {
				b.last, b.news = message, append(b.news, strings.TrimRight(string(message.Holes[:12]), "."))
			}
		case wire.Press:
			b.news = append(b.news, fmt.Sprint("press ", message.Number, " ", message.Yes))
		case wire.Health:
			if message != "......" && !slices.Contains(b.news, "health "+string(message)) {
				b.news = append(b.news, "health "+string(message))
			}
		}
	}
	b.holds(holes, 500).says(holes)
	return b
}

func (b *bench) wait(milliseconds int) *bench {
	for range milliseconds / physics.ScanMilliseconds {
		b.scanBoard(b.Scan())
	}
	return b
}

func (b *bench) holds(holes string, milliseconds int) *bench {
	b.Set(pegs.Holes(holes) + pegs.NoPegs[len(holes):])
	return b.wait(milliseconds)
}

func (b *bench) press(button *bool, milliseconds int) *bench {
	*button = true
	b.wait(milliseconds)
	*button = false
	return b.wait(30)
}

func (b *bench) says(want ...string) *bench {
	b.Helper()
	if !slices.Equal(b.news, want) {
		b.Errorf("by scan %d it said %q, want %q", b.scans, b.news, want)
	}
	b.news = nil
	return b
}

func TestAPegTakesEightScansToComeAndThirtyOneToGo(t *testing.T) {
	b := newBench(t, "")
	b.holds("g", 70).says().wait(10).says("g")
	b.holds("", 300).says().holds("g", 1000).says()
	b.holds("", 310).says("")
}

func TestAPegThatIsSwappedInItsHoleTakesAsLongAsARemoval(t *testing.T) {
	newBench(t, "g").holds("K", 300).says().wait(10).says("K")
}

func TestChangesAreReportedInTheOrderThatTheyHappened(t *testing.T) {
	newBench(t, "g").holds("", 50).holds(".g", 50).holds(".g....K", 200).says().wait(100).says("", ".g", ".g....K")
	newBench(t, "g").holds(".g", 500).says(".g")
}

func TestAPressWaitsForPegsThatMovedBeforeIt(t *testing.T) {
	b := newBench(t, "g")
	b.holds("", 50).press(&b.Yes, 50).says().wait(300).says("", "press 1 true")
}

func TestAHoleThatNeverSettlesDoesNotHoldUpTheRestForEver(t *testing.T) {
	b := newBench(t, "g")
	for range 30 {
		b.holds(".k", 20).holds("gk", 20)
	}
	b.says("gk")
}

func TestAReadingBetweenTwoPegsIsUnreadable(t *testing.T) {
	b := newBench(t, "")
	*b.Hole(1) = 47_000
	b.wait(400).says(".?").holds(".M", 80).says(".M")
}

func TestAFailedDomainIsUnreadableAndNeverEmptyOrFull(t *testing.T) {
	for name, breakIt := range map[string]func(*[circuit.Channels]float64){
		"dead":          func(c *[circuit.Channels]float64) { copy(c[:], slices.Repeat([]float64{physics.Open}, len(c))) },
		"S0 stuck":      func(c *[circuit.Channels]float64) { c[1], c[7] = c[0], c[6] },
		"S1 stuck high": func(c *[circuit.Channels]float64) { c[0], c[4], c[5] = c[2], c[6], c[7] },
		"S2 stuck high": func(c *[circuit.Channels]float64) { copy(c[:4], c[4:]) },
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, "g.....K")
			sound := b.Domains[1]
			breakIt(&b.Domains[1].Channels)
			b.wait(400)
			slices.Sort(b.news)
			b.says("g.....??????", "health .x....")
			b.Domains[1] = sound
			if b.wait(400); b.news[len(b.news)-1] != "g.....K" {
				t.Errorf("once mended it said %q", b.news)
			}
		})
	}
}

func TestButtonsAreDebouncedAndOneHeldFromPowerUpIsNoPress(t *testing.T) {
	b := newBench(t, "")
	b.press(&b.No, 20).says().press(&b.No, 3000).says("press 1 false").press(&b.Yes, 30).says("press 2 true")

	stuck := &bench{twins: newTwins(t, wire.Board), Board: physics.Corner(0)}
	stuck.heard = func(message wire.Message) {
		if _, isPress := message.(wire.Press); isPress {
			t.Error("the stuck button was a press")
		}
	}
	stuck.press(&stuck.Yes, 1000)
}

func TestAPressIsRepeatedUntilItIsAcknowledgedOrTwoSecondsOld(t *testing.T) {
	b := newBench(t, "")
	b.deaf = true
	b.press(&b.Yes, 30).wait(3000).says(slices.Repeat([]string{"press 1 true"}, 8)...)
	b.press(&b.No, 30).says("press 2 false")
	b.deaf = false
	b.ack(wire.Event{Boot: 2, Number: 2})
	b.ack(wire.Event{Boot: 1, Number: 1})
	b.wait(3000).says("press 2 false")
}

func TestAProbeGivesEveryCount(t *testing.T) {
	b := newBench(t, "gkbmldGKBMLD")
	var counts [pegs.Gods][circuit.Channels]uint16
	b.heard = func(message wire.Message) {
		if raw, isRaw := message.(wire.RawDomain); isRaw {
			counts[raw.Domain] = raw.Counts
		}
	}
	b.probe()
	if b.wait(100); counts != b.Scan().Counts {
		t.Errorf("it gave %v", counts)
	}
}
