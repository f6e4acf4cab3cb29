package camera

import (
	"bytes"
	"context"
	"runtime/debug"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/bridge/internal/throws"
	"github.com/pegwarden/pegwarden/bridge/internal/thumbnail"
)

const (
	// restless is how long the picture may keep moving before players are told.
	restless throws.Millis = 8000
	// badFrames is how many in a row must be unreadable to be worth a word, as Wi-Fi cameras spoil one now and then.
	badFrames = 3
)

// watcher is the part of a camera that only the watching goroutine uses.
type watcher struct {
	*Camera
	detector throws.Detector
	// last is the latest frame that was looked at.
	last *frame
	// heard is when the latest frame of any kind came.
	heard throws.Millis
	bad   int
	// calm is the time of the last frame that showed the scene at rest.
	calm throws.Millis
}

// watch returns when ctx ends, or after a fault, which must not end the games.
func (c *Camera) watch(ctx context.Context) {
	defer func() {
		if cause := recover(); cause != nil {
			c.config.Log.Error("A camera's reader failed.", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	w := &watcher{Camera: c, heard: c.now()}
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.arrived:
		case <-timer.C:
		}
		// The time is taken first, so that a frame which comes meanwhile is not mistaken for silence.
		now := c.now()
		for w.takeNext() {
			now = c.now()
		}
		if wait, waiting := w.passTime(now); waiting {
			timer.Reset(time.Duration(wait) * time.Millisecond)
		} else {
			timer.Stop()
		}
	}
}

// takeNext reports whether there was anything to take.
func (w *watcher) takeNext() bool {
	w.lock.Lock()
	broken, lost := w.broken, w.lost
	var next *frame
	if w.broken = false; !broken && len(w.waiting) > 0 {
		next, w.waiting = w.waiting[0], w.waiting[1:]
	}
	w.lock.Unlock()
	switch {
	case broken:
		w.forget(lost)
	case next != nil:
		w.take(next)
	}
	return broken || next != nil
}

func (w *watcher) forget(advice string) {
	w.detector, w.last, w.calm = throws.Detector{}, nil, 0
	if advice != "" {
		w.show(nil, func(s *Status) { *s = Status{Advice: advice, Last: s.Last} })
	}
}

// passTime does what is due by now, and returns how long it is until the next thing.
func (w *watcher) passTime(now throws.Millis) (wait throws.Millis, waiting bool) {
	if due, expected := w.detector.Deadline(); expected && now < due {
		return due - now, true
	} else if expected {
		w.hand(w.detector.Silence())
		w.showSeen()
		return 0, true
	}
	if w.config.Silence == 0 || w.last == nil {
		return 0, false
	}
	if due := w.heard + throws.Millis(w.config.Silence.Milliseconds()); now < due {
		return due - now, true
	}
	w.forget(w.config.Silent)
	return 0, false
}

func (w *watcher) take(next *frame) {
	if w.last != nil && bytes.Equal(next.sent, w.last.sent) {
		next.contents = w.last.contents
	}
	w.heard = next.at
	w.hand(w.detector.See(next.at, next))
	switch {
	case next.small != nil:
		w.last, w.bad = next, 0
		w.showSeen()
	case next.fault != nil:
		if w.bad++; w.bad >= badFrames || w.last == nil {
			w.forget("Its pictures cannot be read. " + next.fault.Error())
		}
	}
}

func (w *watcher) showSeen() {
	reading, rested := w.detector.Seen()
	if !w.detector.Moving() || w.calm == 0 {
		w.calm = w.last.at + 1
	}
	w.show(w.last.file, func(s *Status) {
		size := w.last.small.Rect.Size().Mul(thumbnail.Scale)
		*s = Status{Connected: true, Moving: w.detector.Moving() || !rested, Width: size.X, Height: size.Y, Dice: reading.Dice, Last: s.Last}
		// An empty bowl is no fault.
		if w.last.at-w.calm > restless {
			s.Advice = "The picture never keeps still, so no throw can be read. Stand the camera on something firm, with only the bowl in view."
		} else if reading.Doubt != seedice.NoDice {
			s.Advice = reading.Doubt.Advice()
		}
	})
}
