package bridge

import (
	"fmt"
	"maps"
	"math"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// The kinds of journal entry. They are stored, so they never change.
const (
	// entryMove has the move as its text.
	entryMove = "move"
	// entryUndo takes back one move. Its text is the seat that asked, where that is known.
	entryUndo = "undo"
	// entryRestart begins the game again. Its text is the new record.
	entryRestart = "restart"
	// entryNote is a sentence for everyone.
	entryNote = "note"
)

// Where a move came from. A roll comes from one of the sources in rolls.go.
const (
	fromPhone  = "phone"
	fromBoard  = "board"
	fromRecord = "record"
	fromDeck   = "deck"
	fromClock  = "clock"
	fromCoach  = "coach"
	// fromInference is a move from the board whose place in the order was deduced.
	fromInference = "inferred"
)

// logNode is an entry, linked to those before it so that snapshots share them.
type logNode struct {
	store.Entry
	// link is the node before, except among the earlier imported moves. Use previous.
	link *logNode
	// place counts the nodes. It runs ahead of the journal's numbers by any imported moves.
	place int
	// missed counts, for each viewer, the nodes so far that were hidden from it.
	missed map[string]int
	// game is the game after the entry; for an undo, before it.
	game *engine.Game
}

// previous gives the node before, or nil. Most of those of imported moves are made only when they are wanted, as a record may be vast.
func (n *logNode) previous() *logNode {
	if n.link != nil || n.Source != fromRecord {
		return n.link
	}
	if n.place == 1 {
		return nil
	}
	earlier := &logNode{Entry: n.Entry, place: n.place - 1, missed: n.missed, game: n.game.After(n.place - 1)}
	for viewer, count := range n.missed {
		if len(n.game.LastMove(viewer).Events) == 0 {
			earlier.missed = with(earlier.missed, viewer, count-1)
		}
	}
	return earlier
}

// hiddenFrom reports whether the entry makes or takes back a move that a viewer cannot know of.
func (n *logNode) hiddenFrom(viewer string) bool {
	return n.placeFor(viewer) == n.previous().placeFor(viewer)
}

// placeFor counts the nodes that a viewer knows of, so that the numbers have no telling gaps.
func (n *logNode) placeFor(viewer string) int {
	if n == nil {
		return 0
	}
	return n.place - n.missed[viewer]
}

// backwards yields the log from this node to the first, and for each whether it is a move that was later taken back.
func (n *logNode) backwards(yield func(*logNode, bool) bool) {
	// standing is the most moves that the game has kept ever since the node being looked at.
	standing := math.MaxInt
	for ; n != nil && yield(n, n.Kind == entryMove && n.game.Moves() > standing); n = n.previous() {
		if n.Kind == entryUndo {
			standing = min(standing, n.game.Moves()-1)
		}
	}
}

func (d *draft) link(entry store.Entry, game *engine.Game) {
	node := &logNode{Entry: entry, link: d.log, place: 1, game: game}
	if d.log != nil {
		node.place, node.missed = d.log.place+1, d.log.missed
	}
	d.log = node
	if entry.Kind == entryNote {
		return
	}
	versions := map[string]int{}
	maps.Copy(versions, d.versions)
	for _, viewer := range append(game.Seats(), engine.Spectator) {
		if !d.secrets || entry.Kind == entryRestart || len(game.LastMove(viewer).Events) > 0 {
			versions[viewer]++
		} else {
			node.missed = with(node.missed, viewer, node.missed[viewer]+1)
		}
	}
	d.versions = versions
}

// begin logs the moves that a game came with.
func (d *draft) begin(start *engine.Game, at time.Time) {
	if d.game = start; start.Moves() == 0 {
		return
	}
	d.log = &logNode{Entry: store.Entry{At: at, Kind: entryMove, Source: fromRecord}, place: start.Moves(), game: start}
	for _, viewer := range append(start.Seats(), engine.Spectator) {
		known := d.lastKnown(viewer).LastMove(viewer).Number
		if d.versions = with(d.versions, viewer, known); known < start.Moves() {
			d.log.missed = with(d.log.missed, viewer, start.Moves()-known)
		}
	}
	// Every page shows the end of the log.
	const ready = 128
	for node := d.log; node != nil && node.place > start.Moves()-ready; node = node.link {
		node.link = node.previous()
	}
}

// replay applies an entry to the draft. Live play and a restart both go through it, so they cannot differ.
func (d *draft) replay(entry store.Entry) (err error) {
	before, after := d.game, d.game
	switch entry.Kind {
	case entryMove:
		after, err = before.Play(engine.Referee, entry.Text)
	case entryUndo:
		after = before.After(before.Moves() - 1)
	case entryRestart:
		after, err = engine.ReadRecord([]byte(entry.Text))
	case entryNote:
	default:
		err = fmt.Errorf("entry %d is of an unknown kind, %q", entry.Number, entry.Kind)
	}
	if err != nil {
		return err
	}
	d.game, d.entries = after, entry.Number
	if entry.Kind == entryUndo {
		after = before
	}
	d.link(entry, after)
	return nil
}

// record makes a new entry.
func (d *draft) record(kind, text, source string) error {
	entry := store.Entry{Number: d.entries + 1, At: d.at, Kind: kind, Text: text, Source: source}
	d.change.Entries = append(d.change.Entries, entry)
	before := d.game
	if err := d.replay(entry); err != nil {
		return err
	}
	// A hidden move must leave all that the others can see as it was.
	// Nor does the end of a pause turn down an undo that was asked for during it.
	if kind != entryNote && source != fromClock && !d.log.hiddenFrom(engine.Spectator) {
		d.request = request{}
		// A draw is part of the move that called for it, so it does not age an early throw.
		if source != fromDeck && !d.onlyABystanderLeft(before, text) {
			d.Dice = d.Dice.afterEntry(kind, text)
		}
	}
	return nil
}

// onlyABystanderLeft is true of a resignation that leaves the same roll awaited, whose dice so far still count.
func (d *draft) onlyABystanderLeft(before *engine.Game, move string) bool {
	if len(d.Dice.Gathered) == 0 || !strings.HasPrefix(strings.ToLower(strings.TrimSpace(move)), "resign") {
		return false
	}
	was, is := before.View(engine.Spectator).Dice, d.game.View(engine.Spectator).Dice
	return was != nil && is != nil && *was == *is
}

func (d *draft) note(format string, args ...any) error {
	return d.record(entryNote, fmt.Sprintf(format, args...), fromPhone)
}

// applyNames gives the draft's game the stored names.
func (d *draft) applyNames() (err error) {
	for _, seat := range d.game.Seats() {
		if d.game, err = d.game.Named(seat, d.Names[seat]); err != nil {
			return err
		}
	}
	return nil
}
