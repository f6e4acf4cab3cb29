package camera

import (
	"bytes"
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/throws"
)

// badFrames is how many in a row must be unreadable to be worth a word, as Wi-Fi cameras spoil one now and then.
const badFrames = 3

// subject is what a camera is pointed at: a bowl or a board. It queues whatever it finds to be saved.
type subject interface {
	see(next *frame)
	// deadline returns when to call silence if no frame has come by then, or false if there is no need.
	deadline() (throws.Millis, bool)
	silence(now throws.Millis)
	// interrupt says that frames may have been missed.
	interrupt()
	// describe fills in what it sees, and reports whether it has read a scene yet.
	describe(status *Status) (hasRead bool)
}

// watcher is the part of a camera that only the watching goroutine uses.
type watcher struct {
	*Camera
	subject subject
	// last is the latest frame that was looked at.
	last *frame
	// lastReceived is when the latest frame of any kind came.
	lastReceived throws.Millis
	bad          int
}

// watch returns when ctx ends, or after a panic, which must not end the games.
func (c *Camera) watch(ctx context.Context) {
	defer func() {
		if cause := recover(); cause != nil {
			c.readerFailed(cause)
		}
	}()
	w := &watcher{Camera: c, subject: &bowl{found: c.queueBowlThrow}, lastReceived: c.clock.now()}
	if c.readings != nil {
		w.subject = newBoardWatch(c)
	}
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
		now := c.clock.now()
		for w.takeNext() {
			now = c.clock.now()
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
	c.show(c.Picture(), func(s *Status) {
		s.Dice = nil
		c.adviseOfFailure(s)
	})
}

func (c *Camera) adviseOfFailure(s *Status) {
	const advice = "Pegwarden failed while reading this camera's picture, so it may have missed a %s.%s"
	if s.Advice = fmt.Sprintf(advice, "throw", whereDetailsAre); c.readings != nil {
		s.Board.Advice = fmt.Sprintf(advice, "move", whereDetailsAre)
	}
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
	w.subject.interrupt()
	w.last = nil
	if advice != "" {
		w.show(nil, func(s *Status) { *s = Status{Advice: advice, Last: s.Last} })
	}
}

// handleTimeouts does what is due by now, and returns how long it is until the next thing.
func (w *watcher) handleTimeouts(now throws.Millis) (wait throws.Millis, waiting bool) {
	lostAt := w.lastReceived + throws.Millis(w.config.Silence.Milliseconds())
	mayBeLost := w.config.Silence != 0 && (w.last != nil || w.readerFailing)
	due, expected := w.subject.deadline()
	switch {
	case mayBeLost && now >= lostAt && (!expected || due > lostAt):
		w.reset(w.config.Silent)
		return 0, false
	case expected && now >= due:
		w.look(func() { w.subject.silence(now) })
		w.showSeen()
		return 0, true
	case expected:
		return due - now, true
	default:
		return lostAt - now, mayBeLost
	}
}

// look does work that may be slow.
func (w *watcher) look(work func()) {
	if w.config.OneThread {
		resume := w.clock.stop()
		defer resume()
	}
	work()
}

func (w *watcher) take(next *frame) {
	if w.last != nil && bytes.Equal(next.sent, w.last.sent) {
		next.contents = w.last.contents
	}
	w.lastReceived = next.at
	w.look(func() { w.subject.see(next) })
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
	if w.last == nil {
		return
	}
	size := w.last.size()
	seen := Status{Connected: true, Width: size.X, Height: size.Y}
	hasRead := w.subject.describe(&seen)
	if w.readerFailing = w.readerFailing && !hasRead; w.readerFailing {
		w.adviseOfFailure(&seen)
	}
	w.show(w.last.file, func(s *Status) {
		seen.Last = s.Last
		*s = seen
	})
}
