package indexeddb

import (
	"errors"
	"sync"
	"sync/atomic"
	"syscall/js"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
)

const (
	// rowsStore is the database's one object store.
	rowsStore = "rows"
	// writesKey has the count of the writes so far. It is a number, so it is in no range of the rows' keys, which are strings.
	writesKey = 0
)

var errClosed = errors.New("Pegwarden is shutting down")

// DB is an open database. If the browser closes its connection, it makes another, and goes on if the rows are as it left them.
type DB struct {
	name        string
	version     int
	releaseLock func()
	// The browser's events set these two, and cannot wait for mu.
	stolen, disconnected atomic.Bool

	// mu lets one transaction run at a time, and guards the fields below it.
	mu            sync.Mutex
	users         int
	connection    js.Value
	stopListening []func()
	// writes is the count that the database has, unless somebody else has changed it.
	writes int
	// lost is the error of every call, once the database cannot be used.
	lost error
	// full is true if the last write that needed room found none.
	full bool
}

var _ keyvalue.DB = (*DB)(nil)

var (
	opening sync.Mutex
	opened  = map[string]*DB{}
)

// Open takes a database for this program alone, making it if need be. The version is that of the rows' format.
// The program's own callers share the database, and it is given up when they have all closed it.
func Open(name string, version int) (*DB, error) {
	opening.Lock()
	defer opening.Unlock()
	if db := opened[name]; db != nil && db.share() {
		return db, nil
	}
	db, err := take(name, version)
	opened[name] = db
	return db, err
}

func (db *DB) share() bool {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.check() != nil {
		return false
	}
	db.users++
	return true
}

func take(name string, version int) (_ *DB, err error) {
	if !js.Global().Get("indexedDB").Truthy() {
		return nil, ErrForbidden
	}
	db := &DB{name: name, version: version, users: 1}
	if db.releaseLock, err = takeLock("database "+name, func() { db.stolen.Store(true) }); err != nil {
		return nil, err
	}
	if db.writes, err = db.connect(); err != nil {
		return nil, db.lose(err)
	}
	return db, nil
}

// connect returns the database's count of writes.
func (db *DB) connect() (writes int, err error) {
	db.disconnect()
	var request js.Value
	if err := try(func() { request = js.Global().Get("indexedDB").Call("open", db.name, db.version) }); err != nil {
		return 0, err
	}
	defer on(request, "upgradeneeded", func() {
		if made := request.Get("result"); made.Get("objectStoreNames").Length() == 0 {
			made.Call("createObjectStore", rowsStore)
		}
	})()
	if err := awaitEvent(request, "success", "error"); err != nil {
		return 0, err
	}
	connection := request.Get("result")
	drop := func() {
		connection.Call("close")
		db.disconnected.Store(true)
	}
	// Whoever deletes or upgrades the database has to wait until this connection has closed.
	db.connection, db.stopListening = connection, []func(){on(connection, "versionchange", drop), on(connection, "close", drop)}
	db.disconnected.Store(false)
	var count js.Value
	if err := db.read(func(rows js.Value) { count = rows.Call("get", writesKey) }); err != nil {
		db.disconnect()
		return 0, err
	}
	return writesIn(count), nil
}

// writesIn returns the result of a request for the count of writes.
func writesIn(request js.Value) int {
	if count := request.Get("result"); count.Type() == js.TypeNumber {
		return count.Int()
	}
	return 0
}

func (db *DB) disconnect() {
	for _, stop := range db.stopListening {
		stop()
	}
	if db.connection.Truthy() {
		db.connection.Call("close")
	}
	db.connection, db.stopListening = js.Undefined(), nil
	db.disconnected.Store(true)
}

// lose gives up the database for good, and returns the reason.
func (db *DB) lose(reason error) error {
	db.disconnect()
	db.releaseLock()
	db.lost = reason
	return reason
}

// compare gives up the database unless a count of writes that was found in it is this program's.
func (db *DB) compare(found int) error {
	switch found {
	case db.writes:
		return nil
	case 0:
		return db.lose(ErrWiped)
	default:
		return db.lose(ErrTakenOver)
	}
}

// check returns the reason why the database cannot be used just now, if there is one. It connects again if need be.
func (db *DB) check() error {
	switch {
	case db.lost != nil:
		return db.lost
	case db.stolen.Load():
		return db.lose(ErrTakenOver)
	case !db.disconnected.Load():
		return nil
	}
	found, err := db.connect()
	if errors.Is(err, ErrLaterVersion) {
		return db.lose(err)
	} else if err != nil {
		return err
	}
	return db.compare(found)
}

// use runs some work while the database is this program's. Safari is known to lose a connection and say nothing until it is
// used, so work that fails without a known cause is tried once more, on a new one.
func (db *DB) use(work func() error) (err error) {
	db.mu.Lock()
	defer db.mu.Unlock()
	for range 2 {
		if err = db.check(); err == nil {
			err = work()
		}
		if _, isUnexplained := errors.AsType[browserError](err); !isUnexplained {
			break
		}
		db.disconnect()
	}
	return err
}

// Lost returns the reason why the database will never work again, if there is one. The rows can then be reached only by another Open.
func (db *DB) Lost() error {
	db.mu.Lock()
	defer db.mu.Unlock()
	_ = db.check() // any other failure may pass
	return db.lost
}

// Close must be called once for each Open.
func (db *DB) Close() error {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.users--; db.users == 0 {
		_ = db.lose(errClosed)
	}
	return nil
}
