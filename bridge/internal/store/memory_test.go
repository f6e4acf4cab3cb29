package store_test

import (
	"errors"
	"strconv"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/store/storetest"
)

func TestMemoryIsAStore(t *testing.T) {
	storetest.Run(t, func(*testing.T) store.Store { return store.NewMemory() })
}

func TestMemoryRefusesAGameBeyondTheLimit(t *testing.T) {
	memory := store.NewMemory()
	for i := range store.MaxGames {
		if err := memory.Save(store.Change{Game: &store.Game{ID: strconv.Itoa(i)}}); err != nil {
			t.Fatal(err)
		}
	}
	if err := memory.Save(store.Change{Game: &store.Game{ID: "one more"}}); !errors.Is(err, store.ErrTooManyGames) {
		t.Errorf("the error is %v", err)
	}
}
