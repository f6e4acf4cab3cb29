package events

import (
	"cmp"
	"maps"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/pegwarden/pegwarden/bridge/internal/cards"
	"github.com/pegwarden/pegwarden/bridge/internal/random"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/tabletop"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/names"
)

// Setup describes a new event.
type Setup struct {
	// Name is the game's title if it is empty.
	Name string `json:"name"`
	// Game and Options are those of every game. Each has two players, and the pairing says who starts.
	Game    string            `json:"game"`
	Options map[string]string `json:"options"`
	// Players has their names. In the first Swiss round, the top half of it meets the bottom half.
	Players []string `json:"players"`
	// System is "swiss" or "round-robin".
	System string `json:"system"`
	// Rounds is how many Swiss rounds are planned, or 0 for as many as suit the number of players. The host may play more or fewer.
	Rounds int `json:"rounds"`
	// Minutes is the length of a round by its clock, or 0 for no clock.
	Minutes int `json:"minutes"`
	// Paper begins no games, so that every result is typed.
	Paper bool `json:"paper"`
	// Hardware gives table 1 the idle devices that it can use.
	Hardware bool `json:"hardware"`
	// Consent, RealPieces and PrintedCards are as in a game's Setup.
	Consent      bool `json:"consent"`
	RealPieces   bool `json:"realPieces"`
	PrintedCards bool `json:"printedCards"`
}

const (
	idLength = 10
	// maxEvents keeps a script that has run wild from filling the memory. It is a weekly event for nearly forty years.
	maxEvents = 2000
	// maxNameLength is what a game allows for a player's name.
	maxNameLength = 80
)

// Start stores a new event, which has no round yet.
func (k *Keeper) Start(setup Setup) (*Event, error) {
	s, err := firstState(setup)
	if err != nil {
		return nil, err
	}
	e := &Event{keeper: k, id: random.Code(idLength)}
	err = k.locked(func() error {
		if len(k.events) >= maxEvents {
			return refusal.Conflict("The data folder already has its limit of %d events. To run more, give Pegwarden a new folder with --data.", maxEvents)
		}
		if err := e.commit(&draft{state: s}); err != nil {
			return err
		}
		k.events[e.id] = e
		return nil
	})
	if err != nil {
		return nil, err
	}
	return e, nil
}

func firstState(setup Setup) (_ *state, err error) {
	info, err := engine.Lookup(setup.Game)
	if err != nil {
		return nil, refusal.Invalid("The event cannot start: %w.", err)
	}
	s := &state{Name: cmp.Or(names.Tidy(setup.Name), info.Title), System: setup.System, Planned: setup.Rounds, Minutes: setup.Minutes, Created: time.Now().UTC()}
	if err := s.enter(setup.Players); err != nil {
		return nil, err
	}
	switch {
	case len(s.Players) < 2:
		return nil, refusal.Invalid("An event needs at least two players, and the list has only %s. Put each name on a line of its own.", names.Shown(s.Players[0].Name))
	case s.System != swiss && s.System != roundRobin:
		return nil, refusal.Invalid("The system can be %q or %q, not %.40q.", swiss, roundRobin, s.System)
	case s.Planned < 0 || s.Planned >= maxPlayers:
		return nil, refusal.Invalid("An event can have from 1 to %d rounds, not %d.", maxPlayers-1, s.Planned)
	case s.Planned > 0 && s.System == roundRobin:
		return nil, refusal.Invalid("A round robin lasts until everybody has played everybody, so its number of rounds cannot be chosen. Leave that empty, or choose Swiss.")
	}
	if err := cmp.Or(checkName(s.Name), checkMinutes(s.Minutes)); err != nil {
		return nil, err
	}
	s.Play, err = playOf(info, setup)
	return s, err
}

func checkName(name string) error {
	switch {
	case names.Key(name) == "":
		return refusal.Invalid("A name cannot be empty.")
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) || strings.ContainsRune(name, utf8.RuneError):
		return refusal.Invalid("The name %.40q has a letter that could not be read. Type that name again.", name)
	case utf8.RuneCountInString(name) > maxNameLength:
		return refusal.Invalid("The name “%.30s…” is longer than %d characters.", names.Shown(name), maxNameLength)
	default:
		return nil
	}
}

// playOf tries the game's set-up once, so that a fault in it is found while the host still has the form.
func playOf(info engine.Info, setup Setup) (play, error) {
	p := play{
		Game: info.ID, Options: map[string]string{}, Paper: setup.Paper, Hardware: setup.Hardware,
		Consent: setup.Consent, RealPieces: setup.RealPieces, PrintedCards: setup.PrintedCards,
	}
	maps.Copy(p.Options, setup.Options)
	for _, option := range info.Options {
		switch given := p.Options[option.Key]; {
		case option.Role == engine.RoleSeatCount && (given == "" || given == "2"):
			p.Options[option.Key] = "2"
		case option.Role != "" && given != "":
			return play{}, refusal.Invalid("An event's games have two players, and the pairing says who starts, so the option %q cannot be chosen.", option.Key)
		case given == option.Default:
			// A game's own map would otherwise be stored again with every change.
			delete(p.Options, option.Key)
		}
	}
	game, err := engine.Start(p.Game, p.Options)
	switch {
	case err != nil:
		return play{}, refusal.Invalid("The event cannot start: %w.", err)
	case len(game.Seats()) != len(p.Seats):
		return play{}, refusal.Invalid("An event's games have two players, and this set-up has %d sides.", len(game.Seats()))
	case game.Over():
		return play{}, refusal.Invalid("The event cannot start, because a game from that position is over before its first move.")
	case p.Paper && p.Hardware:
		return play{}, refusal.Invalid("An event on paper has no games for a device to read.")
	}
	copy(p.Seats[:], game.Seats())
	_, noPieces := tabletop.Begin(game, p.RealPieces)
	_, noCards := cards.Begin(game, p.PrintedCards, false)
	return p, cmp.Or(noPieces, noCards)
}

// SetEnded ends the event, or reopens it. While it is ended its results follow their games no further, but can still be corrected.
func (e *Event) SetEnded(ended bool) error {
	return e.change(func(d *draft) error {
		if !ended {
			d.Ended = time.Time{}
		} else if !d.hasEnded() {
			d.Ended = time.Now().UTC()
		}
		return nil
	})
}
