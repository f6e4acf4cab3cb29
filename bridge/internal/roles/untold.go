package roles

import "slices"

// NoteUntold remembers the deleted games whose players could not be told of a backup.
func (k *Keeper) NoteUntold(ids []string) error {
	return k.change(func(s *state) error {
		s.Untold = ids
		return nil
	})
}

// Untold lists the games that NoteUntold was given, and whose players have not been told since. Do not change it.
func (k *Keeper) Untold() []string { return k.now.Load().Untold }

// TellIfUntold has the players of a game that has been brought back told of a backup, if one was downloaded while it was deleted.
func (k *Keeper) TellIfUntold(id string, tell func(id string) error) error {
	if !slices.Contains(k.Untold(), id) {
		return nil
	}
	if err := tell(id); err != nil {
		return err
	}
	return k.change(func(s *state) error {
		s.Untold = slices.DeleteFunc(slices.Clone(s.Untold), func(other string) bool { return other == id })
		return nil
	})
}
