package bridge

import (
	"errors"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

func roundRobin(t *testing.T, b *Bridge, players ...string) *Event {
	t.Helper()
	event, err := b.StartEvent(EventSetup{Game: "sixgods", System: "round-robin", Players: players})
	must(t, err)
	return event
}

// gamesOf returns the games of an event's latest round, table by table.
func gamesOf(t *testing.T, b *Bridge, event *Event) (games []*Table) {
	t.Helper()
	v := event.View()
	for _, pairing := range v.Rounds[v.Round-1].Tables {
		game, err := b.Table(pairing.Game)
		must(t, err)
		games = append(games, game)
	}
	return games
}

func TestAPlayerWhoMovesToAnotherBrowserGetsTheirLaterGamesThere(t *testing.T) {
	b := inMemory(t, store.NewMemory())
	event := roundRobin(t, b, "Ada", "Ben", "Cleo", "Dev")
	must(t, event.PairRound(1))
	tables := event.View().Rounds[0].Tables
	mover, borrower := tables[0].First, tables[1].First
	old, err := event.Join(mover.Number, "")
	must(t, err)
	_, err = event.Join(borrower.Number, old)
	must(t, errors.Join(err, gamesOf(t, b, event)[0].TransferSeats(old, onePhone)))
	for token, want := range map[string]EventPlayer{onePhone: mover, old: borrower} {
		if on := event.View().PlayersOn(token); len(on) != 1 || on[0].Number != want.Number {
			t.Errorf("the browser of %s has %+v", want.Name, on)
		}
	}
}

func TestAGameWithATypedResultIsFilteredByThat(t *testing.T) {
	b := inMemory(t, store.NewMemory())
	event := roundRobin(t, b, "Ada", "Ben", "Cleo", "Dev", "Edith", "Farid", "Gwen", "Hugo")
	must(t, event.PairRound(1))
	for table, result := range []string{"second", "first-by-forfeit", "draw"} {
		must(t, event.SetResult(1, table+1, result, nil))
	}
	games := gamesOf(t, b, event)
	lists(t, b, GameFilter{State: "finished"}, games[1], games[0])
	lists(t, b, GameFilter{State: "abandoned"}, games[2])
	lists(t, b, GameFilter{State: "playing"}, games[3])
	must(t, event.SetResult(1, 1, "", nil))
	lists(t, b, GameFilter{State: "playing"}, games[3], games[0])
}
