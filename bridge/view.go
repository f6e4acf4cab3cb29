package bridge

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pegwarden/pegwarden/bridge/internal/journal"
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
	Seats   []Seat            `json:"seats"`
	// Last is the latest move that the viewer knows of.
	Last *engine.Move `json:"last,omitempty"`

	// Chores is what hands must still do to make the board match, in move notation, one entry a peg.
	Chores   []string  `json:"chores"`
	Question *Question `json:"question,omitempty"`
	Warning  string    `json:"warning,omitempty"`
	// Devices lists the game's board and cauldron, real or virtual.
	Devices []Device `json:"devices"`

	// Gathered is the faces thrown so far for a roll of several dice.
	Gathered []int `json:"gathered,omitempty"`
	// LastRoll is the game's latest throw, whether or not it was awaited.
	LastRoll *Roll `json:"lastRoll,omitempty"`
	// EarlyRoll is true while LastRoll has not counted, and will be offered if such a roll comes to be awaited.
	EarlyRoll bool `json:"earlyRoll,omitempty"`
	// Unsure is the throw that the game's camera is asking about.
	Unsure *Sighting `json:"-"`

	// UndoAskedBy is the seat whose undo waits for consent. If it asks to change a throw instead, Amendment says how.
	UndoAskedBy string `json:"undoAskedBy,omitempty"`
	Amendment   string `json:"amendment,omitempty"`
	// UndoNeeds is the one seat that can agree to it. If it is empty, any other that is still playing can.
	UndoNeeds string `json:"undoNeeds,omitempty"`
	// Claim is a request for a seat that waits for consent.
	Claim *Claim `json:"claim,omitempty"`
	// A token that holds several seats with secrets is shown those of Uncovered alone, if any. Cover is
	// the seat that it must Uncover before it can choose.
	Uncovered string `json:"uncovered,omitempty"`
	Cover     string `json:"cover,omitempty"`
	// Help is set once anybody has asked for hints.
	Help *Help `json:"help,omitempty"`
	// Rematch is the ID of the game that followed this one.
	Rematch string `json:"rematch,omitempty"`
	// Speaks is true for the one token whose device reads the log aloud.
	Speaks bool `json:"speaks,omitempty"`

	from       *snapshot
	viewer     string
	renderings *sync.Map
	// journal has the pictures of the log's rolls.
	journal *journal.Journal
	// token is one of those that share the view, which all hold the same seats.
	token string
}

// Seat is one place at a table.
type Seat struct {
	Seat string `json:"seat"`
	// Name is the player's or team's, or else the seat's own with a capital letter.
	Name  string `json:"name"`
	Taken bool   `json:"taken"`
	Yours bool   `json:"yours,omitempty"`
	// Coach is the coach's strength, if it has taken the seat.
	Coach engine.Strength `json:"coach,omitempty"`
}

// Question is a doubt about the pegs or the dice, which the players must settle.
type Question struct {
	ID   int    `json:"id"`
	Text string `json:"text"`
	// Answers has yes first and no second, where there are two.
	Answers []Answer `json:"answers"`
}

// Answer is one way to settle a question: it takes back Undo moves, and then makes Moves.
type Answer struct {
	Text  string   `json:"text"`
	Undo  int      `json:"undo"`
	Moves []string `json:"moves"`
}

// View gives what a token may know now.
func (t *Table) View(token string) View { return t.viewOf(t.now.Load(), token) }

// watchRoom is how far a watcher may fall behind before it skips views.
const watchRoom = 8

// Watch gives the view at once, and again after every change, until ctx ends. A slow reader delays
// nobody: it skips views, and always ends on the latest.
func (t *Table) Watch(ctx context.Context, token string) <-chan View {
	t.writer.Lock()
	defer t.writer.Unlock()
	return t.watchers.subscribe(ctx, token, watchRoom, t.View(token))
}

// once gives a map's value for a key, making it only the first time.
func once[T any](made *sync.Map, key string, build func() T) T {
	value, _ := made.LoadOrStore(key, sync.OnceValue(build))
	get, _ := value.(func() T)
	return get()
}

// Rendered gives what render gives, calling it only once for each name among all the viewers who
// share this view. A table with many phones then costs little more than one with a few.
func (v View) Rendered(name string, render func() ([]byte, error)) ([]byte, error) {
	return once(v.renderings, name, func() func() ([]byte, error) { return sync.OnceValues(render) })()
}

// viewOf is the one way out for what a table knows. Tokens with the same seats share a view.
func (t *Table) viewOf(now *snapshot, token string) View {
	speaks := now.Speaker != "" && now.Speaker == hashOf(token)
	claims := now.Claim != nil && now.Claim.Holder == hashOf(token)
	audience := strings.Join(append(now.seatsOf(token), strconv.FormatBool(speaks), strconv.FormatBool(claims), now.uncovered[hashOf(token)]), " ")
	return once(now.views, audience, func() View { return t.buildView(now, token, speaks) })
}

func (t *Table) buildView(now *snapshot, token string, speaks bool) View {
	viewer := now.viewerOf(token)
	view := View{
		View: now.public(), ID: t.id, Version: now.versions[viewer], Options: now.optionsShown(t.info), Seats: now.seats(token),
		Chores: now.status.Chores, Warning: now.warning(), Devices: now.devices(t),
		UndoAskedBy: now.UndoAskedBy, UndoNeeds: now.UndoNeeds, Claim: now.Claim.shownTo(token), Cover: now.coverFor(token), Rematch: now.Rematch, Speaks: speaks,
		Help: now.helpFor(viewer), from: now, viewer: viewer, renderings: &sync.Map{},
		Unsure: now.Dice.Unsure, journal: t.bridge.journal, token: token,
	}
	if now.secrets || len(view.Waiting) > 1 {
		view.View = now.game.View(viewer)
	}
	if now.secrets && now.game.Over() {
		view.viewer = engine.Referee
	} else if now.secrets && len(now.seatsOf(token)) > 1 {
		view.Uncovered = viewer
	}
	if last := now.lastKnown(view.viewer).LastMove(view.viewer); len(last.Events) > 0 {
		view.Last = &last
	}
	if now.Amending != nil {
		view.Amendment = now.Amending.Note
	}
	view.Gathered, view.LastRoll, view.Question = facesOf(now.Dice.Gathered), now.Dice.Last, now.offerEarlyRoll()
	view.EarlyRoll = slices.ContainsFunc(now.Dice.Early, func(early earlyThrow) bool { return early.Number == now.Dice.Last.Number })
	if asked := now.Reader.Question; asked != nil {
		view.Question = &Question{ID: asked.ID, Text: asked.Text}
		for _, answer := range asked.Answers {
			undo, moves := answer.Consequence(now.game)
			view.Question.Answers = append(view.Question.Answers, Answer{Text: answer.Text, Undo: undo, Moves: moves})
		}
	}
	return view
}

func (s *snapshot) warning() string {
	warnings := []string{s.trouble, s.status.Warning, s.unreadableWarning(), s.cockedWarning()}
	return strings.Join(slices.DeleteFunc(warnings, func(warning string) bool { return warning == "" }), " ")
}

// Preview tells what a move would set off if the seat to move made it, or gives its *engine.Refusal.
// In a game with secrets the move must be the viewer's own, and is tried on only what the viewer knows.
func (v View) Preview(move string) ([]engine.Event, error) {
	return v.from.game.Preview(v.viewer, move)
}

// After gives the viewer's view of the game as it stood after so many of the moves that it knows of, and the last of those moves.
func (v View) After(moves int) (engine.View, engine.Move) {
	game := v.from.game.AfterKnown(v.viewer, moves)
	return game.View(v.viewer), game.LastMove(v.viewer)
}

// Record gives the game as text. For a game with secrets it does so only once the game is over.
func (t *Table) Record() (string, error) {
	game := t.now.Load().game
	if t.info.Secrets && !game.Over() {
		return "", refuse(ErrForbidden, "The record holds secrets, so it is given only once the game is over.")
	}
	return game.Record(), nil
}
