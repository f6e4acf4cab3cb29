package table

import (
	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// Throw gives the game one throw from a phone.
func (t *Table) Throw(token, colour string, faces []int, after int64) (View, error) {
	return t.asPlayer(token, seating.AnyVersion, func(d *draft, _ seating.Holder) error {
		return d.applyDice(d.diceGame().Enter(colour, faces, after))
	})
}

// HearRoll gives the game a throw from its cauldron, and saves the event with it.
func (t *Table) HearRoll(heard wire.Roll, event store.DeviceEvent) error {
	return t.update(func(d *draft) error {
		d.change.Event = &event
		return d.applyDice(d.diceGame().Throw(t.tables.Roller.New(dice.FromCauldron, heard.Colour, heard.Faces)))
	})
}

// See gives the game a handful that its camera is sure of. If the game cannot tell which of the dice were
// meant, it takes none, and returns a sentence for the players.
func (t *Table) See(seen dice.Handful) (doubt string, err error) {
	err = t.update(func(d *draft) error {
		if doubt = d.diceGame().TooMany(seen); doubt != "" {
			return errUnchanged
		}
		return d.applyDice(d.diceGame().See(seen))
	})
	return doubt, err
}

// AskAbout puts a throw to the players, in place of any that they have not answered. row is saved with it.
func (t *Table) AskAbout(sighting dice.Sighting, row store.Sighting) error {
	return t.update(func(d *draft) error {
		d.dice, d.change.Sighting = d.dice.Asking(&sighting), &row
		return nil
	})
}

// LastThrow returns the Number of the game's latest throw, or 0, to a token that holds a seat.
func (t *Table) LastThrow(token string) (int64, error) {
	now := t.now()
	return now.dice.LastNumber(), now.seats().CheckSeated(seating.HolderOf(token))
}

// Settle logs what a player says a sighting showed. For a photograph, after is the LastThrow when it was taken.
func (t *Table) Settle(token string, version int, sighting dice.Sighting, after int64, seen dice.Handful) error {
	_, err := t.asPlayer(token, version, func(d *draft, _ seating.Holder) error {
		return d.applyDice(d.diceGame().Settle(sighting, after, seen))
	})
	return err
}

// Amend changes one of the game's throws. It reports whether it has only asked another seat to agree.
func (t *Table) Amend(token string, amendment dice.Amendment) (asked bool, err error) {
	err = t.update(func(d *draft) error {
		_, part, err := d.logged(amendment.Roll)
		if err != nil {
			return err
		}
		result, err := d.consents().Amend(seating.HolderOf(token), amendment, part)
		asked = err == nil && result.Agreed == nil
		return d.applyConsent(result, err)
	})
	return asked, err
}

// logged reads a throw afresh, since its part in the game may have changed while a correction waited.
func (s *snapshot) logged(roll dice.Roll) (dice.Roll, dice.Part, error) {
	// No throw ever leaves the dice log, so this finds it.
	rows, err := s.tables.Store.RollsAfter(roll.Number-1, 1)
	if err != nil {
		return dice.Roll{}, dice.Part{}, refusal.Storage(err)
	}
	roll = dice.FromRows(rows)[0]
	part, err := s.diceGame().PartOf(roll)
	return roll, part, err
}

// amended returns what comes of a change to a throw that may now be made.
func (s *snapshot) amended(amendment dice.Amendment) (dice.Result, error) {
	roll, part, err := s.logged(amendment.Roll)
	if err != nil {
		return dice.Result{}, err
	}
	var sameMove []store.Roll
	if part.Entry > 0 {
		if sameMove, err = s.tables.Store.RollsOfEntries(s.id, part.Entry, part.Entry); err != nil {
			return dice.Result{}, refusal.Storage(err)
		}
	}
	return s.diceGame().Amend(amendment, roll, dice.FromRows(sameMove))
}

// Amendable says what Correct and Disown would do to the game of a throw.
type Amendable struct {
	// Refusal says why they should not be offered to a player: they would be refused, or the throw is the coach's.
	Refusal string
	// Counts is true if the game would change. Otherwise only the dice log would.
	Counts bool
	// UndoesCoach is true if the coach has moved since, and its moves would be taken back too.
	UndoesCoach bool
	// NeedsConsent is true if another seat would be asked first, and AwaitsConsent if one is being asked now.
	NeedsConsent, AwaitsConsent bool
}

// Amendable says what would come of the viewer's changing a throw: the LastRoll, or one of this game's from the dice log.
func (v View) Amendable(roll dice.Roll) Amendable {
	consents := v.from.consents()
	part, err := v.from.diceGame().PartOf(roll)
	if err == nil && part.Counts {
		err = consents.CheckMayAmend(v.holder)
	}
	would := Amendable{AwaitsConsent: consents.Amending != nil && consents.Amending.Roll.Number == roll.Number}
	switch {
	case err != nil:
		would.Refusal = err.Error()
	case part.Counts && roll.Source == dice.FromApp && consents.Seats.IsCoached(part.Thrower):
		would.Refusal = "The app made that roll for the coach, so it cannot have been misread or thrown by accident. To go back to before it, tap the game's Undo arrow."
	case part.Counts:
		would.Counts, would.UndoesCoach, would.NeedsConsent = true, part.UndoesCoach, consents.ThrowsNeedConsent(v.holder)
	}
	return would
}
