package indexeddb

import (
	"errors"
	"math"
	"slices"
	"syscall/js"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
)

var uint8Array = js.Global().Get("Uint8Array")

func bytesOf(array js.Value) []byte {
	if array.IsUndefined() {
		return nil
	}
	value := make([]byte, array.Length())
	js.CopyBytesToGo(value, array)
	return value
}

func arrayOf(value []byte) js.Value {
	array := uint8Array.New(len(value))
	js.CopyBytesToJS(array, value)
	return array
}

// keyRange needs a range that is not empty.
func keyRange(within keyvalue.Range) js.Value {
	return js.Global().Get("IDBKeyRange").Call("bound", within.From, within.To, false, true)
}

// commit says that a transaction has all its requests, which saves a round trip in the browsers that can be told.
func commit(transaction js.Value) {
	if transaction.Get("commit").Truthy() {
		// It throws only if the transaction has ended, which is reported by an event.
		_ = try(func() { transaction.Call("commit") })
	}
}

// read makes some requests in one transaction, and waits until they all have their results.
func (db *DB) read(request func(rows js.Value)) error {
	var transaction js.Value
	err := try(func() {
		transaction = db.connection.Call("transaction", rowsStore)
		request(transaction.Call("objectStore", rowsStore))
	})
	if err != nil {
		return err
	}
	commit(transaction)
	return awaitEvent(transaction, "complete", "abort")
}

// Get returns the value of each key, which is nil if there is no such row.
func (db *DB) Get(keys ...string) ([][]byte, error) {
	requests := make([]js.Value, len(keys))
	err := db.use(func() error {
		return db.read(func(rows js.Value) {
			for i, key := range keys {
				requests[i] = rows.Call("get", key)
			}
		})
	})
	if err != nil {
		return nil, err
	}
	values := make([][]byte, len(keys))
	for i, request := range requests {
		values[i] = bytesOf(request.Get("result"))
	}
	return values, nil
}

// Scan returns up to limit rows of a range. A negative limit is none.
func (db *DB) Scan(within keyvalue.Range, order keyvalue.Order, limit int) (rows []keyvalue.Row, _ error) {
	err := db.use(func() (err error) {
		if within.From >= within.To || limit == 0 {
			return nil
		}
		if order == keyvalue.Descending && limit > 0 {
			if within.From, err = db.startOfLast(within, limit); err != nil {
				return err
			}
		}
		rows, err = db.first(within, limit)
		return err
	})
	if order == keyvalue.Descending {
		slices.Reverse(rows)
	}
	return rows, err
}

// rowsAtOnce keeps a long scan from holding up the one thread, and from having every row in the browser's memory as well as Go's.
var rowsAtOnce = 1000

// first may take several transactions. They see the same rows, as nobody else writes while this program has the database.
func (db *DB) first(within keyvalue.Range, limit int) (rows []keyvalue.Row, _ error) {
	for within.From < within.To && len(rows) != limit {
		wanted := rowsAtOnce
		if limit > 0 {
			wanted = min(wanted, limit-len(rows))
		}
		var keys, values js.Value
		err := db.read(func(stored js.Value) {
			query := keyRange(within)
			keys, values = stored.Call("getAllKeys", query, wanted), stored.Call("getAll", query, wanted)
		})
		if err != nil {
			return nil, err
		} else if db.stolen.Load() {
			return nil, db.lose(ErrTakenOver)
		}
		keys, values = keys.Get("result"), values.Get("result")
		found := keys.Length()
		for i := range found {
			rows = append(rows, keyvalue.Row{Key: keys.Index(i).String(), Value: bytesOf(values.Index(i))})
		}
		if found < wanted {
			break
		}
		within.From = rows[len(rows)-1].Key + "\x00"
	}
	return rows, nil
}

// startOfLast returns the key at which a range's last rows begin. Most browsers can read backwards only with a cursor, which
// has an event for each row. So the cursor only jumps to that key, and the rows are then read forwards, all at once.
func (db *DB) startOfLast(within keyvalue.Range, count int) (string, error) {
	var request js.Value
	err := try(func() {
		request = db.connection.Call("transaction", rowsStore).Call("objectStore", rowsStore).Call("openKeyCursor", keyRange(within), "prev")
	})
	if err != nil {
		return "", err
	}
	start, skip := within.From, min(count-1, math.MaxUint32)
	var thrown error
	defer on(request, "success", func() {
		switch cursor := request.Get("result"); {
		case cursor.IsNull():
		case skip == 0:
			start = cursor.Get("key").String()
		default:
			thrown = try(func() { cursor.Call("advance", skip) })
			skip = 0
		}
	})()
	if err := awaitEvent(request.Get("transaction"), "complete", "abort"); err != nil {
		return "", err
	}
	return start, thrown
}

// Write makes all of a batch's changes, or none, and returns when the browser says that they are on the disk.
// It makes none if anybody else has written since the database was opened.
func (db *DB) Write(batch keyvalue.Batch) error {
	return db.use(func() error { return db.write(batch) })
}

func (db *DB) write(batch keyvalue.Batch) error {
	// A full disk allows a transaction that only deletes, which is a way to make room. So such a one is not counted.
	isCounted := slices.ContainsFunc(batch.Rows, func(row keyvalue.Row) bool { return row.Value != nil })
	var transaction, count js.Value
	abort := func() { _ = try(func() { transaction.Call("abort") }) } // it throws only if the transaction has been aborted already
	err := try(func() {
		transaction = db.connection.Call("transaction", rowsStore, "readwrite", map[string]any{"durability": "strict"})
		rows := transaction.Call("objectStore", rowsStore)
		count = rows.Call("get", writesKey)
		if requestChanges(rows, batch); isCounted {
			rows.Call("put", db.writes+1, writesKey)
		}
	})
	if err != nil {
		if transaction.Truthy() {
			abort()
		}
		return err
	}
	found := db.writes
	defer on(count, "success", func() {
		if found = writesIn(count); found == db.writes {
			commit(transaction)
		} else {
			abort()
		}
	})()
	err = awaitEvent(transaction, "complete", "abort")
	if stale := db.compare(found); stale != nil {
		return stale
	}
	if isCounted {
		if db.full = errors.Is(err, ErrFull); err == nil {
			db.writes++
		}
	}
	return err
}

func requestChanges(rows js.Value, batch keyvalue.Batch) {
	for _, within := range batch.Clear {
		if within.From < within.To {
			rows.Call("delete", keyRange(within))
		}
	}
	for _, row := range batch.Rows {
		if row.Value == nil {
			rows.Call("delete", row.Key)
		} else {
			rows.Call("put", arrayOf(row.Value), row.Key)
		}
	}
}
