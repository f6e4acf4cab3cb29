package events

import (
	"cmp"
	"errors"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/random"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/table"
	"github.com/pegwarden/pegwarden/internal/names"
)

const (
	// maxPlayers is twice the size for which pairing has a target, and leaves each phone two of the server's live screens.
	maxPlayers = 256
	// maxEntries also counts those who have been taken off the list.
	maxEntries = 4 * maxPlayers
)

// AddPlayers adds all of some names to the list, or none. They are paired from the next round, or by PairWaiting.
func (e *Event) AddPlayers(list []string) error {
	return e.changeUnderWay(func(d *draft) error { return d.enter(list) })
}

func (s *state) enter(list []string) error {
	before := len(s.Players)
	switch total := len(s.listed()) + len(list); {
	case len(list) == 0:
		return refusal.Invalid("The list has no names in it. Type or paste them, each on a line of its own.")
	case total > maxPlayers:
		return refusal.Invalid("That makes %d players, and an event can have %d at most. Split them between two events.", total, maxPlayers)
	case before+len(list) > maxEntries:
		return refusal.Conflict("This event's list has had its limit of %d names, with those that were taken off. Start another event.", maxEntries)
	}
	known := s.playersByName()
	for at, name := range list {
		key := names.Key(name)
		switch twin, isKnown := known[key]; {
		case key == "":
			return refusal.Invalid("Name number %d in the list is empty. Fill it in, or take it out.", at+1)
		case isKnown && twin < before:
			return refusal.Invalid("%s is in this event already. If this is somebody else, add a surname or an initial.", names.Shown(s.Players[twin].Name))
		case isKnown:
			return refusal.Invalid("%s is in the list twice, as names number %d and %d. Take one out or, if they are two people, add a surname or an initial.",
				names.Shown(s.Players[twin].Name), twin-before+1, at+1)
		}
		if err := checkName(names.Tidy(name)); err != nil {
			return err
		}
		known[key], s.Players = len(s.Players), append(s.Players, entrant{Name: names.Tidy(name)})
	}
	return nil
}

// listed returns the players who have not been taken off the list.
func (s *state) listed() (players []int) {
	for player, e := range s.Players {
		if !e.Removed {
			players = append(players, player)
		}
	}
	return players
}

func (s *state) playersByName() map[string]int {
	known := map[string]int{}
	for _, player := range s.listed() {
		known[names.Key(s.Players[player].Name)] = player
	}
	return known
}

func (s *state) player(number int) (*entrant, error) {
	if number < 1 || number > len(s.Players) || s.Players[number-1].Removed {
		return nil, refusal.NotFound("This event has no player number %d. They may have been taken off the list.", number)
	}
	return &s.Players[number-1], nil
}

// PlayerChange says what to change about a player. Whatever it leaves out stays as it is.
type PlayerChange struct {
	// Name is used in the standings, and in the games of later rounds.
	Name *string `json:"name"`
	// Away keeps a player out of later rounds. Their results stay, and so does any game that they have now.
	Away *bool `json:"away"`
	// ForgetPhone lets another phone say that it is this player. It takes no seat from the old one.
	ForgetPhone bool `json:"forgetPhone"`
}

// ChangePlayer changes one player.
func (e *Event) ChangePlayer(number int, change PlayerChange) error {
	return e.change(func(d *draft) error {
		player, err := d.player(number)
		if err != nil {
			return err
		}
		if change.Away != nil {
			player.Away = *change.Away
		}
		if change.ForgetPhone {
			player.Phone = ""
		}
		if change.Name == nil {
			return nil
		}
		if twin, isKnown := d.playersByName()[names.Key(*change.Name)]; isKnown && twin != number-1 {
			return refusal.Invalid("%s is in this event already. Add a surname or an initial to tell them apart.", names.Shown(d.Players[twin].Name))
		}
		player.Name = names.Tidy(*change.Name)
		return checkName(player.Name)
	})
}

// RemovePlayer takes somebody off the list who has never been paired.
func (e *Event) RemovePlayer(number int) error {
	return e.changeUnderWay(func(d *draft) error {
		player, err := d.player(number)
		if err != nil {
			return err
		}
		if d.firstRounds()[number-1] < len(d.Rounds) {
			return refusal.Conflict("%s has been in a round, and so must stay in the standings. Say that they have left instead.", names.Shown(player.Name))
		}
		*player = entrant{Removed: true}
		return nil
	})
}

// Join says that a token is a player's phone, and returns it. If it is empty, a new one is made. The token is given the player's
// seat in each later game, and in the present one if that seat is free. One token can be several players, but a player has one token.
func (e *Event) Join(number int, token string) (string, error) {
	token = cmp.Or(token, random.Code(seating.TokenLength))
	if err := e.keeper.Key.CheckToken(token); err != nil {
		return "", err
	}
	err := e.changeUnderWay(func(d *draft) error {
		player, err := d.player(number)
		if err != nil {
			return err
		}
		if player.Phone != "" && player.Phone != seating.HolderOf(token) {
			return refusal.Conflict("Another phone has already said that it is %s. If that is wrong, or that phone has died, ask the host to forget it.", names.Shown(player.Name))
		}
		player.Phone, d.tokens = seating.HolderOf(token), []string{e.keeper.Key.Pass(token)}
		return nil
	})
	if err != nil {
		return "", err
	}
	// Never a take-over: a seat that somebody holds may have secrets, and only the game's own rules may hand that on.
	return token, e.atSeat(number, func(game *table.Table, seat string) error {
		_, err := game.Sit(seat, seating.Sitting{Token: token})
		return err
	})
}

// Leave says that a token is not a player's phone after all. It gives up the player's present seat too, unless that has secrets.
func (e *Event) Leave(number int, token string) error {
	err := e.change(func(d *draft) error {
		player, err := d.player(number)
		if err != nil {
			return err
		}
		if player.Phone != seating.HolderOf(token) {
			return refusal.Forbidden("This phone has not said that it is %s, so nothing was changed.", names.Shown(player.Name))
		}
		player.Phone = ""
		return nil
	})
	if err != nil {
		return err
	}
	return e.atSeat(number, func(game *table.Table, seat string) error { return game.Leave(token, seat) })
}

// Transferred gives a player's later games to the browser to which they have moved their seat in one of an event's games.
// The seat has moved even if this fails, and the host can then forget the old browser.
func (k *Keeper) Transferred(game *table.Table, from, to seating.Holder) {
	e, err := k.Get(game.Event())
	if err == nil {
		err = e.change(func(d *draft) error {
			for _, player := range d.playersOf(game.ID()) {
				if d.Players[player].Phone == from {
					d.Players[player].Phone = to
				}
			}
			return nil
		})
	}
	if err != nil {
		k.Log.Warn("A player's later games in an event will still go to the browser that they have left.", "event", game.Event(), "cause", err)
	}
}

func (s *state) playersOf(game string) []int {
	for _, r := range slices.Backward(s.Rounds) {
		if at := slices.IndexFunc(r.Tables, func(m match) bool { return m.Game == game }); at >= 0 {
			return r.Tables[at].Players[:]
		}
	}
	return nil
}

// atSeat acts on a player's seat in the game that they are playing, if there is one. Only a failure to save is an error, since the game may refuse.
func (e *Event) atSeat(number int, act func(game *table.Table, seat string) error) error {
	return e.keeper.locked(func() error {
		m, side, found := e.state.latest().matchOf(number - 1)
		if !found || m.Game == "" || m.trouble != "" || m.result() != "" {
			return nil
		}
		game, err := e.keeper.Tables.Get(m.Game)
		if err == nil {
			err = act(game, e.state.Play.Seats[side])
		}
		if errors.Is(err, refusal.ErrStorage) {
			return err
		}
		return nil
	})
}

// firstRounds has, for each player, how many rounds were paired before their first. That is all of them for somebody who has been in none.
func (s *state) firstRounds() []int {
	first := slices.Repeat([]int{len(s.Rounds)}, len(s.Players))
	for number, r := range slices.Backward(s.Rounds) {
		for _, player := range r.everyone() {
			first[player] = number
		}
	}
	return first
}
