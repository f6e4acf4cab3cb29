// Package coaching runs the coach at every table of one bridge: it plays seats, finds hints and traps,
// and reviews finished games. It thinks on goroutines of its own, holds no table's lock, and stands
// aside while any table is making a change. docs/coach.md describes the behaviour.
package coaching

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/panics"
	"github.com/pegwarden/pegwarden/internal/yield"
)

const (
	// thinkingTime bounds the search for a move, a hint or the traps in a position.
	thinkingTime = time.Second
	// yieldTime is how long searches wait after a change: enough to save it and send it to every phone.
	yieldTime = 4 * time.Millisecond
	// mostStretch bounds how many times its limit a search may last by yielding, so that a busy night cannot stop the coach.
	mostStretch = 3
)

// Timing is how the coach keeps time with people.
type Timing struct {
	// Pace is the least time between a move that the table saw and the coach's next, so that people can follow.
	Pace time.Duration
	// Patience is how long it waits for hands to do the chores, and between tries at saving a move.
	Patience time.Duration
}

// UsualTiming suits people at a table.
func UsualTiming() Timing { return Timing{Pace: 700 * time.Millisecond, Patience: 10 * time.Second} }

// Scheduler shares the coach's time among the tables. It is safe for concurrent use.
type Scheduler struct {
	timing Timing
	log    *slog.Logger
	// searching lets one search run at a time, however many tables want one, so that the other processors are free for moves.
	searching chan struct{}
	// lastChange is when any table last began or finished a change.
	lastChange atomic.Pointer[time.Time]

	// starting keeps work from being started while Close is waiting for it all.
	starting sync.Mutex
	ctx      context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup
}

// NewScheduler returns a scheduler with no work yet.
func NewScheduler(timing Timing, log *slog.Logger) *Scheduler {
	s := &Scheduler{timing: timing, log: log, searching: make(chan struct{}, 1)}
	s.ctx, s.stop = context.WithCancel(context.Background())
	return s
}

// Close cancels all the coach's work, and waits for it to end. None starts afterwards.
func (s *Scheduler) Close() {
	s.starting.Lock()
	s.stop()
	s.starting.Unlock()
	s.running.Wait()
}

// start runs work on a goroutine, unless the scheduler is closed, which it reports as false.
func (s *Scheduler) start(work func()) bool {
	s.starting.Lock()
	defer s.starting.Unlock()
	if s.ctx.Err() != nil {
		return false
	}
	s.running.Go(work)
	return true
}

// Yield has searches wait for a moment. Tables call it as they begin and finish each change.
func (s *Scheduler) Yield() { s.lastChange.Store(new(time.Now())) }

// search runs work once no other search is running, and within a limit of time.
func (s *Scheduler) search(ctx context.Context, limit time.Duration, work func(context.Context)) error {
	select {
	case s.searching <- struct{}{}:
		defer func() { <-s.searching }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.think(ctx, limit, work)
}

// think runs work within a limit of time. It survives a fault there, which would otherwise stop the bridge again whenever the game was opened.
func (s *Scheduler) think(ctx context.Context, limit time.Duration, work func(context.Context)) error {
	limited, stop := s.withTimeLimit(ctx, limit)
	defer stop()
	err := panics.Catch(s.log, "The coach failed.", func() error {
		work(limited)
		return nil
	})
	return cmp.Or(err, ctx.Err())
}

// withTimeLimit returns a search's context. The search comes to a yield.Point every quarter of a
// millisecond, and waits there while a table is changing. That time is not counted against its limit.
func (s *Scheduler) withTimeLimit(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	bounded, stop := context.WithTimeout(ctx, mostStretch*limit)
	end := time.Now().Add(limit)
	return yield.With(bounded, func() {
		now, changed := time.Now(), s.lastChange.Load()
		if now.After(end) {
			stop()
		} else if changed != nil && now.Sub(*changed) < yieldTime {
			time.Sleep(yieldTime - now.Sub(*changed))
			end = end.Add(time.Since(now))
		}
	}), stop
}
