package bridge

import (
	"context"
	"errors"
	"time"

	"github.com/pegwarden/pegwarden/engine"
)

const (
	// reviewTime is shared among a game's positions, each of which gets at most mostPerPosition.
	reviewTime      = 6 * time.Second
	mostPerPosition = 150 * time.Millisecond
	// leastPerPosition is for games far longer than people play.
	leastPerPosition = 20 * time.Millisecond
)

// reviewing is the review of one ending, which everyone who asks shares.
type reviewing struct {
	// version is the public one at that ending.
	version int
	stop    context.CancelFunc
	// done is closed once review and err are set.
	done   chan struct{}
	review engine.Review
	err    error
}

// Review gives the coach's review of a game that is over, and whose Info is Searched. It takes a few
// seconds the first time, and goes on if ctx ends, so a later call finds it ready. Do not change its lists.
func (t *Table) Review(ctx context.Context) (engine.Review, error) {
	work, err := t.startReview()
	if err != nil {
		return engine.Review{}, err
	}
	select {
	case <-work.done:
		return work.review, work.err
	case <-ctx.Done():
		return engine.Review{}, ctx.Err()
	}
}

func (t *Table) startReview() (*reviewing, error) {
	t.writer.Lock()
	defer t.writer.Unlock()
	now := t.now.Load()
	switch version := now.versions[engine.Spectator]; {
	case !t.info.Searched:
		return nil, refuse(ErrNotFound, "The coach cannot review %s.", t.info.Title)
	case !now.game.Over():
		return nil, refuse(ErrConflict, "The coach reviews a game only once it is over.")
	case t.reviewing == nil || t.reviewing.version != version:
		t.stopReview()
		ctx, stop := context.WithCancel(context.Background())
		t.reviewing = &reviewing{version: version, stop: stop, done: make(chan struct{})}
		go t.review(ctx, t.reviewing, now.game)
	}
	return t.reviewing, nil
}

func (t *Table) review(ctx context.Context, r *reviewing, game *engine.Game) {
	defer close(r.done)
	each := min(max(reviewTime/time.Duration(game.Moves()+1), leastPerPosition), mostPerPosition)
	r.review, r.err = engine.ReviewGame(game, func(search func(context.Context)) error { return t.think(ctx, each, search) })
	if errors.Is(r.err, context.Canceled) {
		r.err = refuse(ErrConflict, "The game changed while the coach was reviewing it.")
	}
}

func (t *Table) stopReview() {
	if t.reviewing != nil {
		t.reviewing.stop()
		t.reviewing = nil
	}
}
