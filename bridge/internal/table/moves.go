package table

import (
	"errors"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/cards"
	"github.com/pegwarden/pegwarden/bridge/internal/consent"
	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Move makes a move for a seat that the token holds, or types or asks for the awaited roll, or names the awaited card.
func (t *Table) Move(token, move string, version int) (View, error) {
	series, named := 0, cards.Result{}
	view, err := t.asPlayer(token, version, func(d *draft, holder seating.Holder) error {
		switch awaited, kind := d.log.Game().Dice(), engine.ParseMove(move).Kind; {
		case awaited != nil && kind == engine.MoveAppRoll:
			return d.applyDice(d.diceGame().RollTheRest())
		case awaited != nil && kind == engine.MoveAppRollAll:
			series = awaited.Series
			return d.applyDice(d.diceGame().RollSeries(holder))
		case t.info.PegBoard && pegs.IsArrangement(move):
			return d.applyConsent(d.consents().Arrange(holder, move))
		}
		switch made, err := tryMove(d.seats(), holder, move); {
		case errors.Is(err, refusal.ErrForbidden) && engine.ParseMove(move).Kind == engine.MoveChoice && d.decks().Awaits(holder):
			named, err = d.decks().Name(holder, move)
			return d.applyCards(named, err)
		case err != nil:
			return err
		case made.Kind == engine.MoveResult:
			return d.applyDice(d.diceGame().EnterResult(made.Text))
		case made.Kind == engine.MoveRoll:
			return d.applyDice(d.diceGame().TypeRoll(engine.ParseMove(made.Text), !d.consents().ThrowsNeedConsent(holder)))
		default:
			return d.play(history.Move(made.Text, history.FromPhone))
		}
	})
	if err == nil && named.Refusal != nil {
		return View{}, named.Refusal
	}
	for err == nil && view.from.diceGame().AwaitsSeries(series) {
		view, err = t.rollOn(token, series)
	}
	return view, err
}

// rollOn makes the next part of a long series of rolls. Each part is a change of its own, so that other
// games, and a request to stop, need wait for only one.
func (t *Table) rollOn(token string, series int) (View, error) {
	return t.asSeated(token, seating.AnyVersion, func(d *draft, holder seating.Holder) error {
		if !d.diceGame().AwaitsSeries(series) {
			return errUnchanged
		}
		return d.applyDice(d.diceGame().RollSeries(holder))
	})
}

// tryMove returns a move as the referee would have it. It tries the seat that a holder acts for and then
// the holder's others, since a phone with several may move for any, as in "resign dark".
func tryMove(seats seating.Seats, holder seating.Holder, move string) (engine.Move, error) {
	game, acting := seats.Log.Game(), seats.Acting(holder)
	// A shared phone says whose move it sends, and should be given that seat's refusal.
	if seat, _, _ := strings.Cut(move, " "); seats.Holds(holder, seat) {
		acting = seat
	}
	next, err := game.Play(acting, move)
	for _, other := range seats.HeldBy(holder) {
		if err != nil && other != acting {
			if played, refused := game.Play(other, move); refused == nil {
				next, err = played, nil
			}
		}
	}
	if refused, ok := errors.AsType[*engine.Refusal](err); ok && refused.NotYours {
		return engine.Move{}, refusal.As(refusal.ErrForbidden, err)
	} else if err != nil {
		return engine.Move{}, refusal.As(refusal.ErrInvalid, err)
	}
	return next.LastMove(engine.Referee), nil
}

// Undo takes back the last move that the token knows of, or asks to.
func (t *Table) Undo(token string, version int) (View, error) {
	return t.asSeated(token, version, func(d *draft, holder seating.Holder) error {
		if slip := d.slippedCard(holder); slip != nil {
			return d.applyCards(d.decks().TakeBack(holder, slip), nil)
		}
		return d.applyConsent(d.consents().Undo(holder, len(d.dice.Gathered) > 0))
	})
}

// PreviewUndo says what Undo would do for the token now, or gives its refusal.
func (t *Table) PreviewUndo(token string) (consent.Takeback, error) {
	now, holder := t.now(), seating.HolderOf(token)
	if err := now.seats().CheckSeated(holder); err != nil {
		return consent.Takeback{}, err
	}
	if err := now.link.CheckUndo(now.log.Game()); err != nil {
		return consent.Takeback{}, err
	}
	if slip := now.slippedCard(holder); slip != nil {
		return consent.Takeback{Moves: []engine.Move{slip.LastMove(now.seats().Viewer(holder))}}, nil
	}
	return now.consents().PreviewUndo(holder, len(now.dice.Gathered) > 0, time.Now())
}

// AskedUndo says what agreeing to the undo of UndoAskedBy would do.
func (v View) AskedUndo() consent.Takeback { return v.from.consents().AskedUndo(v.viewer) }

// Consent answers a waiting undo, or change to a throw.
func (t *Table) Consent(token string, agree bool) (View, error) {
	return t.asSeated(token, seating.AnyVersion, func(d *draft, holder seating.Holder) error {
		return d.applyConsent(d.consents().Answer(holder, agree))
	})
}

// Record returns the game as text, unless that would tell a secret.
func (t *Table) Record() (string, error) {
	game, err := t.Game()
	if err != nil {
		return "", err
	}
	return game.Record(), nil
}

// Game returns the game as it stands, unless that would tell a secret.
func (t *Table) Game() (*engine.Game, error) {
	game := t.now().log.Game()
	if t.info.Secrets && !game.Over() {
		return nil, refusal.Forbidden("This game's file would show its secrets, so it can be saved only once the game is over.")
	}
	return game, nil
}
