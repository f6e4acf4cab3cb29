package link

import (
	"sync/atomic"
	"time"

	"go.bug.st/serial"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// lightsInterval is how often the lights are sent again, since noise may have spoilt the line.
const lightsInterval = time.Second

// writer is the wire.Device of a serial port. A write can block for ever, so it has a goroutine of its
// own, and drops what does not fit: the protocol repeats all that matters.
type writer struct {
	port    serial.Port
	lines   chan []byte
	lights  atomic.Pointer[string]
	relit   chan struct{}
	stop    chan struct{}
	stopped chan struct{}
}

func startWriter(port serial.Port) *writer {
	w := &writer{port: port, lines: make(chan []byte, 64), relit: make(chan struct{}, 1), stop: make(chan struct{}), stopped: make(chan struct{})}
	w.lights.Store(new(""))
	go w.run()
	return w
}

func (w *writer) Ack(event wire.Event) { w.send(wire.Ack(event)) }

func (w *writer) Probe() { w.send(wire.Probe()) }

func (w *writer) Calibrate(levels wire.Levels) { w.send(wire.Frame(levels.String())) }

func (w *writer) Light(lights string) {
	if *w.lights.Swap(&lights) != lights {
		select {
		case w.relit <- struct{}{}:
		default:
		}
	}
}

func (w *writer) send(line []byte) {
	select {
	case w.lines <- line:
	default:
	}
}

func (w *writer) run() {
	defer close(w.stopped)
	ticker := time.NewTicker(lightsInterval)
	defer ticker.Stop()
	for {
		var line []byte
		select {
		case <-w.stop:
		case line = <-w.lines:
		case <-w.relit:
		case <-ticker.C:
		}
		if lights := *w.lights.Load(); line == nil && lights != "" {
			line = wire.Leds(lights)
		}
		select {
		case <-w.stop:
			return
		default:
		}
		if line != nil {
			_, _ = w.port.Write(line) // a lost port shows on the reading side
		}
	}
}

// close waits for the goroutine first: the library writes to a bare descriptor, whose number could
// belong to another file once the port is closed. One that is stuck in a write starts no other.
func (w *writer) close() {
	close(w.stop)
	_ = w.port.ResetOutputBuffer()
	select {
	case <-w.stopped:
	case <-time.After(time.Second):
	}
	_ = w.port.Close()
}
