// Package dicelog is the log of every throw at a bridge, in a game or not. It lists and counts the throws,
// logs those that belong to no game, and corrects any of them, together with its game if it has one.
package dicelog

import (
	"math"
	"sync"

	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/table"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// Log is safe for concurrent use.
type Log struct {
	Store  store.Store
	Tables *table.Tables
	Roller dice.Roller
	// Changed is called after each change that belongs to no game. It must not wait.
	Changed func()

	// amending makes corrections one at a time, so that none is made to a throw as it was before another.
	amending sync.Mutex
}

// After lists up to limit throws after a Number, oldest first.
func (l *Log) After(number int64, limit int) ([]dice.Roll, error) {
	rows, err := l.Store.RollsAfter(number, limit)
	return dice.FromRows(rows), refusal.Storage(err)
}

// Before lists up to limit throws before a Number, or the latest if that is 0, newest first.
func (l *Log) Before(number int64, limit int) ([]dice.Roll, error) {
	if number <= 0 {
		number = math.MaxInt64
	}
	rows, err := l.Store.RollsBefore(number, limit)
	return dice.FromRows(rows), refusal.Storage(err)
}

// Picture returns a small JPEG of a throw's dice.
func (l *Log) Picture(number int64) ([]byte, error) {
	picture, err := l.Store.Picture(number)
	if err == nil && picture == nil {
		return nil, refusal.NotFound("There is no picture of roll %d. Only the latest throws that a camera saw have one.", number)
	}
	return picture, refusal.Storage(err)
}

// Tally counts the throws of one kind in the dice log, as corrected, and without those disowned.
type Tally struct {
	Source, Colour string
	Faces          []int
	Count          int
}

// Tallies counts the whole log.
func (l *Log) Tallies() ([]Tally, error) {
	rows, err := l.Store.Tallies()
	tallies := make([]Tally, len(rows))
	for i, row := range rows {
		tallies[i] = Tally{Source: row.Source, Colour: row.Colour, Faces: dice.ParseFaces(row.Faces), Count: row.Count}
	}
	return tallies, refusal.Storage(err)
}

// Throw logs a throw that belongs to no game. If faces is nil, the app throws the dice.
func (l *Log) Throw(colour string, faces []int) (dice.Roll, error) {
	roll, err := l.Roller.Enter(colour, faces)
	if err != nil {
		return dice.Roll{}, err
	}
	return roll, l.add(store.Change{}, roll)
}

// HearRoll logs a throw from a cauldron that serves no game, and saves the event with it.
func (l *Log) HearRoll(heard wire.Roll, event store.DeviceEvent) error {
	return l.add(store.Change{Event: &event}, l.Roller.New(dice.FromCauldron, heard.Colour, heard.Faces))
}

// See logs a handful from a camera that serves no game.
func (l *Log) See(seen dice.Handful) error {
	rolls, pictures := seen.Rolls(l.Roller)
	return l.add(store.Change{Pictures: pictures}, rolls...)
}

// add saves new throws that belong to no game. A person's ends the question about any that a camera saw before it.
func (l *Log) add(change store.Change, rolls ...dice.Roll) error {
	asked, err := l.Store.Sighting("")
	if err != nil {
		return refusal.Storage(err)
	}
	if asked != nil && rolls[0].Source != dice.FromApp {
		change.Settled = asked.ID
	}
	for _, roll := range rolls {
		change.Rolls = append(change.Rolls, dice.Row(roll, 0))
	}
	return l.Save(change)
}

// Save stores a change that belongs to no game, and tells everyone.
func (l *Log) Save(change store.Change) error {
	defer l.Changed()
	return refusal.Storage(l.Store.Save(change))
}

// Correct puts right the faces of a throw.
func (l *Log) Correct(token string, number int64, faces []int) (dice.Roll, error) {
	return l.amend(token, number, func(roll dice.Roll) (*dice.Amendment, error) { return dice.Correct(roll, faces) })
}

// Disown marks a throw as an accident.
func (l *Log) Disown(token string, number int64) (dice.Roll, error) {
	return l.amend(token, number, func(roll dice.Roll) (*dice.Amendment, error) { return dice.Disown(roll), nil })
}

// amend returns the throw as it now is. propose returns nil if there is nothing to change.
func (l *Log) amend(token string, number int64, propose func(dice.Roll) (*dice.Amendment, error)) (dice.Roll, error) {
	l.amending.Lock()
	defer l.amending.Unlock()
	found, err := l.After(number-1, 1)
	if err != nil {
		return dice.Roll{}, err
	} else if len(found) == 0 || found[0].Number != number {
		return dice.Roll{}, refusal.NotFound("There is no roll %d in the dice log.", number)
	}
	roll := found[0]
	amendment, err := propose(roll)
	switch {
	case amendment == nil:
		return roll, err
	case roll.Game == "":
		return amendment.Roll, l.Save(store.Change{Rolls: []store.Roll{dice.Row(amendment.Roll, 0)}})
	}
	game, err := l.Tables.Get(roll.Game)
	if err != nil {
		return dice.Roll{}, err
	}
	if roll.AwaitsConsent, err = game.Amend(token, *amendment); err != nil || roll.AwaitsConsent {
		return roll, err
	}
	return amendment.Roll, nil
}
