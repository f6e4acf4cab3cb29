// Package table is the one writer of each game. A change takes the game's lock, is applied to a draft, is
// saved, and only then is published to the game's watchers. What a change means is for packages seating,
// consent, dice and reader to say; this one hands them their state, and stores what they hand back.
//
// Package bridge exports most of Table's methods, and has the full account of each.
package table

import (
	"sync/atomic"

	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/engine"
)

// Table is a handle on one game. It stays good if the game leaves memory meanwhile, and is safe for concurrent use.
type Table struct {
	*identity
	// writer is the one that the game had when this handle was last used.
	writer atomic.Pointer[writer]
}

// identity is what never changes about a game.
type identity struct {
	tables *Tables
	id     string
	info   engine.Info
}

// ID names the game at this bridge.
func (t *Table) ID() string { return t.id }

// Secrets reports whether the game is one that has secrets.
func (t *Table) Secrets() bool { return t.info.Secrets }

// loaded returns the game's writer, reading the game again if it has left memory. If that fails, it returns the last writer with the error.
func (t *Table) loaded() (*writer, error) {
	last := t.writer.Load()
	if !last.retired.Load() {
		return last, nil
	}
	current, err := t.tables.writerOf(t.id)
	if err != nil {
		return last, err
	}
	t.writer.Store(current)
	return current, nil
}

// now returns the game as it stands or, if it cannot be read again, as it stood when it left memory.
func (t *Table) now() *snapshot {
	w, _ := t.loaded()
	return w.now.Load()
}

// locked runs work with the game's lock.
func (t *Table) locked(work func(*writer) error) error {
	for {
		w, err := t.loaded()
		if err != nil {
			return err
		}
		if ran := w.unlessRetired(func() { err = work(w) }); ran {
			return err
		}
	}
}

// update makes one change and saves it. If that fails, the game stays as it was.
func (t *Table) update(edit func(*draft) error) error {
	_, err := t.commit(edit)
	return err
}

// commit is update, and also returns what that very change has made of the game.
func (t *Table) commit(edit func(*draft) error) (next *snapshot, err error) {
	t.tables.Scheduler.Yield()
	defer t.tables.Scheduler.Yield()
	err = t.locked(func(w *writer) error {
		next, err = w.update(edit)
		return err
	})
	return next, err
}

// show makes a change that is not stored, and tells everyone. edit returns errUnchanged if there is none to make.
func (t *Table) show(edit func(*snapshot) error) error {
	return t.locked(func(w *writer) error { return w.show(hiddenFromNobody, edit) })
}

// asSeated makes a change for a token that holds a seat and has seen a version. It returns the view that results.
func (t *Table) asSeated(token string, version int, edit func(*draft, seating.Holder) error) (View, error) {
	holder := seating.HolderOf(token)
	next, err := t.commit(func(d *draft) error {
		if err := d.seats().CheckSeated(holder); err != nil {
			return err
		}
		if err := d.seats().CheckVersion(holder, version); err != nil {
			return err
		}
		d.asker = holder
		return edit(d, holder)
	})
	if err != nil {
		return View{}, err
	}
	return next.viewFor(holder), nil
}

// asPlayer is asSeated for what a seat that has resigned may not do.
func (t *Table) asPlayer(token string, version int, edit func(*draft, seating.Holder) error) (View, error) {
	return t.asSeated(token, version, func(d *draft, holder seating.Holder) error {
		if err := d.seats().CheckPlaying(holder); err != nil {
			return err
		}
		return edit(d, holder)
	})
}
