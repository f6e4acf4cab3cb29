package devices

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/camera"
	"github.com/pegwarden/pegwarden/bridge/internal/source"
	"github.com/pegwarden/pegwarden/internal/mjpeg"
)

// Stream is a camera that is reached by an address.
type Stream struct {
	mjpeg.Stream
	watches string
}

// ParseStreams checks the addresses of the cameras over bowls, and of those over boards.
func ParseStreams(dice, boards []string) (streams []Stream, err error) {
	addresses := slices.Concat(dice, boards)
	if inBrowser && len(addresses) > 0 {
		return nil, errors.New("a browser cannot open a camera's stream")
	}
	for i, address := range addresses {
		stream := Stream{watches: source.WatchesDice}
		if i >= len(dice) {
			stream.watches = source.WatchesBoard
		}
		if stream.Stream, err = mjpeg.Parse(address); err != nil {
			return nil, fmt.Errorf("camera %d: %w", i+1, err)
		}
		if slices.Contains(addresses[:i], address) {
			return nil, fmt.Errorf("the camera %s is given twice, so each throw would be logged twice", stream.Name())
		}
		streams = append(streams, stream)
	}
	return streams, nil
}

func (m *Manager) openStreams() {
	for _, stream := range m.Streams {
		// Two streams may differ only in what their names leave out.
		name := stream.Name()
		for number := 2; m.placementOf(cameraSerial(stream.watches, name)).device != nil; number++ {
			name = fmt.Sprintf("%s (%d)", stream.Name(), number)
		}
		c := &watchingCamera{manager: m, serial: cameraSerial(stream.watches, name), name: name, watches: stream.watches}
		c.start(m.ctx, camera.Config{})
		m.start(func() { stream.Run(m.ctx, c.camera) })
	}
}
