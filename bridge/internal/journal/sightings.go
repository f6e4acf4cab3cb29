package journal

import (
	"database/sql"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

func saveSighting(tx *transaction, s store.Sighting) {
	tx.exec(`INSERT OR REPLACE INTO sightings (id, game, facts, jpeg) VALUES (?, ?, ?, ?)`, s.ID, s.Game, s.Facts, s.Picture)
	tx.exec(`UPDATE sightings SET jpeg = NULL WHERE jpeg IS NOT NULL AND number NOT IN (SELECT number FROM sightings ORDER BY number DESC LIMIT ?)`, store.MaxSightingPictures)
}

// Sighting returns the stored sighting with an ID, or nil. For an empty ID it returns that of no game.
func (j *Journal) Sighting(id string) (*store.Sighting, error) {
	found, err := collect(j, func(rows *sql.Rows, s *store.Sighting) error { return rows.Scan(&s.ID, &s.Game, &s.Facts, &s.Picture) },
		`SELECT id, game, facts, jpeg FROM sightings WHERE id = ?1 OR ?1 = '' AND game = ''`, id)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}
