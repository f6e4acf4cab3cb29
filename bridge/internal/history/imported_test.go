package history

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func imported(t *testing.T, record string) Log {
	t.Helper()
	game, err := engine.ReadRecord([]byte(record))
	must(t, err)
	return Begin(game, true, time.Time{})
}

func TestEveryPageOfAnImportedLogIsThatOfThePlayedOne(t *testing.T) {
	const start = "game: goodvsbad\nplayers: 3\n"
	random, played := rand.New(rand.NewPCG(1, 1)), imported(t, start)
	for played.Game().Moves() < 400 {
		seat := []string{"sun", "sun", "moon", "star"}[random.IntN(4)]
		move := []string{"hand up", "hand down", "buy might", "return might"}[random.IntN(4)]
		if public, due := map[int]string{0: "star keep", 150: "moon keep"}[played.Game().Moves()]; due {
			played = with(t, played, Move(public, FromPhone))
		} else if next, _, refused := played.Add(Move(seat+" "+move, FromPhone), time.Time{}); refused == nil {
			played = next
		}
	}
	logs := []Log{played, imported(t, played.Game().Record())}
	// These undos reach back beyond the moves that an imported log has nodes for.
	for i, log := range logs {
		logs[i] = with(t, log, log.TakeBack("moon", 150)...)
	}
	for _, viewer := range []string{"sun", "moon", "star", engine.Spectator, engine.Referee} {
		for before := 0; before <= logs[0].Length(viewer)+1; before += 1 + before/8 {
			want, got := logs[0].Page(viewer, before, 40, nil), logs[1].Page(viewer, before, 40, nil)
			for i := range min(len(want), len(got)) {
				got[i].Source = want[i].Source
			}
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("before entry %d, %q is shown\n%+v\nwant\n%+v", before, viewer, got, want)
			}
		}
	}
}

// Allocations count the moves that are replayed, as each takes several.
func TestLookingBackPastManyHiddenMovesDoesNotReplayThem(t *testing.T) {
	toolbox.SkipIfShort(t, "this test reads a long record")
	const rounds = 6000
	log := imported(t, "game: goodvsbad\nmoon keep\n"+strings.Repeat("sun hand up\nmoon hand up\nsun hand down\nmoon hand down\n", rounds))
	for name, findsTheFirstMove := range map[string]func() bool{
		"a spectator's log": func() bool {
			page := log.Page(engine.Spectator, 0, 40, nil)
			return len(page) == 1 && page[0].Move.Seat == "moon"
		},
		"the oldest page": func() bool {
			page := log.Page("sun", 41, 40, nil)
			return len(page) == 40 && page[39].Move.Seat == "moon"
		},
		"LastSeenAt":  func() bool { _, seen := log.LastSeenAt(); return seen },
		"BeforeUndo":  func() bool { return log.BeforeUndo(engine.Spectator) == nil },
		"BeforeUndos": func() bool { return log.BeforeUndos(engine.Spectator) == nil },
		"LastPlayed":  func() bool { return log.Game().LastPlayed("sun").Moves() == 1 },
		"BeforeDraws": func() bool { return log.Game().BeforeDraws().Moves() == 1 },
	} {
		var found bool
		if allocations := testing.AllocsPerRun(1, func() { found = findsTheFirstMove() }); !found || allocations > 4*rounds {
			t.Errorf("%s took %v allocations, and its answer was right: %t", name, allocations, found)
		}
	}
}
