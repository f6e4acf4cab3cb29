package bridge

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/doctor"
	"github.com/pegwarden/pegwarden/bridge/internal/link"
	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// unreadableLimit is how long a hole may read as "?" before it is named. Every peg does so for a moment as it goes in.
const unreadableLimit = time.Second

// device is a board or a cauldron that has said hello since the bridge started, or a camera. The rig's lock guards it.
type device struct {
	wire.Hello
	// A camera has camera, and neither port nor out.
	camera *watching
	port   *port
	// out is nil while the device is not answering.
	out link.Device
	// appeared is when it first answered since the bridge started, and gone when it last stopped.
	appeared, gone time.Time

	holes pegs.Holes
	// missed is true if the game may have missed readings since the last one that it dealt with.
	missed          bool
	unreadableSince [pegs.HoleCount]time.Time
	unreadable      []int
	motion          wire.Motion
	health          wire.Health
	// exam outlives a reset or a pulled cable, so that a builder's test pegs never reach a game.
	exam *exam
}

func (d *device) connected() bool {
	return d.out != nil || d.camera != nil && d.camera.status.Connected
}

func (r *rig) sortedDevices() []*device {
	var devices []*device
	for _, serial := range slices.Sorted(maps.Keys(r.devices)) {
		devices = append(devices, r.devices[serial])
	}
	return devices
}

// Hello is part of link.Host.
func (p *port) Hello(hello wire.Hello, out link.Device) {
	r := p.rig
	r.lock.Lock()
	defer r.lock.Unlock()
	if p.device != nil && p.device.Hello == hello {
		return
	}
	p.drop()
	appeared, examined := time.Now(), &exam{}
	if old := r.devices[hello.Serial]; old != nil {
		// A device that comes back under another name may do so before its old port has noticed.
		if appeared, examined = old.appeared, old.exam; old.port != nil && old.port.device == old {
			old.port.device = nil
		}
	}
	p.device, p.advice = &device{Hello: hello, port: p, out: out, missed: true, appeared: appeared, exam: examined}, ""
	r.devices[hello.Serial] = p.device
	r.bridge.log.Info("A "+hello.Kind+" is connected.", "port", p.path, "device", hello.Serial, "firmware", hello.Firmware)
	r.report(p.device)
}

// Gone is part of link.Host.
func (p *port) Gone(advice string) {
	r := p.rig
	r.lock.Lock()
	defer r.lock.Unlock()
	if p.advice == advice || r.ctx.Err() != nil {
		return
	}
	p.advice = advice
	r.bridge.log.Info(advice, "port", p.path)
	p.drop()
	for _, d := range r.devices {
		if d.port == p {
			r.report(d)
		}
	}
	r.bridge.announce()
}

func (p *port) drop() {
	if d := p.device; d != nil {
		p.device, d.out, d.holes, d.unreadable, d.motion, d.health = nil, nil, "", nil, "", ""
		d.gone, d.exam.readings = time.Now(), doctor.Readings{}
		p.rig.report(d)
	}
}

// Hear is part of link.Host.
func (p *port) Hear(message wire.Message) {
	r := p.rig
	r.lock.Lock()
	defer r.lock.Unlock()
	d := p.device
	if d == nil {
		return
	}
	// Tried at each message, so that a failure to save it is not for good.
	if err := r.offer(d); err != nil {
		r.bridge.log.Error("A device could not join its game.", "device", d.Serial, "cause", err)
	}
	r.examine(d, message)
	switch message := message.(type) {
	case wire.Health:
		if d.health != message {
			d.health = message
			r.report(d)
		}
	case wire.Pegs:
		if d.Kind == wire.Board {
			r.hearPegs(d, message.Holes)
		}
	case wire.Press:
		r.once(d, wire.Board, message, message.Event, func(event *store.DeviceEvent) error {
			if table := r.tableOf(d.Serial); table != nil {
				return table.press(message.Yes, event)
			}
			return r.bridge.journal.Save(store.Change{Event: event})
		})
	case wire.Motion:
		if d.Kind == wire.Cauldron && d.motion != message {
			d.motion = message
			r.report(d)
		}
	case wire.Roll:
		r.once(d, wire.Cauldron, message, message.Event, func(event *store.DeviceEvent) error { return r.hearRoll(d, message, event) })
	}
}

// once acts on an event unless that was done before, and acknowledges it once it is on disk. act
// must save the event together with what it did. In a walk, the event goes to that instead.
func (r *rig) once(d *device, kind string, message wire.Message, numbered wire.Event, act func(*store.DeviceEvent) error) {
	if d.Kind != kind {
		return
	}
	event := store.DeviceEvent{Serial: d.Serial, Boot: numbered.Boot, Number: numbered.Number}
	handled, err := r.bridge.journal.Handled(event)
	switch {
	case err != nil || handled:
	case !d.exam.isWalking():
		err = act(&event)
	default:
		if err = r.bridge.journal.Save(store.Change{Event: &event}); err == nil {
			d.exam.walk.Hear(message)
			r.showWalk(d)
		}
	}
	if err != nil {
		r.bridge.log.Error("An event could not be saved; the device will repeat it.", "device", d.Serial, "cause", err)
		return
	}
	d.out.Ack(numbered)
}

func (r *rig) hearPegs(d *device, holes pegs.Holes) {
	now, changed := time.Now(), holes != d.holes
	var unreadable []int
	for hole := range pegs.HoleCount {
		switch since := &d.unreadableSince[hole]; {
		case holes[hole] != pegs.UnreadableHole || d.hasFailed(pegs.DomainOf(hole)):
			*since = time.Time{}
		case since.IsZero():
			*since = now
		case now.Sub(*since) >= unreadableLimit:
			unreadable = append(unreadable, hole)
		}
	}
	d.holes = holes
	r.readBoard(d)
	if !slices.Equal(unreadable, d.unreadable) {
		d.unreadable = unreadable
		r.report(d)
	} else if changed {
		r.bridge.announce()
	}
}

// hasFailed is true of a domain whose holes are all unreadable, through no fault of a peg's.
func (d *device) hasFailed(domain pegs.God) bool {
	return len(d.health) == pegs.Gods && d.health[domain] == wire.Failed
}

func (r *rig) readBoard(d *device) {
	if table := r.tableOf(d.Serial); table != nil && d.holes != "" && !d.exam.isWalking() {
		d.missed = !table.readBoard(d.holes, d.missed)
	}
}

// report tells a device's game how the device is doing.
func (r *rig) report(d *device) {
	table := r.tableOf(d.Serial)
	if table == nil {
		if d.out != nil && d.Kind == wire.Board && !d.exam.isWalking() {
			d.out.Light(reader.LightsOff)
		}
		r.bridge.announce()
		return
	}
	state := deviceLink{device: d.out, advice: d.advice(), unreadable: d.unreadable, motion: d.motion}
	if d.camera != nil {
		state.watching, state.name = d.connected(), d.camera.name
	} else if d.exam.isWalking() {
		state = deviceLink{advice: "It is being tested. To have it back, go to Menu, Hardware."}
	}
	table.show(func(s *snapshot) bool {
		s.links = with(s.links, d.Kind, state)
		return true
	})
}

func (d *device) advice() string {
	var failed []string
	for god := range pegs.God(pegs.Gods) {
		if d.hasFailed(god) {
			failed = append(failed, god.Title())
		}
	}
	switch {
	case d.camera != nil:
		return d.camera.status.Advice
	case d.out == nil:
		return d.port.advice
	case strings.ContainsRune(string(d.health), wire.Uncalibrated):
		return "The cauldron is not calibrated for your dice. Type the rolls, or calibrate it (Menu, Hardware)."
	case failed != nil:
		return "The self-test fails in " + strings.Join(failed, ", ") + ". Tap any move there, and test the board (Menu, Hardware) to find out why."
	default:
		return ""
	}
}
