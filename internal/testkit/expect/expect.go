// Package expect has the checks and waits that all the tests under test/ use.
package expect

import (
	"context"
	"testing"
	"time"
)

// Timeout only ends a test that is stuck. No test passes or fails by how fast it ran.
const Timeout = 90 * time.Second

// NoError ends the test if there is an error.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Receive returns the first value from a channel that is wanted.
func Receive[T any](t testing.TB, values <-chan T, what string, wanted func(T) bool) T {
	t.Helper()
	var last T
	for stuck := time.After(Timeout); ; {
		select {
		case value, open := <-values:
			if !open {
				t.Fatalf("the stream ended before %s; the last was %+v", what, last)
			}
			if last = value; wanted(value) {
				return value
			}
		case <-stuck:
			t.Fatalf("still waiting for %s; the last was %+v", what, last)
		}
	}
}

// Context ends a server that should have refused to start.
func Context(t testing.TB) context.Context {
	ctx, stop := context.WithTimeout(t.Context(), Timeout)
	t.Cleanup(stop)
	return ctx
}
