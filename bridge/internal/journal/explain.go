package journal

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

var errDamaged = errors.New("the database is damaged, and has been left as it is; put a backup in its place with \"pegwarden restore\", or move the whole folder away to start afresh")

// IsDamage reports whether an error says that a database's structure is damaged.
func IsDamage(err error) bool { return errors.Is(err, errDamaged) }

// explain puts SQLite's failures in a player's terms. It keeps only the text of such a failure, so that none is explained twice.
func explain(err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	const primaryCode = 0xFF
	switch detail := err.Error(); failure.Code() & primaryCode {
	case sqlite3.SQLITE_FULL:
		return fmt.Errorf("the disk is full; free some space (%s)", detail)
	case sqlite3.SQLITE_IOERR:
		return fmt.Errorf("the disk would not take the write; it may be full or failing (%s)", detail)
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN:
		return fmt.Errorf("the data folder cannot be written to (%s)", detail)
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return fmt.Errorf("%w (%s)", errDamaged, detail)
	default:
		return err
	}
}
