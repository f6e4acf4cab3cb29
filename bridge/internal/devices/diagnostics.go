package devices

import (
	"context"
	"reflect"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/doctor"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/source"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

const (
	// refreshInterval is slow enough for figures to be read as they change.
	refreshInterval = 200 * time.Millisecond
	// probeTimeout is how long the answer to a probe is waited for.
	probeTimeout = 300 * time.Millisecond
)

// Examination is a device as its builder sees it.
type Examination struct {
	Device source.Device
	// Groups is the domains or wells. It is empty until the device has given its raw readings.
	Groups []doctor.Group
	// Faults names what is wrong now, each with its cure.
	Faults []string
	// Walk is nil unless a guided test has been started, and not stopped.
	Walk *doctor.Progress
}

// diagnostics is the builder's watching and testing of one device.
type diagnostics struct {
	watchers int
	probed   time.Time
	readings doctor.Readings
	walk     doctor.Walk
}

// isWalking is true while a guided test keeps the device from its game.
func (g *diagnostics) isWalking() bool { return g.walk != nil && !g.walk.Progress().Done }

// diagnose hears each message, and keeps the probes going for as long as anyone is watching.
func (d *wired) diagnose(message wire.Message) {
	g := &d.diagnostics
	complete := g.readings.Hear(message)
	if complete && g.isWalking() {
		for _, levels := range g.walk.See(&g.readings) {
			d.out.Calibrate(levels)
		}
		d.showWalk()
	}
	if (g.watchers > 0 || g.isWalking()) && (complete || time.Since(g.probed) > probeTimeout) {
		g.probed = time.Now()
		d.out.Probe()
	}
}

// showWalk lights the guided test's step, or gives the device back to its game once the test is over.
func (d *wired) showWalk() {
	if !d.diagnostics.isWalking() {
		d.report()
		return
	}
	if d.publish(); d.out != nil {
		d.out.Light(d.Status().TestLights)
	}
}

// withWired runs work on a board or a cauldron, with its busy lock.
func (m *Manager) withWired(serial string, work func(*wired) error) error {
	switch d := m.placementOf(serial).device.(type) {
	case nil:
		return unknownDevice(serial)
	case *wired:
		d.slot.busy.Lock()
		defer d.slot.busy.Unlock()
		return work(d)
	default:
		return refusal.Conflict("A camera has no sensors to test. The Hardware page shows what it sees.")
	}
}

// Examine sends a device's examination at once, and again as it changes, until ctx ends.
func (m *Manager) Examine(ctx context.Context, serial string) (<-chan Examination, error) {
	watch := func(change int) error {
		return m.withWired(serial, func(d *wired) error {
			g := &d.diagnostics
			if g.watchers += change; g.watchers == 0 && !g.isWalking() {
				g.readings = doctor.Readings{}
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
		defer func() { _ = watch(-1) }() // a wired device is never forgotten
		var sent Examination
		for ticks := time.Tick(refreshInterval); ctx.Err() == nil; {
			if next := m.examination(serial); !reflect.DeepEqual(next, sent) {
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

func (m *Manager) examination(serial string) (examination Examination) {
	_ = m.withWired(serial, func(d *wired) error { // a wired device is never forgotten
		examination.Device = m.describe(d)
		examination.Groups, examination.Faults = d.diagnostics.readings.Examine()
		if walk := d.diagnostics.walk; walk != nil {
			examination.Walk = new(walk.Progress())
		}
		return nil
	})
	return examination
}

// StartWalk begins a guided test.
func (m *Manager) StartWalk(serial string) error {
	return m.withWired(serial, func(d *wired) error {
		if d.out == nil {
			return refusal.Conflict("The %s is not connected. %s", d.hello.Kind, d.advice())
		}
		// On disk first: after a power cut in mid-test, a peg left in must not be taken for a move.
		if table := m.tableOf(serial); table != nil && d.Senses().Any(source.Pegs) {
			if err := table.ForgetBoard(); err != nil {
				return err
			}
		}
		d.diagnostics.walk = doctor.NewWalk(d.hello.Kind)
		d.report()
		return nil
	})
}

// ContinueWalk goes on from a step of the guided test, unless the test has moved on already.
func (m *Manager) ContinueWalk(serial string, step int) error {
	return m.withWired(serial, func(d *wired) error {
		if g := &d.diagnostics; g.isWalking() && g.walk.Progress().Step == step {
			g.walk.Next()
			d.showWalk()
		}
		return nil
	})
}

// StopWalk abandons the guided test, or puts its result away.
func (m *Manager) StopWalk(serial string) error {
	return m.withWired(serial, func(d *wired) error {
		d.diagnostics.walk = nil
		d.report()
		return nil
	})
}
