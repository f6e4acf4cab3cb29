package table

import (
	"encoding/json"
	"errors"
	"log/slog"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/coaching"
	"github.com/pegwarden/pegwarden/bridge/internal/feed"
	"github.com/pegwarden/pegwarden/bridge/internal/panics"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/source"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// writer is a game while it is in memory. A game has one at most that is not retired.
type writer struct {
	*identity
	handle   *Table
	logger   *slog.Logger
	now      atomic.Pointer[snapshot]
	watchers feed.Feed[seating.Holder, View]
	coach    *coaching.Coach

	// lock makes changes one at a time. It is held to set now and retired, and guards the fields below.
	lock    sync.Mutex
	retired atomic.Bool
	// row is the game as it was last saved.
	row   store.Game
	pause pause
	// hintRequests has, by seat, the hints that wait for the table to agree.
	hintRequests map[string]hintRequest
}

// errUnchanged ends an edit that finds nothing to do.
var errUnchanged = errors.New("unchanged")

func newWriter(row store.Game, first *snapshot) *writer {
	w := &writer{identity: first.identity, handle: &Table{identity: first.identity}, logger: first.tables.Log.With("game", row.ID), row: row}
	w.hintRequests = map[string]hintRequest{}
	w.handle.writer.Store(w)
	w.now.Store(first)
	w.coach = w.tables.Scheduler.Coach(w.handle, w.info)
	return w
}

// unlessRetired runs work with the lock, and reports whether it could.
func (w *writer) unlessRetired(work func()) bool {
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.retired.Load() {
		return false
	}
	work()
	return true
}

// guard keeps a panic in one game's rules from ending every other game.
func (w *writer) guard(work func() error) error {
	return panics.Catch(w.logger, "A game's rules failed.", work)
}

// update applies, saves and publishes one change, and returns the snapshot that it leaves. It needs the lock.
func (w *writer) update(edit func(*draft) error) (next *snapshot, err error) {
	if w.tables.closed.Load() {
		return nil, refusal.ErrClosed
	}
	before := w.now.Load()
	d := &draft{snapshot: *before, before: before, at: time.Now()}
	err = w.guard(func() (err error) {
		if err := edit(d); err != nil {
			return err
		}
		if next, err = d.finish(); err != nil {
			return err
		}
		return w.save(d, next)
	})
	switch {
	case errors.Is(err, errUnchanged):
		return before, nil
	case err != nil:
		return nil, err
	}
	w.publish(next, d.hiddenFrom)
	w.resume()
	return next, nil
}

// save returns errUnchanged if there is nothing to store or to show.
func (w *writer) save(d *draft, next *snapshot) (err error) {
	row := w.row
	if row.Table, err = d.row(); err != nil {
		return err
	}
	change := d.change
	isSame := row.State == w.row.State && len(change.Entries) == 0 && len(change.Rolls) == 0
	if isSame && reflect.ValueOf(change).IsZero() && d.before.unsaved == "" {
		return errUnchanged
	}
	if isSame || d.hiddenFrom(engine.Spectator) {
		row.Updated = w.row.Updated
	}
	// The views are made ready while the disk syncs. Nobody gets one until it has.
	go w.prepareViews(next)
	change.Game = &row
	if err := w.tables.Store.Save(change); err != nil {
		w.logger.Error("A change could not be saved.", "cause", err)
		return refusal.Storage(err)
	}
	w.tables.Saved(row.Number)
	// The starting record is written once, and may be long.
	w.row, w.row.Start = row, ""
	return nil
}

// row returns what is stored of the draft, besides its entries.
func (d *draft) row() (store.Table, error) {
	players, err := json.Marshal(d.seatList(""))
	if err != nil {
		return store.Table{}, err
	}
	row := store.Table{Updated: d.at, Moves: d.log.MovesKnown(engine.Spectator), Finished: d.log.Game().Over(), Players: string(players)}
	if winner := d.log.Public().Winner; row.Finished && winner != nil {
		row.Winner = *winner
	}
	row.State, err = d.encode()
	return row, err
}

func (w *writer) prepareViews(next *snapshot) {
	_ = w.guard(func() error { // it has been logged
		for _, holder := range w.watchers.Subscribers() {
			next.viewFor(holder)
		}
		return nil
	})
}

func hiddenFromNobody(string) bool { return false }

// show publishes a change that is not stored. It needs the lock.
func (w *writer) show(hiddenFrom func(viewer string) bool, edit func(*snapshot) error) error {
	next := new(*w.now.Load())
	if err := w.guard(func() error { return edit(next) }); errors.Is(err, errUnchanged) {
		return nil
	} else if err != nil {
		return err
	}
	next.views = &sync.Map{}
	w.publish(next, hiddenFrom)
	return nil
}

func (w *writer) publish(next *snapshot, hiddenFrom func(viewer string) bool) {
	w.now.Store(next)
	w.watchers.Publish(func(holder seating.Holder) (view View, send bool) {
		// The change has been saved, so a view that cannot be made costs only its own watcher.
		_ = w.guard(func() error {
			if !next.info.Secrets || !hiddenFrom(next.seats().Viewer(holder)) {
				view, send = next.viewFor(holder), true
			}
			return nil
		})
		return view, send
	})
	if board, has := next.attached[source.Board]; has && board.Connected {
		board.source.Light(next.board.Lights)
	}
	if !hiddenFrom(engine.Spectator) {
		w.tables.Changed()
	}
}

// resume starts whatever the game now does by itself. It needs the lock.
func (w *writer) resume() {
	_ = w.guard(func() error { // it has been logged
		now := w.now.Load()
		w.timePause()
		w.settleHintRequests(now)
		w.coach.Follow(coaching.Position{Seats: now.seats(), HintsAllowed: now.consents().HintsAllowed(), Chores: len(now.board.Chores) > 0, Held: now.coachWaits()})
		return nil
	})
}
