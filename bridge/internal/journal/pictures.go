package journal

import (
	"database/sql"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

func savePicture(tx *transaction, picture store.Picture) {
	number := tx.insert(`INSERT OR REPLACE INTO pictures (roll, jpeg) VALUES (?, ?)`, picture.Roll, picture.JPEG)
	tx.exec(`DELETE FROM pictures WHERE number <= ?`, number-store.MaxPictures)
}

// Picture returns a roll's picture, or nil.
func (j *Journal) Picture(roll int64) ([]byte, error) {
	pictures, err := collect(j, func(rows *sql.Rows, jpeg *[]byte) error { return rows.Scan(jpeg) }, `SELECT jpeg FROM pictures WHERE roll = ?`, roll)
	return append(pictures, nil)[0], err
}
