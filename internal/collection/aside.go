package collection

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
)

// ErrNotAside is the error for an ID that is not that of a collection that has been put aside.
var ErrNotAside = errors.New("no such collection has been put aside")

// Summary tells a player which collection is which.
type Summary struct {
	ID string `json:"-"`
	// Games is how many it has, without those that have been deleted.
	Games int `json:"games"`
	// At is when it was saved in its file, or else when it was last in use.
	At time.Time `json:"at"`
	// FromFile is true if it has not been in use since it came from a file.
	FromFile bool `json:"fromFile"`
}

// Keeper looks after the collections of one database, which must have no other Keeper. It is safe for concurrent use.
type Keeper struct {
	db keyvalue.DB
	mu sync.Mutex
}

// NewKeeper reads nothing yet.
func NewKeeper(db keyvalue.DB) *Keeper { return &Keeper{db: db} }

// Aside lists the collections that have been put aside, newest first.
func (k *Keeper) Aside() (all []Summary, _ error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := k.clearArriving(); err != nil {
		return nil, err
	}
	rows, err := k.db.Scan(keyvalue.Prefixed(asidePrefix), keyvalue.Ascending, -1)
	for _, row := range rows {
		summary := Summary{ID: row.Key[len(asidePrefix):]}
		_ = json.Unmarshal(row.Value, &summary) // the games are still worth having if their description is damaged
		all = append(all, summary)
	}
	slices.SortStableFunc(all, func(a, b Summary) int { return b.At.Compare(a.At) })
	return all, err
}

// IsInUse reports whether an ID is that of the collection in use.
func (k *Keeper) IsInUse(id string) (bool, error) {
	inUse, err := idInUse(k.db)
	return inUse == id, err
}

// findAside returns the row that names a collection that has been put aside.
func (k *Keeper) findAside(id string) (keyvalue.Row, error) {
	if !keyvalue.IsKey(id) {
		return keyvalue.Row{}, ErrNotAside
	}
	values, err := k.db.Get(asidePrefix + id)
	if err != nil {
		return keyvalue.Row{}, err
	} else if values[0] == nil {
		return keyvalue.Row{}, ErrNotAside
	}
	return keyvalue.Row{Key: asidePrefix + id, Value: values[0]}, nil
}

func asideRow(summary Summary) (keyvalue.Row, error) {
	value, err := json.Marshal(summary)
	return keyvalue.Row{Key: asidePrefix + summary.ID, Value: value}, err
}

// Use changes a collection that has been put aside for the one in use, which has so many games. It copies nothing, and is one
// transaction. Whatever has the rows of the one in use must be closed first. It then calls open, and changes them back if that fails.
func (k *Keeper) Use(id string, gamesInUse int, now time.Time, open func() error) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	chosen, err := k.findAside(id)
	if err != nil {
		return err
	}
	old, err := idInUse(k.db)
	if err != nil {
		return err
	}
	aside, err := asideRow(Summary{ID: old, Games: gamesInUse, At: now.UTC()})
	if err != nil {
		return err
	}
	if err := k.change(id, aside); err != nil {
		return err
	}
	if err := open(); err != nil {
		return errors.Join(err, k.change(old, chosen))
	}
	return nil
}

// change takes a collection into use, and stores the row that names the one that it replaces.
func (k *Keeper) change(id string, aside keyvalue.Row) error {
	return k.db.Write(keyvalue.Batch{Rows: []keyvalue.Row{aside, {Key: asidePrefix + id}, {Key: inUseKey, Value: []byte(id)}}})
}

// Delete deletes a collection that has been put aside, for good. It works when the disk is full.
func (k *Keeper) Delete(id string) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if _, err := k.findAside(id); err != nil {
		return err
	}
	return k.delete(id, asidePrefix+id)
}

// delete takes away a collection's rows, and the row that names it.
func (k *Keeper) delete(id, namedIn string) error {
	return k.db.Write(keyvalue.Batch{Clear: []keyvalue.Range{keyvalue.Prefixed(prefixOf(id))}, Rows: []keyvalue.Row{{Key: namedIn}}})
}

// clearArriving deletes what there is of a collection whose file was never read to its end.
func (k *Keeper) clearArriving() error {
	values, err := k.db.Get(arrivingKey)
	if err != nil || values[0] == nil {
		return err
	}
	return k.delete(string(values[0]), arrivingKey)
}

// Add puts a file's collection aside, and changes no other. An error that is the file's fault is a FileError.
//
// The rows are written a few at a time, so that moves can be made meanwhile. They count for nothing until the last transaction has named them.
func (k *Keeper) Add(ctx context.Context, contents []byte) (Summary, error) {
	file, err := openFile(contents)
	if err != nil {
		return Summary{}, err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := k.clearArriving(); err != nil {
		return Summary{}, err
	}
	// A random ID, so that a form for a collection that has been deleted cannot be taken for one for a later collection.
	const idLength = 8
	summary := Summary{ID: rand.Text()[:idLength], Games: file.Games, At: file.Saved.UTC(), FromFile: true}
	if err := k.copyIn(ctx, file, summary); err != nil {
		_ = k.clearArriving() // if it fails, the next look at the list tries again
		return Summary{}, err
	}
	return summary, nil
}

func (k *Keeper) copyIn(ctx context.Context, file *file, summary Summary) error {
	aside, err := asideRow(summary)
	if err != nil {
		return errDamagedFile
	}
	if err := k.db.Write(keyvalue.Batch{Rows: []keyvalue.Row{{Key: arrivingKey, Value: []byte(summary.ID)}}}); err != nil {
		return err
	}
	arriving := keyvalue.Under(k.db, prefixOf(summary.ID))
	err = file.readRows(func(rows []keyvalue.Row) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return arriving.Write(keyvalue.Batch{Rows: rows})
	})
	if err != nil {
		return err
	}
	return k.db.Write(keyvalue.Batch{Rows: []keyvalue.Row{aside, {Key: arrivingKey}}})
}
