package store

import "slices"

// memorySightings is the sightings of a Memory, oldest first.
type memorySightings []Sighting

func (s *memorySightings) remove(id string) {
	*s = slices.DeleteFunc(*s, func(old Sighting) bool { return old.ID == id })
}

func (s *memorySightings) save(sighting Sighting) {
	sighting.Picture = slices.Clone(sighting.Picture)
	*s = slices.DeleteFunc(*s, func(old Sighting) bool { return old.ID == sighting.ID || old.Game == sighting.Game })
	*s = append(*s, sighting)
	for i := range len(*s) - MaxSightingPictures {
		(*s)[i].Picture = nil
	}
}

// Sighting returns the sighting with an ID, or nil. For an empty ID it returns the one that has no game.
func (m *Memory) Sighting(id string) (*Sighting, error) {
	return read(m, func() *Sighting {
		for _, sighting := range m.sightings {
			if sighting.ID == id || id == "" && sighting.Game == "" {
				sighting.Picture = slices.Clone(sighting.Picture)
				return &sighting
			}
		}
		return nil
	})
}
