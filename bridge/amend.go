package bridge

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// Correct puts right the faces of a throw that was misread or mistyped. The log keeps both. If the
// throw made a game's latest move, the token must hold a seat there, and the move is made again: in
// a game with secrets, or one where every undo needs consent, only once another seat agrees.
// Correcting a disowned throw restores it to the log, though not to its game.
func (b *Bridge) Correct(token string, number int64, faces []int) (Roll, error) {
	return b.amend(token, number, func(roll *Roll) (string, error) {
		same := slices.Equal(faces, roll.Faces)
		if err := checkFaces(roll.Colour, faces); err != nil || same && !roll.Disowned {
			return "", err
		}
		if roll.Source == appRoll && !same {
			return "", refuse(ErrConflict, "The app threw that, so it cannot have been misread.")
		}
		note := fmt.Sprintf("The throw of %s is corrected to %s.", joinFaces(roll.Faces, " and "), joinFaces(faces, " and "))
		if roll.Misread == nil {
			roll.Misread = roll.Faces
		}
		if roll.Faces, roll.Disowned = slices.Clone(faces), false; slices.Equal(roll.Faces, roll.Misread) {
			roll.Misread = nil
		}
		return note, nil
	})
}

// Disown marks a throw as an accident. The log keeps it. If the throw made a game's latest move,
// the token must hold a seat there, and the move is taken back, with consent as for Correct.
func (b *Bridge) Disown(token string, number int64) (Roll, error) {
	return b.amend(token, number, func(roll *Roll) (string, error) {
		if roll.Disowned {
			return "", nil
		}
		roll.Disowned = true
		return fmt.Sprintf("The throw of %s is disowned.", joinFaces(roll.Faces, " and ")), nil
	})
}

// amend applies an edit, which gives a sentence for the game's log, or "" if it changed nothing.
func (b *Bridge) amend(token string, number int64, edit func(*Roll) (string, error)) (Roll, error) {
	b.amending.Lock()
	defer b.amending.Unlock()
	found, err := b.Rolls(number-1, 1)
	if err != nil {
		return Roll{}, err
	}
	if len(found) == 0 || found[0].Number != number {
		return Roll{}, refuse(ErrNotFound, "There is no roll %d in the dice log.", number)
	}
	roll, unchanged := found[0], found[0]
	note, err := edit(&roll)
	switch {
	case err != nil || note == "":
		return roll, err
	case roll.Game == "":
		return roll, b.saveLoose(store.Change{Rolls: []store.Roll{roll.row(0)}})
	}
	table, err := b.Table(roll.Game)
	if err != nil {
		return Roll{}, err
	}
	change := amendment{roll, note}
	err = table.update(func(d *draft) error {
		return d.amend(change, func(thrower string) (bool, error) {
			if err := d.mayAmend(token); err != nil {
				return false, err
			}
			if unchanged.AwaitsConsent = d.throwsNeedConsent(token); unchanged.AwaitsConsent {
				d.request, roll = request{UndoAskedBy: d.actingSeat(token), UndoNeeds: d.mustAgree(thrower, d.seatsOf(token)), Amending: &change}, unchanged
			}
			return !unchanged.AwaitsConsent, nil
		})
	})
	return roll, err
}

// amendment is a throw as it is to be, and a sentence for the game's log. It is stored while it awaits consent.
type amendment struct {
	Roll Roll   `json:"roll"`
	Note string `json:"note"`
}

// throwsNeedConsent is false where nothing is hidden and the players chose to trust each other with undo.
func (s *snapshot) throwsNeedConsent(token string) bool {
	return (s.Consent || s.secrets) && s.othersSit(token)
}

// amend brings a game into line with a throw that has changed. If the throw counts in the game, it asks first whether it may.
func (d *draft) amend(change amendment, may func(thrower string) (bool, error)) error {
	roll := change.Roll
	// The throw may have waited for consent, so its place in the game is read afresh.
	rows, err := d.table.bridge.journal.RollsAfter(roll.Number-1, 1)
	if err != nil {
		return storageFailure(err)
	}
	part, err := d.partOf(roll, rows[0].Entry)
	if err != nil {
		return err
	}
	if part.counts() {
		if allowed, err := may(part.thrower); !allowed {
			return err
		}
	}
	d.change.Rolls, d.Dice = append(d.change.Rolls, roll.row(part.keepsEntry)), d.Dice.amended(roll)
	made := part.made
	if part.gathered {
		return d.note("%s", change.Note)
	} else if made == nil {
		return nil
	}
	pool, err := rollsOf(d.table.bridge.journal.RollsOfEntries(d.table.id, made.Number, made.Number))
	if err != nil {
		return err
	}
	later := d.Dice
	if err := errors.Join(d.takeBack("", made.game.Moves()-1), d.note("%s", change.Note)); err != nil {
		return err
	}
	if err := d.gather(withAmended(pool, roll)); err != nil {
		return err
	}
	// What they were thrown for may have changed, so the throws that came after are offered again.
	d.Dice.Early, d.Dice.Unsure, d.Dice.UnsureAge = later.Early, later.Unsure, later.UnsureAge
	d.Dice.keepEarly(later.Gathered...)
	return nil
}

func (r Roll) is(other Roll) bool { return r.Number == other.Number }

// withAmended gives some throws with one of them corrected, or gone if it is disowned.
func withAmended(rolls []Roll, amended Roll) (kept []Roll) {
	for _, roll := range rolls {
		if roll.is(amended) {
			roll = amended
		}
		if !roll.Disowned {
			kept = append(kept, roll)
		}
	}
	return kept
}

func (s diceState) amended(roll Roll) diceState {
	next := s
	next.Gathered, next.Early = withAmended(s.Gathered, roll), nil
	if s.Last != nil && s.Last.is(roll) {
		next.Last = &roll
	}
	for _, early := range s.Early {
		for _, kept := range withAmended([]Roll{early.Roll}, roll) {
			early.Roll = kept
			next.Early = append(next.Early, early)
		}
	}
	return next
}
