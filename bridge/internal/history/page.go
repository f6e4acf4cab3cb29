package history

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/engine"
)

// LogEntry is one thing that happened at a table, as one viewer is told of it.
type LogEntry struct {
	// Entry numbers the viewer's log from 1, and serves for paging. It changes only when the end of a game reveals hidden moves.
	Entry int       `json:"entry"`
	At    time.Time `json:"at"`
	// Source is "phone", "board", "record", "deck", "clock", "coach", a Roll's Source, or "inferred" for a move from the board whose place in the order was deduced.
	Source string `json:"source"`
	// Move is set for a move, and Note for anything else.
	Move *engine.Move `json:"move,omitempty"`
	Note string       `json:"note,omitempty"`
	// Undone is true for a move that was taken back later.
	Undone bool `json:"undone,omitempty"`
	// Pictures has the Number of each of a roll's throws that has a RollPicture, and is nil if none has. It is a pointer so that entries can be compared.
	Pictures *[]int64 `json:"pictures,omitempty"`
	// Aloud is as much of the entry as may be read out to the whole table.
	Aloud string `json:"-"`
}

// Pictures returns the numbers of the throws that have pictures, by the journal entry that used them, from first to last.
type Pictures func(first, last int) map[int][]int64

// Page returns up to limit entries that a viewer may know of, newest first, from below the Entry before, or from the latest if that is 0.
func (l Log) Page(viewer string, before, limit int, pictures Pictures) []LogEntry {
	page, names := make([]LogEntry, 0, max(min(limit, recentEntries), 0)), l.game.Names()
	audience := audience{viewer, fmt.Sprintf("%q", names)}
	if !l.secrets {
		audience.viewer = engine.Spectator
	}
	// seen has the place in the page of each roll that a camera saw, by its number in the journal.
	seen := map[int]int{}
	if before <= 0 {
		before = math.MaxInt
	}
	for n, undone := range l.last.knownTo(viewer, before) {
		if len(page) >= limit {
			break
		}
		entry := l.told(n, audience, names)
		entry.Undone = undone
		if n.Source == FromCamera {
			seen[n.Number] = len(page)
		}
		page = append(page, entry)
	}
	if numbers := slices.Sorted(maps.Keys(seen)); len(numbers) > 0 {
		found := pictures(numbers[0], numbers[len(numbers)-1])
		for number, at := range seen {
			if rolls, pictured := found[number]; pictured {
				page[at].Pictures = &rolls
			}
		}
	}
	return page
}

func (l Log) tell(n *node, viewer string, names map[string]string) LogEntry {
	entry := LogEntry{Entry: n.placeFor(viewer), At: n.At.UTC(), Source: n.Source}
	// Players may have given their names since. The game has accepted these ones already.
	game, _ := named(n.game, names)
	entry.Move, entry.Note = n.inWords(viewer, game)
	move, aloud := entry.Move, entry.Note
	if l.secrets && n.hiddenFrom(engine.Spectator) {
		return entry
	} else if l.secrets {
		move, aloud = n.inWords(engine.Spectator, game)
	}
	if entry.Aloud = aloud; move != nil {
		for _, event := range move.Events {
			entry.Aloud = strings.TrimSpace(entry.Aloud + " " + event.Text)
		}
	}
	return entry
}
