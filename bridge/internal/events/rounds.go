package events

import (
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/table"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// PairRound pairs a round, begins its games and starts its clock. number must be that of the next round, so that
// asking twice pairs only one. Every table of the round before must have a result.
func (e *Event) PairRound(number int) error {
	return e.addTables(func(d *draft) (int, error) {
		if err := d.checkNext(number); err != nil {
			return 0, err
		}
		next := d.pair(d.present())
		if len(next.Tables) == 0 {
			return 0, refusal.Conflict("Everybody who is here has played everybody else, so there is no round to pair. End the event, or add a player.")
		}
		next.Paired = time.Now().UTC()
		d.Rounds, d.Clock = append(d.Rounds, next), startedAt(next.Paired, d.Minutes)
		return len(next.Tables), nil
	})
}

// addTables is changeUnderWay for an edit that adds tables to the latest round, or a new round. It begins their games, and moves the devices to those.
func (e *Event) addTables(edit func(*draft) (added int, _ error)) error {
	var due *handover
	err := e.changeUnderWay(func(d *draft) error {
		added, err := edit(d)
		if err != nil || d.Play.Paper {
			return err
		}
		due = &handover{From: len(d.latest().Tables) - added}
		e.planGames(d, d.latest().Tables[due.From:])
		text, err := json.Marshal(due)
		d.documents = []store.Document{{Kind: handoverKind, Key: e.id, Value: string(text)}}
		return err
	})
	if err == nil && due != nil {
		e.moveDevices(*due)
	}
	return err
}

func (s *state) checkNext(number int) error {
	const mostNamed = 6
	var unfinished []string
	for _, table := range s.latest().unfinished() {
		unfinished = append(unfinished, strconv.Itoa(table))
	}
	switch played := len(s.Rounds); {
	case number >= 1 && number <= played:
		return refusal.Conflict("Round %d has been paired already, so nothing was changed.", number)
	case number != played+1:
		return refusal.Conflict("The next round to pair is round %d, not round %d.", played+1, number)
	case len(unfinished) > mostNamed:
		return refusal.Conflict("%d tables have no result yet in round %d. Wait for their games, or enter their results.", len(unfinished), played)
	case len(unfinished) > 0:
		return refusal.Conflict("Round %d has no result yet at table %s. Wait for it, or enter it.", played, prose.Listed(unfinished, "or"))
	case len(s.present()) < 2:
		return refusal.Conflict("A round needs at least two players who have not left. Add a player, or end the event.")
	default:
		return nil
	}
}

// PairWaiting adds tables to the round that is being played, for those who are here and have no game in it: late arrivals, and whoever has the bye.
func (e *Event) PairWaiting(number int) error {
	return e.addTables(func(d *draft) (int, error) {
		if number < 1 || number != len(d.Rounds) {
			return 0, refusal.Conflict("Round %d is not the one that is being played, so nothing was changed.", number)
		}
		r, waiting := d.latest(), d.waiting()
		r.Byes = slices.DeleteFunc(slices.Clone(r.Byes), func(player int) bool { return slices.Contains(waiting, player) })
		more := d.pair(waiting)
		if len(more.Tables) == 0 {
			return 0, refusal.Conflict("No two players who are waiting can be paired, so nothing was changed.")
		}
		r.Tables, r.Byes = append(r.Tables, more.Tables...), append(r.Byes, more.Byes...)
		return len(more.Tables), nil
	})
}

func (s *state) present() []int {
	return slices.DeleteFunc(s.listed(), func(player int) bool { return !s.Players[player].isPresent() })
}

// waiting lists those who are here, and have no game in the latest round.
func (s *state) waiting() []int {
	return slices.DeleteFunc(s.present(), func(player int) bool {
		_, _, hasGame := s.latest().matchOf(player)
		return hasGame
	})
}

// planGames gives each of some new matches a game, in which the players' phones are already seated.
func (e *Event) planGames(d *draft, matches []match) {
	p := d.Play
	for i := range matches {
		matches[i].Game = table.NewID()
		setup := table.Setup{Game: p.Game, Options: p.Options, Names: map[string]string{}, Consent: p.Consent, RealPieces: p.RealPieces, PrintedCards: p.PrintedCards}
		plan := table.Plan{ID: matches[i].Game, Setup: setup, Event: e.id, Holders: map[string][]seating.Holder{}}
		for side, seat := range p.Seats {
			player := d.Players[matches[i].Players[side]]
			if setup.Names[seat] = player.Name; player.Phone != "" {
				plan.Holders[seat] = []seating.Holder{player.Phone}
			}
		}
		d.games = append(d.games, plan)
	}
}
