package table

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/cards"
	"github.com/pegwarden/pegwarden/bridge/internal/consent"
	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/tabletop"
	"github.com/pegwarden/pegwarden/engine"
)

// Setup describes a new game.
type Setup struct {
	Game    string            `json:"game"`
	Options map[string]string `json:"options,omitempty"`
	// Rules is the version of the game's rules to play by. 0 is the latest.
	Rules int `json:"rules,omitempty"`
	// Names gives the players' or teams' names, by seat.
	Names map[string]string `json:"names,omitempty"`
	// Coach gives seats to the coach, each with its strength. One seat must be left for a person.
	Coach map[string]engine.Strength `json:"coach,omitempty"`
	// Hardware gives the game the idle devices that it can use, and those that connect later. If none is idle,
	// it takes those of the game under way that was played longest ago.
	Hardware bool `json:"hardware"`
	// Virtual gives the game a virtual board in place of the table's.
	Virtual bool `json:"virtual"`
	// Consent makes every undo from a phone wait for another seat to agree.
	Consent bool `json:"consent"`
	// RealPieces has every view say which pieces to move, and the coach wait for them.
	RealPieces bool `json:"realPieces,omitempty"`
	// PrintedCards has the players draw from printed decks, and say which card they drew. The coach cannot play in such a game.
	PrintedCards bool `json:"printedCards,omitempty"`
	// Trial marks a game that somebody opens only to have a look. See Summary.
	Trial bool `json:"-"`
}

const idLength = 10

// Start begins a game. Moving the devices to it is for the caller.
func (ts *Tables) Start(setup Setup) (*Table, error) {
	game, first, err := firstState(setup)
	if err != nil {
		return nil, err
	}
	return ts.create(game, first, setup.Coach)
}

// firstState returns a new game as it is before the coach has been seated.
func firstState(setup Setup) (*engine.Game, state, error) {
	game, err := startGame(setup)
	for _, seat := range slices.Sorted(maps.Keys(setup.Names)) {
		if err == nil {
			game, err = game.Named(seat, setup.Names[seat])
		}
	}
	switch {
	case err != nil:
		return nil, state{}, refusal.Invalid("The game cannot start: %w.", err)
	case setup.Hardware && setup.Virtual:
		return nil, state{}, refusal.Invalid("A game can have real devices or on-screen ones, but not both.")
	}
	first := state{seating: seating.State{Names: game.Names()}, consent: consent.State{Strict: setup.Consent}, hardware: hardware{Virtual: setup.Virtual}}
	if first.pieces, err = tabletop.Begin(game, setup.RealPieces); err != nil {
		return nil, state{}, err
	}
	if first.cards, err = cards.Begin(game, setup.PrintedCards, len(setup.Coach) > 0); err != nil {
		return nil, state{}, err
	}
	if setup.Trial {
		first.seating.Origin = seating.Trial
	}
	return game, first, nil
}

func startGame(setup Setup) (*engine.Game, error) {
	if setup.Rules == 0 {
		return engine.Start(setup.Game, setup.Options)
	}
	info, err := engine.Lookup(setup.Game)
	if err != nil {
		return nil, err
	}
	// Only a record can name a version.
	game, err := engine.ReadRecord(fmt.Appendf(nil, "game: %s\nrules: %d\n", info.ID, setup.Rules))
	if err != nil {
		return nil, fmt.Errorf("this Pegwarden has no version %d of the rules of %s", setup.Rules, info.Title)
	}
	return game.Restart(setup.Options)
}

// Import begins a game from a record, with its moves made.
func (ts *Tables) Import(record []byte) (*Table, error) {
	game, err := ts.readRecord(record)
	if err != nil {
		return nil, refusal.Invalid("The game file cannot be read: %w", err)
	}
	return ts.create(game, state{seating: seating.State{Names: game.Names(), Origin: seating.Imported}}, nil)
}

// create saves a new game.
func (ts *Tables) create(start *engine.Game, first state, coached map[string]engine.Strength) (*Table, error) {
	return ts.createAs(NewID(), start, first, func(d *draft) error { return d.begin(coached) })
}

// createAs saves a new game with an ID that no other has, together with its first change.
func (ts *Tables) createAs(id string, start *engine.Game, first state, begin func(*draft) error) (*Table, error) {
	row := store.Game{ID: id, Game: start.ID(), Created: time.Now(), Start: start.Record()}
	w, err := ts.keep(row.ID, func() (*writer, error) {
		unsaved, err := ts.firstSnapshot(row, start, first, nil)
		if err != nil {
			return nil, err
		}
		w := newWriter(row, unsaved)
		return w, w.handle.update(begin)
	})
	if err != nil {
		return nil, err
	}
	return w.handle, nil
}

// begin is a game's first change.
func (d *draft) begin(coached map[string]engine.Strength) error {
	if d.hardware.Virtual && d.info.PegBoard {
		d.reader = reader.Matching(d.log.Game())
	}
	return d.applySeating(d.seats().StartWithCoach(d.info, coached))
}

// Rematch begins the next game between the same players, or returns it if it has begun.
func (t *Table) Rematch(token string) (*Table, error) {
	if err := t.now().seats().CheckSeated(seating.HolderOf(token)); err != nil {
		return nil, err
	}
	made, err, _ := t.tables.rematching.Do(t.id, func() (any, error) { return t.nextGame() })
	if err != nil {
		return nil, err
	}
	next, _ := made.(*Table)
	// At every call, so that asking again mends a rematch that a power cut left half made.
	return next, t.tables.Rematched(t, next)
}

func (t *Table) nextGame() (*Table, error) {
	now := t.now()
	switch {
	case !now.log.Game().Over():
		return nil, refusal.Conflict("This game is not over yet.")
	case now.rematch != "":
		// One that has been deleted gives way to another.
		if next, err := t.tables.Get(now.rematch); !errors.Is(err, refusal.ErrNotFound) {
			return next, err
		}
	}
	game, err := now.log.Game().Restart(withNextSeatFirst(t.info, now.log.Game().Options()))
	if err != nil {
		return nil, refusal.As(refusal.ErrInvalid, err)
	}
	first := state{seating: now.seating.Rematch(), consent: now.consent.Rematch(), hardware: hardware{Virtual: now.hardware.Virtual}}
	first.pieces, first.cards, first.follows = now.pieces.Rematch(), cards.State{Printed: now.cards.Printed}, t.id
	var next *Table
	if now.link.IsOn() {
		first.link = now.link.Rematch()
		next, err = t.tables.rematchByLink(game, first)
	} else {
		next, err = t.tables.create(game, first, now.seating.Coached)
	}
	if err == nil {
		err = t.update(func(d *draft) error {
			d.rematch = next.id
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	return next, nil
}

func withNextSeatFirst(info engine.Info, options map[string]string) map[string]string {
	for _, option := range info.Options {
		if option.Role == engine.RoleFirstSeat && len(option.Choices) > 0 {
			options[option.Key] = option.Choices[(slices.Index(option.Choices, options[option.Key])+1)%len(option.Choices)]
		}
	}
	return options
}
