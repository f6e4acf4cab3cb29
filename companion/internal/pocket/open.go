package pocket

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/thisphone"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/internal/collection"
	"github.com/pegwarden/pegwarden/internal/indexeddb"
	"github.com/pegwarden/pegwarden/internal/keyvalue"
)

// database is the phone's one database.
type database interface {
	keyvalue.DB
	// Lost returns the reason why it will never work again, if there is one.
	Lost() error
	// IsFull reports whether the last write found no room.
	IsFull() bool
}

// phone is what an app needs of a browser.
type phone struct {
	openDatabase func() (database, error)
	// openBridge opens a bridge on the collection that is in use.
	openBridge func() (*bridge.Bridge, error)
	// space asks the browser about the whole site's storage.
	space func() thisphone.Space
}

// app is the pages over whichever collection is in use. It starts them afresh when that changes, or when the database has been lost.
type app struct {
	phone
	config Config

	// mu is held while the fields below it are read or replaced, and never while a request is answered.
	mu sync.Mutex
	// db and running are nil if they could not be opened.
	db      database
	running *running
	// collections are those of db.
	collections *collection.Keeper
	// wasWiped is true if the browser has deleted a database while this program had it.
	wasWiped bool
}

// running is a bridge and its pages.
type running struct {
	bridge  *bridge.Bridge
	handler http.Handler
	// ctx ends when they are stopped.
	ctx    context.Context
	cancel context.CancelFunc
}

// cannotOpen makes a sentence of the reason why an app cannot start.
type cannotOpen struct{ reason error }

func (e cannotOpen) Error() string {
	return fmt.Sprintf("Pegwarden cannot open your games, because %v.", e.reason)
}

func openApp(p phone, config Config) (*app, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	a := &app{phone: p, config: config}
	if _, err := a.current(false); err != nil {
		return nil, err
	}
	return a, nil
}

func (a *app) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	isReading := r.Method == http.MethodGet
	pages, err := a.current(isReading && strings.Contains(r.Header.Get("Accept"), "text/html"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	if isReading {
		// A live page's stream ends with its bridge, and the page then connects to the next one.
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		defer context.AfterFunc(pages.ctx, cancel)()
		r = r.WithContext(ctx)
	}
	pages.handler.ServeHTTP(w, r)
}

// current returns the pages, and starts them if need be. Only the loading of a page gives up a lost database for a new one. So
// a player who has made a move is told why it was refused, and a program that no longer gets any pages leaves the database alone.
func (a *app) current(loadsPage bool) (*running, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if loadsPage && a.db != nil {
		if reason := a.db.Lost(); reason != nil {
			a.wasWiped = a.wasWiped || errors.Is(reason, indexeddb.ErrWiped)
			a.closeDatabase()
		}
	}
	if a.running == nil {
		if err := a.start(); err != nil {
			a.closeDatabase()
			return nil, cannotOpen{err}
		}
	}
	return a.running, nil
}

func (a *app) start() error {
	if a.db == nil {
		db, err := a.openDatabase()
		if err != nil {
			return err
		}
		a.db, a.collections = db, collection.NewKeeper(db)
	}
	rows, err := collection.InUse(a.db)
	if err != nil {
		return err
	}
	cookies, err := openJar(rows, strings.TrimSuffix(a.config.Address.Path, "/"), a.config.Log)
	if err != nil {
		return err
	}
	b, err := a.openBridge()
	if err != nil {
		return err
	}
	a.running = &running{bridge: b, handler: cookies.wrap(NewHandler(b, a.withThisPhone()))}
	a.running.ctx, a.running.cancel = context.WithCancel(context.Background())
	return nil
}

// withThisPhone returns the config with the screen that is about the database.
func (a *app) withThisPhone() Config {
	config, db, wasWiped := a.config, a.db, a.wasWiped
	storage := thisphone.Storage{Collections: a.collections, Use: a.use, Space: func() thisphone.Space {
		space := a.space()
		space.Full, space.Wiped = db.IsFull(), wasWiped
		return space
	}}
	config.Screens = append(slices.Clip(config.Screens), func(site *screen.Site) { thisphone.Route(site, storage) })
	return config
}

// use starts the pages on a collection that has been put aside, and puts aside the one that they had, which has so many games.
func (a *app) use(id string, games int) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.stop()
	// Whatever fails, the next request starts the pages on the collection that is then in use.
	return a.collections.Use(id, games, time.Now(), a.start)
}

// stop waits for any move that is being saved. The bridge refuses all later ones.
func (a *app) stop() {
	if a.running == nil {
		return
	}
	a.running.cancel()
	if err := a.running.bridge.Close(); err != nil {
		a.config.Log.Warn("The games could not be closed.", "cause", err)
	}
	a.running = nil
}

func (a *app) closeDatabase() {
	if a.stop(); a.db != nil {
		_ = a.db.Close() // all that was written is safe already
		a.db = nil
	}
}
