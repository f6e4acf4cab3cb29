// Package events runs tournaments: it keeps each one's players and rounds, begins its games, and reads its results from them.
//
// An event is one stored document. A round's games are begun in the transaction that stores the round, and a game's result is
// read from the game. Only the moving of devices comes afterwards, and a start finishes that if a kill has cut it short.
package events

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"slices"
	"sync"

	"github.com/pegwarden/pegwarden/bridge/internal/damage"
	"github.com/pegwarden/pegwarden/bridge/internal/feed"
	"github.com/pegwarden/pegwarden/bridge/internal/gamelist"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/table"
)

// Devices moves boards, cauldrons and cameras between games.
type Devices interface {
	// Follow moves one game's devices to another, and GiveIdle gives a game those that no game under way has.
	Follow(old, next *table.Table) error
	GiveIdle(to *table.Table) error
}

// Keeper has the events of one bridge, which it reads when one is first asked for. It is safe for concurrent use.
type Keeper struct {
	Store   store.Store
	Tables  *table.Tables
	List    *gamelist.List
	Devices Devices
	Damage  *damage.Register
	Key     seating.Key
	Log     *slog.Logger
	// Changed is called after each change to an event, and must not wait.
	Changed func()

	// lock guards the two fields below, and every Event. A game's lock may be taken under it, but never the other way round.
	lock   sync.Mutex
	events map[string]*Event
	// followed has the place of each game of an event, by the game's Number.
	followed map[int64]place

	saved   savedGames
	signals feed.Feed[struct{}, struct{}]
}

// Event is one tournament. It is safe for concurrent use. Rounds, tables and players are known by their numbers, which count from 1.
type Event struct {
	keeper *Keeper
	id     string
	state  *state
	// view is nil until it is asked for, after each change.
	view *View
}

// locked runs work once the events have been read, and have caught up with their games.
func (k *Keeper) locked(work func() error) error {
	k.lock.Lock()
	defer k.lock.Unlock()
	if err := k.read(); err != nil {
		return err
	}
	k.catchUp()
	return work()
}

func (k *Keeper) read() error {
	if k.events != nil {
		return nil
	}
	documents, err := k.Store.Documents(documentKind)
	if err != nil {
		return refusal.Storage(err)
	}
	k.events, k.followed = map[string]*Event{}, map[int64]place{}
	for _, document := range documents {
		e := &Event{keeper: k, id: document.Key, state: &state{}}
		if document.Damaged || json.Unmarshal([]byte(document.Value), e.state) != nil || !e.state.isSound() {
			k.Damage.Found(document.Fault())
			continue
		}
		k.events[e.id] = e
	}
	k.saved.addAll()
	return nil
}

// Get returns an event by its ID.
func (k *Keeper) Get(id string) (found *Event, err error) {
	err = k.locked(func() error {
		if found = k.events[id]; found == nil {
			return refusal.NotFound("There is no event %.40q here. Check the link, or look under “Events” on the home page.", id)
		}
		return nil
	})
	return found, err
}

// All lists the events: those under way first, and the newest first. It leaves out any that ended before its first round.
func (k *Keeper) All() (all []Summary, err error) {
	err = k.locked(func() error {
		for _, e := range k.events {
			if !e.state.hasEnded() || len(e.state.Rounds) > 0 {
				all = append(all, e.summary())
			}
		}
		return nil
	})
	slices.SortFunc(all, func(a, b Summary) int {
		switch {
		case a.Ended.IsZero() == b.Ended.IsZero():
			return cmp.Or(b.Created.Compare(a.Created), cmp.Compare(a.ID, b.ID))
		case a.Ended.IsZero():
			return -1
		default:
			return 1
		}
	})
	return all, err
}

// draft is an event's next state, with all that must be stored along with it.
type draft struct {
	*state
	games     []table.Plan
	documents []store.Document
	// tokens has the hashes of seat tokens that are being given out.
	tokens []string
}

// change makes one change to an event and saves it. If that fails, the event stays as it was.
func (e *Event) change(edit func(*draft) error) error {
	return e.keeper.locked(func() error {
		d := &draft{state: e.state.clone()}
		if err := edit(d); err != nil {
			return err
		}
		return e.commit(d)
	})
}

// changeUnderWay is change for what cannot be done to an event that has ended.
func (e *Event) changeUnderWay(edit func(*draft) error) error {
	return e.change(func(d *draft) error {
		if d.hasEnded() {
			return refusal.Conflict("This event has ended, so nothing was changed. The host can reopen it.")
		}
		return edit(d)
	})
}

func (e *Event) commit(d *draft) error {
	k := e.keeper
	text, err := json.Marshal(d.state)
	if err != nil {
		return err
	}
	documents := append(slices.Clip(d.documents), store.Document{Kind: documentKind, Key: e.id, Value: string(text)})
	if len(d.games) > 0 {
		err = k.Tables.StartAll(d.games, documents...)
	} else {
		err = refusal.Storage(k.Store.Save(store.Change{Documents: documents, Tokens: d.tokens}))
	}
	if err != nil {
		return err
	}
	isReopened := e.state != nil && e.state.hasEnded() && !d.hasEnded()
	if e.state, e.view = d.state, nil; len(d.games) > 0 || isReopened {
		e.follow(isReopened)
	}
	k.signal()
	k.Changed()
	return nil
}

func (k *Keeper) signal() {
	k.signals.Publish(func(struct{}) (struct{}, bool) { return struct{}{}, true })
}
