package journal

import "database/sql"

// mostPictures is how many rolls keep their pictures. At up to 8 KiB each, that is under 32 MiB.
const mostPictures = 4000

// Picture shows the dice of one roll.
type Picture struct {
	Roll int64
	JPEG []byte
}

func savePicture(tx *transaction, picture Picture) {
	number := tx.insert(`INSERT OR REPLACE INTO pictures (roll, jpeg) VALUES (?, ?)`, picture.Roll, picture.JPEG)
	tx.exec(`DELETE FROM pictures WHERE number <= ?`, number-mostPictures)
}

// Picture returns a roll's picture, or nil.
func (j *Journal) Picture(roll int64) ([]byte, error) {
	pictures, err := collect(j, func(rows *sql.Rows, jpeg *[]byte) error { return rows.Scan(jpeg) }, `SELECT jpeg FROM pictures WHERE roll = ?`, roll)
	return append(pictures, nil)[0], err
}

// PicturedRolls lists the throws with pictures that a game's entries from first to last were gathered from.
func (j *Journal) PicturedRolls(game string, first, last int) ([]Roll, error) {
	return j.rolls(`id = ? AND entry BETWEEN ? AND ? AND entry > 0 AND pictures.roll IS NOT NULL ORDER BY entry, rolls.number`, game, first, last)
}
