package sense_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/circuit"
	"github.com/pegwarden/pegwarden/internal/testkit/physics"
)

func readyDicer(t *testing.T) *dicer {
	t.Helper()
	d := newDicer(t, 2)
	if d.Careful = true; d.calibrated() != nil {
		t.Fatal("it would not calibrate")
	}
	d.gives("", wire.Idle)
	return d
}

func (d *dicer) gives(rolls string, motion wire.Motion) {
	d.Helper()
	if got := d.outcome(); got != rolls || d.motion != motion {
		d.Errorf("by scan %d it gave %q and is %s, want %q and %s", d.scans, got, d.motion, rolls, motion)
	}
}

func (d *dicer) shake(first, second int) { d.Shake(d.Seated(first, 0), d.Seated(second, 1)) }

func TestTheSameFacesTwiceAreTwoRollsAndAShakeGivesOnlyBlack(t *testing.T) {
	d := readyDicer(t)
	for range 2 {
		d.shake(3, 5)
		d.gives("black[3 5]", wire.Idle)
		d.ThrowWhite(d.Seated(4, 0))
		d.gives("white[4]", wire.Idle)
	}
}

func TestTurningTheBlackDiceByHandIsNoRoll(t *testing.T) {
	d := readyDicer(t)
	for range 20 {
		d.TurnByHand(6)
		d.gives("", wire.Idle)
	}
}

func TestACockedDieAsksForAnotherShakeEvenIfItThenDropsIn(t *testing.T) {
	d := readyDicer(t)
	d.Shake(d.Seated(2, 0), physics.Pose{Top: 5, Slope: .4})
	d.gives("", wire.Cocked)
	d.Lay(1, d.Seated(5, 0))
	d.Nudge()
	d.gives("", wire.Cocked)
	d.shake(1, 2)
	d.gives("black[1 2]", wire.Idle)
	d.ThrowWhite(physics.Pose{Top: 5, X: 2})
	d.gives("", wire.Cocked)
}

func TestAShakeThatLeavesADieInItsWellIsNoRoll(t *testing.T) {
	d := readyDicer(t)
	d.Lay(0, physics.Pose{})
	for range 50 {
		scan := d.Scan()
		scan.Jolt = true
		d.scanCauldron(scan)
	}
	d.Lay(0, d.Seated(3, 0))
	d.gives("", wire.Cocked)
}

func TestAWhiteDieThatComesDownLateFromAShakeIsNoThrow(t *testing.T) {
	d := readyDicer(t)
	d.Lay(circuit.WhiteWell, physics.Pose{})
	d.shake(4, 4)
	d.Wait(1200)
	d.Lay(circuit.WhiteWell, d.Seated(2, 0))
	d.Wait(1000)
	d.gives("black[4 4]", wire.Idle)
}

func TestSunlightThatBlindsTheMiddleSensorDoesNotTurnAFiveIntoAFour(t *testing.T) {
	d := readyDicer(t)
	d.shake(2, 1)
	for range 200 {
		scan := d.Scan()
		scan.Wells[0].Dark[circuit.Centre], scan.Wells[0].Lit[circuit.Centre] = 40+scan.Wells[0].Dark[1]-scan.Wells[0].Lit[1], 40
		d.scanCauldron(scan)
	}
	d.gives("", wire.Cocked)
}

func TestAMiddleSensorThatDiesAfterCalibrationGivesNoWrongFace(t *testing.T) {
	d := newDicer(t, 2)
	d.Wells[0].Body, d.Wells[0].Sensors[circuit.Centre].Milliamps, d.Careful = .1, .4, true
	d.calibrated()
	d.Wells[0].Sensors[circuit.Centre].Milliamps = 0
	d.shake(2, 1)
	d.gives("", wire.Cocked)
}

func TestAnUncalibratedCauldronGivesNoRoll(t *testing.T) {
	d := newDicer(t, 2)
	d.shake(1, 2)
	d.gives("", wire.Idle)
}

func TestRollsWaitInOrderForTheHostAndOneTooManyIsRefusedOpenly(t *testing.T) {
	d := readyDicer(t)
	d.deaf = true
	var want []string
	for roll := range 17 {
		d.shake(roll%6+1, roll/6+1)
		d.Wait(400)
		want = append(want, fmt.Sprint("black", []int{roll%6 + 1, roll/6 + 1}))
	}
	d.deaf, d.rolls = false, nil
	d.Wait(500)
	d.gives(strings.Join(want[:16], ", "), wire.Cocked)
}
