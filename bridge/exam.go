package bridge

import (
	"context"
	"reflect"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/doctor"
	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

const (
	// examPause is slow enough for figures to be read as they change.
	examPause = 200 * time.Millisecond
	// probePatience is how long the answer to a probe is waited for.
	probePatience = 300 * time.Millisecond
)

// Examination is a device as its builder sees it.
type Examination struct {
	Device Device
	// Groups is the domains or wells. It is empty until the device has given its raw readings.
	Groups []doctor.Group
	// Faults names what is wrong now, each with its cure.
	Faults []string
	// Walk is nil unless a guided test has been started, and not stopped.
	Walk *doctor.Progress
}

// exam is the examining of a device. The rig's lock guards it.
type exam struct {
	watchers int
	probed   time.Time
	readings doctor.Readings
	walk     doctor.Walk
}

// isWalking is true while the device is kept from its game.
func (e *exam) isWalking() bool { return e.walk != nil && !e.walk.Progress().Done }

// examine hears each message, and keeps the probes going for as long as anyone is watching.
func (r *rig) examine(d *device, message wire.Message) {
	e := d.exam
	complete := e.readings.Hear(message)
	if complete && e.isWalking() {
		for _, levels := range e.walk.See(&e.readings) {
			d.out.Calibrate(levels)
		}
		r.showWalk(d)
	}
	if (e.watchers > 0 || e.isWalking()) && (complete || time.Since(e.probed) > probePatience) {
		e.probed = time.Now()
		d.out.Probe()
	}
}

// showWalk lights the walk's step, or gives the device back to its game once the walk is over.
func (r *rig) showWalk(d *device) {
	if !d.exam.isWalking() {
		r.report(d)
	} else if d.out != nil {
		d.out.Light(d.exam.walk.Lights())
	}
}

// Examine gives a device's examination at once, and again as it changes, until ctx ends.
func (b *Bridge) Examine(ctx context.Context, serial string) (<-chan Examination, error) {
	watch := func(change int) error {
		return b.withDevice(serial, func(d *device) error {
			if d.exam.watchers += change; d.exam.watchers == 0 && !d.exam.isWalking() {
				d.exam.readings = doctor.Readings{}
			}
			return nil
		})
	}
	if err := watch(1); err != nil {
		return nil, err
	}
	examinations := make(chan Examination)
	go func() {
		defer close(examinations)
		defer func() { _ = watch(-1) }() // a device is never forgotten
		var sent Examination
		for ticks := time.Tick(examPause); ctx.Err() == nil; {
			if next := b.examination(serial); !reflect.DeepEqual(next, sent) {
				select {
				case examinations <- next:
					sent = next
				case <-ctx.Done():
				}
			}
			select {
			case <-ticks:
			case <-ctx.Done():
			}
		}
	}()
	return examinations, nil
}

func (b *Bridge) examination(serial string) (examination Examination) {
	_ = b.withDevice(serial, func(d *device) error {
		examination.Device = b.rig.describe(d)
		examination.Groups, examination.Faults = d.exam.readings.Examine()
		if d.exam.walk != nil {
			examination.Walk = new(d.exam.walk.Progress())
		}
		return nil
	})
	return examination
}

func (b *Bridge) withDevice(serial string, act func(*device) error) error {
	b.rig.lock.Lock()
	defer b.rig.lock.Unlock()
	switch d := b.rig.devices[serial]; {
	case d == nil:
		return unknownDevice(serial)
	case d.camera != nil:
		return refuse(ErrConflict, "A camera has no sensors to test. The Hardware page shows what it sees.")
	default:
		return act(d)
	}
}

// StartWalk begins a guided test: of a board's holes, pegs and buttons, or a cauldron's calibration.
// Until it is done or stopped, nothing that the device says reaches a game or the dice log.
// Afterwards, pegs that do not match the board's game are chores.
func (b *Bridge) StartWalk(serial string) error {
	return b.withDevice(serial, func(d *device) error {
		if d.out == nil {
			return refuse(ErrConflict, "The %s is not connected. %s", d.Kind, d.advice())
		}
		// On disk first: after a power cut in mid-test, a peg left in must not be taken for a move.
		if table := b.rig.tableOf(serial); table != nil && d.Kind == wire.Board {
			err := table.update(func(d *draft) error {
				d.forgetBoard()
				return nil
			})
			if err != nil {
				return err
			}
		}
		d.exam.walk = doctor.NewWalk(d.Kind)
		b.rig.report(d)
		return nil
	})
}

// forgetBoard makes the next reading a first one. The count goes on, so that an old question's ID is never a new one's.
func (d *draft) forgetBoard() { d.Reader = reader.State{Asked: d.Reader.Asked} }

// ContinueWalk goes on from a step of the guided test, as its Next label says. If the test has moved
// on from that step already, it does nothing.
func (b *Bridge) ContinueWalk(serial string, step int) error {
	return b.withDevice(serial, func(d *device) error {
		if d.exam.isWalking() && d.exam.walk.Progress().Step == step {
			d.exam.walk.Next()
			b.rig.showWalk(d)
		}
		return nil
	})
}

// StopWalk abandons the guided test, or puts its result away.
func (b *Bridge) StopWalk(serial string) error {
	return b.withDevice(serial, func(d *device) error {
		d.exam.walk = nil
		b.rig.report(d)
		return nil
	})
}
