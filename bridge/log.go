package bridge

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/engine"
)

// LogEntry is one thing that happened at a table.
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
	// Pictures has the Number of each of a roll's throws that has a RollPicture.
	Pictures []int64 `json:"pictures,omitempty"`
	// Aloud is as much of the entry as may be read out to the whole table.
	Aloud string `json:"-"`
}

// Log gives up to limit entries that the viewer may know of, newest first. To go on from a page,
// pass its last Entry as before; otherwise 0.
func (v View) Log(before, limit int) []LogEntry {
	entries := []LogEntry{}
	// seen has the place in entries of each roll that a camera saw, by its number in the journal.
	seen := map[int]int{}
	for node, undone := range v.from.log.backwards {
		if len(entries) >= limit {
			break
		}
		if !node.hiddenFrom(v.viewer) && (before <= 0 || node.placeFor(v.viewer) < before) {
			entry := v.tell(node)
			entry.Undone = undone
			if node.Source == cameraRoll {
				seen[node.Number] = len(entries)
			}
			entries = append(entries, entry)
		}
	}
	v.addPictures(entries, seen)
	return entries
}

func (v View) addPictures(entries []LogEntry, places map[int]int) {
	if len(places) == 0 {
		return
	}
	numbers := slices.Sorted(maps.Keys(places))
	// The moves are in memory, and a failing disk is no reason to withhold them.
	rolls, _ := v.journal.RollsOfEntries(v.ID, numbers[0], numbers[len(numbers)-1])
	for _, roll := range rolls {
		if at, listed := places[roll.Entry]; listed && roll.Pictured {
			entries[at].Pictures = append(entries[at].Pictures, roll.Number)
		}
	}
}

func (v View) tell(node *logNode) LogEntry {
	entry := LogEntry{Entry: node.placeFor(v.viewer), At: node.At.UTC(), Source: node.Source}
	// Players may have given their names since.
	game := node.game
	for _, seat := range v.Seats {
		if game.Name(seat.Seat) != seat.Name {
			game, _ = game.Named(seat.Seat, seat.Name)
		}
	}
	entry.Move, entry.Note = node.toldTo(v.viewer, game)
	move, aloud := entry.Move, entry.Note
	if v.from.secrets && node.hiddenFrom(engine.Spectator) {
		return entry
	} else if v.from.secrets {
		move, aloud = node.toldTo(engine.Spectator, game)
	}
	if entry.Aloud = aloud; move != nil {
		for _, event := range move.Events {
			entry.Aloud = strings.TrimSpace(entry.Aloud + " " + event.Text)
		}
	}
	return entry
}

// toldTo gives an entry that is not hidden from the viewer, as a move or else as a note.
func (n *logNode) toldTo(viewer string, named *engine.Game) (*engine.Move, string) {
	switch move := named.LastMove(viewer); {
	case n.Kind == entryNote:
		return nil, n.Text
	case n.Kind == entryRestart:
		return nil, "The game starts from the pegs that were in the board."
	case n.Kind == entryMove:
		return &move, ""
	case n.Text == "":
		return nil, fmt.Sprintf("Move %d is taken back: %s", move.Number, move.Events[0].Text)
	default:
		return nil, fmt.Sprintf("%s takes back move %d: %s", named.Name(n.Text), move.Number, move.Events[0].Text)
	}
}

// BeforeUndo gives the game as it stood before the latest entry in the viewer's log, if that is an undo.
func (v View) BeforeUndo() (engine.View, bool) {
	node := v.from.log
	for node != nil && node.hiddenFrom(v.viewer) {
		node = node.previous()
	}
	if node == nil || node.Kind != entryUndo {
		return engine.View{}, false
	}
	// One undo may take back several moves.
	for node.previous().Kind == entryUndo && node.previous().At.Equal(node.At) {
		node = node.previous()
	}
	return node.game.View(v.viewer), true
}
