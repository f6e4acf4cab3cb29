package journal

import (
	"slices"
	"sync"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// held is the sightings with whole pictures, which must never reach the disk. The newest is last.
type held struct {
	lock      sync.Mutex
	sightings []store.Sighting
}

// Hold keeps a sighting in memory only, until it is released or newer ones push it out. One with no Facts is the
// whole picture of a stored one, and so replaces any such of its game.
func (j *Journal) Hold(s store.Sighting) {
	j.held.lock.Lock()
	defer j.held.lock.Unlock()
	if s.Facts == "" {
		j.held.sightings = slices.DeleteFunc(j.held.sightings, func(old store.Sighting) bool { return old.Facts == "" && old.Game == s.Game })
	}
	if j.held.sightings = append(j.held.sightings, s); len(j.held.sightings) > mostSightings {
		j.held.sightings = slices.Delete(j.held.sightings, 0, 1)
	}
}

// Held returns a sighting that is held in memory, or nil.
func (j *Journal) Held(id string) *store.Sighting {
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
	j.held.sightings = slices.DeleteFunc(j.held.sightings, func(s store.Sighting) bool { return s.ID == id })
}
