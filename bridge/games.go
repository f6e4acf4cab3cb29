package bridge

import (
	"maps"
	"slices"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
)

// Setup describes a new game.
type Setup struct {
	Game    string            `json:"game"`
	Options map[string]string `json:"options,omitempty"`
	// Names gives the players' or teams' names, by seat.
	Names map[string]string `json:"names,omitempty"`
	// Coach gives seats to the coach, each with its strength. One seat must be left for a person.
	Coach map[string]engine.Strength `json:"coach,omitempty"`
	// Hardware moves the table's devices to this game, those that connect later too.
	Hardware bool `json:"hardware"`
	// Virtual gives the game a virtual board in place of the table's.
	Virtual bool `json:"virtual"`
	// Consent makes every undo from a phone wait for another seat to agree.
	Consent bool `json:"consent"`
}

const idLength = 10

// Start begins a game. It never replaces another.
func (b *Bridge) Start(setup Setup) (*Table, error) {
	game, err := engine.Start(setup.Game, setup.Options)
	for _, seat := range slices.Sorted(maps.Keys(setup.Names)) {
		if err == nil {
			game, err = game.Named(seat, setup.Names[seat])
		}
	}
	switch {
	case err != nil:
		return nil, refuse(ErrInvalid, "The game cannot start: %w.", err)
	case setup.Hardware && setup.Virtual:
		return nil, refuse(ErrInvalid, "A game can have the table's devices or virtual ones, but not both.")
	}
	return b.create(game, stored{Virtual: setup.Virtual, Consent: setup.Consent, Coached: setup.Coach}, setup.Hardware)
}

func (b *Bridge) create(game *engine.Game, state stored, hardware bool) (*Table, error) {
	return b.createFrom(game.Record(), game, state, hardware)
}

// createFrom takes the record that the game is to be stored as.
func (b *Bridge) createFrom(start string, game *engine.Game, state stored, hardware bool) (*Table, error) {
	row := store.Game{ID: randomCode(idLength), Game: game.ID(), Created: time.Now(), Start: start}
	table, err := b.loaded.table(row.ID, func() (*Table, error) { return b.saveNew(row, game, state) })
	if err == nil && hardware {
		err = b.rig.moveAllTo(table)
	}
	return table, err
}

func (b *Bridge) saveNew(row store.Game, game *engine.Game, state stored) (*Table, error) {
	table, err := newTable(b, row, game, state, nil)
	if err == nil {
		err = table.update(func(d *draft) error {
			d.setUpVirtualBoard()
			return d.seatCoaches()
		})
	}
	return table, err
}
