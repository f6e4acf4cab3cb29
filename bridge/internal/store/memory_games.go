package store

import (
	"cmp"
	"fmt"
	"slices"
)

// memoryGames is the games of a Memory. No game is ever deleted, so game n is at inOrder[n-1].
type memoryGames struct {
	inOrder []*memoryGame
	byID    map[string]*memoryGame
}

type memoryGame struct {
	Game
	// entries are in order of Number.
	entries []Entry
}

// findEntry returns where an entry is or belongs, and whether it is there.
func findEntry(entries []Entry, number int) (int, bool) {
	return slices.BinarySearchFunc(entries, number, func(entry Entry, number int) int { return cmp.Compare(entry.Number, number) })
}

// check returns the reason why save may not be called, if there is one.
func (g *memoryGames) check(game Game, entries []Entry) error {
	var stored []Entry
	switch {
	case game.Number < 0 || game.Number > int64(len(g.inOrder)):
		return fmt.Errorf("no game has the number %d", game.Number)
	case game.Number > 0:
		stored = g.inOrder[game.Number-1].entries
	case g.byID[game.ID] != nil:
		return fmt.Errorf("game %s is stored already", game.ID)
	case len(g.inOrder) >= MaxGames:
		return ErrTooManyGames
	}
	added := map[int]bool{}
	for _, entry := range entries {
		if _, found := findEntry(stored, entry.Number); found || added[entry.Number] {
			return fmt.Errorf("game %s has an entry %d already", game.ID, entry.Number)
		}
		added[entry.Number] = true
	}
	return nil
}

// save returns the game as it is now stored. Of a game that has a Number, only the Table changes.
func (g *memoryGames) save(game Game, entries []Entry) Game {
	game.Created, game.Updated = storedTime(game.Created), storedTime(game.Updated)
	game.Damaged = false
	if game.Number == 0 {
		game.Number = int64(len(g.inOrder)) + 1
		g.byID[game.ID] = &memoryGame{Game: game}
		g.inOrder = append(g.inOrder, g.byID[game.ID])
	}
	stored := g.inOrder[game.Number-1]
	stored.Table = game.Table
	for _, entry := range entries {
		entry.At = storedTime(entry.At)
		at, _ := findEntry(stored.entries, entry.Number)
		stored.entries = slices.Insert(stored.entries, at, entry)
	}
	return stored.Game
}

// Games lists the games below a number, newest first, without their Start.
func (m *Memory) Games(below int64, limit int) ([]Game, error) {
	return read(m, func() (games []Game) {
		newest := min(max(below, 1)-1, int64(len(m.games.inOrder)))
		for number := newest; number > 0 && len(games) != limit; number-- {
			game := m.games.inOrder[number-1].Game
			game.Start = ""
			games = append(games, game)
		}
		return games
	})
}

// Load returns a game with all its entries, or ErrNoGame.
func (m *Memory) Load(id string) (Game, []Entry, error) {
	found, err := read(m, func() *memoryGame {
		if stored := m.games.byID[id]; stored != nil {
			return &memoryGame{stored.Game, slices.Clone(stored.entries)}
		}
		return nil
	})
	if found == nil {
		return Game{}, nil, cmp.Or(err, ErrNoGame)
	}
	return found.Game, found.entries, nil
}
