package devices

import (
	"context"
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
	// advice says why no device answers.
	advice atomic.Pointer[string]
	// device is the one that last said hello here. It may have turned up on another port since.
	device atomic.Pointer[wired]
}

func (p *port) currentAdvice() string {
	if advice := p.advice.Load(); advice != nil {
		return *advice
	}
	return ""
}

// answering returns the device that is connected by this port, or nil.
func (p *port) answering() *wired {
	if d := p.device.Load(); d != nil && d.published.Load().isOn(p) {
		return d
	}
	return nil
}

// withAnswering runs work on that device, if there is one, with its busy lock.
func (p *port) withAnswering(work func(*wired)) {
	if d := p.device.Load(); d != nil {
		d.slot.busy.Lock()
		defer d.slot.busy.Unlock()
		if p.answering() == d {
			work(d)
		}
	}
}

// Hello is part of wire.Host.
func (p *port) Hello(hello wire.Hello, out wire.Device) {
	m, repeated := p.manager, false
	p.withAnswering(func(d *wired) {
		if repeated = d.hello == hello; !repeated {
			d.disconnect()
		}
	})
	if repeated {
		return
	}
	s := m.slot(hello.Serial)
	s.busy.Lock()
	defer s.busy.Unlock()
	d, known := m.placementOf(s.serial).device.(*wired)
	if !known {
		d = &wired{manager: m, slot: s}
	}
	// A device that comes back on another port may do so before its old one has noticed.
	d.connection = connection{hello: hello, port: p, out: out, missed: true}
	d.publish()
	if !known {
		m.place(s, func(now *placement) { now.device, now.appeared = d, time.Now() })
	}
	p.device.Store(d)
	p.advice.Store(nil)
	m.Log.Info("A "+hello.Kind+" is connected.", "port", p.path, "device", hello.Serial, "firmware", hello.Firmware)
	m.report(s.serial)
}

// Hear is part of wire.Host.
func (p *port) Hear(message wire.Message) {
	if d := p.answering(); d != nil {
		p.manager.joinReceiver(d.slot.serial)
		p.withAnswering(func(d *wired) { d.hear(message) })
	}
}

// Gone is part of wire.Host.
func (p *port) Gone(advice string) {
	m := p.manager
	if p.currentAdvice() == advice || m.ctx.Err() != nil {
		return
	}
	p.advice.Store(&advice)
	m.Log.Info(advice, "port", p.path)
	// Every device that was last heard here has this port's advice.
	for _, s := range m.allSlots() {
		if d, isWired := m.placementOf(s.serial).device.(*wired); isWired && d.published.Load().port == p {
			d.lose(p)
		}
	}
	m.Changed()
}
