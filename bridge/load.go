package bridge

import (
	"errors"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// Table gives a game by its ID. Games are read from disk when they are asked for, and leave memory when they are idle.
func (b *Bridge) Table(id string) (*Table, error) {
	return b.loaded.table(id, func() (*Table, error) { return b.load(id) })
}

func (b *Bridge) load(id string) (*Table, error) {
	row, entries, err := b.journal.Load(id)
	if errors.Is(err, store.ErrNoGame) {
		return nil, refuse(ErrNotFound, "There is no game %.40q at this table.", id)
	} else if err != nil {
		return nil, storageFailure(err)
	}
	var state stored
	var table *Table
	game, err := b.readRecord([]byte(row.Start))
	if err = errors.Join(err, state.decode(row.State)); err == nil {
		row.Start = ""
		table, err = newTable(b, row, game, state, entries)
	}
	if err != nil {
		return nil, refuse(ErrStorage, "Game %s is stored, but this Pegwarden cannot replay it: %w", id, err)
	}
	return table, nil
}

// Import begins a game from a record, with its moves made.
func (b *Bridge) Import(record []byte) (*Table, error) {
	game, err := b.readRecord(record)
	if err != nil {
		return nil, refuse(ErrInvalid, "The record cannot be read: %w", err)
	}
	start := game.Record()
	// Moves that were typed short can outgrow the limit when written in full, and would never be read again.
	if len(start) > engine.MaxRecordSize {
		start = string(record)
	}
	return b.createFrom(start, game, stored{}, false)
}

// longRecord is a size in bytes beyond any real game's.
const longRecord = 256 << 10

// readRecord reads long records one at a time, as each keeps a core busy for seconds.
func (b *Bridge) readRecord(record []byte) (*engine.Game, error) {
	if len(record) > longRecord {
		b.readingLong.Lock()
		defer b.readingLong.Unlock()
	}
	return engine.ReadRecord(record)
}
