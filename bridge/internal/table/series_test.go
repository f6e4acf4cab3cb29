package table

import (
	"errors"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
)

// mostRowsSaved is as many entries and throws as other games may have to wait for.
const mostRowsSaved = 400

func TestAVastBattleIsFinishedInSmallSavesThatOtherGamesCanComeBetween(t *testing.T) {
	stored := &spiedStore{Store: store.NewMemory()}
	table, tokens := seated(t, open(t, stored), samplegames.VastBattle(t, 2))
	before, saved := table.View("").Version, 0
	stored.onSave(func(change store.Change) error {
		if saved += len(change.Entries); len(change.Entries)+len(change.Rolls) > mostRowsSaved {
			t.Errorf("one save has %d entries and %d throws", len(change.Entries), len(change.Rolls))
		}
		return nil
	})
	view, err := table.Move(tokens["light"], "roll all", before)
	if must(t, err); view.Dice != nil || saved < 600 || view.Version != before+saved {
		t.Errorf("%d rolls were saved, and took the game from version %d to %d, which awaits %+v", saved, before, view.Version, view.Dice)
	}
}

func TestClosingStopsAVastBattleAndKeepsItsRollsSoFar(t *testing.T) {
	stored := &spiedStore{Store: store.NewMemory()}
	ts := open(t, stored)
	table, tokens := seated(t, ts, samplegames.VastBattle(t, 5))
	before, saved := table.View("").Version, 0
	stored.onSave(func(change store.Change) error {
		saved += len(change.Entries)
		// This is how Close begins. It then waits for the save.
		ts.closed.Store(true)
		return nil
	})
	if _, err := table.Move(tokens["light"], "roll all", seating.AnyVersion); !errors.Is(err, refusal.ErrClosed) || saved > mostRowsSaved {
		t.Fatalf("it saved %d rolls, and gave %v", saved, err)
	}
	again, err := open(t, stored.Store).Get(table.ID())
	must(t, err)
	if view := again.View(""); view.Dice == nil || view.Version != before+saved {
		t.Errorf("after %d rolls from version %d, it opens at %d, and awaits %+v", saved, before, view.Version, view.Dice)
	}
}
