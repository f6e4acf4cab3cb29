// Package players knows who has played at a bridge, and how they have done.
//
// Results are not stored. They are worked out from the games' own lines in the list, so they cannot disagree with the
// games after an undo, a change of seats, a deletion or a kill. The lines are read when they are first wanted, or soon after
// the start if there are many, and after that only those that have changed.
// What is stored is the players' other names, and a summary of each finished game's moves.
package players

import (
	"context"
	"log/slog"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/damage"
	"github.com/pegwarden/pegwarden/bridge/internal/gamelist"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// Config is what a Roster works with.
type Config struct {
	Store  store.Store
	List   *gamelist.List
	Damage *damage.Register
	Log    *slog.Logger
	// Changed is called after a player's name has changed. It must not wait.
	Changed func()
}

// Roster is the players of one bridge. It is safe for concurrent use.
type Roster struct {
	Config
	// Typed returns the results that people have typed in. It may be nil, and must be set before the Roster is first used.
	Typed func() ([]Typed, error)

	aliases    atomic.Pointer[aliases]
	typedFresh atomic.Bool

	// lock guards book, which is nil until the games have been read.
	lock sync.Mutex
	book *book

	// noting guards changed, apart from the rest so that a move never waits for the standings. It is nil while nothing has been read.
	noting  sync.Mutex
	changed map[int64]bool

	ctx               context.Context
	stop              context.CancelFunc
	reading, tallying task
	preparing         sync.WaitGroup
}

// Open returns the players of a store. It reads no game yet.
func Open(config Config) (*Roster, error) {
	r := &Roster{Config: config}
	known, err := r.readAliases()
	r.aliases.Store(&known)
	r.ctx, r.stop = context.WithCancel(context.Background())
	return r, err
}

// manyGames take about as long to read as a request may wait.
const manyGames = 1000

// Prepare reads the games in the background after a wait, if there are so many that whoever first wanted the players would notice.
func (r *Roster) Prepare(wait time.Duration) {
	r.preparing.Go(func() {
		select {
		case <-r.ctx.Done():
			return
		case <-time.After(wait):
		}
		// Numbers count the games, but for those that have been erased.
		if newest, err := r.Store.Games(math.MaxInt64, 1); err == nil && len(newest) > 0 && newest[0].Number > manyGames {
			r.reading.run(0, r.read)
		}
	})
}

// read leaves a failure to be met again, and reported, by whoever wants the players.
func (r *Roster) read() { _ = r.withBook(func(*book) error { return nil }) }

// Close waits for the work that is being done in the background.
func (r *Roster) Close() {
	r.stop()
	r.preparing.Wait()
	r.reading.end()
	r.tallying.end()
}

// Saved must follow each save of a game, and its removal, return or erasure. It never waits.
func (r *Roster) Saved(number int64) {
	r.noting.Lock()
	defer r.noting.Unlock()
	if r.changed != nil {
		r.changed[number] = true
	}
}

// TypedChanged must follow each change to what Typed would return. It never waits.
func (r *Roster) TypedChanged() { r.typedFresh.Store(false) }

// withBook runs work on a book that is up to date.
func (r *Roster) withBook(work func(*book) error) error {
	r.lock.Lock()
	defer r.lock.Unlock()
	if err := r.refresh(); err != nil {
		// What had changed has been forgotten, so only a fresh start is safe.
		r.book = nil
		return err
	}
	r.book.settle()
	return work(r.book)
}

func (r *Roster) refresh() error {
	r.noting.Lock()
	changed := r.changed
	r.changed = map[int64]bool{}
	r.noting.Unlock()
	if r.book == nil {
		if err := r.readAll(); err != nil {
			return err
		}
	}
	for number := range changed {
		line, isListed, err := r.List.Numbered(number)
		if err != nil {
			return err
		}
		var now *game
		if isListed {
			now = r.book.gameOf(line)
		}
		r.book.put(number, now)
	}
	if r.Typed == nil || r.typedFresh.Swap(true) {
		return nil
	}
	typed, err := r.Typed()
	r.book.putTyped(typed)
	return err
}

// linesAtOnce keeps a move from waiting for the database while all the games are read.
const linesAtOnce = 500

func (r *Roster) readAll() error {
	r.book = newBook(*r.aliases.Load())
	r.typedFresh.Store(false)
	var games []*game
	for before := int64(0); r.ctx.Err() == nil; {
		lines, err := r.List.Page(before, linesAtOnce)
		for _, line := range lines {
			games, before = append(games, r.book.gameOf(line)), line.Number
		}
		if len(lines) < linesAtOnce {
			slices.Reverse(games)
			r.book.fill(games)
			return err
		}
	}
	return errClosed
}
