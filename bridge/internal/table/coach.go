package table

import (
	"context"
	"errors"

	"github.com/pegwarden/pegwarden/bridge/internal/coaching"
	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/engine"
)

// SeatCoach gives a free seat to the coach, or changes its strength in one that it has.
func (t *Table) SeatCoach(token, seat string, strength engine.Strength) error {
	_, err := t.asPlayer(token, seating.AnyVersion, func(d *draft, _ seating.Holder) error {
		switch {
		case d.seating.IsCoached(seat) && d.seating.Coached[seat] == strength:
			return errUnchanged
		// An answer, or a line that the reader is following, could make a move for that seat.
		case d.reader.Question != nil:
			return refusal.Conflict("Answer the question on the Play tab first.")
		}
		d.reader.Rivals, d.reader.Last = nil, nil
		return d.applySeating(d.seats().SeatCoach(d.info, seat, strength))
	})
	return err
}

var errCoachMustWait = errors.New("the table is not ready for the coach's move")

// PlayForCoach is part of coaching.Table.
func (t *Table) PlayForCoach(ctx context.Context, turn coaching.Turn) error {
	return t.update(func(d *draft) error {
		switch {
		case ctx.Err() != nil:
			return errUnchanged
		// Its move would settle a question about the pegs, or turn down a request, and those are for people to answer.
		case d.reader.Question != nil, d.consent.AskedBy != "", len(d.board.Chores) > 0 && !turn.DespiteChores:
			return errCoachMustWait
		case turn.GivesUp:
			return d.applySeating(d.seats().CoachGivesUp(turn.Seat), nil)
		case turn.Move.Kind == engine.MoveAppRoll:
			return d.applyDice(d.diceGame().RollTheRest())
		default:
			return d.play(history.Move(turn.Move.String(), history.FromCoach))
		}
	})
}

// Review returns the coach's review of a game that is over.
func (t *Table) Review(ctx context.Context) (engine.Review, error) {
	w, err := t.loaded()
	if err != nil {
		return engine.Review{}, err
	}
	return w.coach.Review(ctx, w.now.Load().log)
}
