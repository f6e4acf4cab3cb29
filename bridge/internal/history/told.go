package history

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/immutable"
)

// recentEntries is how many of the latest entries keep their words. Every page shows those again after each move.
const recentEntries = 64

// audience is all that an entry's words depend on.
type audience struct{ viewer, names string }

// maxAudiences keeps a player who changes names over and over from filling the memory.
const maxAudiences = 16

// told is tell, which it calls only once for a recent entry and an audience.
func (l Log) told(n *node, to audience, names map[string]string) LogEntry {
	if n.place <= l.last.place-recentEntries {
		return l.tell(n, to.viewer, names)
	}
	var kept map[audience]LogEntry
	if words := n.words.Load(); words != nil && len(*words) < maxAudiences {
		kept = *words
	}
	entry, known := kept[to]
	if !known {
		entry = l.tell(n, to.viewer, names)
		n.words.Store(new(immutable.With(kept, to, entry)))
	}
	// The caller may change what it is given.
	if entry.Move != nil {
		entry.Move = new(*entry.Move)
		entry.Move.Events = slices.Clone(entry.Move.Events)
	}
	return entry
}

// forgetOldWords is for a new node. It drops the words of the one that is no longer recent.
func (n *node) forgetOldWords() {
	for range recentEntries {
		if n = n.link; n == nil {
			return
		}
	}
	n.words.Store(nil)
}
