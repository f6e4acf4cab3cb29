package history

import (
	"iter"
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
	// mark is up to markEvery nodes earlier, so that a walk can leap over hidden ones. Imported moves have none.
	mark *node
	// place counts the nodes. It runs ahead of the journal's numbers by any imported moves.
	place int
	// missed counts, for each viewer, the nodes so far that were hidden from it.
	missed map[string]int
	// game is the game after the entry; for an undo, before it.
	game *engine.Game
	// words has the entry as it has been told, while it is recent.
	words atomic.Pointer[map[audience]LogEntry]
}

const markEvery = 256

func (n *node) markOfNext() *node {
	if n.mark == nil || n.place%markEvery == 0 {
		return n
	}
	return n.mark
}

// endsLinks is true of an imported move whose earlier ones have no nodes.
func (n *node) endsLinks() bool { return n.link == nil && n.Source == FromRecord }

// previous returns the node before, or nil. Most of those of imported moves are made only when they are wanted, as a record may be vast.
func (n *node) previous() *node {
	if !n.endsLinks() {
		return n.link
	}
	if n.place == 1 {
		return nil
	}
	earlier := &node{Entry: n.Entry, place: n.place - 1, missed: n.missed, game: n.game.After(n.place - 1)}
	for viewer, count := range n.missed {
		if !knows(viewer, n.game) {
			earlier.missed = immutable.With(earlier.missed, viewer, count-1)
		}
	}
	return earlier
}

// hiddenFrom reports whether the entry makes or takes back a move that a viewer cannot know of.
func (n *node) hiddenFrom(viewer string) bool {
	if n.endsLinks() {
		return !knows(viewer, n.game)
	}
	return n.placeFor(viewer) == n.link.placeFor(viewer)
}

// placeFor counts the nodes that a viewer knows of, so that the numbers have no telling gaps.
func (n *node) placeFor(viewer string) int {
	if n == nil {
		return 0
	}
	return n.place - n.missed[viewer]
}

// standing is the most moves that the game has kept ever since a node, in a walk from the latest to the first.
type standing int

// pass reports whether the walk's next node is a move that was later taken back.
func (s *standing) pass(n *node) bool {
	if n.Kind == kindUndo {
		*s = min(*s, standing(n.game.Moves()-1))
	}
	return n.Kind == kindMove && n.game.Moves() > int(*s)
}

// backwards yields the log from this node to the first, and for each whether it is a move that was later taken back.
func (n *node) backwards(yield func(*node, bool) bool) {
	for kept := standing(math.MaxInt); n != nil && yield(n, kept.pass(n)); {
		n = n.previous()
	}
}

// knownTo is backwards, for only the nodes that a viewer knows of and whose placeFor is below a number.
// The imported moves that it passes over are not replayed, and the nodes that it makes have only that viewer's place.
func (n *node) knownTo(viewer string, below int) iter.Seq2[*node, bool] {
	return func(yield func(*node, bool) bool) {
		n, kept := n, standing(math.MaxInt)
		for n != nil && !n.endsLinks() {
			// A hidden undo takes back only a hidden move, so it can be passed over too.
			if n.mark != nil && n.mark.placeFor(viewer) == n.placeFor(viewer) {
				n = n.mark
				continue
			}
			if undone := kept.pass(n); !n.hiddenFrom(viewer) && n.placeFor(viewer) < below && !yield(n, undone) {
				return
			}
			n = n.link
		}
		for place := min(n.placeFor(viewer), below-1); place > 0; place-- {
			game := n.game.AfterKnown(viewer, place)
			n = &node{Entry: n.Entry, place: game.Moves(), missed: map[string]int{viewer: game.Moves() - place}, game: game}
			if !yield(n, kept.pass(n)) {
				return
			}
		}
	}
}

// latestKnown returns the first node that knownTo would, or nil.
func (n *node) latestKnown(viewer string) *node {
	for known := range n.knownTo(viewer, math.MaxInt) {
		return known
	}
	return nil
}
