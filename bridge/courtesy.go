package bridge

import (
	"context"
	"sync/atomic"
	"time"
)

const (
	// rightOfWay is how long searches stand aside for a change: enough to save it and send it to every phone.
	rightOfWay = 4 * time.Millisecond
	// mostStretch bounds how many times its limit a search may last by standing aside, so that a busy night cannot stop the coach.
	mostStretch = 3
)

// lastChange is when any table last began or finished a change.
var lastChange atomic.Pointer[time.Time]

func claimRightOfWay() { lastChange.Store(new(time.Now())) }

// courteous is a search's context. A search asks for Err every quarter of a millisecond, and is held
// there while a table is changing. That time is not counted against it.
type courteous struct {
	context.Context
	end time.Time
}

func withCourtesy(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	bounded, stop := context.WithTimeout(ctx, mostStretch*limit)
	return &courteous{bounded, time.Now().Add(limit)}, stop
}

func (c *courteous) Err() error {
	now := time.Now()
	if now.After(c.end) {
		return context.DeadlineExceeded
	}
	if changed := lastChange.Load(); changed != nil && now.Sub(*changed) < rightOfWay {
		time.Sleep(rightOfWay - now.Sub(*changed))
		c.end = c.end.Add(time.Since(now))
	}
	return c.Context.Err()
}
