package bridge

import (
	"cmp"
	"errors"
	"strings"

	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/engine"
)

// AnyVersion is the version that skips the check that the game has not moved on.
const AnyVersion = -1

// asPlayer makes a change for a token's seat, and gives the view that results from that very change.
func (t *Table) asPlayer(token string, version int, edit func(d *draft, seat string) error) (View, error) {
	var made *draft
	err := t.update(func(d *draft) error {
		seat := d.actingSeat(token)
		if seat == engine.Spectator {
			return errNoSeat
		}
		if err := d.checkVersion(token, version); err != nil {
			return err
		}
		made = d
		return edit(d, seat)
	})
	if err != nil {
		return View{}, err
	}
	return t.viewOf(cmp.Or(made.finished, made.before), token), nil
}

func (s *snapshot) checkVersion(token string, version int) error {
	if version != AnyVersion && version != s.versions[s.viewerOf(token)] {
		return refuse(ErrConflict, "The game has moved on since you looked. Look again, and then choose.")
	}
	return nil
}

// Move makes a move for a seat that the token holds. version is that of the view it was chosen from.
// While a roll is awaited any seat may send its faces, or a bare "roll" for the app to throw. The
// Finisher of a series may send "roll all".
func (t *Table) Move(token, move string, version int) (View, error) {
	return t.asPlayer(token, version, func(d *draft, seat string) error {
		if !d.stillPlays(token) {
			return errLeft
		}
		if dice := d.public().Dice; dice != nil && strings.EqualFold(strings.TrimSpace(move), "roll") {
			return d.rollTheRest(*dice)
		}
		if dice := d.public().Dice; dice != nil && strings.EqualFold(strings.Join(strings.Fields(move), " "), "roll all") {
			return d.finishSeries(token, *dice)
		}
		next, err := d.playFor(token, seat, move)
		if refusal, ok := errors.AsType[*engine.Refusal](err); ok && refusal.NotYours {
			return problem{ErrForbidden, err}
		} else if err != nil {
			return problem{ErrInvalid, err}
		}
		text := next.LastMove(engine.Referee).Text
		if dice := d.public().Dice; dice != nil && strings.HasPrefix(text, "roll ") {
			return d.typeWholeRoll(token, *dice, text)
		}
		if err := d.record(entryMove, text, fromPhone); err != nil {
			return err
		}
		return d.tellReader(reader.Moved)
	})
}

// playFor tries a move for one seat and then for the token's others, since a phone with several may move for any, as in "resign dark".
func (d *draft) playFor(token, seat, move string) (*engine.Game, error) {
	next, err := d.game.Play(seat, move)
	for _, other := range d.seatsOf(token) {
		if err != nil && other != seat {
			if played, refused := d.game.Play(other, move); refused == nil {
				next, err = played, nil
			}
		}
	}
	return next, err
}

// Answer settles the view's question. answer counts from 0. Any seat may answer, as any hand may press the board's buttons.
func (t *Table) Answer(token string, question, answer int) (View, error) {
	return t.asPlayer(token, AnyVersion, func(d *draft, _ string) error {
		if !d.stillPlays(token) {
			return errLeft
		}
		if offer := d.offerEarlyRoll(); offer != nil && offer.ID == question {
			return d.settleEarlyRoll(answer)
		}
		if asked := d.Reader.Question; asked == nil || asked.ID != question {
			return refuse(ErrConflict, "That question has been settled already.")
		}
		result, err := reader.Settle(d.game, d.hands(), answer)
		if err != nil {
			return refuse(ErrInvalid, "That will not do: %w.", err)
		}
		return d.follow(result)
	})
}
