package coaching

import (
	"context"
	"errors"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/panics"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/engine"
)

const (
	// reviewTime is shared among a game's positions, each of which gets at most mostPerPosition.
	reviewTime      = 6 * time.Second
	mostPerPosition = 150 * time.Millisecond
	// leastPerPosition is for games far longer than people play.
	leastPerPosition = 20 * time.Millisecond
)

// review is the review of one ending, which everyone who asks shares.
type review struct {
	// version is the public one at that ending.
	version int
	stop    context.CancelFunc
	// done is closed once result and err are set.
	done   chan struct{}
	result engine.Review
	err    error
}

// Review returns the review of a game that is over. It goes on if ctx ends, so a later call finds it ready.
func (c *Coach) Review(ctx context.Context, log history.Log) (engine.Review, error) {
	switch {
	case !c.info.Searched:
		return engine.Review{}, refusal.NotFound("The coach cannot review %s.", c.info.Title)
	case !log.Game().Over():
		return engine.Review{}, refusal.Conflict("The coach reviews a game only once it is over.")
	}
	r := c.reviewOf(log)
	select {
	case <-r.done:
		return r.result, r.err
	case <-ctx.Done():
		return engine.Review{}, ctx.Err()
	}
}

var errReviewStopped = refusal.Conflict("The game changed while the coach was reviewing it.")

// reviewOf starts the review of an ending, in place of any earlier one's. A caller whose ending has been overtaken gets the later one's.
func (c *Coach) reviewOf(log history.Log) *review {
	c.lock.Lock()
	defer c.lock.Unlock()
	version := log.Version(engine.Spectator)
	if c.review != nil {
		if c.review.version >= version {
			return c.review
		}
		c.review.stop()
	}
	r, started := &review{version: version, done: make(chan struct{}), err: panics.ErrCaught}, false
	if r.stop, started = c.start(func(ctx context.Context) { c.runReview(ctx, r, log.Game()) }); !started {
		r.err = refusal.ErrClosed
		close(r.done)
	}
	c.review = r
	return r
}

// runReview leaves the review's first error in place if it panics.
func (c *Coach) runReview(ctx context.Context, r *review, game *engine.Game) {
	defer close(r.done)
	each := min(max(reviewTime/time.Duration(game.Moves()+1), leastPerPosition), mostPerPosition)
	r.result, r.err = engine.ReviewGame(game, func(search func(context.Context)) error { return c.think(ctx, each, search) })
	if errors.Is(r.err, context.Canceled) {
		r.err = errReviewStopped
	}
}
