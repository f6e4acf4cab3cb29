package journal

import (
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// ledger is what a database says of itself. SQLite takes whatever lies beside a file for its log, and takes
// a damaged log to end where the damage begins. The ledger lets both be noticed.
type ledger struct {
	// changes counts every change that was ever saved.
	changes int64
	// Each log begins by drawing a new mark, and keeps the file's as previousMark. So its own file has one of the two.
	mark, previousMark string
	format             int
}

const markLength = 32

func (j *Journal) readLedger() (ledger, error) {
	if j.format < checkedFormat {
		unmarked := strings.Repeat("0", markLength)
		return ledger{mark: unmarked, previousMark: unmarked}, nil
	}
	// The lengths keep a page that a power cut has torn from being taken for another database's.
	found, err := collect(j, func(rows *sql.Rows, l *ledger) error { return rows.Scan(&l.changes, &l.mark, &l.previousMark) },
		`SELECT changes, mark, previous_mark FROM ledger WHERE length(mark) = ?1 AND length(previous_mark) = ?1`, markLength)
	if err == nil && len(found) != 1 {
		err = fmt.Errorf("%w (it has lost its count of changes)", errDamaged)
	}
	return append(found, ledger{})[0], err
}

func ledgerAt(address string) (ledger, error) {
	reader, err := openReader(address)
	if err != nil {
		return ledger{}, err
	}
	defer reader.closeReader()
	found, err := reader.readLedger()
	found.format = reader.format
	return found, err
}

// Changes counts the changes that the database has ever saved.
func (j *Journal) Changes() int64 {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.changes
}

// ChangesIn is Changes for a backup.
func ChangesIn(file string) (int64, error) {
	found, err := ledgerAt(alone(file))
	return found.changes, err
}

var errForeignLog = errors.New("the " + FileName + logSuffix + " beside it belongs to another database, as happens when a backup is copied over the old one")

// ledgerOfStopped reads the ledger of a database that no bridge is using, and refuses one whose log is not its own.
func ledgerOfStopped(path string) (ledger, error) {
	foreign := fmt.Errorf("%w; both have been left as they are. To go on from the copy, run: pegwarden restore --data \"%s\" \"%s\"", errForeignLog, filepath.Dir(path), path)
	if hasLog(path) && isBackup(path) {
		return ledger{}, foreign
	}
	found, err := ledgerAt(withItsLog(path))
	if !hasLog(path) {
		return found, err
	}
	own, ownErr := ledgerAt(alone(path))
	switch {
	case ownErr != nil:
		// After a power cut in a checkpoint the file cannot be read alone, and its log mends it.
	case err == nil && own.mark != found.mark && own.mark != found.previousMark:
		return ledger{}, foreign
	case own.format > 0 && own.format < checkedFormat && readReceipt(path).changes > 0 && (IsDamage(err) || found.format == own.format):
		// An older format has no marks. But a receipt is written only after the migration, so the file's own log would have that.
		return ledger{}, foreign
	}
	return found, err
}
