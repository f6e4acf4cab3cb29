package bridge

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/journal"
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
	Moves  int     `json:"moves"`
	Over   bool    `json:"over"`
	Winner *string `json:"winner"`
	Seats  []Seat  `json:"seats"`
}

// Games lists up to limit games, newest first. To go on from a page, pass its last Number as before; otherwise 0.
func (b *Bridge) Games(before int64, limit int) ([]Summary, error) {
	if before > 0 {
		return summarise(b.journal, before, limit)
	} else if limit < 0 || limit > newestKept {
		return summarise(b.journal, math.MaxInt64, limit)
	}
	return b.newest.list(b.journal, limit)
}

func summarise(stored *journal.Journal, before int64, limit int) ([]Summary, error) {
	rows, err := stored.Games(before, limit)
	if err != nil {
		return nil, storageFailure(err)
	}
	summaries := make([]Summary, len(rows))
	for i, row := range rows {
		summaries[i] = Summary{ID: row.ID, Game: row.Game, Number: row.Number, Created: row.Created, Updated: row.Updated, Moves: row.Moves, Over: row.Finished}
		if row.Winner != "" {
			summaries[i].Winner = &row.Winner
		}
		if err := json.Unmarshal([]byte(row.Players), &summaries[i].Seats); err != nil {
			return nil, storageFailure(err)
		}
	}
	return summaries, nil
}

// newestKept is the longest first page that anything asks for.
const newestKept = 200

// newest is the top of the list of games, which open home pages ask for after every move. Only the
// games that have changed are read again, so a full page costs little more than a short one.
type newest struct {
	// reading guards games, which is nil until the whole of it has been read.
	reading sync.Mutex
	games   []Summary

	// noting guards changed, apart from the rest so that a move never waits for a list.
	noting  sync.Mutex
	changed map[int64]bool
}

// mostChanged is the number of changed games at which all are read again.
const mostChanged = 50

// note must follow each save of a game.
func (n *newest) note(number int64) {
	n.noting.Lock()
	defer n.noting.Unlock()
	if n.changed == nil {
		n.changed = map[int64]bool{}
	}
	if len(n.changed) < mostChanged {
		n.changed[number] = true
	}
}

func (n *newest) list(stored *journal.Journal, limit int) ([]Summary, error) {
	n.reading.Lock()
	defer n.reading.Unlock()
	if err := n.refresh(stored); err != nil {
		n.games = nil
		return nil, err
	}
	games := slices.Clone(n.games[:min(limit, len(n.games))])
	for i := range games {
		if games[i].Seats = slices.Clone(games[i].Seats); games[i].Winner != nil {
			games[i].Winner = new(*games[i].Winner)
		}
	}
	return games, nil
}

func (n *newest) refresh(stored *journal.Journal) (err error) {
	n.noting.Lock()
	changed := n.changed
	n.changed = nil
	n.noting.Unlock()
	if n.games == nil || len(changed) == mostChanged {
		n.games, err = summarise(stored, math.MaxInt64, newestKept)
		return err
	}
	for number := range changed {
		game, err := summarise(stored, number+1, 1)
		if err != nil {
			return err
		}
		at, listed := slices.BinarySearchFunc(n.games, number, func(game Summary, number int64) int { return cmp.Compare(number, game.Number) })
		if listed {
			copy(n.games[at:], game)
		} else {
			n.games = slices.Insert(n.games, at, game...)
		}
	}
	n.games = n.games[:min(len(n.games), newestKept)]
	return nil
}
