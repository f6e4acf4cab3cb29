package devices

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// Ports says which ports to open, and how. It is handed in, so that this package also builds for systems that have none.
type Ports struct {
	// Serial lists the serial ports to keep open. "auto" probes every USB one.
	Serial []string
	// Pins lists the devices on a Raspberry Pi's own pins, by the name of their SPI port.
	Pins map[string]Serve

	// Keep serves a serial port, and Probe serves one that may be something else.
	Keep, Probe Serve
	// USB lists the USB serial ports, without opening any.
	USB func() []string
	// Foresee says why a port would not open, if that can be told without opening it.
	Foresee func(path string) string
}

// Serve tells a host what is said on a port, until ctx ends.
type Serve func(ctx context.Context, path string, host wire.Host)

const (
	// portsSetting stores the ports chosen on the hardware page, one a line.
	portsSetting = "ports"
	autoPorts    = "auto"
	// probeInterval is how often "auto" looks for new ports.
	probeInterval = 500 * time.Millisecond
)

// Who asked for a port to be opened.
const (
	byFlag  = "flag"
	byProbe = "auto"
	byPage  = "page"
)

// openPorts is the ports that are being served. No device's message needs its lock.
type openPorts struct {
	lock   sync.Mutex
	byPath map[string]*port
}

func (m *Manager) openPorts(chosen []string) {
	m.ports.lock.Lock()
	defer m.ports.lock.Unlock()
	for path, serve := range m.Ports.Pins {
		m.open(path, byFlag, serve)
	}
	for _, path := range m.Ports.Serial {
		if path != autoPorts {
			m.open(path, byFlag, m.Ports.Keep)
		}
	}
	for _, path := range chosen {
		m.open(path, byPage, m.Ports.Keep)
	}
	if slices.Contains(m.Ports.Serial, autoPorts) {
		m.followUSB(m.Ports.USB())
		m.start(m.keepProbing)
	}
}

// open, shut, followUSB and isOpen need the ports' lock.

func (m *Manager) open(path, openedBy string, serve Serve) {
	if m.ports.byPath[path] != nil || path == "" {
		return
	}
	ctx, cancel := context.WithCancel(m.ctx)
	p := &port{manager: m, path: path, openedBy: openedBy, close: cancel}
	m.ports.byPath[path] = p
	m.start(func() {
		if serve(ctx, path, p); p.closedOnPage.Load() {
			p.Gone(portClosed)
		}
	})
	m.Changed()
}

func (m *Manager) shut(p *port) {
	p.close()
	delete(m.ports.byPath, p.path)
	m.Changed()
}

// followUSB tries each USB port as it appears, and forgets it when it goes.
func (m *Manager) followUSB(present []string) {
	for _, p := range m.ports.byPath {
		if p.openedBy == byProbe && !slices.Contains(present, p.path) {
			m.shut(p)
		}
	}
	for _, path := range present {
		if !m.isOpen(path) {
			m.open(path, byProbe, m.Ports.Probe)
		}
	}
}

// isOpen also finds a port that was given as a link, such as /dev/serial/by-id/….
func (m *Manager) isOpen(path string) bool {
	for name := range m.ports.byPath {
		if target, _ := filepath.EvalSymlinks(name); name == path || target == path {
			return true
		}
	}
	return false
}

func (m *Manager) keepProbing() {
	for ticks := time.Tick(probeInterval); ; {
		select {
		case <-m.ctx.Done():
			return
		case <-ticks:
		}
		present := m.Ports.USB()
		m.ports.lock.Lock()
		m.followUSB(present)
		m.ports.lock.Unlock()
	}
}

// UsePort opens a USB port, now and after restarts, or closes it again.
func (m *Manager) UsePort(path string, use bool) error {
	m.ports.lock.Lock()
	defer m.ports.lock.Unlock()
	p := m.ports.byPath[path]
	switch {
	case p == nil && !slices.Contains(m.Ports.USB(), path):
		return refusal.NotFound("%.80q is not one of this computer's USB serial ports. Give any other port with --serial.", path)
	case use == (p != nil):
		return nil
	case p != nil && p.openedBy != byPage:
		return refusal.Conflict("Pegwarden was started with --serial or --gpio, which keeps that port connected. To disconnect it, start Pegwarden again without that flag.")
	}
	chosen := ""
	for name, other := range m.ports.byPath {
		if other.openedBy == byPage && other != p {
			chosen += name + "\n"
		}
	}
	if use {
		chosen += path + "\n"
	}
	if err := m.Store.SetSetting(portsSetting, chosen); err != nil {
		return refusal.Storage(err)
	}
	if use {
		m.open(path, byPage, m.Ports.Keep)
	} else {
		p.closedOnPage.Store(true)
		m.shut(p)
	}
	return nil
}
