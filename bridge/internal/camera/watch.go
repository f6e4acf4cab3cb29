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
	// restingPace is the time between the frames that are looked at while nothing moves.
	restingPace throws.Millis = 150
	// badFrames is how many in a row must be unreadable to be worth a word, as Wi-Fi cameras spoil one now and then.
	badFrames = 3
)

// watcher is the part of a camera that only the watching goroutine uses.
type watcher struct {
	*Camera
	detector throws.Detector
	// last is the latest frame that was looked at, and skipped is those since. They are looked at after all if the next shows a change.
	last    *frame
	skipped []*frame
	// heard is when the latest frame of any kind came.
	heard throws.Millis
	bad   int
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
	w.detector, w.last, w.skipped = throws.Detector{}, nil, nil
	if advice != "" {
		w.show(nil, func(s *Status) { *s = Status{Advice: advice, Last: s.Last} })
	}
}

// passTime does what is due by now, and returns how long it is until the next thing.
func (w *watcher) passTime(now throws.Millis) (wait throws.Millis, waiting bool) {
	if len(w.skipped) > 0 {
		// A camera that sends only what differs may send nothing more.
		if due := w.heard + restingPace; now < due {
			return due - now, true
		}
		newest := w.skipped[len(w.skipped)-1]
		w.skipped = w.skipped[:len(w.skipped)-1]
		w.look(newest)
	}
	if due, moving := w.detector.Deadline(); moving && now < due {
		return due - now, true
	} else if moving {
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
	w.heard = next.at
	if _, moving := w.detector.Deadline(); w.last != nil && !moving && next.at-w.last.at < restingPace && len(w.skipped) < backlog {
		w.skipped = append(w.skipped, next)
	} else {
		w.look(next)
	}
}

func (w *watcher) look(next *frame) {
	if w.last != nil && bytes.Equal(next.file, w.last.file) {
		next.small, next.reading = w.last.small, w.last.reading
	}
	if err := next.open(); err != nil {
		if w.bad++; w.bad >= badFrames || w.last == nil {
			w.forget("Its pictures cannot be read. " + err.Error())
		}
		return
	}
	if len(w.skipped) > 0 && !w.detector.Unchanged(next) {
		for _, earlier := range w.skipped {
			if earlier.open() == nil {
				w.hand(w.detector.See(earlier.at, earlier))
			}
		}
	}
	w.last, w.skipped, w.bad = next, nil, 0
	w.hand(w.detector.See(next.at, next))
	w.showSeen()
}

func (w *watcher) showSeen() {
	reading, rested := w.detector.Seen()
	w.show(w.last.file, func(s *Status) {
		size := w.last.small.Rect.Size().Mul(thumbnail.Scale)
		*s = Status{Connected: true, Moving: w.detector.Moving() || !rested, Width: size.X, Height: size.Y, Dice: reading.Dice, Last: s.Last}
		// An empty bowl is no fault.
		if reading.Doubt != seedice.NoDice {
			s.Advice = reading.Doubt.Advice()
		}
	})
}
