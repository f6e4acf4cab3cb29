//go:build !js

package indexeddb_test

import (
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/wasmtest"
)

func TestInChromium(t *testing.T) {
	browser := wasmtest.Start(t)
	t.Run("the database", func(t *testing.T) { t.Log(browser.Run(t, "./internal/indexeddb")) })
	t.Run("the store", func(t *testing.T) { t.Log(browser.Run(t, "./bridge/internal/store", "-test.run=IndexedDB")) })
}

// BenchmarkTheStoreInChromium prints the figures of the store's own benchmark.
func BenchmarkTheStoreInChromium(b *testing.B) {
	for line := range strings.Lines(wasmtest.Start(b).Run(b, "./bridge/internal/store", "-test.run=^$", "-test.bench=IndexedDB", "-test.benchtime=30x")) {
		if strings.Contains(line, "ns/op") {
			b.Log(strings.TrimSpace(line))
		}
	}
}
