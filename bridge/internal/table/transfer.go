package table

import "github.com/pegwarden/pegwarden/bridge/internal/seating"

// TransferSeats gives all of one token's seats to another.
func (t *Table) TransferSeats(from, to string) error {
	if err := t.tables.Key.CheckToken(to); err != nil {
		return err
	}
	err := t.update(func(d *draft) error {
		d.change.Token = t.tables.Key.Pass(to)
		return d.applySeating(d.seats().Transfer(seating.HolderOf(from), seating.HolderOf(to)))
	})
	if err == nil && t.Event() != "" {
		t.tables.Transferred(t, seating.HolderOf(from), seating.HolderOf(to))
	}
	return err
}
