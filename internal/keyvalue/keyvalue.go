// Package keyvalue is the little that the pocket app asks of a database: rows of bytes, in the order of their keys, which change
// in transactions. Package indexeddb is that database in a browser, and Memory is one for tests.
package keyvalue

import "strings"

// DB is safe for concurrent use. No call sees a part of another's changes.
type DB interface {
	// Get returns the value of each key, which is nil if there is no such row.
	Get(keys ...string) ([][]byte, error)
	// Scan returns up to limit rows of a range. A negative limit is none.
	Scan(within Range, order Order, limit int) ([]Row, error)
	// Write makes all of a batch's changes, or none. When it has returned, they are safe.
	Write(batch Batch) error
	Close() error
}

// Row is a value, and the key that it is kept under. A key is printable ASCII, which Go and browsers put in the same order.
type Row struct {
	Key   string
	Value []byte
}

// Range is the keys that are at least From, and less than To.
type Range struct{ From, To string }

// Prefixed returns the range of the keys that begin with a prefix.
func Prefixed(prefix string) Range { return Range{prefix, prefix + "\x7f"} }

// IsKey reports whether a text may be a key.
func IsKey(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(letter rune) bool { return letter < ' ' || letter > '~' })
}

// Order says from which end a range is read.
type Order bool

// The orders of a scan.
const (
	Ascending  Order = false
	Descending Order = true
)

// Batch is the changes of one transaction.
type Batch struct {
	// Clear has ranges whose rows are deleted first.
	Clear []Range
	// Rows replace those with their keys. One whose Value is nil is deleted.
	Rows []Row
}
