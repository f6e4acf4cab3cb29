package devices

import (
	"context"
	"fmt"
	"image"
	"slices"
	"sync/atomic"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/camera"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/bridge/internal/source"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/mjpeg"
)

// diceCamera is a camera that watches for dice.
type diceCamera struct {
	camera       *camera.Camera
	manager      *Manager
	slot         *slot
	serial, name string
	// seen is the camera's status, as its game was last told.
	seen atomic.Pointer[camera.Status]
	// stop is nil for a stream, which is never forgotten.
	stop context.CancelFunc
}

// Senses is part of source.Source.
func (*diceCamera) Senses() source.Senses { return source.Dice }

// Light is part of source.Source.
func (*diceCamera) Light(string) {}

// Status is part of source.Source.
func (c *diceCamera) Status() source.Status {
	seen := c.seen.Load()
	status := source.Status{Kind: source.Camera, Serial: c.serial, Name: c.name, Connected: seen.Connected, Advice: seen.Advice}
	if seen.Connected && seen.Moving {
		status.Motion = wire.Shake
	} else if seen.Connected {
		status.Motion = wire.Idle
	}
	return status
}

// ParseStreams checks the addresses of cameras' streams.
func ParseStreams(addresses []string) (streams []mjpeg.Stream, err error) {
	for i, address := range addresses {
		stream, err := mjpeg.Parse(address)
		if err != nil {
			return nil, fmt.Errorf("camera %d: %w", i+1, err)
		}
		if slices.Contains(addresses[:i], address) {
			return nil, fmt.Errorf("the camera %s is given twice, so each throw would be logged twice", stream.Name())
		}
		streams = append(streams, stream)
	}
	return streams, nil
}

// cameraSerial makes a serial number that is the same after a restart, and tells nothing of what it is made from.
func cameraSerial(identity string) string { return "cam-" + seating.Hash(source.Camera + identity)[:8] }

func (m *Manager) openStreams() {
	for _, stream := range m.Streams {
		// Two streams may differ only in what their names leave out.
		name := stream.Name()
		for number := 2; m.placementOf(cameraSerial(name)).device != nil; number++ {
			name = fmt.Sprintf("%s (%d)", stream.Name(), number)
		}
		c := &diceCamera{manager: m, serial: cameraSerial(name), name: name}
		c.start(m.ctx, camera.Config{})
		m.start(func() { stream.Run(m.ctx, c.camera) })
	}
}

// start gives a new diceCamera its camera and its slot, and runs it until ctx ends.
func (c *diceCamera) start(ctx context.Context, config camera.Config) {
	m := c.manager
	config.Read, config.Log, config.Changed, config.Taker = seedice.Read, m.Log, c.changed, c.taker
	c.camera = camera.New(config)
	c.seen.Store(new(c.camera.Status()))
	c.slot = m.slot(c.serial)
	m.place(c.slot, func(p *placement) { p.device, p.appeared = c, time.Now() })
	m.start(func() {
		c.report()
		c.camera.Run(ctx)
	})
}

func (c *diceCamera) report() {
	c.slot.busy.Lock()
	defer c.slot.busy.Unlock()
	c.manager.report(c.serial)
}

func (c *diceCamera) changed() {
	m := c.manager
	if m.placementOf(c.serial).device != c || m.ctx.Err() != nil {
		return
	}
	before, now := c.seen.Load(), c.camera.Status()
	switch {
	case now.Connected && !before.Connected:
		m.Log.Info("A camera is connected.", "camera", c.name, "device", c.serial)
	case !now.Connected && (before.Connected || now.Advice != before.Advice):
		m.Log.Info(now.Advice, "camera", c.name)
	}
	if before.Connected && !now.Connected {
		m.place(c.slot, func(p *placement) { p.gone = time.Now() })
	}
	c.seen.Store(&now)
	m.joinGame(c.serial)
	c.report()
}

// served returns the game that the camera serves, or nil. One that is being moved is between games, so the move is waited for.
func (c *diceCamera) served() Table {
	c.slot.busy.Lock()
	defer c.slot.busy.Unlock()
	return c.manager.tableOf(c.serial)
}

// taker returns what logs one throw, for the game that the camera serves now.
func (c *diceCamera) taker() func(image.Image, camera.Throw) error {
	m, table := c.manager, c.served()
	return func(frame image.Image, throw camera.Throw) error {
		if table != nil {
			if err := m.LogSeen(table.ID(), frame, throw); !m.isRefusal(table, err) {
				return err
			}
			table = nil
		}
		return m.LogSeen("", frame, throw)
	}
}
