package table

import (
	"context"
	"strings"
	"sync"

	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/source"
	"github.com/pegwarden/pegwarden/bridge/internal/tabletop"
	"github.com/pegwarden/pegwarden/engine"
)

// View is what one token may know of a table at one moment. Its lists and maps are shared: do not change them.
// Its methods need a View that came from a Table, and not one decoded from JSON.
type View struct {
	engine.View
	ID string `json:"id"`
	// Version grows with each move or undo that this viewer can see.
	Version int `json:"version"`
	// Options leaves out files and, until a game with secrets is over, free text.
	Options map[string]string `json:"options"`
	Seats   []seating.Seat    `json:"seats"`
	// Last is the latest move that the viewer knows of.
	Last *engine.Move `json:"last,omitempty"`

	// Chores is what hands must still do to make the board match, in move notation, one entry a peg.
	Chores   []string  `json:"chores"`
	Question *Question `json:"question,omitempty"`
	Warning  string    `json:"warning,omitempty"`
	// Pending is set while a peg is not recorded until the next one shows what it was. It says so to the players.
	Pending string `json:"pending,omitempty"`
	// Misread lists the holes for which the players' word is taken over the board's.
	Misread []reader.Misreading `json:"misread,omitempty"`
	// RealPieces is set while the game is played with real pieces, and says which of them to move.
	RealPieces *tabletop.Lists `json:"realPieces,omitempty"`
	// Devices lists the game's board and cauldron, real or virtual.
	Devices []source.Device `json:"devices"`

	// Gathered is the faces thrown so far for a roll of several dice.
	Gathered []int `json:"gathered,omitempty"`
	// LastRoll is the game's latest throw, whether or not it was awaited.
	LastRoll *dice.Roll `json:"lastRoll,omitempty"`
	// EarlyRoll is true while LastRoll has not counted, and will be offered if such a roll comes to be awaited.
	EarlyRoll bool `json:"earlyRoll,omitempty"`
	// Unsure is the throw that the game's camera is asking about.
	Unsure *dice.Sighting `json:"-"`

	// PrintedCards is true while the players draw from printed decks, and say which card they drew.
	PrintedCards bool `json:"printedCards,omitempty"`

	// UndoAskedBy is the seat whose undo waits for consent. If it asks to change a throw instead, Amendment says how.
	UndoAskedBy string `json:"undoAskedBy,omitempty"`
	Amendment   string `json:"amendment,omitempty"`
	// Arranging is set if it asks to set the position instead. It is the move that agreeing would make.
	Arranging string `json:"arranging,omitempty"`
	// UndoNeeds is the one seat that can agree to it. If it is empty, any other that is still playing can.
	UndoNeeds string `json:"undoNeeds,omitempty"`
	// Claim is a request for a seat that waits for consent.
	Claim *seating.Claim `json:"claim,omitempty"`
	// A token that holds several seats with secrets is shown those of Uncovered alone, if any. Cover is
	// the seat that it must Uncover before it can choose.
	Uncovered string `json:"uncovered,omitempty"`
	Cover     string `json:"cover,omitempty"`
	// Help is set once anybody has asked for hints.
	Help *Help `json:"help,omitempty"`
	// CoachPaused is true while the players have stopped the coach. CoachWaits is true while it is to move, but is paused or is waiting for RealPieces.
	CoachPaused bool `json:"coachPaused,omitempty"`
	CoachWaits  bool `json:"coachWaits,omitempty"`
	// Rematch is the ID of the game that followed this one.
	Rematch string `json:"rematch,omitempty"`
	// Event is the ID of the event that the game belongs to.
	Event string `json:"event,omitempty"`
	// Speaks is true for the one token whose device reads the log aloud.
	Speaks bool `json:"speaks,omitempty"`

	from   *snapshot
	viewer string
	// holder is one of those that share the view, which all hold the same seats.
	holder     seating.Holder
	renderings *sync.Map
}

// View returns what a token may know now.
func (t *Table) View(token string) View { return t.now().viewFor(seating.HolderOf(token)) }

// watchRoom is how far a watcher may fall behind before it skips views.
const watchRoom = 8

// Watch sends the view at once, and again after every change, until ctx ends.
func (t *Table) Watch(ctx context.Context, token string) (views <-chan View) {
	holder := seating.HolderOf(token)
	err := t.locked(func(w *writer) error {
		views = w.watchers.Subscribe(ctx, holder, watchRoom, w.now.Load().viewFor(holder))
		return nil
	})
	if err == nil {
		return views
	}
	// The game has left memory and cannot be read again, so no change will come.
	last := make(chan View, 1)
	last <- t.View(token)
	close(last)
	return last
}

// audience is all that sets one holder's view apart from another's.
type audience struct {
	seats, viewer  string
	speaks, claims bool
	hostNews       string
}

// viewFor is the one way out for what a table knows. Holders of the same seats share a view.
func (s *snapshot) viewFor(holder seating.Holder) View {
	seats := s.seats()
	to := audience{
		seats: strings.Join(seats.HeldBy(holder), " "), viewer: seats.Viewer(holder),
		speaks: seats.Speaker == holder, claims: seats.Claim != nil && seats.Claim.Holder == holder,
		hostNews: strings.Join(seats.NewsFor(holder), " "),
	}
	return once(s.views, to, func() View { return s.buildView(holder, to) })
}

// once returns a map's value for a key, making it only the first time.
func once[K comparable, V any](made *sync.Map, key K, build func() V) V {
	value, known := made.Load(key)
	if !known {
		value, _ = made.LoadOrStore(key, sync.OnceValue(build))
	}
	get, _ := value.(func() V)
	return get()
}

func (s *snapshot) buildView(holder seating.Holder, to audience) View {
	seats, game := s.seats(), s.log.Game()
	view := View{
		View: s.log.Public(), ID: s.id, Version: s.log.Version(to.viewer), Options: optionsShown(s.info, game), Seats: s.seatList(holder),
		Chores: s.board.Chores, Question: s.question(), Warning: s.aboutFriend(s.warning()), Pending: s.board.Pending, Misread: s.reader.Misread, Devices: s.devices(),
		Gathered: dice.FacesOf(s.dice.Gathered), LastRoll: s.dice.Last, EarlyRoll: s.dice.LastIsEarly(), Unsure: s.dice.Unsure,
		UndoAskedBy: s.consent.AskedBy, UndoNeeds: s.consent.Needs, Arranging: s.consent.Arranging, Claim: seats.Claim.ShownTo(holder), Cover: seats.Cover(holder),
		Help: s.helpFor(to.viewer), Rematch: s.rematch, Event: s.event, Speaks: to.speaks,
		PrintedCards: s.cards.Printed, RealPieces: s.pieceLists(), CoachPaused: s.pace.Paused && len(s.seating.Coached) > 0, CoachWaits: s.coachWaits(),
		from: s, viewer: to.viewer, holder: holder, renderings: &sync.Map{},
	}
	if s.info.Secrets || len(view.Waiting) > 1 {
		view.View = game.View(to.viewer)
	}
	if s.info.Secrets && game.Over() {
		view.viewer = engine.Referee
	} else if seats.SharesSecrets(holder) {
		view.Uncovered = to.viewer
	}
	if last := s.log.LastKnown(view.viewer).LastMove(view.viewer); len(last.Events) > 0 {
		view.Last = &last
	}
	if s.consent.Amending != nil {
		view.Amendment = s.consent.Amending.Sentence()
	}
	return view
}

// optionsShown leaves out files, which are long, and while a game has secrets, any free text, which may hold one.
func optionsShown(info engine.Info, game *engine.Game) map[string]string {
	options := game.Options()
	for _, option := range info.Options {
		if option.File || info.Secrets && len(option.Choices) == 0 && !game.Over() {
			delete(options, option.Key)
		}
	}
	return options
}

// Rendered returns what render returns, calling it only once for each name among all the viewers who
// share this view. A table with many phones then costs little more than one with a few.
func (v View) Rendered(name string, render func() ([]byte, error)) ([]byte, error) {
	return once(v.renderings, name, func() func() ([]byte, error) { return sync.OnceValues(render) })()
}

// Preview tells what a move would set off if the seat to move made it, or returns its *engine.Refusal.
// In a game with secrets the move must be the viewer's own, and is tried on only what the viewer knows.
func (v View) Preview(move string) ([]engine.Event, error) {
	return v.from.log.Game().Preview(v.viewer, move)
}

// After returns the viewer's view of the game as it stood after so many of the moves that it knows of, and the last of those moves.
func (v View) After(moves int) (engine.View, engine.Move) {
	game := v.from.log.Game().AfterKnown(v.viewer, moves)
	return game.View(v.viewer), game.LastMove(v.viewer)
}

// BeforeUndo returns the game as it stood before the latest entry in the viewer's log, if that is an undo.
func (v View) BeforeUndo() (engine.View, bool) { return v.of(v.from.log.BeforeUndo(v.viewer)) }

// BeforeUndos returns the game as it stood before all the undos that the viewer's log ends with, if no move has followed them.
func (v View) BeforeUndos() (engine.View, bool) { return v.of(v.from.log.BeforeUndos(v.viewer)) }

func (v View) of(game *engine.Game) (engine.View, bool) {
	if game == nil {
		return engine.View{}, false
	}
	return game.View(v.viewer), true
}

// Log returns up to limit entries that the viewer may know of, newest first. To go on from a page,
// pass its last Entry as before; otherwise 0.
func (v View) Log(before, limit int) []history.LogEntry {
	return v.from.log.Page(v.viewer, before, limit, v.from.pictures)
}

func (s *snapshot) pictures(first, last int) map[int][]int64 {
	pictures := map[int][]int64{}
	// The moves are in memory, and a failing disk is no reason to withhold them.
	rolls, _ := s.tables.Store.RollsOfEntries(s.id, first, last)
	for _, roll := range rolls {
		if roll.Pictured {
			pictures[roll.Entry] = append(pictures[roll.Entry], roll.Number)
		}
	}
	return pictures
}
