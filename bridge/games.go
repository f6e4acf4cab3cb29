package bridge

import (
	"github.com/pegwarden/pegwarden/bridge/internal/gamelist"
	"github.com/pegwarden/pegwarden/bridge/internal/players"
	"github.com/pegwarden/pegwarden/bridge/internal/table"
)

type (
	// Setup describes a new game: which one, its options, who plays it, and on which devices.
	Setup = table.Setup
	// Summary is a game's line in the list of games.
	Summary = gamelist.Summary
	// GameFilter picks games by Player, by Game, and by State, which is "playing", "finished", "abandoned" or "deleted".
	GameFilter = players.Filter
	// PendingClaim is a Claim as the host sees it, with the code that grants it.
	PendingClaim = table.PendingClaim
)

// Start begins a game. It never replaces another.
func (b *Bridge) Start(setup Setup) (*Table, error) {
	started, err := b.tables.Start(setup)
	if err == nil && setup.Hardware {
		err = b.devices.GiveAny(started)
	}
	return exported(started), err
}

// Import begins a game from a record, with its moves made.
func (b *Bridge) Import(record []byte) (*Table, error) {
	imported, err := b.tables.Import(record)
	return exported(imported), err
}

// Table returns a game by its ID. Games are read from disk when they are asked for, and leave memory when they are idle.
func (b *Bridge) Table(id string) (*Table, error) {
	found, err := b.tables.Get(id)
	return exported(found), err
}

// Games lists up to limit games, newest first. To go on from a page, pass its last Number as before; otherwise 0.
func (b *Bridge) Games(before int64, limit int) ([]Summary, error) { return b.list.Page(before, limit) }

// FindGames is Games for those that pass a filter.
func (b *Bridge) FindGames(filter GameFilter, before int64, limit int) ([]Summary, error) {
	return b.players.Games(filter, before, limit)
}

// Summary returns one game's line without opening the game, even if it has been deleted.
func (b *Bridge) Summary(id string) (Summary, error) { return b.list.Find(id) }

// RemoveGame deletes a game, which then is in no list and counts for no player. Its devices become free, the channels of its
// watchers are closed, and Table no longer finds it. Its throws stay in the dice log. After 30 days it is erased.
func (b *Bridge) RemoveGame(id string) error { return b.bin.Remove(id) }

// RestoreGame brings back a game that was deleted and has not been erased. It has no devices until it is given some.
func (b *Bridge) RestoreGame(id string) error {
	b.telling.Lock()
	defer b.telling.Unlock()
	if err := b.bin.Restore(id); err != nil {
		return err
	}
	return b.roles.TellIfUntold(id, b.tellGameOfBackup)
}

// PendingClaims reads the open claims straight from a data folder, whether or not a bridge is using
// it. Whoever can read that folder is trusted as a host is.
func PendingClaims(dir string) ([]PendingClaim, error) {
	rows, err := peekUnfinished(dir)
	if err != nil {
		return nil, err
	}
	return table.ClaimsIn(rows), nil
}
