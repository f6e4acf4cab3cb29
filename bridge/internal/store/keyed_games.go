package store

import (
	"fmt"
	"time"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
)

// lineNumbered returns a game's line, or nil.
func (tx *transaction) lineNumbered(number int64) *line {
	for _, value := range tx.values(gameKeys.numbered(number), removedKeys.numbered(number)) {
		if found := new(line); value != nil && tx.decode(value, found.fields()...) {
			return found
		}
	}
	return nil
}

// lineOf returns the line of the game with an ID, or nil.
func (tx *transaction) lineOf(id string) *line {
	var number int64
	if !tx.get(numberKeys.named(id), &number) {
		return nil
	}
	return tx.lineNumbered(number)
}

func (tx *transaction) putLine(l *line) { tx.put(l.key(), l.fields()...) }

// saveGames returns the number of each of a change's Games.
func (tx *transaction) saveGames(change Change) (numbers []int64) {
	for i, game := range change.Games() {
		saved := tx.saveGame(game)
		if saved == nil {
			return nil
		}
		if i == 0 && change.Game != nil && change.Attach != "" {
			tx.put(attachedKeys.named(change.Attach), &change.Attach, &saved.ID)
		}
		numbers = append(numbers, saved.Number)
	}
	if change.Game != nil && change.Token != "" {
		tx.put(tokenKeys.named(change.Token))
	}
	for _, token := range change.Tokens {
		tx.put(tokenKeys.named(token))
	}
	return numbers
}

// saveGame returns nil if it fails. Of a game that has a Number, only the Table changes.
func (tx *transaction) saveGame(change GameChange) (saved *line) {
	if change.Game.Number == 0 {
		saved = tx.beginGame(*change.Game)
	} else if saved = tx.lineNumbered(change.Game.Number); saved == nil {
		tx.fail(fmt.Errorf("no game has the number %d", change.Game.Number))
		return nil
	}
	saved.Table = change.Game.Table
	for _, entry := range change.Entries {
		key := entriesOf(saved.Number).numbered(int64(entry.Number))
		if entry.Number <= saved.lastEntry && tx.has(key) {
			tx.fail(fmt.Errorf("game %s has an entry %d already", saved.ID, entry.Number))
		}
		saved.lastEntry = max(saved.lastEntry, entry.Number)
		tx.put(key, entryFields(&entry)...)
	}
	tx.putLine(saved)
	return saved
}

func (tx *transaction) beginGame(game Game) *line {
	if tx.has(numberKeys.named(game.ID)) {
		tx.fail(fmt.Errorf("game %s is stored already", game.ID))
	}
	now := tx.count(func(c *counts) { c.games, c.lastGame = c.games+1, c.lastGame+1 })
	if now.games > MaxGames {
		tx.fail(ErrTooManyGamesOnPhone)
	}
	tx.put(numberKeys.named(game.ID), &now.lastGame)
	tx.put(startKeys.numbered(now.lastGame), &game.Start)
	return &line{Game: Game{Number: now.lastGame, ID: game.ID, Game: game.Game, Created: game.Created}}
}

func (k *Keyed) listGames(kind keys, below int64, limit int) ([]Game, error) {
	return query(k, func(tx *transaction) (games []Game) {
		for _, row := range tx.scan(kind.below(below), keyvalue.Descending, limit) {
			var listed line
			// One line that makes no sense must not take the list away from the other games.
			_, ok := decode(row.Value, listed.fields()...)
			listed.Damaged = !ok
			games = append(games, listed.Game)
		}
		return games
	})
}

// Games lists the games below a number, newest first, without their Start, and without those that have been removed.
func (k *Keyed) Games(below int64, limit int) ([]Game, error) {
	return k.listGames(gameKeys, below, limit)
}

// RemovedGames is Games for those that have been removed.
func (k *Keyed) RemovedGames(below int64, limit int) ([]Game, error) {
	return k.listGames(removedKeys, below, limit)
}

// Line returns a game without its Start, or ErrNoGame.
func (k *Keyed) Line(id string) (game Game, err error) {
	err = k.withGame(id, func(_ *transaction, found *line) { game = found.Game })
	return game, err
}

// Load returns a game with all its entries, or ErrNoGame.
func (k *Keyed) Load(id string) (game Game, entries []Entry, err error) {
	err = k.withGame(id, func(tx *transaction, found *line) {
		game = found.Game
		tx.decode(tx.values(startKeys.numbered(game.Number))[0], &game.Start)
		for _, row := range tx.all(entriesOf(game.Number)) {
			var entry Entry
			tx.decode(row.Value, entryFields(&entry)...)
			entries = append(entries, entry)
		}
	})
	return game, entries, err
}

// SetRemoved says when a game was removed. The zero time brings it back.
func (k *Keyed) SetRemoved(id string, at time.Time) error {
	return k.withGame(id, func(tx *transaction, game *line) {
		tx.remove(game.key())
		game.Removed = at
		tx.putLine(game)
	})
}

// Erase deletes a game for good. Its throws stay in the dice log, as throws of no game.
func (k *Keyed) Erase(id string) error {
	return k.withGame(id, func(tx *transaction, game *line) {
		for _, key := range []string{game.key(), numberKeys.named(id), startKeys.numbered(game.Number), documentsOf(HabitsKind).named(id)} {
			tx.remove(key)
		}
		tx.removeAll(entriesOf(game.Number))
		tx.count(func(c *counts) { c.games-- })
		for serial, served := range tx.attachments() {
			if served == id {
				tx.remove(attachedKeys.named(serial))
			}
		}
		for _, roll := range tx.rollsListedIn(rollsOf(game.Number).all()) {
			roll.Game, roll.Entry = "", 0
			tx.putRoll(roll)
		}
		tx.removeAll(rollsOf(game.Number))
		tx.removeSightings(func(old Sighting) bool { return old.Game == id })
	})
}

// withGame runs work on a game's line in a transaction, or returns ErrNoGame.
func (k *Keyed) withGame(id string, work func(*transaction, *line)) error {
	return k.transact(func(tx *transaction) {
		if game := tx.lineOf(id); game != nil {
			work(tx, game)
		} else {
			tx.fail(ErrNoGame)
		}
	})
}
