package journal

import (
	"database/sql"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// NumberRoll returns the Number for a new roll, so that a game's state can refer to it before it is saved.
func (j *Journal) NumberRoll() int64 { return j.lastRoll.Add(1) }

func saveRoll(tx *transaction, roll store.Roll) {
	tx.exec(`INSERT INTO rolls VALUES (?, ?, ?, ?, ?, ?, ?, (SELECT number FROM games WHERE id = ?), ?)
		ON CONFLICT DO UPDATE SET faces = excluded.faces, misread = excluded.misread, disowned = excluded.disowned, entry = excluded.entry`,
		roll.Number, roll.At.UnixMilli(), roll.Source, roll.Colour, roll.Faces, roll.Misread, roll.Disowned, roll.Game, roll.Entry)
}

func (j *Journal) rolls(condition string, args ...any) ([]store.Roll, error) {
	return collect(j, func(rows *sql.Rows, roll *store.Roll) error {
		return rows.Scan(&roll.Number, lenient{&roll.At}, &roll.Source, &roll.Colour, &roll.Faces, &roll.Misread, &roll.Disowned, &roll.Game, &roll.Entry, &roll.Pictured)
	}, `SELECT rolls.number, at, source, colour, faces, misread, disowned, coalesce(id, ''), entry, pictures.roll IS NOT NULL
		FROM rolls LEFT JOIN games ON games.number = rolls.game LEFT JOIN pictures ON pictures.roll = rolls.number WHERE `+condition, args...)
}

// RollsAfter lists the rolls after a number, oldest first.
func (j *Journal) RollsAfter(number int64, limit int) ([]store.Roll, error) {
	return j.rolls(`rolls.number > ? ORDER BY rolls.number LIMIT ?`, number, limit)
}

// RollsBefore lists the rolls before a number, newest first.
func (j *Journal) RollsBefore(number int64, limit int) ([]store.Roll, error) {
	return j.rolls(`rolls.number < ? ORDER BY rolls.number DESC LIMIT ?`, number, limit)
}

// RollsOfEntries lists the throws that a game's entries from first to last were gathered from.
func (j *Journal) RollsOfEntries(game string, first, last int) ([]store.Roll, error) {
	return j.rolls(`id = ? AND entry BETWEEN ? AND ? AND entry > 0 ORDER BY entry, rolls.number`, game, first, last)
}

// Tallies counts the whole log.
func (j *Journal) Tallies() ([]store.Tally, error) {
	return collect(j, func(rows *sql.Rows, tally *store.Tally) error {
		return rows.Scan(&tally.Source, &tally.Colour, &tally.Faces, &tally.Count)
	}, `SELECT source, colour, faces, count FROM tallies WHERE count > 0`)
}
