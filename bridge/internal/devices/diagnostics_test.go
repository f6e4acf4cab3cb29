package devices

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

func TestAGuidedTestThatIsLeftEndsByItself(t *testing.T) {
	for _, test := range []struct {
		kind, game string
		watched    bool
		lasts      time.Duration
	}{
		{wire.Cauldron, "dice", false, 30 * time.Second},
		{wire.Cauldron, "", false, 30 * time.Second},
		{wire.Board, "pegs", false, 2 * time.Minute},
		{wire.Board, "", false, 15 * time.Minute},
		{wire.Cauldron, "dice", true, 15 * time.Minute},
	} {
		synctest.Test(t, func(t *testing.T) {
			b := newBench(t)
			device := b.plugIn(test.kind, "D", test.game)
			must(t, b.StartWalk("D"))
			if test.watched {
				_, err := b.Examine(t.Context(), "D")
				must(t, err)
			}
			time.Sleep(test.lasts - time.Second)
			if device.Hear(wire.Idle); !b.Hardware().Devices[0].Testing {
				t.Errorf("%+v ended early", test)
			}
			time.Sleep(time.Second)
			device.Hear(wire.Idle)
			if walk := b.examination("D").Walk; b.Hardware().Devices[0].Testing || !walk.Done || !strings.Contains(walk.Ask, "ended by itself") {
				t.Errorf("%+v is at %+v", test, walk)
			}
		})
	}
}

func TestACalibrationLastsWhileItIsAttendedAndTheNextThrowAfterItCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t)
		cauldron := b.plugIn(wire.Cauldron, "C1", "dice")
		must(t, b.StartWalk("C1"))
		page, leave := context.WithCancel(t.Context())
		_, err := b.Examine(page, "C1")
		must(t, err)
		time.Sleep(time.Minute)
		leave()
		time.Sleep(20 * time.Second)
		must(t, b.ContinueWalk("C1", 1))
		time.Sleep(20 * time.Second)
		cauldron.Hear(firstRoll)
		b.expect("C1 has 1 acknowledged")

		time.Sleep(10 * time.Second)
		cauldron.Hear(wire.Roll{Event: wire.Event{Number: 2}, Colour: "white", Faces: []int{4}})
		b.expect("dice hears a roll", "C1 has 2 acknowledged")
	})
}

func TestTimeUnpluggedDoesNotEndABoardsTest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t)
		board := b.plugIn(wire.Board, "B1", "pegs")
		must(t, b.StartWalk("B1"))
		board.Gone(wire.CableOut)
		time.Sleep(time.Hour)
		board.Hello(wire.Hello{Kind: wire.Board, Serial: "B1", Boot: 1}, board)
		board.Hear(emptyBoard)
		b.expect("pegs hears to forget the pegs")
	})
}
