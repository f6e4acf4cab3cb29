package history

import (
	"math"
	"sync/atomic"

	"github.com/pegwarden/pegwarden/bridge/internal/immutable"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// node is an entry, linked to those before it so that logs share them.
type node struct {
	store.Entry
	// link is the node before, except among the earlier imported moves. Use previous.
	link *node
	// place counts the nodes. It runs ahead of the journal's numbers by any imported moves.
	place int
	// missed counts, for each viewer, the nodes so far that were hidden from it.
	missed map[string]int
	// game is the game after the entry; for an undo, before it.
	game *engine.Game
	// words has the entry as it has been told, while it is recent.
	words atomic.Pointer[map[audience]LogEntry]
}

// previous returns the node before, or nil. Most of those of imported moves are made only when they are wanted, as a record may be vast.
func (n *node) previous() *node {
	if n.link != nil || n.Source != FromRecord {
		return n.link
	}
	if n.place == 1 {
		return nil
	}
	earlier := &node{Entry: n.Entry, place: n.place - 1, missed: n.missed, game: n.game.After(n.place - 1)}
	for viewer, count := range n.missed {
		if len(n.game.LastMove(viewer).Events) == 0 {
			earlier.missed = immutable.With(earlier.missed, viewer, count-1)
		}
	}
	return earlier
}

// hiddenFrom reports whether the entry makes or takes back a move that a viewer cannot know of.
func (n *node) hiddenFrom(viewer string) bool {
	return n.placeFor(viewer) == n.previous().placeFor(viewer)
}

// placeFor counts the nodes that a viewer knows of, so that the numbers have no telling gaps.
func (n *node) placeFor(viewer string) int {
	if n == nil {
		return 0
	}
	return n.place - n.missed[viewer]
}

// backwards yields the log from this node to the first, and for each whether it is a move that was later taken back.
func (n *node) backwards(yield func(*node, bool) bool) {
	// standing is the most moves that the game has kept ever since the node being looked at.
	standing := math.MaxInt
	for ; n != nil && yield(n, n.Kind == kindMove && n.game.Moves() > standing); n = n.previous() {
		if n.Kind == kindUndo {
			standing = min(standing, n.game.Moves()-1)
		}
	}
}
