package bridge

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/pegwarden/pegwarden/engine"
)

// thinkingTime bounds the search for a move, a hint or the traps in a position.
const thinkingTime = time.Second

// thinker lets one search run at a time in the whole program, however many tables want one, so that
// the other processors are free for moves. No search runs under a lock.
var thinker = make(chan struct{}, 1)

// think waits its turn, and then runs a search for at most so long. Its error means that ctx ended.
func think(ctx context.Context, limit time.Duration, search func(context.Context)) error {
	select {
	case thinker <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-thinker }()
	limited, stop := context.WithTimeout(ctx, limit)
	defer stop()
	search(limited)
	return ctx.Err()
}

// suggest asks the coach. It survives a fault there, which would otherwise stop the bridge again whenever the game was opened.
func (t *Table) suggest(ctx context.Context, game *engine.Game, seat string, strength engine.Strength) (suggestion engine.Suggestion, err error) {
	ask := func(ctx context.Context) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("%v\n%s", cause, debug.Stack())
			}
		}()
		suggestion, err = engine.Suggest(ctx, game, engine.Asking{Seat: seat, Strength: strength, Random: chance})
	}
	if !t.info.Searched {
		ask(ctx)
	} else if ended := think(ctx, thinkingTime, ask); ended != nil {
		return suggestion, ended
	}
	return suggestion, err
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
		go t.findTraps(ctx, wanted.game)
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
