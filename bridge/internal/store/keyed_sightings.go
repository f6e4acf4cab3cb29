package store

import "slices"

// sightings returns them all, oldest first, without their pictures. There are few, as each is a question that awaits an answer.
func (tx *transaction) sightings() (all []Sighting) {
	for rest := tx.values(sightingsKey)[0]; len(rest) > 0; {
		var sighting Sighting
		var ok bool
		if rest, ok = decode(rest, sightingFields(&sighting)...); !ok {
			tx.fail(errGarbled)
		}
		all = append(all, sighting)
	}
	return all
}

func (tx *transaction) putSightings(all []Sighting) {
	var fields []any
	for i := range all {
		fields = append(fields, sightingFields(&all[i])...)
	}
	tx.put(sightingsKey, fields...)
}

func (tx *transaction) removeSightings(matches func(Sighting) bool) {
	all := tx.sightings()
	for _, old := range all {
		if matches(old) {
			tx.remove(sightingPictureKeys.named(old.ID))
		}
	}
	tx.putSightings(slices.DeleteFunc(all, matches))
}

func (tx *transaction) saveSighting(sighting Sighting) {
	tx.removeSightings(func(old Sighting) bool { return old.ID == sighting.ID || old.Game == sighting.Game })
	all := append(tx.sightings(), sighting)
	tx.putSightings(all)
	if sighting.Picture != nil {
		tx.put(sightingPictureKeys.named(sighting.ID), &sighting.Picture)
	}
	if len(all) > MaxSightingPictures {
		tx.remove(sightingPictureKeys.named(all[len(all)-1-MaxSightingPictures].ID))
	}
}

// Sighting returns the sighting with an ID, or nil. For an empty ID it returns the one that has no game.
func (k *Keyed) Sighting(id string) (*Sighting, error) {
	return query(k, func(tx *transaction) *Sighting {
		for _, sighting := range tx.sightings() {
			if sighting.ID == id || id == "" && sighting.Game == "" {
				tx.get(sightingPictureKeys.named(sighting.ID), &sighting.Picture)
				return &sighting
			}
		}
		return nil
	})
}
