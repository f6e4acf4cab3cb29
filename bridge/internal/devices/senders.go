package devices

import (
	"context"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/camera"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/source"
)

const (
	// maxSenders is how many callers of SendFrame are kept as cameras.
	maxSenders = 8
	// senderSilence is how long one may send nothing before it is taken to have gone.
	senderSilence = 4 * time.Second
)

func senderSerial(watches, token string) string { return cameraSerial(watches, seating.Hash(token)) }

// senderSerials lists the serial numbers that a sender can have. It has one at a time.
func senderSerials(token string) []string {
	return []string{senderSerial(source.WatchesDice, token), senderSerial(source.WatchesBoard, token)}
}

// KnowsSender reports whether a token's camera has sent frames since the bridge started, or still serves a game from before that.
func (m *Manager) KnowsSender(watches, token string) bool {
	now := m.placementOf(senderSerial(watches, token))
	return now.device != nil || now.game != ""
}

// SendFrame takes the next JPEG from a phone or a program that is a camera. It does not wait for the frame to be looked at.
func (m *Manager) SendFrame(watches, token, name string, jpeg []byte, first bool) (source.Device, error) {
	if err := camera.Check(jpeg); err != nil {
		return source.Device{}, refusal.As(refusal.ErrInvalid, err)
	}
	c, err := m.sender(watches, token, name)
	if err != nil {
		return source.Device{}, err
	}
	if first {
		c.camera.Restart()
	}
	c.camera.Frame(jpeg)
	return m.describe(c), nil
}

// sender returns a token's camera, starting it if it is new.
func (m *Manager) sender(watches, token, name string) (*watchingCamera, error) {
	serial := senderSerial(watches, token)
	m.addingSender.Lock()
	defer m.addingSender.Unlock()
	if c, known := m.placementOf(serial).device.(*watchingCamera); known {
		return c, nil
	}
	for _, other := range senderSerials(token) {
		if other == serial {
			continue
		}
		if err := m.retireSender(other); err != nil {
			return nil, err
		}
	}
	if err := m.makeRoomForSender(); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(m.ctx)
	c := &watchingCamera{manager: m, serial: serial, name: name, watches: watches, stop: stop}
	c.start(ctx, camera.Config{
		Silence: senderSilence, Silent: "It has stopped sending pictures. Open the Camera page on it, and keep that page on its screen.",
		OneThread: inBrowser,
	})
	return c, nil
}

// retireSender ends a camera whose sender has turned to watch something else, so that its game does not wait for it.
func (m *Manager) retireSender(serial string) error {
	now := m.placementOf(serial)
	if now.device == nil && now.game == "" {
		return nil
	}
	return m.move(func(mv *mover) error {
		if err := mv.detach(serial, source.Released); err != nil {
			return err
		}
		if c, isCamera := now.device.(*watchingCamera); isCamera {
			c.stop()
		}
		mv.forget(mv.slot(serial))
		return nil
	})
}

// makeRoomForSender forgets one that has gone, if there are too many.
func (m *Manager) makeRoomForSender() error {
	senders, gone := 0, []*watchingCamera{}
	for _, s := range m.allSlots() {
		now := m.placementOf(s.serial)
		if c, isCamera := now.device.(*watchingCamera); isCamera && c.stop != nil {
			if senders++; !now.isConnected() && time.Since(now.appeared) > senderSilence {
				gone = append(gone, c)
			}
		}
	}
	switch {
	case m.ctx.Err() != nil:
		return refusal.ErrClosed
	case senders < maxSenders:
		return nil
	case len(gone) == 0:
		return refusal.Conflict("Pegwarden already has %d phones as cameras, which is its limit. Stop one of them, and try again.", maxSenders)
	}
	return m.move(func(mv *mover) error {
		gone[0].stop()
		mv.forget(gone[0].slot)
		return nil
	})
}

// forget empties a slot. It is kept only if a game is waiting for its device to come back.
func (mv *mover) forget(s *slot) {
	mv.lock.Lock()
	defer mv.lock.Unlock()
	if s.placement.device = nil; s.placement.game == "" {
		delete(mv.slots, s.serial)
	}
}

// Sight is what a camera sees.
type Sight struct {
	Device source.Device
	camera.Status
	// Picture is a recent frame, unless that could give a secret away.
	Picture []byte
}

// Sight returns what a camera sees. It is named by its serial number, or by the token that it sends frames with.
func (m *Manager) Sight(serialOrToken string) (Sight, error) {
	for _, serial := range append(senderSerials(serialOrToken), serialOrToken) {
		if c, isCamera := m.placementOf(serial).device.(*watchingCamera); isCamera {
			sight := Sight{Device: m.describe(c), Status: *c.seen.Load()}
			// Somebody's cards or phone may be in view.
			if table := c.served(); table == nil || !table.ForDevices().HasSecrets {
				sight.Picture = c.camera.Picture()
			}
			return sight, nil
		}
	}
	return Sight{}, refusal.NotFound("No such camera has connected.")
}
