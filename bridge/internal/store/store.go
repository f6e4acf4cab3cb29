// Package store says what a bridge keeps, and what it asks of whatever keeps it. Package journal is
// the Store on a computer, and Keyed is the one in a browser, or in memory.
package store

import (
	"errors"
	"time"
)

// ErrNoGame is the error for an ID that is not stored.
var ErrNoGame = errors.New("no such game")

// Store keeps everything that outlasts a bridge. It is safe for concurrent use. When a call that writes
// has returned, what it wrote is safe. After Close, every call that can fail does.
type Store interface {
	// Save stores a change whole, or not at all.
	Save(change Change) error
	// SetRemoved says when a game was removed. The zero time brings it back.
	SetRemoved(id string, at time.Time) error
	// Erase deletes a game for good. Its throws stay in the dice log, as throws of no game. Its Number is not used again before Close.
	Erase(id string) error
	Games
	Documents
	Rolls
	Devices
	Settings
	Close() error
}

// Games reads the stored games.
type Games interface {
	// Games lists the games below a number, newest first, without their Start, and without those that have been removed.
	Games(below int64, limit int) ([]Game, error)
	// RemovedGames is Games for those that have been removed.
	RemovedGames(below int64, limit int) ([]Game, error)
	// Line returns a game without its Start, whether or not it has been removed, or ErrNoGame.
	Line(id string) (Game, error)
	// Load returns a game with all its entries, or ErrNoGame or ErrDamaged. With ErrDamaged, the game has only its Removed.
	Load(id string) (Game, []Entry, error)
	// KnowsToken reports whether a seat token with this hash was ever given out.
	KnowsToken(hash string) (bool, error)
}

// Documents reads what belongs to no one game.
type Documents interface {
	// Document returns one document. Its Value is "" if there is none.
	Document(kind, key string) (Document, error)
	// Documents lists all of one kind, in order of Key.
	Documents(kind string) ([]Document, error)
}

// Rolls reads the dice log.
type Rolls interface {
	// NumberRoll returns the Number for a new roll, so that a game's state can refer to it before it is saved.
	NumberRoll() int64
	// RollsAfter lists the rolls after a number, oldest first.
	RollsAfter(number int64, limit int) ([]Roll, error)
	// RollsBefore lists the rolls before a number, newest first.
	RollsBefore(number int64, limit int) ([]Roll, error)
	// RollsOfEntries lists the throws that a game's entries from first to last were gathered from, by entry and then by number.
	RollsOfEntries(game string, first, last int) ([]Roll, error)
	// Tallies counts the whole log.
	Tallies() ([]Tally, error)
	// Picture returns a roll's picture, or nil.
	Picture(roll int64) ([]byte, error)
	// Sighting returns the sighting with an ID, or nil. For an empty ID it returns the one that has no game.
	Sighting(id string) (*Sighting, error)
}

// Devices reads what is known of boards, cauldrons and cameras.
type Devices interface {
	// Attachments returns the ID of the game that each device serves, by serial number.
	Attachments() (map[string]string, error)
	// Handled reports whether a device's event has been acted on.
	Handled(event DeviceEvent) (bool, error)
}

// Settings are single values, by name.
type Settings interface {
	// Setting returns a stored setting, or "".
	Setting(name string) (string, error)
	SetSetting(name, value string) error
}
