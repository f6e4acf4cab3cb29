package bridge

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/camera"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/mjpeg"
)

// cameraKind is the Kind of a camera that watches for dice. It is stored.
const cameraKind = "camera"

const (
	// maxSenders is how many callers of SendFrame are kept as cameras.
	maxSenders = 8
	// senderSilence is how long one may send nothing before it is taken to have gone.
	senderSilence = 4 * time.Second
)

// watching is what only a camera has. The rig's lock guards it.
type watching struct {
	*camera.Camera
	name string
	// status is the camera's, as its game was last told.
	status camera.Status
	// stop is nil for a stream, which is never forgotten.
	stop context.CancelFunc
}

func parseStreams(addresses []string) (streams []mjpeg.Stream, err error) {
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
func cameraSerial(identity string) string { return "cam-" + hashOf(cameraKind + identity)[:8] }

func (r *rig) openStreams(streams []mjpeg.Stream) {
	r.lock.Lock()
	defer r.lock.Unlock()
	for _, stream := range streams {
		// Two streams may differ only in what their names leave out.
		name := stream.Name()
		for number := 2; r.devices[cameraSerial(name)] != nil; number++ {
			name = fmt.Sprintf("%s (%d)", stream.Name(), number)
		}
		d := r.addCamera(r.ctx, cameraSerial(name), name, camera.Config{})
		r.running.Go(func() { stream.Keep(r.ctx, d.camera) })
	}
}

func (r *rig) addCamera(ctx context.Context, serial, name string, config camera.Config) *device {
	d := &device{Hello: wire.Hello{Kind: cameraKind, Serial: serial}, appeared: time.Now(), exam: &exam{}}
	config.Read, config.Log = seedice.Read, r.bridge.log
	config.Changed = func() { r.hearCamera(d) }
	config.Taker = func() func(image.Image, camera.Throw) error { return r.takerFor(d) }
	d.camera = &watching{Camera: camera.New(config), name: name}
	d.camera.status = d.camera.Status()
	r.devices[serial] = d
	r.running.Go(func() { d.camera.Run(ctx) })
	r.report(d)
	return d
}

func (r *rig) hearCamera(d *device) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.devices[d.Serial] != d || r.ctx.Err() != nil {
		return
	}
	before, now := d.camera.status, d.camera.Status()
	d.camera.status, d.motion = now, ""
	switch {
	case now.Connected && !before.Connected:
		r.bridge.log.Info("A camera is connected.", "camera", d.camera.name, "device", d.Serial)
	case !now.Connected && (before.Connected || now.Advice != before.Advice):
		r.bridge.log.Info(now.Advice, "camera", d.camera.name)
	}
	if now.Connected {
		d.motion = map[bool]wire.Motion{false: "idle", true: "shake"}[now.Moving]
	} else if before.Connected {
		d.gone = time.Now()
	}
	if err := r.offer(d); err != nil {
		r.bridge.log.Error("A device could not join its game.", "device", d.Serial, "cause", err)
	}
	r.report(d)
}

// takerFor returns what logs one throw, for the game that a camera serves now. That holds no lock of the rig's.
func (r *rig) takerFor(d *device) func(image.Image, camera.Throw) error {
	r.lock.Lock()
	defer r.lock.Unlock()
	table := r.tableOf(d.Serial)
	return func(frame image.Image, throw camera.Throw) error {
		err := r.bridge.takeSeen(table, seenThrow{frame: frame, dice: throw.Dice, doubt: throw.Doubt})
		if err != nil && !errors.Is(err, ErrStorage) && table != nil {
			// The game would refuse it for ever, and hold up every later throw.
			r.bridge.log.Error("A game refused a camera's throw, so it is only in the dice log.", "game", table.id, "cause", err)
			table = nil
			return r.bridge.takeSeen(nil, seenThrow{frame: frame, dice: throw.Dice, doubt: throw.Doubt})
		}
		return err
	}
}

// SendFrame takes the next JPEG from a phone or a program that is a camera, and keeps it. The sender is known by
// its token, and listed under name. first is true if the frame does not follow on from the sender's last.
// It returns at once, so what it says of the camera is from before this frame.
func (b *Bridge) SendFrame(token, name string, jpeg []byte, first bool) (Device, error) {
	if err := camera.Check(jpeg); err != nil {
		return Device{}, problem{ErrInvalid, err}
	}
	r, serial := b.rig, cameraSerial(hashOf(token))
	r.lock.Lock()
	defer r.lock.Unlock()
	d := r.devices[serial]
	if d == nil {
		if err := r.makeRoomForSender(); err != nil {
			return Device{}, err
		}
		ctx, stop := context.WithCancel(r.ctx)
		d = r.addCamera(ctx, serial, name, camera.Config{
			Silence: senderSilence, Silent: "It has stopped sending pictures. Open the Camera page on it, and keep that page on its screen.",
		})
		d.camera.stop = stop
	}
	if first {
		d.camera.Restart()
	}
	d.camera.Frame(jpeg)
	return r.describe(d), nil
}

// makeRoomForSender forgets one that has gone, if there are too many.
func (r *rig) makeRoomForSender() error {
	senders := slices.DeleteFunc(r.sortedDevices(), func(d *device) bool { return d.camera == nil || d.camera.stop == nil })
	if err := r.ctx.Err(); err != nil || len(senders) < maxSenders {
		return err
	}
	for _, d := range senders {
		if !d.connected() && time.Since(d.appeared) > senderSilence {
			d.camera.stop()
			delete(r.devices, d.Serial)
			return nil
		}
	}
	return refuse(ErrConflict, "The table already has its limit of %d phones as cameras. Stop one of them, and try again.", maxSenders)
}

// CameraView is what a watching camera sees. Its Device's Motion says whether something is moving.
type CameraView struct {
	Device Device
	// Picture is a recent frame. It is nil while the camera is not connected, or serves a game with secrets. It must not be changed.
	Picture []byte
	// Lying has the dice as they were when they last lay still, and LastThrow is nil until there has been one. Neither has an ID.
	Lying     Sighting
	LastThrow *Sighting
}

// CameraView returns what a camera sees. It is named by its serial number, or by the token that it sends frames with.
func (b *Bridge) CameraView(serialOrToken string) (CameraView, error) {
	r := b.rig
	r.lock.Lock()
	defer r.lock.Unlock()
	for _, serial := range []string{serialOrToken, cameraSerial(hashOf(serialOrToken))} {
		if d := r.devices[serial]; d != nil && d.camera != nil {
			status := d.camera.status
			view := CameraView{Device: r.describe(d), Lying: Sighting{Width: status.Width, Height: status.Height, Dice: seenDice(status.Dice)}}
			if last := status.Last; last != nil {
				view.LastThrow = &Sighting{Doubt: last.Doubt, Width: status.Width, Height: status.Height, Dice: seenDice(last.Dice)}
			}
			// Somebody's cards or phone may be in view.
			if table := r.tableOf(serial); table == nil || !table.info.Secrets || table.now.Load().game.Over() {
				view.Picture = d.camera.Picture()
			}
			return view, nil
		}
	}
	return CameraView{}, refuse(ErrNotFound, "No such camera has connected.")
}
