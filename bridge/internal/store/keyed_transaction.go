package store

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
)

var errGarbled = errors.New("part of what Pegwarden has stored on this phone is damaged. If you have saved everything in a file, you can bring that back under “This phone”")

// transaction is one call of a Keyed. After its first failure it finds nothing, and stores nothing.
type transaction struct {
	rows *cachedRows
	// changes has the values to be stored, with nil for a row to be deleted. get and has see them, and scans do not.
	changes map[string][]byte
	cleared []keyvalue.Range
	err     error
}

func (tx *transaction) fail(err error) { tx.err = cmp.Or(tx.err, err) }

// values returns the value of each key, or nil, after one round trip at most.
func (tx *transaction) values(keys ...string) [][]byte {
	values := make([][]byte, len(keys))
	var missing []string
	var places []int
	for i, key := range keys {
		var isKnown bool
		if values[i], isKnown = tx.changes[key]; !isKnown {
			values[i], isKnown = tx.rows.recent.Get(key)
		}
		if !isKnown {
			missing, places = append(missing, key), append(places, i)
		}
	}
	if len(missing) > 0 && tx.err == nil {
		found, err := tx.rows.read(missing)
		tx.fail(err)
		for i, value := range found {
			values[places[i]] = value
		}
	}
	return values
}

func (tx *transaction) has(key string) bool { return tx.values(key)[0] != nil }

// get reads a row into its fields, and reports whether there is one.
func (tx *transaction) get(key string, fields ...any) bool {
	value := tx.values(key)[0]
	return value != nil && tx.decode(value, fields...)
}

// decode is for a row that must be there.
func (tx *transaction) decode(value []byte, fields ...any) bool {
	_, ok := decode(value, fields...)
	if !ok {
		tx.fail(errGarbled)
	}
	return ok
}

func (tx *transaction) scan(within keyvalue.Range, order keyvalue.Order, limit int) []keyvalue.Row {
	if tx.err != nil {
		return nil
	}
	rows, err := tx.rows.db.Scan(within, order, limit)
	tx.fail(err)
	return rows
}

func (tx *transaction) all(kind keys) []keyvalue.Row {
	return tx.scan(kind.all(), keyvalue.Ascending, -1)
}

func (tx *transaction) set(key string, value []byte) {
	if tx.changes == nil {
		tx.changes = map[string][]byte{}
	}
	tx.changes[key] = value
}

func (tx *transaction) put(key string, fields ...any) { tx.set(key, encode(fields...)) }

func (tx *transaction) remove(key string) { tx.set(key, nil) }

func (tx *transaction) removeAll(kind keys) { tx.cleared = append(tx.cleared, kind.all()) }

func (tx *transaction) counts() (c counts) {
	tx.get(countsKey, c.fields()...)
	return c
}

// count changes the counts, and returns them.
func (tx *transaction) count(change func(*counts)) counts {
	c := tx.counts()
	change(&c)
	tx.put(countsKey, c.fields()...)
	return c
}

func (tx *transaction) commit() error {
	if tx.err != nil || len(tx.changes) == 0 && len(tx.cleared) == 0 {
		return tx.err
	}
	batch := keyvalue.Batch{Clear: tx.cleared}
	for _, key := range slices.Sorted(maps.Keys(tx.changes)) {
		batch.Rows = append(batch.Rows, keyvalue.Row{Key: key, Value: tx.changes[key]})
	}
	return tx.rows.write(batch)
}

// The rows that are remembered take 8 MiB at the very most.
const (
	rowsRemembered    = 512
	largestRemembered = 16 << 10
)

// cachedRows is a database, and the values that have lately been read from it or written to it. A nil value means that there is no such row.
type cachedRows struct {
	db     keyvalue.DB
	recent *simplelru.LRU[string, []byte]
}

func newCachedRows(db keyvalue.DB) *cachedRows {
	recent, _ := simplelru.NewLRU[string, []byte](rowsRemembered, nil) // it fails only for a size below 1
	return &cachedRows{db, recent}
}

func (c *cachedRows) remember(key string, value []byte) {
	if len(value) > largestRemembered {
		c.recent.Remove(key)
	} else {
		c.recent.Add(key, value)
	}
}

func (c *cachedRows) read(keys []string) ([][]byte, error) {
	values, err := c.db.Get(keys...)
	for i, value := range values {
		c.remember(keys[i], value)
	}
	return values, err
}

func (c *cachedRows) write(batch keyvalue.Batch) error {
	if err := c.db.Write(batch); err != nil {
		return err
	}
	if len(batch.Clear) > 0 {
		c.recent.Purge()
	}
	for _, row := range batch.Rows {
		c.remember(row.Key, row.Value)
	}
	return nil
}
