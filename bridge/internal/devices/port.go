package devices

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// port is a serial port, or a converter's SPI port, that is kept open. It is that port's wire.Host.
type port struct {
	manager  *Manager
	path     string
	openedBy string
	close    context.CancelFunc
	// closedOnPage is true once somebody has chosen to close it.
	closedOnPage atomic.Bool
	// advice tells the builder why no device is read here.
	advice atomic.Pointer[string]
	// device is the one whose serial number was last given here. It may be connected on another port.
	device atomic.Pointer[wired]
}

func (p *port) currentAdvice() string {
	if advice := p.advice.Load(); advice != nil {
		return *advice
	}
	return ""
}

func (p *port) advise(advice string) {
	p.advice.Store(&advice)
	p.manager.Log.Info(advice, "port", p.path)
	p.manager.Changed()
}

// answering returns the device that is connected by this port, or nil.
func (p *port) answering() *wired {
	if d := p.device.Load(); d != nil && d.published.Load().isOn(p) {
		return d
	}
	return nil
}

// withDevice runs work on the port's device, if it has had one, with its busy lock.
func (p *port) withDevice(work func(*wired)) {
	if d := p.device.Load(); d != nil {
		d.slot.busy.Lock()
		defer d.slot.busy.Unlock()
		work(d)
	}
}

// Hello is part of wire.Host.
func (p *port) Hello(hello wire.Hello, out wire.Device) {
	p.withDevice(func(d *wired) {
		if d.slot.serial != hello.Serial {
			d.lose(p, replacedOnPort)
		}
	})
	m := p.manager
	s := m.slot(hello.Serial)
	s.busy.Lock()
	defer s.busy.Unlock()
	d, known := m.placementOf(s.serial).device.(*wired)
	if !known {
		d = &wired{manager: m, slot: s}
	}
	switch waiting := d.twinOn(p); {
	case waiting != nil:
		waiting.hello = hello
	case d.out != nil && d.port != p && d.usualPort() == p.path:
		d.addTwin(d.port, d.hello, d.out)
		d.connect(p, hello, out)
	case d.out != nil && d.port != p:
		d.addTwin(p, hello, out)
	case d.out == nil || d.hello != hello:
		d.connect(p, hello, out)
	}
	p.device.Store(d)
	m.Changed()
}

// Hear is part of wire.Host.
func (p *port) Hear(message wire.Message) {
	if d := p.answering(); d != nil {
		if time.Now().Before(d.published.Load().readFrom) {
			return
		}
		if !d.kindChecked.Load() {
			d.kindChecked.Store(p.manager.leaveIfOtherKind(d))
		}
		p.manager.joinGame(d.slot.serial)
	}
	p.withDevice(func(d *wired) {
		if p.answering() == d {
			d.hear(message)
		} else if waiting := d.twinOn(p); waiting != nil {
			d.hearTwin(waiting, message)
		}
	})
}

// Gone is part of wire.Host.
func (p *port) Gone(advice string) {
	if p.closedOnPage.Load() {
		advice = portClosed
	}
	if p.currentAdvice() == advice || p.manager.ctx.Err() != nil {
		return
	}
	p.withDevice(func(d *wired) { d.lose(p, advice) })
	p.advise(advice)
}

const (
	notAnswering   = "It is plugged in, but it does not answer. The list of ports on the Hardware page says why."
	replacedOnPort = "Another device has been plugged in where it was."
	portClosed     = "Somebody disconnected it on the Hardware page. To use it again, tap Connect beside its port there."
)

// adviceForPlayers returns what to say of a device that has gone, given what was said before and what its port says now.
// A port's advice changes with each try at opening it, and is for the builder, so players keep the first cause.
func adviceForPlayers(before, ofPort string) string {
	switch {
	case strings.HasPrefix(ofPort, wire.CableOut):
		return wire.CableOut
	case before == "", ofPort == replacedOnPort, ofPort == portClosed, before == wire.CableOut && ofPort == wire.Starting:
		return ofPort
	case before == wire.CableOut, before == wire.Starting && ofPort != wire.Starting:
		return notAnswering
	default:
		return before
	}
}
