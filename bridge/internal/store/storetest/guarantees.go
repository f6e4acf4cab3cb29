package storetest

import (
	"errors"
	"math"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// fullChange returns a change to a game that touches every kind of row. Changes of different numbers do not clash.
func fullChange(game *store.Game, number int) store.Change {
	name := nameOf(number)
	return store.Change{
		Game: game, Entries: []store.Entry{newEntry(number)}, Token: name, Attach: name,
		Event: &store.DeviceEvent{Serial: name}, Rolls: []store.Roll{newRoll(int64(number))},
		Pictures: []store.Picture{{Roll: int64(number), JPEG: []byte("dice")}}, Sighting: newSighting(name, game.ID),
	}
}

func refusedChangeLeavesNothing(t *testing.T, s store.Store) {
	stored := newGame(nameOf(1))
	save(t, s, fullChange(stored, 1))
	before := readAll(s)
	for fault, spoil := range map[string]func(*store.Change){
		"a game's ID again":          func(c *store.Change) { c.Game.ID = stored.ID },
		"an unknown game number":     func(c *store.Change) { c.Game.Number = 2 },
		"a stored entry's number":    func(c *store.Change) { *c.Game, c.Entries = *stored, append(c.Entries, newEntry(1)) },
		"one entry number twice":     func(c *store.Change) { c.Entries = append(c.Entries, c.Entries...) },
		"a device's event again":     func(c *store.Change) { c.Event.Serial = nameOf(1) },
		"a picture of no roll":       func(c *store.Change) { c.Pictures[0].Roll = 3 },
		"a picture without its JPEG": func(c *store.Change) { c.Pictures[0].JPEG = nil },
	} {
		change := fullChange(newGame(nameOf(2)), 2)
		change.Detach, change.Settled = nameOf(1), nameOf(1)
		spoil(&change)
		change.Game.Moves = 9
		number := change.Game.Number
		if err := s.Save(change); err == nil || change.Game.Number != number {
			t.Fatalf("with %s, the error is %v, and the game's number went from %d to %d", fault, err, number, change.Game.Number)
		}
		if difference := firstDifference(readAll(s), before); difference != "" {
			t.Fatalf("after %s, %s", fault, difference)
		}
	}
	next := newGame(nameOf(2))
	if save(t, s, fullChange(next, 2)); next.Number != 2 {
		t.Errorf("the second game was given the number %d", next.Number)
	}
}

func nothingIsShared(t *testing.T, s store.Store) {
	id := nameOf(1)
	change := fullChange(newGame(id), 1)
	save(t, s, change)
	before := readAll(s)

	change.Game.State, change.Entries[0].Text, change.Rolls[0].Faces, change.Sighting.Facts = "edited", "edited", "6", "edited"
	change.Event.Number++
	clear(change.Pictures[0].JPEG)
	clear(change.Sighting.Picture)

	clear(got(load(s, id)).must(t).Entries)
	clear(got(s.Games(math.MaxInt64, 9)).must(t))
	clear(got(s.RollsAfter(0, 9)).must(t))
	clear(got(s.RollsBefore(9, 9)).must(t))
	clear(got(s.Tallies()).must(t))
	clear(got(s.Picture(1)).must(t))
	clear(got(s.Attachments()).must(t))
	sighting := got(s.Sighting(id)).must(t)
	clear(sighting.Picture)
	sighting.Facts = "edited"

	if difference := firstDifference(readAll(s), before); difference != "" {
		t.Error(difference)
	}
}

func concurrentChanges(t *testing.T, s store.Store) {
	const writers, events = 4, 5
	var saved atomic.Int32
	var writing sync.WaitGroup
	for range writers {
		writing.Go(func() {
			// All the writers race to handle the same events.
			for number := range uint32(events) {
				if s.Save(store.Change{Event: &store.DeviceEvent{Number: number}, Rolls: []store.Roll{newRoll(s.NumberRoll())}}) == nil {
					saved.Add(1)
				}
				if _, err := s.Tallies(); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writing.Wait()
	if rolls := got(s.RollsAfter(0, writers*events)).must(t); saved.Load() != events || len(rolls) != events {
		t.Errorf("%d events gave %d changes and %d rolls", events, saved.Load(), len(rolls))
	}
}

func loadsDuringChanges(t *testing.T, s store.Store) {
	const moves = 100
	game := newGame("a")
	save(t, s, store.Change{Game: game})
	var playing sync.WaitGroup
	var over atomic.Bool
	playing.Go(func() {
		defer over.Store(true)
		for game.Moves = 1; game.Moves <= moves; game.Moves++ {
			if err := s.Save(store.Change{Game: game, Entries: []store.Entry{newEntry(game.Moves)}}); err != nil {
				t.Error(err)
			}
		}
	})
	defer playing.Wait()
	for !over.Load() {
		if row, entries, err := s.Load("a"); err != nil || len(entries) > 0 && row.Moves != len(entries) {
			t.Fatalf("a game of %d moves loaded with %d entries: %v", row.Moves, len(entries), err)
		}
	}
}

func callsFailAfterClose(t *testing.T, s store.Store) {
	save(t, s, fullChange(newGame(nameOf(1)), 1))
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	calls := append(readAll(s), answer{call: "Save", err: s.Save(store.Change{})}, answer{call: "SetSetting", err: s.SetSetting("key", "value")})
	for _, answer := range calls {
		if answer.err == nil || errors.Is(answer.err, store.ErrNoGame) {
			t.Errorf("the error of %s is %v", answer.call, answer.err)
		}
	}
}
