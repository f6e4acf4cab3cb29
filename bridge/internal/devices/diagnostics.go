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

// A guided test keeps its device from the players, so it ends once it has stood at one step for so long.
const (
	// unwatchedCalibrationLimit is short, as calibrating needs the page at each step, and every throw is lost meanwhile.
	unwatchedCalibrationLimit = 30 * time.Second
	// unwatchedBoardLimit is longer. A builder follows the lights while the phone sleeps, and a peg moved after the end could be a move.
	unwatchedBoardLimit = 2 * time.Minute
	// stepLimit is for a test that is open on some screen, or that keeps a board from no game.
	stepLimit = 15 * time.Minute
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
	// step is the one that the walk is at, and attended is when it got there or was last looked at.
	step     int
	attended time.Time
}

// isWalking is true while a guided test keeps the device from its game.
func (g *diagnostics) isWalking() bool { return g.walk != nil && !g.walk.Progress().Done }

// diagnose hears each message, and keeps the probes going for as long as anyone is watching.
func (d *wired) diagnose(message wire.Message) {
	g := &d.diagnostics
	if d.endWalkIfLeft() {
		d.report()
	}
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

// endWalkIfLeft ends a guided test that its builder has walked away from, and reports whether it did. It needs no
// timer: a device speaks twice a second, and while it is silent the test keeps nothing from anybody.
func (d *wired) endWalkIfLeft() bool {
	g, limit := &d.diagnostics, stepLimit
	switch {
	case !g.isWalking():
		return false
	case g.watchers > 0:
	case d.hello.Kind == wire.Cauldron:
		limit = unwatchedCalibrationLimit
	case d.manager.placementOf(d.slot.serial).game != "":
		limit = unwatchedBoardLimit
	}
	if time.Since(g.attended) < limit {
		return false
	}
	g.walk = doctor.Abandon(g.walk)
	d.manager.Log.Info("A test was left unfinished, and has ended by itself.", "device", d.slot.serial)
	return true
}

// showWalk lights the guided test's step, or gives the device back to its game once the test is over.
func (d *wired) showWalk() {
	if !d.diagnostics.isWalking() {
		d.report()
		return
	}
	if g, step := &d.diagnostics, d.diagnostics.walk.Progress().Step; step != g.step {
		g.step, g.attended = step, time.Now()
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
			g.attended = time.Now()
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
		for _, t := range d.twins {
			if t.certain {
				examination.Faults = append(examination.Faults, t.port.path+": "+t.port.currentAdvice())
			}
		}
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
		if err := d.forgetPegs(); err != nil {
			return err
		}
		g := &d.diagnostics
		g.walk, g.step, g.attended = doctor.NewWalk(d.hello.Kind), 1, time.Now()
		d.report()
		return nil
	})
}

// ContinueWalk goes on from a step of the guided test, unless the test has moved on already.
func (m *Manager) ContinueWalk(serial string, step int) error {
	return m.withWired(serial, func(d *wired) error {
		if g := &d.diagnostics; g.isWalking() && g.walk.Progress().Step == step {
			g.walk.Next()
			g.attended = time.Now()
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
