package storetest

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

func gameLoadsAsSaved(t *testing.T, s store.Store) {
	if _, _, err := s.Load("a"); !errors.Is(err, store.ErrNoGame) {
		t.Errorf("before it is saved, the error is %v", err)
	}
	// Times come back in UTC, to the millisecond.
	precise := noon().Add(999 * time.Microsecond).In(time.FixedZone("east", 3600))
	game, second := newGame("a"), newEntry(2)
	game.Created, game.Updated, second.At = precise, precise, precise
	save(t, s, store.Change{Game: game, Entries: []store.Entry{second, newEntry(1)}})
	if game.Number != 1 {
		t.Errorf("the first game was given the number %d", game.Number)
	}
	want := loaded{*newGame("a"), []store.Entry{newEntry(1), newEntry(2)}}
	want.Game.Number = 1
	got(load(s, "a")).want(t, want)
}

func onlyTheTableChanges(t *testing.T, s store.Store) {
	game := newGame("a")
	save(t, s, store.Change{Game: game, Entries: []store.Entry{newEntry(1)}})
	game.Table = store.Table{Updated: noon().Add(time.Hour), Moves: 2, Finished: true, Winner: "dark", Players: `["Ann"]`, State: `{"over":true}`}
	save(t, s, store.Change{Game: &store.Game{Number: game.Number, Start: "another start", Table: game.Table}, Entries: []store.Entry{newEntry(2)}})
	got(load(s, "a")).want(t, loaded{*game, []store.Entry{newEntry(1), newEntry(2)}})
}

func gamesAreListedNewestFirst(t *testing.T, s store.Store) {
	var listed []store.Game
	for i, id := range []string{"b", "c", "a"} {
		game := newGame(id)
		// The clock runs backwards, and the order must not follow it.
		game.Created = noon().AddDate(0, 0, -i)
		save(t, s, store.Change{Game: game})
		game.Start = ""
		listed = append([]store.Game{*game}, listed...)
	}
	got(s.Games(math.MaxInt64, 9)).want(t, listed)
	got(s.Games(math.MaxInt64, 2)).want(t, listed[:2])
	got(s.Games(3, 9)).want(t, listed[1:])
	got(s.Games(1, 9)).want(t, nil)
}

func tokensDevicesAndSettings(t *testing.T, s store.Store) {
	first, second, press := newGame("a"), newGame("b"), store.DeviceEvent{Serial: "board", Boot: math.MaxUint32, Number: 7}
	save(t, s, store.Change{Game: first, Token: "hash", Attach: "board", Event: &press})
	save(t, s, store.Change{Game: first, Token: "hash", Attach: "cauldron"})
	got(s.KnowsToken("hash")).want(t, true)
	got(s.KnowsToken("other")).want(t, false)
	got(s.Handled(press)).want(t, true)
	got(s.Handled(store.DeviceEvent{Serial: "board", Boot: 1, Number: 7})).want(t, false)
	got(s.Attachments()).want(t, map[string]string{"board": "a", "cauldron": "a"})

	save(t, s, store.Change{Game: second, Attach: "board"})
	save(t, s, store.Change{Detach: "cauldron"})
	got(s.Attachments()).want(t, map[string]string{"board": "b"})

	got(s.Setting("key")).want(t, "")
	for _, value := range []string{"old", "new"} {
		if err := s.SetSetting("key", value); err != nil {
			t.Fatal(err)
		}
		got(s.Setting("key")).want(t, value)
	}
}
