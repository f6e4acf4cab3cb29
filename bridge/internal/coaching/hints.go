package coaching

import (
	"cmp"
	"context"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/immutable"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/engine"
)

// Hint returns the coach's best move for a seat. It gives up when ctx ends, or the scheduler is closed.
func (c *Coach) Hint(ctx context.Context, game *engine.Game, seat string) (hint engine.Suggestion, err error) {
	done := make(chan struct{})
	stop, started := c.start(func(ctx context.Context) {
		defer close(done)
		hint, err = c.suggest(ctx, game, seat, engine.Ruthless)
	})
	if started {
		defer context.AfterFunc(ctx, stop)()
		<-done
	}
	if c.scheduler.ctx.Err() != nil {
		return engine.Suggestion{}, refusal.ErrClosed
	}
	return hint, cmp.Or(ctx.Err(), err)
}

func (c *Coach) findTraps(ctx context.Context, from seating.Seats) {
	// It is not nil even if there are none, so that a page can tell that the search is over.
	traps := []engine.Trap{}
	if c.think(ctx, thinkingTime, func(ctx context.Context) { traps = append(traps, engine.Traps(ctx, from.Log.Game())...) }) == nil {
		mover := *from.Log.Public().ToMove
		c.table.ShowTraps(mover, from.Log.Version(mover), traps)
	}
}

// Advice is what the coach has told each seat. It never changes, and is not stored. The zero Advice is none.
type Advice struct {
	told map[string]Told
	// hintedAt has, for each seat, the public version at its last hint in the log.
	hintedAt map[string]int
}

// Told is what one seat has been told. It holds for one of that seat's versions, so that its going shows no hidden move.
type Told struct {
	Hint    *engine.Suggestion
	Traps   []engine.Trap
	version int
}

// For returns what a seat has been told about the game as it stands.
func (a Advice) For(seat string, log history.Log) Told {
	if told := a.told[seat]; told.version == log.Version(seat) {
		return told
	}
	return Told{version: log.Version(seat)}
}

// With returns the advice with more for a seat, which must have been made from what For gave.
func (a Advice) With(seat string, told Told) Advice {
	a.told = immutable.With(a.told, seat, told)
	return a
}

// NoteHint returns the step that tells everyone of a hint. Only the first between two moves that everyone saw has one, or a second would show a hidden move.
func (a Advice) NoteHint(seat, move string, log history.Log) (Advice, []history.Step) {
	seen := log.Version(engine.Spectator)
	if at, noted := a.hintedAt[seat]; noted && at == seen {
		return a, nil
	}
	notice := log.About(seat, history.HintTaken)
	if a.hintedAt = immutable.With(a.hintedAt, seat, seen); !log.Secrets() {
		notice.Move = move
	}
	return a, []history.Step{notice.Step()}
}
