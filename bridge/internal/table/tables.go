package table

import (
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"github.com/pegwarden/pegwarden/bridge/internal/coaching"
	"github.com/pegwarden/pegwarden/bridge/internal/damage"
	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/panics"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// Config is what all the games of one bridge share.
type Config struct {
	Store     store.Store
	Damage    *damage.Register
	Log       *slog.Logger
	Key       seating.Key
	Scheduler *coaching.Scheduler
	Roller    dice.Roller
	// Saved is called with a game's Number after each save, and Changed after each change that everyone may know of. Neither may wait.
	Saved   func(number int64)
	Changed func()
	// Hosted reports whether the table has a host. It may be nil.
	Hosted func() bool
	// Rematched moves a game's devices on to the next. No lock is held over it.
	Rematched func(old, next *Table) error
	// Transferred hears that a player of an event's game has moved to another browser. No lock is held over it.
	Transferred func(game *Table, from, to seating.Holder)
}

// Tables is the games of one bridge. A game is read from the store when it is asked for, and leaves
// memory when it is idle and others need the room. It is safe for concurrent use.
type Tables struct {
	Config
	closed atomic.Bool
	// writers has the games that are in memory, in the order in which they were last asked for.
	writers *lru.Cache[string, *writer]
	// making has each game's writer made by one caller, or a slow one could finish with a game from before another's moves.
	making singleflight.Group
	// readingLong has long records read one at a time, as each keeps a core busy for seconds.
	readingLong sync.Mutex
	// rematching has players who ask together share one rematch.
	rematching singleflight.Group
	// linking is held from looking for a link's game until it has been stored, so that it is stored once.
	linking sync.Mutex
}

// New returns the games in a store. It reads none of them yet.
func New(config Config) *Tables {
	// The cache has room for every game, because only makeRoom can tell which may leave.
	writers, _ := lru.New[string, *writer](store.MaxGames) // fails only for a size of 0
	return &Tables{Config: config, writers: writers}
}

// Close waits for the changes that are being saved, and refuses any more.
func (ts *Tables) Close() {
	ts.closed.Store(true)
	for _, w := range ts.writers.Values() {
		w.unlessRetired(w.pause.stop)
	}
}

// Get returns a game by its ID.
func (ts *Tables) Get(id string) (*Table, error) {
	w, err := ts.writerOf(id)
	if err != nil {
		return nil, err
	}
	return w.handle, nil
}

func (ts *Tables) writerOf(id string) (*writer, error) {
	if w, inMemory := ts.writers.Get(id); inMemory {
		return w, nil
	}
	return ts.keep(id, func() (*writer, error) { return ts.load(id) })
}

// keep makes a game's writer, unless it has one, and keeps that in memory. Other games are not held up.
func (ts *Tables) keep(id string, build func() (*writer, error)) (*writer, error) {
	kept, err, _ := ts.making.Do(id, func() (any, error) {
		w, inMemory := ts.writers.Get(id)
		if inMemory {
			return w, nil
		}
		if ts.closed.Load() {
			return nil, refusal.ErrClosed
		}
		err := panics.Catch(ts.Log.With("game", id), "A game's rules failed.", func() (err error) {
			w, err = build()
			return err
		})
		if err != nil {
			return nil, err
		}
		ts.writers.Add(id, w)
		w.unlessRetired(w.resume)
		ts.makeRoom(w)
		return w, nil
	})
	w, _ := kept.(*writer)
	return w, err
}

// Memory is reckoned in moves, of a kilobyte or two each.
const (
	// keptWeight is how much is kept of the games that nothing is using.
	keptWeight = 40_000
	// emptyWeight keeps those to a hundred.
	emptyWeight = 400
	// longestImport is what the longest record weighs, since the engine keeps most of it as text.
	longestImport = 15_000
)

func (w *writer) weight() int {
	log := w.now.Load().log
	return emptyWeight + log.Entries() + min(max(log.Game().Moves()-log.Entries(), 0), longestImport)
}

// makeRoom retires the idle games that were asked for longest ago. The newcomer stays, however heavy it is.
func (ts *Tables) makeRoom(newcomer *writer) {
	kept := 0
	for _, w := range slices.Backward(ts.writers.Values()) {
		if weight := w.weight(); kept+weight <= keptWeight {
			kept += weight
		} else if w != newcomer {
			w.retireIfIdle()
		}
	}
}

// retireIfIdle takes a game out of memory if nobody could tell. It does not wait for one that is being changed.
func (w *writer) retireIfIdle() {
	if !w.lock.TryLock() {
		return
	}
	defer w.lock.Unlock()
	now := w.now.Load()
	hasDevices := len(now.attached) > 0 && !now.hardware.Virtual
	if w.retired.Load() || hasDevices || len(w.watchers.Subscribers()) > 0 || w.pause.timer != nil || w.coach.Busy() {
		return
	}
	w.retired.Store(true)
	w.tables.writers.Remove(w.id)
}
