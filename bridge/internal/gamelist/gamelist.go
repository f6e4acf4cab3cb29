// Package gamelist lists a bridge's games without opening any of them.
package gamelist

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/correspondence"
	"github.com/pegwarden/pegwarden/bridge/internal/damage"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/internal/linkplay"
)

// Summary is a game's line in the list of games.
type Summary struct {
	ID   string `json:"id"`
	Game string `json:"game"`
	// Number orders the games by when they began.
	Number  int64     `json:"number"`
	Created time.Time `json:"created"`
	Updated time.Time `json:"updated"`
	// Moves and Updated leave out hidden moves.
	Moves  int            `json:"moves"`
	Over   bool           `json:"over"`
	Winner *string        `json:"winner"`
	Seats  []seating.Seat `json:"seats"`
	// Damaged is true for a game that is known not to be as it was saved. Only its ID and Number can then be relied on.
	Damaged bool `json:"damaged,omitempty"`
	// Trial and Imported mark a game that one phone opened for itself, by a Setup's Trial or from a record.
	// Once a second phone has a seat it is a game like any other, and both are false.
	Trial    bool `json:"-"`
	Imported bool `json:"-"`
	// Virtual marks a game at the virtual table, which can use no real device.
	Virtual bool `json:"-"`
	// Claimed is true while a phone is asking to take over one of its seats.
	Claimed bool `json:"-"`
	// Event is the ID of the event that the game belongs to, if any.
	Event string `json:"event,omitempty"`
	// Removed is when the game was deleted, if it has been and can still be brought back.
	Removed time.Time `json:"deleted,omitzero"`

	phones []seating.Holder
	origin seating.Origin
	stage  linkplay.Stage
}

// LinkStage says what a game by link is waiting for. It is empty for any other game.
func LinkStage(s Summary) linkplay.Stage { return s.stage }

// CameFromRecord reports whether a game was imported, however many phones have joined it since.
func CameFromRecord(s Summary) bool { return s.origin == seating.Imported }

// IsOnlyFor reports whether a token has a seat in the game, and no other token has.
func (s Summary) IsOnlyFor(token string) bool { return len(s.phones) == 1 && s.HasSeat(token) }

// HasSeat reports whether a token holds a seat in the game.
func (s Summary) HasSeat(token string) bool {
	return len(s.phones) > 0 && slices.Contains(s.phones, seating.HolderOf(token))
}

// readSeating leaves out what it cannot read, so that a game which will not open is still listed.
func (s *Summary) readSeating(state string) {
	var stored struct {
		seating.State
		Virtual bool                 `json:"virtual"`
		Event   string               `json:"event"`
		Link    correspondence.State `json:"link"`
	}
	if json.Unmarshal([]byte(state), &stored) != nil {
		return
	}
	s.Virtual, s.Event, s.origin, s.stage = stored.Virtual, stored.Event, stored.Origin, stored.Link.Stage
	s.Claimed = stored.Claim != nil
	if s.phones = stored.Phones(); len(s.phones) < 2 {
		s.Trial, s.Imported = stored.Origin == seating.Trial, stored.Origin == seating.Imported
	}
}

const (
	// newestKept is the longest first page that anything asks for.
	newestKept = 200
	// mostChanged is the number of changed games at which all are read again.
	mostChanged = 50
)

// List keeps the top of the list, which open home pages ask for after every move. Only the games that
// have changed are read again, so a full page costs little more than a short one. It is safe for concurrent use.
type List struct {
	Store  store.Games
	Damage *damage.Register

	// reading guards games, which is nil until the whole of it has been read.
	reading sync.Mutex
	games   []Summary

	// noting guards changed, apart from the rest so that a move never waits for a list.
	noting  sync.Mutex
	changed map[int64]bool
}

// Page lists up to limit games below a Number, or the latest if that is 0, newest first.
func (l *List) Page(before int64, limit int) ([]Summary, error) {
	games, err := l.page(before, limit)
	return l.markUnplayable(games), err
}

func (l *List) markUnplayable(games []Summary) []Summary {
	for i := range games {
		games[i].Damaged = games[i].Damaged || l.Damage.CannotOpen(games[i].ID)
	}
	return games
}

func (l *List) page(before int64, limit int) ([]Summary, error) {
	if before > 0 {
		return l.read(before, limit)
	} else if limit < 0 || limit > newestKept {
		return l.read(math.MaxInt64, limit)
	}
	return l.newest(limit)
}

// Find returns one game's line, even if the game has been removed. It is refusal.ErrNotFound that there is none.
func (l *List) Find(id string) (Summary, error) {
	row, err := l.Store.Line(id)
	if errors.Is(err, store.ErrNoGame) {
		return Summary{}, refusal.NoGame(id)
	}
	found, err := l.summaries([]store.Game{row}, err)
	if err != nil {
		return Summary{}, err
	}
	return l.markUnplayable(found)[0], nil
}

// Numbered returns the line of the game with a Number, or false if there is none or it has been removed.
func (l *List) Numbered(number int64) (Summary, bool, error) {
	found, err := l.Page(number+1, 1)
	if len(found) == 0 || found[0].Number != number {
		return Summary{}, false, err
	}
	return found[0], true, nil
}

// RemovedPage is Page for the games that have been removed.
func (l *List) RemovedPage(before int64, limit int) ([]Summary, error) {
	return l.summaries(l.Store.RemovedGames(cmp.Or(max(before, 0), math.MaxInt64), limit))
}

func (l *List) read(before int64, limit int) ([]Summary, error) {
	return l.summaries(l.Store.Games(before, limit))
}

func (l *List) summaries(rows []store.Game, err error) ([]Summary, error) {
	if err != nil {
		return nil, refusal.Storage(err)
	}
	summaries := make([]Summary, len(rows))
	for i, row := range rows {
		if summaries[i] = summaryOf(row); summaries[i].Damaged {
			l.Damage.Found(store.Fault{Game: row.ID, Cause: store.ErrDamagedLine})
		}
	}
	return summaries, nil
}

// summaryOf leaves out all that may be wrong in a damaged row.
func summaryOf(row store.Game) Summary {
	s := Summary{ID: row.ID, Game: row.Game, Number: row.Number, Created: row.Created, Updated: row.Updated, Moves: row.Moves, Over: row.Finished, Removed: row.Removed}
	// A row that was damaged before it was given checksums passes them.
	if row.Damaged || !fitsJSON(row.Created) || !fitsJSON(row.Updated) || json.Unmarshal([]byte(row.Players), &s.Seats) != nil {
		return Summary{ID: row.ID, Game: row.Game, Number: row.Number, Seats: []seating.Seat{}, Damaged: true, Removed: s.Removed}
	}
	if s.readSeating(row.State); row.Winner != "" {
		s.Winner = &row.Winner
	}
	return s
}

// Check returns store.ErrDamagedLine for a game that would be listed as damaged.
func Check(row store.Game) error {
	if summaryOf(row).Damaged {
		return store.ErrDamagedLine
	}
	return nil
}

func fitsJSON(t time.Time) bool { return t.Year() >= 0 && t.Year() <= 9999 }

// Saved must follow each save of a game, and its removal, return or erasure.
func (l *List) Saved(number int64) {
	l.noting.Lock()
	defer l.noting.Unlock()
	if l.changed == nil {
		l.changed = map[int64]bool{}
	}
	if len(l.changed) < mostChanged {
		l.changed[number] = true
	}
}

func (l *List) newest(limit int) ([]Summary, error) {
	l.reading.Lock()
	defer l.reading.Unlock()
	if err := l.refresh(); err != nil {
		l.games = nil
		return nil, err
	}
	games := slices.Clone(l.games[:min(limit, len(l.games))])
	for i := range games {
		if games[i].Seats = slices.Clone(games[i].Seats); games[i].Winner != nil {
			games[i].Winner = new(*games[i].Winner)
		}
	}
	return games, nil
}

func (l *List) refresh() (err error) {
	l.noting.Lock()
	changed := l.changed
	l.changed = nil
	l.noting.Unlock()
	if l.games == nil || len(changed) == mostChanged {
		l.games, err = l.read(math.MaxInt64, newestKept)
		return err
	}
	for number := range changed {
		game, err := l.read(number+1, 1)
		if err != nil {
			return err
		}
		if len(game) == 0 || game[0].Number != number {
			// It has been removed, and an older game must move up into the top of the list.
			l.games, err = l.read(math.MaxInt64, newestKept)
			return err
		}
		at, listed := slices.BinarySearchFunc(l.games, number, func(game Summary, number int64) int { return cmp.Compare(number, game.Number) })
		if listed {
			copy(l.games[at:], game)
		} else {
			l.games = slices.Insert(l.games, at, game...)
		}
	}
	l.games = l.games[:min(len(l.games), newestKept)]
	return nil
}
