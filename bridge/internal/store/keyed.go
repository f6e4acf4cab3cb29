package store

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
)

var errClosed = errors.New("Pegwarden is shutting down")

// Keyed is the Store that is kept in a keyvalue.DB, as it is in a browser. It gives the same answers and refusals as the journal.
//
// Each call of the database is a round trip to the browser. So it remembers the rows that it has lately used, and a move
// usually reads nothing, and writes once. Nobody else may change its rows while it is open.
type Keyed struct {
	lastRoll atomic.Int64

	// mu lets one transaction run at a time, and guards the fields below it.
	mu     sync.Mutex
	rows   *cachedRows
	closed bool
}

var _ Store = (*Keyed)(nil)

// OpenKeyed returns the store in a database, which may be empty. It reads one row. Closing the store closes the database.
func OpenKeyed(db keyvalue.DB) (*Keyed, error) {
	k := &Keyed{rows: newCachedRows(db)}
	return k, k.transact(func(tx *transaction) { k.lastRoll.Store(tx.counts().lastRoll) })
}

// NewMemory returns an empty store that lasts as long as the program.
func NewMemory() *Keyed { return &Keyed{rows: newCachedRows(new(keyvalue.Memory))} }

// transact runs some work, and stores what it changed unless it failed.
func (k *Keyed) transact(work func(*transaction)) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.closed {
		return errClosed
	}
	tx := &transaction{rows: k.rows}
	work(tx)
	return tx.commit()
}

// query returns what some work finds, unless it fails.
func query[T any](k *Keyed, work func(*transaction) T) (found T, _ error) {
	if err := k.transact(func(tx *transaction) { found = work(tx) }); err != nil {
		var nothing T
		return nothing, err
	}
	return found, nil
}

// Save stores a change whole, or not at all.
func (k *Keyed) Save(change Change) error {
	numbers, err := query(k, func(tx *transaction) []int64 {
		numbers := tx.saveGames(change)
		for _, document := range change.Documents {
			tx.saveDocument(document)
		}
		if change.Detach != "" {
			tx.remove(attachedKeys.named(change.Detach))
		}
		if change.Event != nil {
			tx.saveEvent(*change.Event)
		}
		tx.saveRolls(change.Rolls)
		for _, picture := range change.Pictures {
			tx.savePicture(picture)
		}
		if change.Settled != "" {
			tx.removeSightings(func(old Sighting) bool { return old.ID == change.Settled })
		}
		if change.Sighting != nil {
			tx.saveSighting(*change.Sighting)
		}
		return numbers
	})
	if err != nil {
		return err
	}
	for i, saved := range change.Games() {
		saved.Game.Number = numbers[i]
	}
	return nil
}

func (tx *transaction) saveEvent(event DeviceEvent) {
	if tx.has(eventKey(event)) {
		tx.fail(fmt.Errorf("event %d of device %s is stored already", event.Number, event.Serial))
	}
	tx.put(eventKey(event))
}

// KnowsToken reports whether a seat token with this hash was ever given out.
func (k *Keyed) KnowsToken(hash string) (bool, error) {
	return query(k, func(tx *transaction) bool { return tx.has(tokenKeys.named(hash)) })
}

// Attachments returns the ID of the game that each device serves, by serial number.
func (k *Keyed) Attachments() (map[string]string, error) { return query(k, (*transaction).attachments) }

func (tx *transaction) attachments() map[string]string {
	attached := map[string]string{}
	for _, row := range tx.all(attachedKeys) {
		var serial, game string
		tx.decode(row.Value, &serial, &game)
		attached[serial] = game
	}
	return attached
}

// Handled reports whether a device's event has been acted on.
func (k *Keyed) Handled(event DeviceEvent) (bool, error) {
	return query(k, func(tx *transaction) bool { return tx.has(eventKey(event)) })
}

// Setting returns a stored setting, or "".
func (k *Keyed) Setting(name string) (string, error) {
	return query(k, func(tx *transaction) (value string) {
		tx.get(settingKeys.named(name), &value)
		return value
	})
}

// SetSetting stores a setting.
func (k *Keyed) SetSetting(name, value string) error {
	return k.transact(func(tx *transaction) { tx.put(settingKeys.named(name), &value) })
}

// Close makes every later call fail.
func (k *Keyed) Close() error {
	return k.transact(func(tx *transaction) {
		k.closed = true
		tx.fail(k.rows.db.Close())
	})
}
