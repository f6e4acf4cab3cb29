package bridge

import (
	"errors"

	"github.com/pegwarden/pegwarden/bridge/internal/journal"
	"github.com/pegwarden/pegwarden/engine"
)

// Table gives a game by its ID. Games are read from disk when they are first asked for.
func (b *Bridge) Table(id string) (*Table, error) {
	b.lock.Lock()
	table := b.tables[id]
	b.lock.Unlock()
	if table != nil {
		return table, nil
	}
	// Replaying a long game takes a while, and must not hold up the others.
	table, err := b.load(id)
	if err != nil {
		return nil, err
	}
	return b.keep(table), nil
}

// keep makes a table the one for its game, unless there is one already, and gives whichever it is.
func (b *Bridge) keep(table *Table) *Table {
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.tables[table.id] == nil {
		b.tables[table.id] = table
		table.locked(table.resume)
	}
	return b.tables[table.id]
}

func (b *Bridge) load(id string) (*Table, error) {
	row, entries, err := b.journal.Load(id)
	if errors.Is(err, journal.ErrNoGame) {
		return nil, refuse(ErrNotFound, "There is no game %.40q at this table.", id)
	} else if err != nil {
		return nil, storageFailure(err)
	}
	var state stored
	var table *Table
	game, err := engine.ReadRecord([]byte(row.Start))
	if err = errors.Join(err, state.decode(row.State)); err == nil {
		table, err = newTable(b, row, game, state, entries)
	}
	if err != nil {
		return nil, refuse(ErrStorage, "Game %s is stored, but this Pegwarden cannot replay it: %w", id, err)
	}
	return table, nil
}

// Import begins a game from a record, with its moves made.
func (b *Bridge) Import(record []byte) (*Table, error) {
	game, err := engine.ReadRecord(record)
	if err != nil {
		return nil, refuse(ErrInvalid, "The record cannot be read: %w", err)
	}
	return b.create(game, stored{}, false)
}
