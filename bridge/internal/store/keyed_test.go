package store_test

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/store/storetest"
	"github.com/pegwarden/pegwarden/internal/keyvalue"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

func TestMemoryIsAStore(t *testing.T) {
	storetest.Run(t, func(*testing.T) store.Store { return store.NewMemory() })
}

func openKeyed(t testing.TB, db keyvalue.DB) *store.Keyed {
	t.Helper()
	opened, err := store.OpenKeyed(db)
	expect.NoError(t, err)
	return opened
}

// restarting is a store that is opened afresh after each change, so that it remembers nothing but what its rows have.
type restarting struct {
	store.Store
	reopen func() store.Store
}

func (r *restarting) Save(change store.Change) error {
	defer func() { r.Store = r.reopen() }()
	return r.Store.Save(change)
}

func TestAKeyedStoreIsTheSameAfterARestart(t *testing.T) {
	storetest.Compare(t, func(t *testing.T) store.Store {
		db := new(keyvalue.Memory)
		return &restarting{openKeyed(t, db), func() store.Store { return openKeyed(t, db) }}
	}, func(*testing.T) store.Store { return store.NewMemory() })
}

func TestNumbersGoOnAfterARestart(t *testing.T) {
	db := new(keyvalue.Memory)
	first := openKeyed(t, db)
	expect.NoError(t, first.Save(store.Change{Game: &store.Game{ID: "a"}, Rolls: []store.Roll{{Number: 10}, {Number: 9}}}))
	expect.NoError(t, first.Erase("a"))
	second, game := openKeyed(t, db), &store.Game{ID: "b"}
	expect.NoError(t, second.Save(store.Change{Game: game}))
	if roll := second.NumberRoll(); roll != 11 || game.Number != 2 {
		t.Errorf("the next roll is %d, and the next game %d", roll, game.Number)
	}
}

func TestAKeyedStoreRefusesAGameBeyondTheLimit(t *testing.T) {
	// The counts begin with that of the games, which saves storing them all.
	db, counts := new(keyvalue.Memory), append(binary.AppendVarint(nil, store.MaxGames-1), 0, 0, 0)
	expect.NoError(t, db.Write(keyvalue.Batch{Rows: []keyvalue.Row{{Key: "counts", Value: counts}}}))
	memory := openKeyed(t, db)
	expect.NoError(t, memory.Save(store.Change{Game: &store.Game{ID: "last"}}))
	oneMore := store.Change{Game: &store.Game{ID: "one more"}}
	if err := memory.Save(oneMore); !errors.Is(err, store.ErrTooManyGamesOnPhone) {
		t.Errorf("the error is %v", err)
	}
	expect.NoError(t, memory.Erase("last"))
	expect.NoError(t, memory.Save(oneMore))
}

// spiedDB notes each call, and refuses to write while it is full.
type spiedDB struct {
	keyvalue.Memory
	calls []string
	full  error
}

func (s *spiedDB) Get(keys ...string) ([][]byte, error) {
	s.calls = append(s.calls, "get")
	return s.Memory.Get(keys...)
}

func (s *spiedDB) Scan(within keyvalue.Range, order keyvalue.Order, limit int) ([]keyvalue.Row, error) {
	s.calls = append(s.calls, "scan")
	return s.Memory.Scan(within, order, limit)
}

func (s *spiedDB) Write(batch keyvalue.Batch) error {
	if s.calls = append(s.calls, "write"); s.full != nil {
		return s.full
	}
	return s.Memory.Write(batch)
}

func (s *spiedDB) expectCalls(t *testing.T, what string, want ...string) {
	t.Helper()
	if !slices.Equal(s.calls, want) {
		t.Errorf("%s made the calls %v, and not %v", what, s.calls, want)
	}
	s.calls = nil
}

func TestAMoveIsOneRoundTrip(t *testing.T) {
	db := new(spiedDB)
	expect.NoError(t, openKeyed(t, db).Save(store.Change{Game: &store.Game{ID: "a"}, Entries: []store.Entry{{Number: 1}}}))
	db.calls = nil
	opened := openKeyed(t, db)
	db.expectCalls(t, "opening", "get")
	game, _, err := opened.Load("a")
	expect.NoError(t, err)
	db.calls = nil

	expect.NoError(t, opened.Save(store.Change{Game: &game, Entries: []store.Entry{{Number: 2}}}))
	_, err = opened.RollsOfEntries("a", 1, 2)
	expect.NoError(t, err)
	db.expectCalls(t, "a move, and its log", "write")

	for entry, want := range [][]string{{"get", "write"}, {"write"}} {
		battle := store.Change{Game: &game, Entries: []store.Entry{{Number: 3 + entry}}}
		for _, faces := range []string{"1", "2", "3"} {
			battle.Rolls = append(battle.Rolls, store.Roll{Number: opened.NumberRoll(), Faces: faces, Game: "a", Entry: 3 + entry})
		}
		expect.NoError(t, opened.Save(battle))
		db.expectCalls(t, "a battle", want...)
	}
}

func TestAMoveThatCouldNotBeWrittenIsForgotten(t *testing.T) {
	db := new(spiedDB)
	opened, game := openKeyed(t, db), &store.Game{ID: "a"}
	expect.NoError(t, opened.Save(store.Change{Game: game}))
	game.Moves, db.full = 1, errors.New("full")
	move := store.Change{Game: game, Entries: []store.Entry{{Number: 1}}}
	if err := opened.Save(move); !errors.Is(err, db.full) {
		t.Errorf("the error is %v", err)
	}
	if line, err := opened.Line("a"); err != nil || line.Moves != 0 {
		t.Errorf("the game has %d moves: %v", line.Moves, err)
	}
	db.full = nil
	expect.NoError(t, opened.Save(move))
}

func TestAGarbledGameLeavesTheOthersAlone(t *testing.T) {
	db := new(keyvalue.Memory)
	expect.NoError(t, openKeyed(t, db).Save(store.Change{Begun: []store.GameChange{{Game: &store.Game{ID: "a"}}, {Game: &store.Game{ID: "b"}}}}))
	line, _ := db.Get("game/a1")
	expect.NoError(t, db.Write(keyvalue.Batch{Rows: []keyvalue.Row{{Key: "game/a1", Value: line[0][:5]}}}))
	opened := openKeyed(t, db)
	if games, err := opened.Games(math.MaxInt64, -1); err != nil || len(games) != 2 || games[0].Damaged || !games[1].Damaged || games[1].ID != "a" {
		t.Errorf("the list is %+v: %v", games, err)
	}
	if _, _, err := opened.Load("a"); err == nil || !strings.Contains(err.Error(), "stored on this phone is damaged") {
		t.Errorf("the error is %v", err)
	}
	_, _, err := opened.Load("b")
	expect.NoError(t, err)
}
