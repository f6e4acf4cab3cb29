package bridge

import (
	"encoding/json"
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// Table is one game, live or finished. It is safe for concurrent use.
type Table struct {
	bridge *Bridge
	info   engine.Info
	id     string

	// writer makes changes one at a time: check, apply, save, and only then tell.
	writer     sync.Mutex
	row        store.Game
	now        atomic.Pointer[snapshot]
	watchers   feed[View]
	rematching sync.Mutex
	// pause is running while the game is in one, which began at the public version pausedAt.
	pause    *time.Timer
	pausedAt int

	coach     coaching
	reviewing *reviewing
}

// stored is what a table keeps besides its entries. It is saved as JSON, so its fields are a storage format.
type stored struct {
	Names map[string]string `json:"names,omitempty"`
	// Holders gives the hashes of the tokens that hold each seat.
	Holders map[string][]string `json:"holders,omitempty"`
	// Invites gives the code that adds a teammate to each seat.
	Invites map[string]string `json:"invites,omitempty"`
	// Coached gives the strength of the coach in each seat that it plays.
	Coached map[string]engine.Strength `json:"coached,omitempty"`
	// HintsAgreed lists the seats that have agreed to hints.
	HintsAgreed []string `json:"hintsAgreed,omitempty"`
	// Speaker is the hash of the token whose device reads the log aloud.
	Speaker string `json:"speaker,omitempty"`

	Consent bool `json:"consent,omitempty"`
	request
	Claim   *claim `json:"claim,omitempty"`
	Rematch string `json:"rematch,omitempty"`

	Virtual bool `json:"virtual,omitempty"`
	// Devices gives the serial number of the game's device of each kind.
	Devices map[string]string `json:"devices,omitempty"`
	Reader  reader.State      `json:"reader,omitzero"`
	Dice    diceState         `json:"dice,omitzero"`
	// Reseated is true if a seat of a game with secrets has been taken over since it ended.
	Reseated bool `json:"reseated,omitempty"`
}

// decode gives up the reader's state if it cannot be read. That only turns the board into chores,
// which is better than a game that will not open.
func (s *stored) decode(text string) error {
	parts := struct {
		*stored
		Reader json.RawMessage `json:"reader"`
	}{stored: s}
	if err := json.Unmarshal([]byte(text), &parts); err != nil {
		return err
	}
	if json.Unmarshal(parts.Reader, &s.Reader) != nil {
		s.Reader = reader.State{}
	}
	return nil
}

// snapshot is a table at one moment. Once published it never changes, and nor do its maps: a draft copies before it writes.
type snapshot struct {
	stored
	game *engine.Game
	log  *logNode
	// entries counts the journal's entries.
	entries int
	// versions counts the moves and undos that each viewer could see.
	versions map[string]int

	// secrets is the game's Info.Secrets.
	secrets bool
	// uncovered gives the seat whose secrets each token with several is showing, by its hash. It is not stored.
	uncovered map[string]string

	// links is how the game's devices are doing, by kind. It is not stored.
	links map[string]deviceLink
	// trouble says why the board's last change could not be saved.
	trouble string

	// advised is by seat, and so is hintedAt, the public version at its last hint in the log. They are not stored.
	advised  map[string]advice
	hintedAt map[string]int

	status reader.Status
	public func() engine.View
	// views holds the views that have been made of it, by audience.
	views *sync.Map
}

// draft is the next snapshot while it is being made.
type draft struct {
	snapshot
	table  *Table
	change store.Change
	at     time.Time
	// before is the snapshot that it began as, and finished the one that it became.
	before, finished *snapshot
}

func newTable(b *Bridge, row store.Game, start *engine.Game, state stored, entries []store.Entry) (*Table, error) {
	info, err := engine.Lookup(start.ID())
	if err != nil {
		return nil, err
	}
	t := &Table{bridge: b, info: info, id: row.ID, row: row}
	d := &draft{table: t, snapshot: snapshot{stored: state, secrets: info.Secrets}}
	if row.Number == 0 && state.Names == nil {
		d.Names = start.Names()
	}
	d.begin(start, row.Created)
	for _, entry := range entries {
		if err := d.replay(entry); err != nil {
			return nil, err
		}
	}
	if err := d.applyNames(); err != nil {
		return nil, err
	}
	t.now.Store(d.finish())
	return t, nil
}

// ID names the game at this bridge.
func (t *Table) ID() string { return t.id }

// errUnchanged ends an update that finds nothing to do.
var errUnchanged = errors.New("unchanged")

// update makes one change and saves it. If that fails, the table stays as it was.
func (t *Table) update(edit func(*draft) error) error {
	claimRightOfWay()
	defer claimRightOfWay()
	t.writer.Lock()
	defer t.writer.Unlock()
	d := &draft{table: t, snapshot: *t.now.Load(), before: t.now.Load(), at: time.Now()}
	err := edit(d)
	if err == nil {
		err = d.drawCards()
	}
	if errors.Is(err, errUnchanged) {
		return nil
	} else if err != nil {
		return err
	}
	d.coverPassed()
	if asked := d.before.Dice.Unsure; asked != nil && asked != d.Dice.Unsure {
		d.change.Settled = asked.ID
	}
	d.trouble = ""
	next := d.finish()
	// The views are made ready while the disk syncs. Nobody gets one until it has.
	go t.watchers.forEach(func(token string) { t.viewOf(next, token) })
	if err := t.save(next, d); err != nil {
		t.bridge.log.Error("A change could not be saved.", "game", t.id, "cause", err)
		return storageFailure(err)
	}
	t.publish(next, d.hiddenFrom)
	t.resume()
	return nil
}

// resume starts whatever the table now does by itself, and halt stops it all. Both need the writer's lock.
func (t *Table) resume() {
	t.timePause()
	t.wakeCoach()
}

func (t *Table) halt() {
	t.stopPause()
	t.stopCoach()
	t.stopReview()
}

// show makes a change that is not stored. edit reports whether it changed anything.
func (t *Table) show(edit func(*snapshot) bool) {
	t.showExcept(func(string) bool { return false }, edit)
}

func (t *Table) showExcept(hiddenFrom func(viewer string) bool, edit func(*snapshot) bool) {
	t.writer.Lock()
	defer t.writer.Unlock()
	if next := *t.now.Load(); edit(&next) {
		next.views = &sync.Map{}
		t.publish(&next, hiddenFrom)
	}
}

func (d *draft) finish() *snapshot {
	next, game := d.snapshot, d.game
	next.public = sync.OnceValue(func() engine.View { return game.View(engine.Spectator) })
	next.views = &sync.Map{}
	next.status = reader.Describe(game, d.hands())
	d.finished = &next
	return &next
}

func (t *Table) save(next *snapshot, d *draft) error {
	players, err := json.Marshal(next.seats(""))
	if err != nil {
		return err
	}
	state, err := json.Marshal(next.stored)
	if err != nil {
		return err
	}
	row := t.row
	row.Table = store.Table{Updated: d.at, Moves: next.movesKnown(engine.Spectator), Finished: next.game.Over(), Players: string(players), State: string(state)}
	if d.hiddenFrom(engine.Spectator) {
		row.Updated = t.row.Updated
	}
	if row.Finished && next.public().Winner != nil {
		row.Winner = *next.public().Winner
	}
	d.change.Game = &row
	if err := t.bridge.journal.Save(d.change); err != nil {
		return err
	}
	t.bridge.newest.note(row.Number)
	// The starting record is written once, and may be long.
	t.row, t.row.Start = row, ""
	return nil
}

func (t *Table) publish(next *snapshot, hiddenFrom func(viewer string) bool) {
	t.now.Store(next)
	t.watchers.publishExcept(
		func(token string) bool { return next.secrets && hiddenFrom(next.viewerOf(token)) },
		func(token string) View { return t.viewOf(next, token) })
	next.light()
	if !hiddenFrom(engine.Spectator) {
		t.bridge.announce()
	}
}

// with gives a copy of a map with one entry set.
func with[V any](original map[string]V, key string, value V) map[string]V {
	changed := make(map[string]V, len(original)+1)
	maps.Copy(changed, original)
	changed[key] = value
	return changed
}

// without gives a copy of a map with one entry gone.
func without[V any](original map[string]V, key string) map[string]V {
	changed := maps.Clone(original)
	delete(changed, key)
	return changed
}
