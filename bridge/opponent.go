package bridge

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/engine"
)

// Variables, so that tests of whole games need not wait.
var (
	// coachsPace is the least time between a move that the table saw and the coach's next, so that people can follow.
	coachsPace = 700 * time.Millisecond
	// coachsPatience is how long it waits for hands to do the chores, and between tries at saving a move.
	coachsPatience = 10 * time.Second
)

// abandon is its move once every person has resigned.
const abandon = "abandon"

var errNotYet = errors.New("not yet")

// coachToAct gives a seat of the coach's that must choose or roll, if any.
func (s *snapshot) coachToAct() string {
	if len(s.Coached) == 0 {
		return ""
	}
	waiting := s.public().Waiting
	if dice := s.public().Dice; dice != nil {
		waiting = []string{dice.Seat}
	}
	if at := slices.IndexFunc(waiting, s.isCoached); at >= 0 {
		return waiting[at]
	}
	return ""
}

// playFor makes one move for a seat of the coach's, once the table is ready for it. ctx ends if the position changes first.
func (t *Table) playFor(ctx context.Context, job task, from *snapshot, changed <-chan struct{}) {
	paced := time.After(min(coachsPace, coachsPace-time.Since(from.lastSeenAt())))
	move, hidden, fault := t.coachsMove(ctx, job, from)
	// Hidden moves are made within the pause before the next open one, so that their number does not show.
	if !hidden {
		select {
		case <-paced:
		case <-ctx.Done():
			return
		}
	}
	patience := time.NewTicker(coachsPatience)
	defer patience.Stop()
	for waited := false; ; {
		err := t.update(func(d *draft) error {
			switch t.coach.impatient = t.coach.impatient || waited; {
			case ctx.Err() != nil:
				return errUnchanged
			// Its move would settle a question about the pegs, or turn down a request, and those are for people to answer.
			case d.Reader.Question != nil, d.UndoAskedBy != "", len(d.status.Chores) > 0 && !t.coach.impatient:
				return errNotYet
			case fault != nil:
				t.bridge.log.Error("The coach has no move.", "game", t.id, "cause", fault)
				return errors.Join(d.unseatCoach(job.seat), d.note("The coach has no move here, and gives up its seat. Anyone may take it."))
			default:
				return d.coachPlays(move)
			}
		})
		if err == nil {
			return
		}
		select {
		case <-changed:
		case <-patience.C:
			waited = true
		case <-ctx.Done():
			return
		}
	}
}

// lastSeenAt is the time of the latest entry that everyone knows of.
func (s *snapshot) lastSeenAt() time.Time {
	for node := range s.log.backwards {
		if !node.hiddenFrom(engine.Spectator) {
			return node.At
		}
	}
	return time.Now()
}

func (t *Table) coachsMove(ctx context.Context, job task, from *snapshot) (move string, hidden bool, err error) {
	switch {
	case len(from.peoplesSeats()) == 0:
		return abandon, false, nil
	case from.public().Dice != nil:
		return "roll", false, nil
	}
	suggestion, err := t.suggest(ctx, job.game, job.seat, job.strength)
	if err != nil {
		return "", false, err
	}
	next, err := job.game.Play(job.seat, suggestion.Move)
	if err != nil {
		return "", false, err
	}
	return next.LastMove(engine.Referee).Text, next.LastMove(engine.Spectator).Events == nil, nil
}

func (d *draft) coachPlays(move string) error {
	if move == "roll" {
		return d.rollTheRest(*d.public().Dice)
	}
	if err := d.record(entryMove, move, fromCoach); err != nil {
		return err
	}
	return d.tellReader(reader.Moved)
}
