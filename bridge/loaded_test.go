package bridge

import (
	"bytes"
	"context"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"
	"weak"

	"github.com/pegwarden/pegwarden/engine"
)

// forgetIdle does what time and other games would.
func (b *Bridge) forgetIdle() {
	b.loaded.lock.Lock()
	b.loaded.recent = nil
	b.loaded.lock.Unlock()
	runtime.GC()
}

func TestIdleGamesLeaveMemoryAndComeBackWhole(t *testing.T) {
	b := open(t, Config{Dir: t.TempDir()})
	table, light, dark := seated(t, b, []byte("game: sixgods"))
	_, err := table.Move(light, "place grenth", 0)
	must(t, err)
	id, first := table.ID(), weak.Make(table)
	for range recentWeight / emptyWeight {
		_, err := b.Start(Setup{Game: "sixgods"})
		must(t, err)
	}
	if runtime.GC(); first.Value() != nil {
		t.Fatal("it is still in memory after a hundred other games")
	}
	table, err = b.Table(id)
	must(t, err)
	_, err = table.Move(dark, "place kormir", 1)
	must(t, err)
}

func TestAWatchedGameStaysInMemory(t *testing.T) {
	b := open(t, Config{Dir: t.TempDir()})
	table, light, _ := seated(t, b, []byte("game: sixgods"))
	id, views := table.ID(), table.Watch(context.Background(), light)
	<-views
	b.forgetIdle()
	table, err := b.Table(id)
	must(t, err)
	_, err = table.Move(light, "place grenth", 0)
	if must(t, err); len(views) != 1 {
		t.Error("the watcher did not hear of the move")
	}
}

func TestAGameThatADeviceServesStaysInMemory(t *testing.T) {
	b := open(t, Config{Dir: t.TempDir()})
	table, err := b.Start(Setup{Game: "sixgods"})
	must(t, err)
	must(t, b.rig.attach("board", "3FA91C07", table))
	served := weak.Make(b.rig.tableOf("3FA91C07"))
	if b.forgetIdle(); served.Value() == nil {
		t.Error("the game was forgotten, and with it how its board is doing")
	}
}

// A second table for the game would number its entries as the first had, and the journal would refuse them.
func TestAGameThatKeepsLeavingMemoryNeverHasTwoTables(t *testing.T) {
	const players, notes = 4, 25
	b := open(t, Config{Dir: t.TempDir()})
	table, light, _ := seated(t, b, []byte("game: sixgods"))
	id := table.ID()
	var playing sync.WaitGroup
	for range players {
		playing.Go(func() {
			for range notes {
				b.forgetIdle()
				table, err := b.Table(id)
				if err == nil {
					err = table.update(func(d *draft) error { return d.note("Hello.") })
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	playing.Wait()
	b.forgetIdle()
	table, err := b.Table(id)
	if must(t, err); len(table.View(light).Log(0, 1000)) != players*notes {
		t.Error("notes were lost")
	}
}

func TestImportedMovesAreLoggedAsPlayedOnesAre(t *testing.T) {
	start, err := engine.Start("goodvsbad", map[string]string{"pause": "0"})
	must(t, err)
	game, err := engine.Selfplay(t.Context(), start, rand.New(rand.NewPCG(1, 1)))
	must(t, err)
	game = game.After(80)
	imported, played := &draft{snapshot: snapshot{secrets: true}}, &draft{snapshot: snapshot{secrets: true, game: start}}
	imported.begin(game, played.at)
	for moves := range game.Moves() {
		must(t, played.record(entryMove, game.After(moves+1).LastMove(engine.Referee).Text, fromPhone))
	}
	if !reflect.DeepEqual(imported.versions, played.versions) || played.versions[engine.Spectator] == game.Moves() {
		t.Fatalf("the versions are %v and %v, and some moves must be hidden", imported.versions, played.versions)
	}
	for one, other := imported.log, played.log; one != nil || other != nil; one, other = one.previous(), other.previous() {
		for viewer := range played.versions {
			if one.placeFor(viewer) != other.placeFor(viewer) || one.game.Moves() != other.game.Moves() {
				t.Fatalf("the logs differ for %q at move %d", viewer, other.place)
			}
		}
	}
}

func TestARecordThatOutgrowsTheLimitWhenWrittenInFullOpensAgain(t *testing.T) {
	// Notepad's UTF-16 has two bytes for this character, and a record's own form has six.
	turn := "roll 1 1\nend “" + strings.Repeat("\u2028", 200) + "”\n"
	var record bytes.Buffer
	for _, unit := range utf16.Encode([]rune("\ufeffgame: spellbook\n" + strings.Repeat(turn, 3600))) {
		record.Write([]byte{byte(unit), byte(unit >> 8)})
	}
	b := open(t, Config{Dir: t.TempDir()})
	table, err := b.Import(record.Bytes())
	must(t, err)
	id := table.ID()
	full, _ := table.Record()
	if len(full) <= engine.MaxRecordSize {
		t.Fatalf("in full it has only %d bytes", len(full))
	}
	table, err = b.load(id)
	must(t, err)
	if again, _ := table.Record(); again != full {
		t.Error("it came back as another game")
	}
}
