package journal

import (
	"database/sql"
	"time"
)

// Roll is one throw of the dice.
type Roll struct {
	Number int64
	At     time.Time
	Source string
	Colour string
	// Faces has a digit a die. Misread is what they were first logged as, if they have been corrected.
	Faces, Misread string
	Disowned       bool
	// Game is the ID of the game that the dice served, if any, and Entry is its entry that last used the roll.
	Game  string
	Entry int
	// Pictured is true if a Picture of it is kept. Saving a roll ignores it.
	Pictured bool
}

// NumberRoll gives the Number for a new roll, so that a game's state can refer to it before it is saved.
func (j *Journal) NumberRoll() int64 { return j.lastRoll.Add(1) }

func saveRoll(tx *transaction, roll Roll) {
	tx.exec(`INSERT INTO rolls VALUES (?, ?, ?, ?, ?, ?, ?, (SELECT number FROM games WHERE id = ?), ?)
		ON CONFLICT DO UPDATE SET faces = excluded.faces, misread = excluded.misread, disowned = excluded.disowned, entry = excluded.entry`,
		roll.Number, roll.At.UnixMilli(), roll.Source, roll.Colour, roll.Faces, roll.Misread, roll.Disowned, roll.Game, roll.Entry)
}

func (j *Journal) rolls(condition string, args ...any) ([]Roll, error) {
	return collect(j, func(rows *sql.Rows, roll *Roll) error {
		return rows.Scan(&roll.Number, millis{&roll.At}, &roll.Source, &roll.Colour, &roll.Faces, &roll.Misread, &roll.Disowned, &roll.Game, &roll.Entry, &roll.Pictured)
	}, `SELECT rolls.number, at, source, colour, faces, misread, disowned, coalesce(id, ''), entry, pictures.roll IS NOT NULL
		FROM rolls LEFT JOIN games ON games.number = rolls.game LEFT JOIN pictures ON pictures.roll = rolls.number WHERE `+condition, args...)
}

// RollsAfter lists the rolls after a number, oldest first.
func (j *Journal) RollsAfter(number int64, limit int) ([]Roll, error) {
	return j.rolls(`rolls.number > ? ORDER BY rolls.number LIMIT ?`, number, limit)
}

// RollsBefore lists the rolls before a number, newest first.
func (j *Journal) RollsBefore(number int64, limit int) ([]Roll, error) {
	return j.rolls(`rolls.number < ? ORDER BY rolls.number DESC LIMIT ?`, number, limit)
}

// RollsOfEntry lists the throws that one of a game's moves was gathered from.
func (j *Journal) RollsOfEntry(game int64, entry int) ([]Roll, error) {
	return j.rolls(`rolls.game = ? AND entry = ? AND entry > 0 ORDER BY rolls.number`, game, entry)
}

// Tally counts the rolls of one kind that have not been disowned.
type Tally struct {
	Source, Colour, Faces string
	Count                 int
}

// Tallies counts the whole log.
func (j *Journal) Tallies() ([]Tally, error) {
	return collect(j, func(rows *sql.Rows, tally *Tally) error {
		return rows.Scan(&tally.Source, &tally.Colour, &tally.Faces, &tally.Count)
	}, `SELECT source, colour, faces, count FROM tallies WHERE count > 0`)
}
