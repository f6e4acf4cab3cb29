package bridge

import (
	"errors"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/coaching"
	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/engine"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err, kind error, words string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Fatalf("the error is %v, want %v with %q", err, kind, words)
	}
}

// open is Open with a coach that never pauses, and any other changes to what the bridge is made from.
func open(t *testing.T, config Config, changes ...func(*system)) *Bridge {
	t.Helper()
	parts := system{timing: coaching.UsualTiming(), log: slog.New(slog.DiscardHandler)}
	parts.timing.Pace = 0
	must(t, parts.connect(config))
	for _, change := range changes {
		change(&parts)
	}
	b, err := assemble(config.Key, parts)
	must(t, err)
	t.Cleanup(func() { _ = b.Close() })
	return b
}

// slowCoach makes no move that anybody could see while a test lasts.
func slowCoach(parts *system) { parts.timing.Pace = time.Hour }

// reopened closes a bridge, and returns one of its games from a new one.
func reopened(t *testing.T, b *Bridge, dir, id string) *Table {
	t.Helper()
	must(t, b.Close())
	table, err := open(t, Config{Dir: dir}).Table(id)
	must(t, err)
	return table
}

// storedGame returns a game as its bridge has saved it, secrets and all.
func storedGame(t *testing.T, b *Bridge, id string) *engine.Game {
	t.Helper()
	row, entries, err := b.store.Load(id)
	must(t, err)
	start, err := engine.ReadRecord([]byte(row.Start))
	must(t, err)
	log := history.Begin(start, false, row.Created)
	for _, entry := range entries {
		log, err = log.Replay(entry)
		must(t, err)
	}
	return log.Game()
}

// await returns the first view, from now on, of which something is true.
func await(t *testing.T, table *Table, token string, wanted func(View) bool) View {
	t.Helper()
	for view := range table.Watch(t.Context(), token) {
		if wanted(view) {
			return view
		}
	}
	return View{}
}

func waitsFor(seat string) func(View) bool {
	return func(v View) bool {
		return v.ToMove == nil || slices.Contains(v.Waiting, seat) || v.Dice != nil && v.Dice.Seat == seat
	}
}

func startWith(t *testing.T, b *Bridge, setup Setup, seat string) (*Table, string) {
	t.Helper()
	table, err := b.Start(setup)
	must(t, err)
	token, err := table.Sit(seat, Sitting{})
	must(t, err)
	return table, token
}

func seated(t *testing.T, b *Bridge, record []byte) (table *Table, light, dark string) {
	t.Helper()
	table, err := b.Import(record)
	must(t, err)
	light, err = table.Sit("light", Sitting{})
	must(t, err)
	dark, err = table.Sit("dark", Sitting{})
	must(t, err)
	return table, light, dark
}

// skirmish is a record on the small stage, in which Light is about to fight with armies to spare.
func skirmish(t *testing.T, moves ...string) []byte {
	t.Helper()
	stage, err := os.ReadFile("../engine/internal/eyeoftheworld/testdata/ford.toml")
	must(t, err)
	game, err := engine.Start("eyeoftheworld", map[string]string{"stage": string(stage)})
	must(t, err)
	return []byte(game.Record() + "\nplace mill\ndeploy mill 4\n" + strings.Join(moves, "\n"))
}

func digitsOf(faces []int) string {
	return strings.ReplaceAll(history.FacesInWords(faces), " and ", "")
}
