package camera

import (
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/throws"
)

// clock is a camera's time, which can be stopped. It is safe for concurrent use.
type clock struct {
	lock sync.Mutex
	// zero is when it would have started, had it never been stopped. stopped is the zero time while it runs.
	zero, stopped time.Time
}

func (c *clock) now() throws.Millis {
	c.lock.Lock()
	defer c.lock.Unlock()
	if !c.stopped.IsZero() {
		return throws.Millis(c.stopped.Sub(c.zero).Milliseconds())
	}
	return throws.Millis(time.Since(c.zero).Milliseconds())
}

// stop holds the time still until resume is called.
func (c *clock) stop() (resume func()) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.stopped = time.Now()
	return func() {
		c.lock.Lock()
		defer c.lock.Unlock()
		c.zero, c.stopped = c.zero.Add(time.Since(c.stopped)), time.Time{}
	}
}
