// Package collection is about everything that a pocket app stores, taken as a whole. A collection is one phone's games, with
// its dice log, shelf and cookies. A database has one collection in use, and may have others that have been put aside.
// A collection can be written to a file, and added to any database from that.
package collection

import (
	"cmp"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
)

// Format is the version of the IndexedDB database, and of a file. It covers the keys below, and the rows of the store and of the cookie jar.
const Format = 1

// A collection's own rows have its ID and a slash before their keys. The database also has these.
const (
	// inUseKey has the ID of the collection in use. If there is no such row, that is firstID.
	inUseKey = "in use"
	// asidePrefix and an ID have the Summary of a collection that has been put aside, as JSON.
	asidePrefix = "put aside/"
	// arrivingKey has the ID of a collection that is being read from a file.
	arrivingKey = "arriving"

	firstID = "1"
)

func prefixOf(id string) string { return id + "/" }

func idInUse(db keyvalue.DB) (string, error) {
	values, err := db.Get(inUseKey)
	if err != nil {
		return "", err
	}
	return cmp.Or(string(values[0]), firstID), nil
}

// InUse returns the rows of the collection that is in use. Closing them closes the database.
func InUse(db keyvalue.DB) (keyvalue.DB, error) {
	id, err := idInUse(db)
	return keyvalue.Under(db, prefixOf(id)), err
}
