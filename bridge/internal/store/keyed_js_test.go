package store_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/store/storetest"
	"github.com/pegwarden/pegwarden/internal/indexeddb"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/wasmtest/inpage"
)

// The tests of package indexeddb run these in Chromium.

func openInBrowser(t testing.TB, name string) store.Store {
	db, err := indexeddb.Open(name, 1)
	expect.NoError(t, err)
	return openKeyed(t, db)
}

func TestIndexedDBIsAStore(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store { return openInBrowser(t, rand.Text()) })
}

// fill stores so many games, each with 60 moves, 20 rolls and 4 pictures.
func fill(b *testing.B, s store.Store, games int) {
	picture := make([]byte, 4<<10)
	for i := range games {
		change := store.Change{Game: &store.Game{ID: fmt.Sprint(i), Table: store.Table{Players: strings.Repeat("p", 200), State: strings.Repeat("s", 600)}}}
		for number := 1; number <= 60; number++ {
			change.Entries = append(change.Entries, store.Entry{Number: number, Kind: "move", Text: "place light grenth", Source: "phone"})
		}
		for number := range 20 {
			roll := store.Roll{Number: s.NumberRoll(), Faces: fmt.Sprint(1 + number%6), Game: change.Game.ID, Entry: 1 + number}
			if change.Rolls = append(change.Rolls, roll); number < 4 {
				_, _ = rand.Read(picture)
				change.Pictures = append(change.Pictures, store.Picture{Roll: roll.Number, JPEG: bytes.Clone(picture)})
			}
		}
		expect.NoError(b, s.Save(change))
	}
}

func BenchmarkIndexedDB(b *testing.B) {
	for _, games := range []int{1, 1000} {
		name := rand.Text()
		s := openInBrowser(b, name)
		fill(b, s, games)
		expect.NoError(b, s.Close())
		inpage.SlowDown(b, 4)
		b.Run(fmt.Sprint(games, " games, open"), func(b *testing.B) {
			for b.Loop() {
				expect.NoError(b, openInBrowser(b, name).Close())
			}
		})
		s = openInBrowser(b, name)
		b.Run(fmt.Sprint(games, " games, list for Home"), func(b *testing.B) {
			for b.Loop() {
				_, err := s.Games(math.MaxInt64, 200)
				expect.NoError(b, err)
			}
		})
		b.Run(fmt.Sprint(games, " games, move"), func(b *testing.B) {
			game, entries, err := s.Load("0")
			expect.NoError(b, err)
			for number := len(entries) + 1; b.Loop(); number++ {
				expect.NoError(b, s.Save(store.Change{Game: &game, Entries: []store.Entry{{Number: number, Kind: "move", Text: "pass"}}}))
			}
		})
		inpage.SlowDown(b, 1)
		expect.NoError(b, s.Close())
	}
}
