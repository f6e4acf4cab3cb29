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
	// maxMovingTime is how long the picture may keep moving before players are told.
	maxMovingTime throws.Millis = 8000
	// badFrames is how many in a row must be unreadable to be worth a word, as Wi-Fi cameras spoil one now and then.
	badFrames = 3
)

const readerFailedAdvice = "Pegwarden failed while reading this camera's picture, so it may have missed a throw. The details are in the terminal where Pegwarden runs."

// watcher is the part of a camera that only the watching goroutine uses.
type watcher struct {
	*Camera
	detector throws.Detector
	// last is the latest frame that was looked at.
	last *frame
	// lastReceived is when the latest frame of any kind came.
	lastReceived throws.Millis
	bad          int
	// lastStill is the time of the last frame that showed the scene at rest.
	lastStill throws.Millis
}

// watch returns when ctx ends, or after a panic, which must not end the games.
func (c *Camera) watch(ctx context.Context) {
	defer func() {
		if cause := recover(); cause != nil {
			c.readerFailed(cause)
		}
	}()
	w := &watcher{Camera: c, lastReceived: c.now()}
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
		if wait, waiting := w.handleTimeouts(now); waiting {
			timer.Reset(time.Duration(wait) * time.Millisecond)
		} else {
			timer.Stop()
		}
	}
}

// readerFailed tells the players. It logs only the first of a run of panics, as the same scene may cause one at every frame.
func (c *Camera) readerFailed(cause any) {
	if !c.readerFailing {
		c.config.Log.Error("A camera's reader failed.", "cause", cause, "stack", string(debug.Stack()))
	}
	c.readerFailing = true
	c.show(c.Picture(), func(s *Status) { s.Advice, s.Dice = readerFailedAdvice, nil })
}

// takeNext reports whether there was anything to take.
func (w *watcher) takeNext() bool {
	w.lock.Lock()
	interrupted, lost := w.interrupted, w.lost
	var next *frame
	if w.interrupted = false; !interrupted && len(w.waiting) > 0 {
		next, w.waiting = w.waiting[0], w.waiting[1:]
	}
	w.lock.Unlock()
	switch {
	case interrupted:
		w.reset(lost)
	case next != nil:
		w.take(next)
	}
	return interrupted || next != nil
}

func (w *watcher) reset(advice string) {
	w.detector, w.last, w.lastStill = throws.Detector{}, nil, 0
	if advice != "" {
		w.show(nil, func(s *Status) { *s = Status{Advice: advice, Last: s.Last} })
	}
}

// handleTimeouts does what is due by now, and returns how long it is until the next thing.
func (w *watcher) handleTimeouts(now throws.Millis) (wait throws.Millis, waiting bool) {
	if due, expected := w.detector.Deadline(); expected && now < due {
		return due - now, true
	} else if expected {
		w.queueThrow(w.detector.Silence())
		w.showSeen()
		return 0, true
	}
	if w.config.Silence == 0 || w.last == nil && !w.readerFailing {
		return 0, false
	}
	if due := w.lastReceived + throws.Millis(w.config.Silence.Milliseconds()); now < due {
		return due - now, true
	}
	w.reset(w.config.Silent)
	return 0, false
}

func (w *watcher) take(next *frame) {
	if w.last != nil && bytes.Equal(next.sent, w.last.sent) {
		next.contents = w.last.contents
	}
	w.lastReceived = next.at
	w.queueThrow(w.detector.See(next.at, next))
	switch {
	case next.small != nil:
		w.last, w.bad = next, 0
		w.showSeen()
	case next.fault != nil:
		if w.bad++; w.bad >= badFrames || w.last == nil {
			w.reset("Its pictures cannot be read. " + next.fault.Error())
		}
	}
}

func (w *watcher) showSeen() {
	reading, rested := w.detector.Seen()
	w.readerFailing = w.readerFailing && !rested
	if !w.detector.Moving() || w.lastStill == 0 {
		w.lastStill = w.last.at + 1
	}
	w.show(w.last.file, func(s *Status) {
		size := w.last.small.Rect.Size().Mul(thumbnail.Scale)
		*s = Status{Connected: true, Moving: w.detector.Moving() || !rested, Width: size.X, Height: size.Y, Dice: reading.Dice, Last: s.Last}
		switch {
		case w.readerFailing:
			s.Advice = readerFailedAdvice
		case w.last.at-w.lastStill > maxMovingTime:
			s.Advice = "The picture never keeps still, so no throw can be read. Stand the camera on something firm, with only the bowl in view."
		case reading.Doubt != seedice.NoDice: // An empty bowl is no fault.
			s.Advice = reading.Doubt.Advice()
		}
	})
}
