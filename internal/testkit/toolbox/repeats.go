package toolbox

import "testing"

// Repeats returns how often a seeded test goes round: the full count, or at most short under "go test -short".
func Repeats[N int | uint64](full, short N) N {
	if testing.Short() {
		return min(full, short)
	}
	return full
}
