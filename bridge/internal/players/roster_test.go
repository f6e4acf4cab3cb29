package players

import (
	"fmt"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/damage"
	"github.com/pegwarden/pegwarden/bridge/internal/gamelist"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

func TestOnlyAGreatManyGamesAreReadBeforeTheyAreWanted(t *testing.T) {
	for games, wantRead := range map[int]bool{manyGames: false, manyGames + 1: true} {
		synctest.Test(t, func(t *testing.T) {
			stored, log := store.NewMemory(), slog.New(slog.DiscardHandler)
			for number := range games {
				expect.NoError(t, stored.Save(store.Change{Game: &store.Game{ID: fmt.Sprint(number), Game: "sixgods", Table: store.Table{Players: "[]"}}}))
			}
			register, err := damage.Open(stored, log, func() {})
			expect.NoError(t, err)
			r, err := Open(Config{Store: stored, List: &gamelist.List{Store: stored, Damage: register}, Damage: register, Log: log})
			expect.NoError(t, err)
			defer r.Close()
			r.Prepare(time.Second)
			time.Sleep(2 * time.Second)
			r.lock.Lock()
			defer r.lock.Unlock()
			if wasRead := r.book != nil && len(r.book.stored) == games; wasRead != wantRead {
				t.Errorf("with %d games, it is %v that they were read", games, wasRead)
			}
		})
	}
}
