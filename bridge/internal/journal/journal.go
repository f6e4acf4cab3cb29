// Package journal keeps everything that the bridge stores, in one SQLite file. When a call that
// writes has returned, what it wrote is on disk.
package journal

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/gofrs/flock"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"modernc.org/sqlite"
)

// FileName is the database's name within the data folder.
const FileName = "pegwarden.db"

// Journal is an open data folder.
type Journal struct {
	db             *sql.DB
	lock           *flock.Flock
	integrityCheck integrityCheck

	// mu gives the one connection to one caller at a time, and guards the fields below it.
	mu       sync.Mutex
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
	commits  int
	// damage is any that a statement has come upon.
	damage error

	lastRoll atomic.Int64
}

var _ store.Store = (*Journal)(nil)

// Open takes a data folder for this process alone, making it if need be. In a large database, damage may
// be found only after it has returned: then it calls damaged, and every write is refused.
func Open(dir string, damaged func(error)) (*Journal, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder %s: %w; choose another with --data", dir, err)
	}
	lock := flock.New(filepath.Join(dir, "pegwarden.lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot write in the data folder %s: %w; choose another with --data", dir, err)
	} else if !locked {
		return nil, fmt.Errorf("another Pegwarden is already using the data folder %s; stop it, or choose another with --data", dir)
	}
	j := &Journal{lock: lock, prepared: map[string]*sql.Stmt{}}
	path := filepath.Join(dir, FileName)
	if err := j.connect(path, damaged); err != nil {
		_ = j.Close()
		return nil, fmt.Errorf("cannot open %s: %w", path, explain(err))
	}
	return j, nil
}

// addressOf escapes a path, as a folder's name may hold "?" or "#".
func addressOf(path string) string {
	return "file:" + strings.ReplaceAll(url.PathEscape(filepath.ToSlash(path)), "%2F", "/") + "?_pragma=busy_timeout(5000)"
}

// makeWritable makes the database's file if need be. SQLite would open one of these that is read-only, and fail only at the first move.
func makeWritable(path string) error {
	for name, create := range map[string]int{path: os.O_CREATE, path + "-wal": 0, path + "-shm": 0} {
		// The file holds the table key, and SQLite would make it readable by all.
		file, err := os.OpenFile(name, os.O_RDWR|create, 0o600)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS):
			return fmt.Errorf("it cannot be written to; check its owner and permissions, and that the disk is not read-only (%w)", err)
		case err == nil:
			err = file.Close()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *Journal) connect(path string, damaged func(error)) error {
	for _, prepare := range []func(string) error{checkSize, makeWritable, rollBack} {
		if err := prepare(path); err != nil {
			return err
		}
	}
	// As durable, and it spares each move a write of the file's times. Where there is no such call, fsync stays.
	_, _ = sqlite.Fdatasync(true)
	format, err := j.integrityCheck.start(path, damaged)
	if err != nil {
		return err
	}
	// fullfsync matters on macOS, where a plain sync stops at the drive's cache.
	j.db, err = sql.Open("sqlite", addressOf(path)+"&_pragma=synchronous(FULL)&_pragma=fullfsync(1)&_pragma=foreign_keys(1)")
	if err != nil {
		return err
	}
	// One connection: SQLite has one writer anyway, and each connection has a cache of its own.
	ctx := context.Background()
	if j.conn, err = j.db.Conn(ctx); err != nil {
		return err
	}
	if err := j.enableWAL(ctx); err != nil {
		return err
	}
	if err := j.migrate(format); err != nil {
		return err
	}
	var lastRoll int64
	err = j.conn.QueryRowContext(ctx, `SELECT coalesce(max(number), 0) FROM rolls`).Scan(&lastRoll)
	j.lastRoll.Store(lastRoll)
	return err
}

// enableWAL gives a new database, or a restored backup, its write-ahead log.
func (j *Journal) enableWAL(ctx context.Context) error {
	var mode string
	if err := j.conn.QueryRowContext(ctx, "PRAGMA journal_mode").Scan(&mode); err != nil || mode == "wal" {
		return err
	}
	if err := j.integrityCheck.wait(); err != nil {
		return err
	}
	if _, err := j.conn.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	// The integrity check has a hold on the log only once it has read through it.
	_, err := checkFormat(ctx, j.integrityCheck.conn)
	return err
}

// Close gives up the folder.
func (j *Journal) Close() error {
	sound := j.integrityCheck.finish()
	j.mu.Lock()
	defer j.mu.Unlock()
	// Whichever connection closes last copies the log into the file, if it can write.
	if sound && j.damage == nil {
		return errors.Join(j.integrityCheck.close(), j.closeConnection(), j.lock.Unlock())
	}
	return errors.Join(j.closeConnection(), j.integrityCheck.close(), j.lock.Unlock())
}

// Setting returns a stored setting, or "".
func (j *Journal) Setting(name string) (string, error) {
	return j.text(`SELECT value FROM settings WHERE name = ?`, name)
}

// SetSetting stores a setting.
func (j *Journal) SetSetting(name, value string) error {
	return j.transact(func(tx *transaction) { tx.exec(`INSERT OR REPLACE INTO settings VALUES (?, ?)`, name, value) })
}
