// Package inpage lets a test that wasmtest is running do to its browser what no script can.
package inpage

import (
	"syscall/js"
	"testing"
)

// SetQuota says how many bytes the origin may store. Chromium remembers for a while that there was room,
// so a lower quota is sure to hold only if it is set before the origin's first write.
func SetQuota(t testing.TB, bytes int) { ask(t, "quota", bytes) }

// Wipe deletes the origin's databases, as a player can in the browser's settings.
func Wipe(t testing.TB) { ask(t, "wipe", 0) }

// SlowDown makes the page's processor so many times slower.
func SlowDown(t testing.TB, times int) { ask(t, "slow", times) }

func ask(t testing.TB, command string, number int) {
	t.Helper()
	failure := make(chan string, 1)
	answered := js.FuncOf(func(_ js.Value, args []js.Value) any {
		failure <- args[0].String()
		return nil
	})
	defer answered.Release()
	js.Global().Call("askBrowser", command, number).Call("then", answered)
	if cause := <-failure; cause != "" {
		t.Fatalf("the browser did not obey %q: %s", command, cause)
	}
}
