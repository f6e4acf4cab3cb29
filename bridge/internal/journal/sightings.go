package journal

import (
	"database/sql"
	"slices"
	"sync"
)

// mostSightings is how many sightings keep their pictures on disk, and how many are held in memory.
const mostSightings = 12

// Sighting is dice in a picture, which wait for a player to say what they show.
type Sighting struct {
	ID string
	// Game is the ID of the game that they were thrown for, if any. Each game, and "", has one stored sighting at most.
	Game string
	// Facts is JSON, which the bridge defines.
	Facts   string
	Picture []byte
}

func saveSighting(tx *transaction, s Sighting) {
	tx.exec(`INSERT OR REPLACE INTO sightings (id, game, facts, jpeg) VALUES (?, ?, ?, ?)`, s.ID, s.Game, s.Facts, s.Picture)
	tx.exec(`UPDATE sightings SET jpeg = NULL WHERE jpeg IS NOT NULL AND number NOT IN (SELECT number FROM sightings ORDER BY number DESC LIMIT ?)`, mostSightings)
}

// Sighting returns the stored sighting with an ID, or nil. For an empty ID it returns that of no game.
func (j *Journal) Sighting(id string) (*Sighting, error) {
	found, err := collect(j, func(rows *sql.Rows, s *Sighting) error { return rows.Scan(&s.ID, &s.Game, &s.Facts, &s.Picture) },
		`SELECT id, game, facts, jpeg FROM sightings WHERE id = ?1 OR ?1 = '' AND game = ''`, id)
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}

// held is the sightings with whole pictures, which must never reach the disk. The newest is last.
type held struct {
	lock      sync.Mutex
	sightings []Sighting
}

// Hold keeps a sighting in memory only, until it is released or newer ones push it out. One with no Facts is the
// whole picture of a stored one, and so replaces any such of its game.
func (j *Journal) Hold(s Sighting) {
	j.held.lock.Lock()
	defer j.held.lock.Unlock()
	if s.Facts == "" {
		j.held.sightings = slices.DeleteFunc(j.held.sightings, func(old Sighting) bool { return old.Facts == "" && old.Game == s.Game })
	}
	if j.held.sightings = append(j.held.sightings, s); len(j.held.sightings) > mostSightings {
		j.held.sightings = slices.Delete(j.held.sightings, 0, 1)
	}
}

// Held returns a sighting that is held in memory, or nil.
func (j *Journal) Held(id string) *Sighting {
	j.held.lock.Lock()
	defer j.held.lock.Unlock()
	for _, s := range j.held.sightings {
		if s.ID == id {
			return &s
		}
	}
	return nil
}

// Release forgets a sighting that is held in memory.
func (j *Journal) Release(id string) {
	j.held.lock.Lock()
	defer j.held.lock.Unlock()
	j.held.sightings = slices.DeleteFunc(j.held.sightings, func(s Sighting) bool { return s.ID == id })
}
