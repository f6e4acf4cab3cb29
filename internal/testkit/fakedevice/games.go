package fakedevice

import (
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// GameWithBoard starts a game on a server with a board, and waits until the board has been read.
func GameWithBoard(t testing.TB, body string) (*testserver.Game, *Device) {
	t.Helper()
	board := NewBoard(t)
	g := testserver.StartBinary(t, "--serial", board.Path).Create(body).Seated()
	g.Until("the board's first reading", testserver.BoardIsRead)
	return g, board
}

// GameWithCauldron starts a spell book on a server with a cauldron, and waits until that is connected.
func GameWithCauldron(t testing.TB) (*testserver.Game, *Device) {
	t.Helper()
	cauldron := New(t, "cauldron", "C0FFEE01")
	g := testserver.StartBinary(t, "--serial", cauldron.Path).Create(`{"game": "spellbook", "hardware": true}`).Seated()
	g.Until("the cauldron", func(view bridge.View) bool { return len(view.Devices) > 0 && view.Devices[0].Connected })
	return g, cauldron
}
