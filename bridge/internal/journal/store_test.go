package journal

import (
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/store/storetest"
)

func openEmpty(t *testing.T) store.Store { return open(t, t.TempDir()) }

func TestTheJournalIsAStore(t *testing.T) { storetest.Run(t, openEmpty) }

func TestMemoryAnswersAsTheJournalDoes(t *testing.T) {
	storetest.Compare(t, func(*testing.T) store.Store { return store.NewMemory() }, openEmpty)
}
