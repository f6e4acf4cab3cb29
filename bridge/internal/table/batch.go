package table

import (
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/panics"
	"github.com/pegwarden/pegwarden/bridge/internal/random"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// NewID returns an ID for a game that has yet to begin.
func NewID() string { return random.Code(idLength) }

// Plan is one of several games that are to begin together.
type Plan struct {
	// ID is from NewID.
	ID    string
	Setup Setup
	// Event is the ID of the event that the game belongs to. A rematch does not inherit it.
	Event string
	// Holders seats phones from the start. They must have been admitted already.
	Holders map[string][]seating.Holder
}

// StartAll begins some games and stores some documents, in one transaction. Moving devices to the games is for the caller.
func (ts *Tables) StartAll(plans []Plan, documents ...store.Document) error {
	change := store.Change{Documents: documents}
	for _, plan := range plans {
		err := panics.Catch(ts.Log.With("game", plan.ID), "A game's rules failed.", func() error {
			begun, err := ts.draftPlan(plan)
			change.Begun = append(change.Begun, begun)
			return err
		})
		if err != nil {
			return err
		}
	}
	if ts.closed.Load() {
		return refusal.ErrClosed
	}
	if err := ts.Store.Save(change); err != nil {
		return refusal.Storage(err)
	}
	for _, begun := range change.Begun {
		ts.Saved(begun.Game.Number)
	}
	ts.Changed()
	return nil
}

// draftPlan returns what must be stored to begin a game, which is read into memory when it is first asked for.
func (ts *Tables) draftPlan(plan Plan) (store.GameChange, error) {
	start, first, err := firstState(plan.Setup)
	if err != nil {
		return store.GameChange{}, err
	}
	first.event, first.seating.Holders = plan.Event, plan.Holders
	row := store.Game{ID: plan.ID, Game: start.ID(), Created: time.Now(), Start: start.Record()}
	unsaved, err := ts.firstSnapshot(row, start, first, nil)
	if err != nil {
		return store.GameChange{}, err
	}
	d := &draft{snapshot: *unsaved, before: unsaved, at: row.Created}
	if err := d.begin(plan.Setup.Coach); err != nil {
		return store.GameChange{}, err
	}
	if _, err := d.finish(); err != nil {
		return store.GameChange{}, err
	}
	row.Table, err = d.row()
	return store.GameChange{Game: &row, Entries: d.change.Entries}, err
}

// Event returns the ID of the event that the game belongs to, or "".
func (t *Table) Event() string { return t.now().event }
