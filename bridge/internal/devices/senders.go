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

func senderSerial(token string) string { return cameraSerial(seating.Hash(token)) }

// SendFrame takes the next JPEG from a phone or a program that is a camera. It does not wait for the frame to be looked at.
func (m *Manager) SendFrame(token, name string, jpeg []byte, first bool) (source.Device, error) {
	if err := camera.Check(jpeg); err != nil {
		return source.Device{}, refusal.As(refusal.ErrInvalid, err)
	}
	c, err := m.sender(senderSerial(token), name)
	if err != nil {
		return source.Device{}, err
	}
	if first {
		c.camera.Restart()
	}
	c.camera.Frame(jpeg)
	return m.describe(c), nil
}

// sender returns the camera with a serial number, starting it if it is new.
func (m *Manager) sender(serial, name string) (*diceCamera, error) {
	m.addingSender.Lock()
	defer m.addingSender.Unlock()
	if c, known := m.placementOf(serial).device.(*diceCamera); known {
		return c, nil
	}
	if err := m.makeRoomForSender(); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(m.ctx)
	c := &diceCamera{manager: m, serial: serial, name: name, stop: stop}
	c.start(ctx, camera.Config{Silence: senderSilence, Silent: "It has stopped sending pictures. Open the Camera page on it, and keep that page on its screen."})
	return c, nil
}

// makeRoomForSender forgets one that has gone, if there are too many.
func (m *Manager) makeRoomForSender() error {
	senders, gone := 0, []*diceCamera{}
	for _, s := range m.allSlots() {
		now := m.placementOf(s.serial)
		if c, isCamera := now.device.(*diceCamera); isCamera && c.stop != nil {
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
	for _, serial := range []string{serialOrToken, senderSerial(serialOrToken)} {
		if c, isCamera := m.placementOf(serial).device.(*diceCamera); isCamera {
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
