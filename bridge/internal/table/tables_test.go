package table

import (
	"bytes"
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"
	"weak"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/source"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// retireIdle does what time and other games would.
func (ts *Tables) retireIdle() {
	for _, w := range ts.writers.Values() {
		w.retireIfIdle()
	}
}

func TestIdleGamesLeaveMemoryAndComeBackWhole(t *testing.T) {
	ts := open(t, store.NewMemory())
	table, tokens := seated(t, ts, "game: sixgods")
	_, err := table.Move(tokens["light"], "place grenth", 0)
	must(t, err)
	id, first := table.ID(), weak.Make(table.writer.Load())
	for range keptWeight / emptyWeight {
		_, err := ts.Start(Setup{Game: "sixgods"})
		must(t, err)
	}
	if runtime.GC(); first.Value() != nil {
		t.Fatal("it is still in memory after a hundred other games")
	}
	table, err = ts.Get(id)
	must(t, err)
	_, err = table.Move(tokens["dark"], "place kormir", 1)
	must(t, err)
}

func TestAHandleOutlastsItsGamesLeavingMemory(t *testing.T) {
	ts := open(t, store.NewMemory())
	old, tokens := seated(t, ts, "game: sixgods")
	ts.retireIdle()
	current, err := ts.Get(old.ID())
	must(t, err)
	_, err = current.Move(tokens["light"], "place grenth", 0)
	if must(t, err); old == current || old.View("").Version != 1 {
		t.Fatalf("the old handle is at version %d", old.View("").Version)
	}
	ts.retireIdle()
	views := current.Watch(t.Context(), "")
	_, err = old.Move(tokens["dark"], "place kormir", 1)
	if must(t, err); (<-views).Version != 1 || (<-views).Version != 2 {
		t.Error("a watcher by one handle did not hear of a move by the other")
	}
}

func TestAGameThatCannotBeReadAgainShowsItsLastViewAndRefusesMoves(t *testing.T) {
	stored := store.NewMemory()
	ts := open(t, stored)
	table, tokens := seated(t, ts, "game: sixgods\nplace grenth")
	ts.retireIdle()
	must(t, stored.Close())
	var seen []int
	for view := range table.Watch(t.Context(), "") {
		seen = append(seen, view.Version)
	}
	if _, err := table.Move(tokens["dark"], "place kormir", 1); !errors.Is(err, refusal.ErrStorage) || len(seen) != 1 || seen[0] != 1 {
		t.Errorf("the move gave %v, and a watcher saw the versions %v", err, seen)
	}
}

func TestAGameStaysInMemoryWhileItIsWatchedOrServed(t *testing.T) {
	for name, use := range map[string]func(*Table){
		"watched": func(table *Table) { table.Watch(t.Context(), "") },
		"served": func(table *Table) {
			must(t, errors.Join(table.Attach(source.Board, "B1"), table.ShowDevice(source.Virtual(source.Board))))
		},
	} {
		ts := open(t, store.NewMemory())
		table, _ := seated(t, ts, "game: sixgods")
		use(table)
		if ts.retireIdle(); !ts.writers.Contains(table.ID()) {
			t.Errorf("a game that is %s left memory", name)
		}
	}
}

// A second writer for the game would number its entries as the first had, and the store would refuse them.
func TestAGameThatKeepsLeavingMemoryNeverHasTwoWriters(t *testing.T) {
	const players, notices = 4, 50
	ts := open(t, store.NewMemory())
	table, _ := seated(t, ts, "game: sixgods")
	var playing sync.WaitGroup
	for range players {
		playing.Go(func() {
			for range notices {
				own, err := ts.Get(table.ID())
				if ts.retireIdle(); err == nil {
					err = own.update(func(d *draft) error { return d.record(history.Notice{What: history.HintsAgreed}.Step()) })
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	playing.Wait()
	if ts.retireIdle(); len(table.View("").Log(0, 1000)) != players*notices {
		t.Error("notices were lost")
	}
}

func TestARecordThatOutgrowsTheLimitWhenWrittenInFullOpensAgain(t *testing.T) {
	// Notepad's UTF-16 has two bytes for this character, and a record's own form has six.
	turn := "roll 1 1\nend “" + strings.Repeat("\u2028", 200) + "”\n"
	var record bytes.Buffer
	for _, unit := range utf16.Encode([]rune("\ufeffgame: spellbook\n" + strings.Repeat(turn, 3600))) {
		record.Write([]byte{byte(unit), byte(unit >> 8)})
	}
	ts := open(t, store.NewMemory())
	table, err := ts.Import(record.Bytes())
	must(t, err)
	full, _ := table.Record()
	if len(full) > engine.MaxRecordSize || full != record.String() {
		t.Fatalf("it is exported in %d bytes, and not as it came", len(full))
	}
	ts.retireIdle()
	if again, _ := table.Record(); again != full {
		t.Error("it came back as another game")
	}
}
