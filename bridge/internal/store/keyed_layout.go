package store

import (
	"encoding/binary"
	"fmt"
	"net/url"
	"strconv"
	"time"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
)

// This file is the format in which phones have their games, and which every later release must open.
// A new kind of row may be added. Any other change needs a new collection.Format.

// keys is the prefix of one kind of row's keys.
type keys string

const (
	// countsKey has the one row of counts.
	countsKey = "counts"
	// sightingsKey has a list of every sighting, oldest first, without the pictures.
	sightingsKey = "sightings"

	// gameKeys and removedKeys have each game's line, by its Number. It is under one or the other.
	gameKeys    keys = "game/"
	removedKeys keys = "removed/"
	// numberKeys has each game's Number, by its ID.
	numberKeys keys = "number/"
	// startKeys has each game's Start, by its Number, so that a move never rewrites a long record.
	startKeys keys = "start/"
	// entryKeys has the entries, by their game's Number and then their own.
	entryKeys keys = "entry/"
	// rollKeys has the dice log, by Number.
	rollKeys keys = "roll/"
	// gameRollKeys has the Number of each roll that is a game's, by that game's Number, the Entry and its own Number.
	gameRollKeys keys = "game roll/"
	// tallyKeys has the tallies, by Source, Colour and Faces.
	tallyKeys keys = "tally/"
	// pictureKeys has a roll's Number and its picture, by how many pictures had been saved with that one.
	pictureKeys keys = "picture/"
	// sightingPictureKeys has the sightings' pictures, by ID.
	sightingPictureKeys keys = "sighting picture/"
	// documentKeys has each document's Key and Value, by Kind and Key.
	documentKeys keys = "document/"
	// attachedKeys has a device's serial number and its game's ID, by the first.
	attachedKeys keys = "attached/"
	// settingKeys has the settings, by name.
	settingKeys keys = "setting/"
	// tokenKeys and eventKeys have empty rows.
	tokenKeys keys = "token/"
	eventKeys keys = "event/"
)

// named returns the key for a name, which is escaped so that it is ASCII and has no slash.
func (k keys) named(name string) string { return string(k) + url.QueryEscape(name) }

// numbered returns the key for a number. A letter gives the count of its digits, so that the keys are in the numbers' order:
// "a9" comes before "b10". No row has a negative number, and such a key comes before all the others.
func (k keys) numbered(number int64) string {
	if number < 0 {
		return string(k) + "-"
	}
	digits := strconv.FormatInt(number, 10)
	return string(k) + string(rune('a'+len(digits)-1)) + digits
}

// within returns the keys that go on from a key, with a further part.
func within(key string) keys { return keys(key + "/") }

func (k keys) all() keyvalue.Range { return keyvalue.Prefixed(string(k)) }

func (k keys) below(number int64) keyvalue.Range {
	return keyvalue.Range{From: string(k), To: k.numbered(number)}
}

func (k keys) above(number int64) keyvalue.Range {
	return keyvalue.Range{From: keyvalue.Prefixed(k.numbered(number)).To, To: k.all().To}
}

func entriesOf(game int64) keys { return within(entryKeys.numbered(game)) }

func rollsOf(game int64) keys { return within(gameRollKeys.numbered(game)) }

func rollsOfEntry(game int64, entry int) keys { return within(rollsOf(game).numbered(int64(entry))) }

func documentsOf(kind string) keys { return within(documentKeys.named(kind)) }

func eventKey(event DeviceEvent) string {
	return within(within(eventKeys.named(event.Serial)).numbered(int64(event.Boot))).numbered(int64(event.Number))
}

func tallyKey(roll Roll) string {
	return within(within(tallyKeys.named(roll.Source)).named(roll.Colour)).named(roll.Faces)
}

// counts spares a store from reading or counting its rows.
type counts struct {
	// games is how many there are, with those that have been removed. lastGame and lastRoll are the highest Numbers ever stored.
	games, lastGame, lastRoll int64
	// pictures is how many have ever been saved.
	pictures int64
}

func (c *counts) fields() []any { return []any{&c.games, &c.lastGame, &c.lastRoll, &c.pictures} }

// line is a game without its Start.
type line struct {
	Game
	// lastEntry is the highest Number of its entries, and lastRolled the highest Entry that one of its rolls has had.
	lastEntry, lastRolled int
}

func (l *line) key() string {
	if l.Removed.IsZero() {
		return gameKeys.numbered(l.Number)
	}
	return removedKeys.numbered(l.Number)
}

func (l *line) fields() []any {
	return []any{
		&l.Number, &l.ID, &l.Game.Game, &l.Created, &l.Removed, &l.lastEntry, &l.lastRolled,
		&l.Updated, &l.Moves, &l.Finished, &l.Winner, &l.Players, &l.State,
	}
}

func entryFields(e *Entry) []any { return []any{&e.Number, &e.At, &e.Kind, &e.Text, &e.Source} }

// loggedRoll is a roll, and the number of its picture's key, or 0.
type loggedRoll struct {
	Roll
	picture int64
}

func (r *loggedRoll) fields() []any {
	return []any{&r.Number, &r.At, &r.Source, &r.Colour, &r.Faces, &r.Misread, &r.Disowned, &r.Game, &r.Entry, &r.picture}
}

func tallyFields(t *Tally) []any { return []any{&t.Source, &t.Colour, &t.Faces, &t.Count} }

func sightingFields(s *Sighting) []any { return []any{&s.ID, &s.Game, &s.Facts} }

// encode makes a row's value from pointers to its fields. Each is a signed varint: a number, 0 or 1 for a flag, the milliseconds
// since 1970 for a time, or the length of the text or bytes that follow. It is not JSON, which in WebAssembly is slow enough to hold up a page.
func encode(fields ...any) []byte {
	value := []byte{}
	for _, field := range fields {
		switch field := field.(type) {
		case *int64:
			value = binary.AppendVarint(value, *field)
		case *int:
			value = binary.AppendVarint(value, int64(*field))
		case *bool:
			var flag int64
			if *field {
				flag = 1
			}
			value = binary.AppendVarint(value, flag)
		case *time.Time:
			value = binary.AppendVarint(value, field.UnixMilli())
		case *string:
			value = append(binary.AppendVarint(value, int64(len(*field))), *field...)
		case *[]byte:
			value = append(binary.AppendVarint(value, int64(len(*field))), *field...)
		default:
			panic(fmt.Sprintf("a row cannot hold a %T", field))
		}
	}
	return value
}

// decode sets the fields that a value begins with, and returns the rest of it, or false if it does not have them.
func decode(value []byte, fields ...any) (rest []byte, ok bool) {
	for _, field := range fields {
		number, size := binary.Varint(value)
		if size <= 0 {
			return nil, false
		}
		value = value[size:]
		fits := 0 <= number && number <= int64(len(value))
		switch field := field.(type) {
		case *int64:
			*field = number
		case *int:
			*field = int(number)
		case *bool:
			*field = number != 0
		case *time.Time:
			*field = time.UnixMilli(number).UTC()
		case *string:
			if !fits {
				return nil, false
			}
			*field, value = string(value[:number]), value[number:]
		case *[]byte:
			if !fits {
				return nil, false
			}
			*field, value = append([]byte{}, value[:number]...), value[number:]
		}
	}
	return value, true
}
