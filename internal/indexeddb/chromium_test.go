//go:build !js

package indexeddb_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/wasmtest"
)

func TestInChromium(t *testing.T) {
	browser := wasmtest.Start(t)
	t.Run("the database", func(t *testing.T) { t.Log(browser.Run(t, "./internal/indexeddb")) })
	t.Run("the store", func(t *testing.T) { t.Log(browser.Run(t, "./bridge/internal/store", "-test.run=IndexedDB")) })
}
