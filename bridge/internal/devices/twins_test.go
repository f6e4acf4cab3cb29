package devices

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// answerOn has a device say hello on one of the bench's ports, whose name its acknowledgements go by.
func (b *bench) answerOn(path, kind, serial string, boot uint32) fakeDevice {
	device := fakeDevice{b.ports.byPath[path], path, &b.notes}
	device.Hello(wire.Hello{Kind: kind, Serial: serial, Boot: boot}, device)
	return device
}

// withTwins runs a test in which the device on port a serves a game, and its twin on port b has been noticed.
func withTwins(t *testing.T, kind string, test func(b *bench, own, other fakeDevice)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t)
		own, other := b.answerOn("a", kind, "T", 1), b.answerOn("b", kind, "T", 1)
		must(t, b.Attach("T", "both"))
		time.Sleep(twinOverlap)
		own.Hear(wire.Idle)
		test(b, own, other)
	})
}

// expectReadOn demands that of two cauldrons' throws, only the first one's reaches the game.
func (b *bench) expectReadOn(read, ignored fakeDevice) {
	b.t.Helper()
	time.Sleep(standInWait)
	read.Hear(firstRoll)
	ignored.Hear(firstRoll)
	b.expect("both hears a roll", read.serial+" has 1 acknowledged", "the dice log hears a roll", ignored.serial+" has 1 acknowledged")
}

func TestATwinThatAnswersFirstAfterARestartDoesNotFeedTheGame(t *testing.T) {
	withTwins(t, wire.Cauldron, func(b *bench, _, _ fakeDevice) {
		b.restart()
		other := b.answerOn("b", wire.Cauldron, "T", 2)
		must(t, b.Attach("T", "both")) // the bench's games store nothing
		other.Hear(firstRoll)
		b.expectReadOn(b.answerOn("a", wire.Cauldron, "T", 2), other)
	})
}

func TestADeviceTakesItsPlaceBackUnlessItsTwinHasBeenUsed(t *testing.T) {
	withTwins(t, wire.Cauldron, func(b *bench, own, other fakeDevice) {
		own.Gone(wire.CableOut)
		other.Hear(firstRoll)
		b.expectReadOn(b.answerOn("a", wire.Cauldron, "T", 2), other)

		own.Gone(wire.CableOut)
		time.Sleep(time.Hour)
		other.Hear(wire.Idle)
		b.expectReadOn(b.answerOn("a", wire.Cauldron, "T", 3), other)

		own.Gone(wire.CableOut)
		time.Sleep(standInWait)
		other.Hear(firstRoll)
		b.expect("both hears a roll", "b has 1 acknowledged")
		b.expectReadOn(other, b.answerOn("a", wire.Cauldron, "T", 4))
	})
}

func TestPegsAreForgottenOnlyIfTheyMayBeAnotherBoards(t *testing.T) {
	for _, test := range []struct {
		name, port string
		boot       uint32
		// onTwinsPort is the kind of device that answers there with another serial number, if any does.
		onTwinsPort string
		forgotten   bool
	}{
		{"a reset", "a", 2, "", false},
		{"a lower boot count", "a", 0, "", true},
		{"a new port, with no reset", "c", 1, "", false},
		{"a new port and a reset", "c", 2, "", true},
		{"the twin's port", "b", 1, "", true},
		{"a new port, once the twin is reflashed", "c", 2, wire.Board, false},
		{"a new port, with a cauldron on the twin's", "c", 2, wire.Cauldron, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			withTwins(t, wire.Board, func(b *bench, own, other fakeDevice) {
				if other.Gone(wire.CableOut); test.onTwinsPort != "" {
					b.answerOn("b", test.onTwinsPort, "NEW", 1)
				}
				own.Hear(wire.Idle)
				own.Gone(wire.CableOut)
				back := b.answerOn(test.port, wire.Board, "T", test.boot)
				time.Sleep(standInWait)
				if back.Hear(emptyBoard); test.forgotten {
					b.expect("both hears to forget the pegs", "both hears pegs")
				} else {
					b.expect("both hears pegs")
				}
			})
		})
	}
}

func TestABoardWithALowerBootCountIsNoticedAfterARestart(t *testing.T) {
	b := newBench(t)
	b.answerOn("a", wire.Board, "T", 9).Hear(emptyBoard)
	b.restart()
	board := b.answerOn("a", wire.Board, "T", 3)
	must(t, b.Attach("T", "pegs"))
	board.Hear(emptyBoard)
	b.expect("pegs hears to forget the pegs", "pegs hears pegs")
}
