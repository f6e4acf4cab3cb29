package bridge

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/engine"
)

// Undo takes back the last move that the token knows of, and any hidden ones since. Drawn cards go
// back with the move that called for them, and the coach's moves with the one that they answered. If that needs consent, the view's UndoAskedBy is set and the
// move stands until another seat agrees, by Consent or by asking for the same.
func (t *Table) Undo(token string, version int) (View, error) {
	return t.asPlayer(token, version, func(d *draft, seat string) error {
		held, last := d.seatsOf(token), d.beforeCoach(d.viewerOf(token))
		keep := last.BeforeDraws().Moves() - 1
		maker := last.BeforeDraws().LastMove(engine.Referee).Seat
		switch needs := d.mustAgree(maker, held); {
		case keep < 0:
			return refuse(ErrConflict, "There is no move to take back.")
		case !d.stillPlays(token) && !slices.Contains(held, maker):
			return errLeft
		case d.UndoAskedBy != "" && d.mayAgree(token) == nil && d.Amending == nil && keep == d.UndoKeeps:
			asker := d.UndoAskedBy
			d.request = request{}
			return d.undo(asker, keep)
		case (d.othersSit(token) || needs != "") && d.needsConsent(last, seat, held):
			d.request = request{UndoAskedBy: seat, UndoKeeps: keep, UndoNeeds: needs}
			if d.secrets && d.game.Over() {
				return d.note("The end of the game showed every secret, and taking it back cannot hide them again.")
			}
			return nil
		case len(held) > 1:
			return d.undo("", keep)
		default:
			return d.undo(seat, keep)
		}
	})
}

// request is a change to the game that waits for another seat's consent. It is part of what is stored.
type request struct {
	// UndoAskedBy is the seat that asked.
	UndoAskedBy string `json:"undoAskedBy,omitempty"`
	// UndoKeeps is the number of moves that the undo would leave.
	UndoKeeps int `json:"undoKeeps,omitempty"`
	// UndoNeeds is the one seat that can agree, if not just any other.
	UndoNeeds string `json:"undoNeeds,omitempty"`
	// Amending is set if what is asked is a change to a throw.
	Amending *amendment `json:"amending,omitempty"`
}

// needsConsent judges the undo of a game's last move. It rests only on what the asker knows: with
// secrets, that another seat could have moved since is enough, whether or not it has.
func (s *snapshot) needsConsent(last *engine.Game, seat string, held []string) bool {
	move := last.LastMove(seat)
	coachAnswered := last.Moves() < lastPlayed(s.game, seat).Moves()
	if s.Consent || move.Reveals || coachAnswered || len(s.Dice.Gathered) > 0 {
		return true
	}
	isOthers := func(mover string) bool { return !slices.Contains(held, mover) }
	return s.secrets && (isOthers(move.Seat) || slices.ContainsFunc(last.View(engine.Spectator).Waiting, isOthers))
}

// Consent answers a waiting undo, or change to a throw. The seat that asked can only withdraw it.
func (t *Table) Consent(token string, agree bool) (View, error) {
	return t.asPlayer(token, AnyVersion, func(d *draft, seat string) error {
		asked, uncounted := d.request, d.mayAgree(token)
		d.request = request{}
		switch own := slices.Contains(d.seatsOf(token), asked.UndoAskedBy); {
		case asked.UndoAskedBy == "":
			return refuse(ErrConflict, "Nobody is asking to take a move back.")
		case uncounted != nil && (agree || !own && !d.stillPlays(token)):
			return uncounted
		case agree && asked.Amending != nil:
			return d.amend(*asked.Amending, func(string) (bool, error) { return true, nil })
		case agree:
			return d.undo(asked.UndoAskedBy, asked.UndoKeeps)
		case own:
			return nil
		case asked.Amending != nil:
			return d.note("%s does not agree to change the throw.", d.game.Name(seat))
		default:
			return d.note("%s does not agree to take the move back.", d.game.Name(seat))
		}
	})
}

func (d *draft) undo(seat string, keep int) error {
	if err := d.takeBack(seat, keep); err != nil {
		return err
	}
	return d.tellReader(reader.Undone)
}

var errEndingStands = refuse(ErrConflict, "A seat has changed hands since the game ended, so the ending stands.")

func (d *draft) takeBack(seat string, keep int) error {
	// A finished game's seats are not guarded, so one player could otherwise take them all and consent for the rest.
	if d.game.Over() && d.Reseated {
		return errEndingStands
	}
	again := d.sideBySide(keep + 1)
	for d.game.Moves() > keep {
		if err := d.record(entryUndo, seat, fromPhone); err != nil {
			return err
		}
	}
	for _, move := range again {
		if _, refused := d.game.Play(engine.Referee, move); refused != nil {
			continue
		}
		if err := d.record(entryMove, move, fromPhone); err != nil {
			return err
		}
	}
	return nil
}
