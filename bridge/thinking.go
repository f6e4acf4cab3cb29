package bridge

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"
	"time"

	"github.com/pegwarden/pegwarden/engine"
)

// thinkingTime bounds the search for a move, a hint or the traps in a position.
const thinkingTime = time.Second

// thinker lets one search run at a time in the whole program, however many tables want one, so that
// the other processors are free for moves. No search runs under a lock.
var thinker = make(chan struct{}, 1)

var errCoachFailed = errors.New("the coach failed")

// think runs some work of the coach's within a limit of time. It survives a fault there, which would
// otherwise stop the bridge again whenever the game was opened.
func (t *Table) think(ctx context.Context, limit time.Duration, work func(context.Context)) (err error) {
	// The other games' players answer at once, and need not wait behind a search.
	if t.info.Searched {
		select {
		case thinker <- struct{}{}:
			defer func() { <-thinker }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer func() {
		if cause := recover(); cause != nil {
			t.bridge.log.Error("The coach failed.", "game", t.id, "cause", cause, "stack", string(debug.Stack()))
			err = errCoachFailed
		}
	}()
	limited, stop := withCourtesy(ctx, limit)
	defer stop()
	work(limited)
	return ctx.Err()
}

func (t *Table) suggest(ctx context.Context, game *engine.Game, seat string, strength engine.Strength) (suggestion engine.Suggestion, err error) {
	failure := t.think(ctx, thinkingTime, func(ctx context.Context) {
		suggestion, err = engine.Suggest(ctx, game, engine.Asking{Seat: seat, Strength: strength, Random: chance})
	})
	return suggestion, cmp.Or(failure, err)
}

// task is what the coach is doing about a position, on a goroutine of its own.
type task struct {
	game *engine.Game
	// seat is the one that it is to move for, or empty if it is looking for traps.
	seat     string
	strength engine.Strength
}

// coaching is a table's running task. It is guarded by the writer's lock.
type coaching struct {
	task
	stop context.CancelFunc
	// changed tells the task that something other than the position has.
	changed chan struct{}
	// impatient is true from when the coach has given up waiting for chores until the board matches again.
	impatient bool
}

func (t *Table) coachsTask(s *snapshot) task {
	if seat := s.coachToAct(); seat != "" {
		return task{s.game, seat, s.Coached[seat]}
	}
	if t.info.Searched && s.hintsAllowed() && !s.game.Over() {
		return task{game: s.game}
	}
	return task{}
}

// wakeCoach starts the task that the table now has for the coach, unless that is the running one.
func (t *Table) wakeCoach() {
	now := t.now.Load()
	t.coach.impatient = t.coach.impatient && len(now.status.Chores) > 0
	wanted := t.coachsTask(now)
	if wanted == t.coach.task {
		select {
		case t.coach.changed <- struct{}{}:
		default:
		}
		return
	}
	t.stopCoach()
	if wanted.game == nil {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	t.coach.task, t.coach.stop, t.coach.changed = wanted, stop, make(chan struct{}, 1)
	if wanted.seat == "" {
		go t.findTraps(ctx, now)
	} else {
		go t.playFor(ctx, wanted, now, t.coach.changed)
	}
}

func (t *Table) stopCoach() {
	if t.coach.stop != nil {
		t.coach.stop()
	}
	t.coach = coaching{impatient: t.coach.impatient}
}
