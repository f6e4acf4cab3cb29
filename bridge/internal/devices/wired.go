package devices

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/doctor"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/source"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// unreadableLimit is how long a hole may read as "?" before it is named. Every peg does so for a moment as it goes in.
const unreadableLimit = time.Second

// wired is a board or a cauldron, on a serial port or on pins. The methods of source.Source use only
// what it has published, and the rest need its slot's busy lock.
type wired struct {
	manager   *Manager
	slot      *slot
	published atomic.Pointer[published]
	// kindChecked is true once this connection is known to be the kind of device that its game expects.
	kindChecked atomic.Bool

	connection
	// diagnostics outlives a reset or a pulled cable, so that a builder's test pegs never reach a game.
	diagnostics diagnostics
	twins       []*twin
	identity    identity
	// savedIdentity is nil until it has been read.
	savedIdentity *identity
}

// connection is what a device has said since its last hello.
type connection struct {
	hello wire.Hello
	port  *port
	// out is nil while the device is not answering, and whyGone then tells the players why.
	out     wire.Device
	whyGone string
	// recognised is true once the device has been told from any other with its serial number.
	recognised bool
	// wasTwin is true if it was known to be a second device, and readFrom is when a stand-in's wait ends.
	wasTwin  bool
	readFrom time.Time

	holes pegs.Holes
	// missed is true if the game may have missed readings since the last one that it dealt with.
	missed          bool
	unreadableSince [pegs.HoleCount]time.Time
	unreadable      []int
	motion          wire.Motion
	health          wire.Health
}

// published is as much of a device as may be used without its lock.
type published struct {
	source.Status
	port     *port
	out      wire.Device
	readFrom time.Time
}

func (p *published) isOn(port *port) bool { return p.Connected && p.port == port }

// Senses is part of source.Source.
func (d *wired) Senses() source.Senses { return source.SensesOf(d.Status().Kind) }

// Status is part of source.Source.
func (d *wired) Status() source.Status { return d.published.Load().Status }

// Light is part of source.Source.
func (d *wired) Light(lights string) {
	if now := d.published.Load(); now.Connected && !now.Testing {
		now.out.Light(lights)
	}
}

func (d *wired) publish() {
	status := source.Status{
		Kind: d.hello.Kind, Serial: d.hello.Serial, Firmware: d.hello.Firmware, Connected: d.out != nil, Advice: d.advice(),
		Holes: d.holes, Unreadable: d.unreadable, Motion: d.motion, Testing: d.out != nil && d.diagnostics.isWalking(),
	}
	if status.Testing {
		status.TestLights = d.diagnostics.walk.Lights()
	}
	d.published.Store(&published{status, d.port, d.out, d.readFrom})
}

// report publishes how the device is doing, and tells its game.
func (d *wired) report() {
	d.publish()
	d.manager.report(d.slot.serial)
}

func (d *wired) advice() string {
	var failed []string
	for god := range pegs.God(pegs.Gods) {
		if d.hasFailed(god) {
			failed = append(failed, god.Title())
		}
	}
	switch {
	case d.out == nil:
		return d.whyGone
	case d.diagnostics.isWalking():
		return "It is being tested, so nothing that it reads counts. To stop the test, open the Menu and choose Hardware."
	case d.hasTwin():
		return twinAdvice
	case strings.ContainsRune(string(d.health), wire.Uncalibrated):
		return "The cauldron is not calibrated yet, so it cannot read your dice. Calibrate it from the Hardware page. Until then, enter your rolls by hand."
	case failed != nil:
		return "The board has a fault, and cannot read the pegs in " + prose.Listed(failed, "and") +
			". Tap any move there on a phone. To find the fault, test the board from the Hardware page."
	default:
		return ""
	}
}

// hasFailed is true of a domain whose holes are all unreadable, through no fault of a peg's.
func (c *connection) hasFailed(domain pegs.God) bool {
	return len(c.health) == pegs.Gods && c.health[domain] == wire.Failed
}

// connect begins a connection, in place of any that a reset has ended.
func (d *wired) connect(p *port, hello wire.Hello, out wire.Device) {
	m := d.manager
	d.connection, d.diagnostics.readings = connection{hello: hello, port: p, out: out, missed: true}, doctor.Readings{}
	d.kindChecked.Store(false)
	// Time unplugged may have been spent on mending what a test found, so it does not count towards the test's limit.
	d.diagnostics.attended = time.Now()
	if usual := d.usualPort(); usual != "" && usual != p.path {
		d.readFrom = time.Now().Add(standInWait)
	}
	d.publish()
	m.place(d.slot, func(now *placement) {
		if now.device != d {
			now.device, now.appeared = d, time.Now()
		}
	})
	p.advice.Store(nil)
	m.Log.Info("A "+hello.Kind+" is connected.", "port", p.path, "device", hello.Serial, "firmware", hello.Firmware)
	m.report(d.slot.serial)
}

// lose hears that the device does not answer on a port, which need not be the one that it is connected by.
func (d *wired) lose(from *port, advice string) {
	if d.port != from {
		d.dropTwin(from)
		return
	}
	if d.out != nil {
		d.manager.place(d.slot, func(p *placement) { p.gone = time.Now() })
	}
	d.connection, d.diagnostics.readings = connection{hello: d.hello, port: d.port, whyGone: adviceForPlayers(d.whyGone, advice)}, doctor.Readings{}
	d.report()
	d.promoteTwin()
}

// hear acts on a message. One about something that the device does not claim to sense is ignored.
func (d *wired) hear(message wire.Message) {
	if err := d.recognise(); err != nil {
		d.manager.Log.Error("A device cannot be read until the data folder works again.", "device", d.slot.serial, "cause", err)
		return
	}
	d.noticeTwins()
	d.forgetReflashedTwin()
	d.diagnose(message)
	senses := d.Senses()
	switch message := message.(type) {
	case wire.Health:
		if d.health != message {
			d.health = message
			d.report()
		}
	case wire.Pegs:
		if senses.Any(source.Pegs) {
			d.hearHoles(message.Holes)
		}
	case wire.Motion:
		if senses.Any(source.Dice) && d.motion != message {
			d.motion = message
			d.report()
		}
	case wire.Press:
		if senses.Any(source.Buttons) {
			d.hearEvent(message, message.Event)
		}
	case wire.Roll:
		if senses.Any(source.Dice) {
			d.hearEvent(message, message.Event)
		}
	}
}

func (d *wired) hearHoles(holes pegs.Holes) {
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
	if changed && d.holes != "" {
		d.noteUse()
	}
	if d.holes = holes; changed {
		d.publish()
	}
	d.passOnHoles()
	if !slices.Equal(unreadable, d.unreadable) {
		d.unreadable = unreadable
		d.report()
	} else if changed {
		d.manager.Changed()
	}
}

// passOnHoles gives the latest reading to the board's game, if it has one.
func (d *wired) passOnHoles() {
	if table := d.manager.tableOf(d.slot.serial); table != nil && d.holes != "" && !d.diagnostics.isWalking() {
		d.missed = !table.ReadBoard(d.holes, d.missed)
	}
}

// hearEvent acts on a press or a roll unless that was done before, and acknowledges it once it is on disk.
func (d *wired) hearEvent(message wire.Message, numbered wire.Event) {
	m, event := d.manager, d.storedEvent(numbered)
	handled, err := m.Store.Handled(event)
	if err == nil && !handled {
		d.noteUse()
		err = d.saveIdentity()
	}
	switch {
	case err != nil || handled:
	case d.diagnostics.isWalking():
		if err = m.Store.Save(store.Change{Event: &event}); err == nil {
			d.diagnostics.walk.Hear(message)
			d.showWalk()
		}
	default:
		err = d.passOnEvent(message, event)
	}
	m.acknowledge(d.out, event, err)
}

// acknowledge tells a device that an event is on disk, unless saving it failed.
func (m *Manager) acknowledge(out wire.Device, event store.DeviceEvent, err error) {
	if err != nil {
		m.Log.Error("An event could not be saved; the device will repeat it.", "device", event.Serial, "cause", err)
		return
	}
	out.Ack(wire.Event{Boot: event.Boot, Number: event.Number})
}

func (d *wired) passOnEvent(message wire.Message, event store.DeviceEvent) error {
	m := d.manager
	press, _ := message.(wire.Press)
	roll, isRoll := message.(wire.Roll)
	if table := m.tableOf(d.slot.serial); table != nil {
		var err error
		if isRoll {
			err = table.HearRoll(roll, event)
		} else {
			err = table.HearPress(press.Yes, event)
		}
		if !m.isRefusal(table, err) {
			return err
		}
	}
	if isRoll {
		return m.LogRoll(roll, event)
	}
	return m.Store.Save(store.Change{Event: &event})
}

// isRefusal reports whether a game's error is one that trying again would not cure, and if so tells the players. What
// caused it must then be saved without the game, or it would hold up everything that its device says afterwards.
func (m *Manager) isRefusal(table Table, err error) bool {
	if err == nil || errors.Is(err, refusal.ErrStorage) {
		return false
	}
	m.Log.Error("A game refused what its device sensed. If that was a throw, it is only in the dice log.", "game", table.ID(), "cause", errors.Join(err, table.NoteRefusal()))
	return true
}
