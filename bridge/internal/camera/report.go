package camera

import (
	"image"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/throws"
)

const (
	retryPause = time.Second
	// maxUnsaved bounds the memory that a full disk can cost. Players will have been told long before.
	maxUnsaved = 100
)

type unsaved struct {
	Throw
	frame *frame
	take  func(image.Image, Throw) error
}

// queueThrow puts a throw, if there is one, in line to be saved.
func (c *Camera) queueThrow(throw *throws.Throw) {
	if throw == nil {
		return
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	if len(c.unsaved) == maxUnsaved {
		c.config.Log.Error("A camera's throw is lost, as too many are waiting to be saved.")
		return
	}
	c.unsaved = append(c.unsaved, &unsaved{Throw: Throw{throw.Dice, throw.Doubt}, frame: throw.Picture.(*frame)})
	signal(c.changed)
}

// report saves throws and tells of changes until the watching has ended.
func (c *Camera) report(watched <-chan struct{}) {
	var retry <-chan time.Time
	for {
		select {
		case <-watched:
			c.save()
			return
		case <-c.changed:
		case <-retry:
		}
		if retry = nil; !c.save() {
			retry = time.After(retryPause)
		}
		c.config.Changed()
	}
}

// save reports whether every throw has been saved.
func (c *Camera) save() bool {
	c.lock.Lock()
	line := c.unsaved
	c.lock.Unlock()
	for _, u := range line {
		if u.take == nil {
			u.take = c.config.Taker()
		}
	}
	for _, u := range line {
		// It has been decoded before. Were that to fail now, the throw would only lack its picture.
		whole, _ := u.frame.decode()
		err := u.take(whole, u.Throw)
		c.lock.Lock()
		if c.saveErr = err; err == nil {
			c.unsaved, c.status.Last = c.unsaved[1:], new(u.Throw)
		}
		c.lock.Unlock()
		if err != nil {
			return false
		}
	}
	return true
}
