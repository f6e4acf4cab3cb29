package events

import (
	"errors"
	"fmt"
	"sync"

	"github.com/pegwarden/pegwarden/bridge/internal/gamelist"
	"github.com/pegwarden/pegwarden/bridge/internal/players"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
)

// SetResult gives a table a result that stands in place of its game's own: "first", "second", "draw", "first-by-forfeit",
// "second-by-forfeit", or "neither" if both forfeit. An empty one gives the last word back to the game. It works for any
// round, and never changes a pairing. Unless was is nil, the table must still have that result.
func (e *Event) SetResult(round, table int, typed string, was *string) error {
	return e.change(func(d *draft) error {
		if round < 1 || round > len(d.Rounds) || table < 1 || table > len(d.Rounds[round-1].Tables) {
			return refusal.NotFound("This event has no table %d in round %d.", table, round)
		}
		m := &d.Rounds[round-1].Tables[table-1]
		if _, known := scores[result(typed)]; !known && typed != "" {
			return refusal.Invalid("%.40q is not a result. The results are %s, %s, %s, %s, %s and %s.", typed, firstWon, secondWon, draw, firstByForfeit, secondByForfeit, bothForfeit)
		}
		if was != nil && m.result() != result(*was) && m.result() != result(typed) {
			return refusal.Conflict("The result at table %d has changed since you looked, so yours was not entered. Look again, and then choose.", table)
		}
		m.Typed = result(typed)
		return nil
	})
}

// place is where a game is in its event, counting from 0.
type place struct {
	event        *Event
	round, table int
}

// savedGames gathers the Numbers of the games that have changed. It has a lock of its own, so that a move never waits for an event.
type savedGames struct {
	lock    sync.Mutex
	numbers map[int64]bool
	// all is true if every game must be read, as it is once too many have changed to list.
	all bool
}

func (s *savedGames) add(number int64) {
	const mostListed = 1024
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.numbers == nil {
		s.numbers = map[int64]bool{}
	}
	if s.all = s.all || len(s.numbers) == mostListed; !s.all {
		s.numbers[number] = true
	}
}

func (s *savedGames) addAll() {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.all = true
}

func (s *savedGames) take() (numbers map[int64]bool, all bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	numbers, all, s.numbers, s.all = s.numbers, s.all, nil, false
	return numbers, all
}

// Saved must follow each save of a game, and its removal or return. It does not wait.
func (k *Keeper) Saved(number int64) {
	k.saved.add(number)
	k.signal()
}

func (k *Keeper) catchUp() {
	numbers, all := k.saved.take()
	if all {
		for _, e := range k.events {
			e.follow(true)
		}
		return
	}
	for number := range numbers {
		if at, isFollowed := k.followed[number]; isFollowed {
			k.readGame(at)
		}
	}
}

// follow reads the games of the latest round, or of every round.
func (e *Event) follow(everyRound bool) {
	for number, r := range e.state.Rounds {
		for table := range r.Tables {
			if everyRound || number == len(e.state.Rounds)-1 {
				e.keeper.readGame(place{e, number, table})
			}
		}
	}
}

// The reasons why a game will give no result.
const (
	abandoned = "abandoned"
	deleted   = "deleted"
	damaged   = "damaged"
)

// readGame brings one match up to date. A game that is deleted, or cannot be read, keeps the result that it had.
func (k *Keeper) readGame(at place) {
	s := at.event.state
	m := &s.Rounds[at.round].Tables[at.table]
	if m.Game == "" || s.hasEnded() {
		return
	}
	before := *m
	game, err := k.List.Find(m.Game)
	switch {
	case errors.Is(err, refusal.ErrNotFound):
		m.trouble = deleted
	case err != nil:
		// The disk may work the next time that anybody looks.
		k.saved.addAll()
	case game.Damaged:
		m.trouble = damaged
	default:
		k.followed[game.Number] = at
		if m.Played, m.trouble = k.resultOf(game, s.Play.Seats, m.Played); !game.Removed.IsZero() {
			m.trouble = deleted
		}
	}
	if *m != before {
		at.event.view = nil
	}
}

func (k *Keeper) resultOf(game gamelist.Summary, seats [2]string, before result) (_ result, trouble string) {
	switch {
	case !game.Over:
		return "", ""
	case game.Winner != nil && *game.Winner == seats[0]:
		return firstWon, ""
	case game.Winner != nil:
		return secondWon, ""
	}
	played, err := k.Tables.Get(game.ID)
	drawn := false
	if err == nil {
		drawn, err = played.Drawn()
	}
	if drawn || err != nil && before == draw {
		return draw, ""
	}
	return "", abandoned
}

// TypedResults lists the typed results of every event, for the players' own records. A forfeit only cancels its game.
func (k *Keeper) TypedResults() (typed []players.Typed, err error) {
	err = k.locked(func() error {
		for _, e := range k.events {
			for number, r := range e.state.Rounds {
				typed = append(typed, e.typedIn(number, r)...)
			}
		}
		return nil
	})
	return typed, err
}

func (e *Event) typedIn(number int, r round) (typed []players.Typed) {
	winners := map[result]int{firstWon: 0, secondWon: 1, draw: -1, firstByForfeit: 0, secondByForfeit: 1, bothForfeit: -1}
	for table, m := range r.Tables {
		if m.Typed == "" {
			continue
		}
		t := players.Typed{Key: fmt.Sprintf("%s/%d/%d", e.id, number+1, table+1), Game: e.state.Play.Game, Replaces: m.Game, At: r.Paired, Winner: winners[m.Typed]}
		if wasPlayed := m.Typed == firstWon || m.Typed == secondWon || m.Typed == draw; wasPlayed {
			t.Names = []string{e.state.Players[m.Players[0]].Name, e.state.Players[m.Players[1]].Name}
		}
		typed = append(typed, t)
	}
	return typed
}
