package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pegwarden/pegwarden/engine/internal/record"
	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/internal/names"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// Viewers and movers besides the seats.
const (
	// Spectator sees what is public.
	Spectator = string(rules.Spectator)
	// Referee sees everything, and moves for whoever is to move.
	Referee = string(rules.Referee)
)

// maxNameLength leaves room for a team of several people.
const maxNameLength = 80

// Game is a game at one moment, with its history. It never changes: Play returns a new Game that
// shares the history, so a move costs the same however long the game is, and any goroutine may read it.
type Game struct {
	rules *rules.Game
	// version is that of the rules which this game is played by.
	version int
	options map[string]string
	names   map[string]string
	// labels gives the Label of each seat, once any has been named. It is lazy, as seats are named one at a time.
	labels func() map[string]string
	step   *step
	// typed is nil unless the game was read from a record that is too long to write in full.
	typed *typedRecord
}

// step is a move and the state that it led to. The first step of a game has no move.
type step struct {
	// link is the step before, unless a fold lies between. Use previous.
	link *step
	fold *fold
	// mark is the latest earlier step whose number is a multiple of foldLength. Searches leap by it.
	mark   *step
	number int
	state  rules.State
	turn   rules.Turn

	mover   rules.Seat
	line    string
	only    []rules.Seat
	events  []rules.Event
	reveals bool
	aside   bool
	// written is the size of the lines so far in a record, in bytes.
	written int
	// missed counts, for each viewer, the moves so far that were hidden from it.
	missed map[string]int
	// asides counts, for each viewer and the Referee, the asides so far that it knows of.
	asides map[string]int
}

// Start begins a game under the current version of its rules. Options left out take their defaults.
func Start(id string, options map[string]string) (*Game, error) {
	game, err := find(id)
	if err != nil {
		return nil, err
	}
	return startVersion(game, game.Version, options)
}

// Restart is Start for the same game, under the version of the rules that g is played by. The game
// that it returns has no moves and no names, and only the options given.
func (g *Game) Restart(options map[string]string) (*Game, error) {
	return startVersion(g.rules, g.version, options)
}

func startVersion(game *rules.Game, version int, options map[string]string) (*Game, error) {
	complete, err := completeOptions(game, options)
	if err != nil {
		return nil, err
	}
	state, err := game.Start(version, complete)
	if bad, ok := errors.AsType[*rules.BadOption](err); ok {
		return nil, (*OptionError)(bad)
	} else if err != nil {
		return nil, err
	}
	return &Game{rules: game, version: version, options: complete, step: &step{state: state, turn: state.Turn()}}, nil
}

// ID names the game that is being played, such as "sixgods".
func (g *Game) ID() string { return g.rules.ID }

// Options returns the value of every option.
func (g *Game) Options() map[string]string { return maps.Clone(g.options) }

// Seats lists the seats.
func (g *Game) Seats() []string { return seatStrings(g.step.state.Seats()) }

// Names returns the names of the seats that have one.
func (g *Game) Names() map[string]string { return maps.Clone(g.names) }

// Name returns a seat's player's name, or else the seat's own with a capital letter.
func (g *Game) Name(seat string) string {
	if name := g.names[seat]; name != "" || seat == "" {
		return name
	}
	return prose.Capital(seat)
}

// Label returns a seat's Name as the game's sentences have it. A name that cannot be seen gives way to the seat's own, a
// long one is cut short, one that runs from right to left is isolated, and seats whose names look alike are told apart.
func (g *Game) Label(seat string) string {
	if g.labels != nil {
		if label, isSeat := g.labels()[seat]; isSeat {
			return label
		}
	}
	return g.Name(seat)
}

// Named returns the same game with a name for a seat's player or team. An empty name removes it.
func (g *Game) Named(seat, name string) (*Game, error) {
	if err := g.checkSeat(seat); err != nil {
		return nil, err
	}
	if err := record.CheckText("name", name, maxNameLength); err != nil {
		return nil, err
	}
	named := *g
	named.names = map[string]string{}
	maps.Copy(named.names, g.names)
	named.names[seat] = name
	if strings.TrimSpace(name) == "" {
		delete(named.names, seat)
	}
	seats, given := g.Seats(), named.names
	named.labels = sync.OnceValue(func() map[string]string { return labelsOf(seats, given) })
	return &named, nil
}

func labelsOf(seats []string, given map[string]string) map[string]string {
	inOrder, labels := make([]string, len(seats)), make(map[string]string, len(seats))
	for i, seat := range seats {
		inOrder[i] = given[seat]
	}
	for i, label := range names.Short(seats, inOrder) {
		labels[seats[i]] = label
	}
	return labels
}

func (g *Game) checkSeat(seat string) error {
	if seats := g.Seats(); !slices.Contains(seats, seat) {
		return fmt.Errorf("there is no seat %.40q; the seats are %s", seat, strings.Join(seats, ", "))
	}
	return nil
}

// Moves counts the moves made, hidden ones too.
func (g *Game) Moves() int { return g.step.number }

// Over reports whether the game has ended.
func (g *Game) Over() bool { return len(g.step.turn.Waiting) == 0 }

// After returns the game as it stood after so many moves. A count out of range gives the nearer end.
func (g *Game) After(moves int) *Game {
	return g.at(g.step.latest(func(s *step) bool { return s.number <= moves }))
}

func (g *Game) at(s *step) *Game {
	game := *g
	game.step = s
	return &game
}

// SameState reports whether two games stand alike in all that can affect play, whatever moves led there.
func (g *Game) SameState(other *Game) bool {
	return g.version == other.version && g.Over() == other.Over() && g.step.turn.Winner == other.step.turn.Winner && g.step.state.Equal(other.step.state)
}

func seatStrings(seats []rules.Seat) []string {
	texts := make([]string, len(seats))
	for i, seat := range seats {
		texts[i] = string(seat)
	}
	return texts
}
