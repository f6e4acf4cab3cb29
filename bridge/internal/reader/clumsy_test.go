package reader

import (
	"flag"
	"fmt"
	"runtime"
	"sync"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/clumsy"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

var games = flag.Uint64("games", 1000, "how many seeded games the clumsy players play")

func playSeeds(t *testing.T, count uint64, habits clumsy.Habits) (total clumsy.Report, unasked int) {
	t.Helper()
	var lock sync.Mutex
	workers := uint64(runtime.GOMAXPROCS(0))
	t.Run("seeds", func(t *testing.T) {
		for worker := range workers {
			t.Run(fmt.Sprint(worker), func(t *testing.T) {
				t.Parallel()
				for seed := worker; seed < count; seed += workers {
					game, err := engine.Start("sixgods", clumsy.Options(seed))
					if err != nil {
						t.Fatal(err)
					}
					report, err := clumsy.Play(&table{TB: t, game: game}, seed, habits)
					if err != nil {
						t.Errorf("seed %d: %v", seed, err)
					}
					lock.Lock()
					total = total.Plus(report)
					if report.Questions == 0 {
						unasked++
					}
					lock.Unlock()
				}
			})
		}
	})
	t.Logf("%d games, %d moves, %d runs of two moves (%d more left no trace), %d questions (%.2f for 100 moves); %d games needed none",
		count, total.Moves, total.Runs, total.Traceless, total.Questions, 100*float64(total.Questions)/float64(total.Moves), unasked)
	return total, unasked
}

func TestTheRecordIsWhatCarelessPlayersPlayed(t *testing.T) {
	if total, _ := playSeeds(t, toolbox.Repeats(*games, 2), clumsy.Careless); total.Runs == 0 || total.Questions == 0 {
		t.Error("the players were not careless at all")
	}
}

func TestMostTidyGamesNeedNoQuestion(t *testing.T) {
	if testing.Short() {
		t.Skip("this test judges by many whole games")
	}
	count := *games / 4
	if _, unasked := playSeeds(t, count, clumsy.Tidy); uint64(unasked) <= count/2 {
		t.Errorf("only %d of %d games needed no question", unasked, count)
	}
}
