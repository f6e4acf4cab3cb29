package store_test

import (
	"crypto/rand"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/store/storetest"
	"github.com/pegwarden/pegwarden/internal/indexeddb"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// The tests of package indexeddb run these in Chromium.

func openInBrowser(t testing.TB, name string) store.Store {
	db, err := indexeddb.Open(name, 1)
	expect.NoError(t, err)
	return openKeyed(t, db)
}

func TestIndexedDBIsAStore(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store { return openInBrowser(t, rand.Text()) })
}
