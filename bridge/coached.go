package bridge

import (
	"maps"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/engine"
)

const coachsName = "Coach"

func (s *snapshot) isCoached(seat string) bool { return s.Coached[seat] != "" }

// peoplesSeats lists the seats that are still in the game and are not the coach's.
func (s *snapshot) peoplesSeats() []string {
	return slices.DeleteFunc(s.game.Seats(), func(seat string) bool { return s.isCoached(seat) || s.hasLeft(seat) })
}

// SeatCoach gives a free seat to the coach, or changes its strength in one that it has. Only a player
// with a seat in the game may. The coach sees only that seat's view, and has the app throw its dice.
// To unseat it, take the seat over.
func (t *Table) SeatCoach(token, seat string, strength engine.Strength) error {
	return t.update(func(d *draft) error {
		switch {
		case len(d.seatsOf(token)) == 0:
			return errNoSeat
		case !d.stillPlays(token):
			return errLeft
		case d.isCoached(seat) && d.Coached[seat] == strength:
			return errUnchanged
		// An answer, or a line that the reader is following, could make a move for that seat.
		case d.Reader.Question != nil:
			return refuse(ErrConflict, "Answer the table's question first.")
		}
		d.Reader.Rivals, d.Reader.Last = nil, nil
		name := d.game.Name(seat)
		if !d.isCoached(seat) {
			// Whoever had the seat must not seem to be making the coach's moves.
			d.Names = without(d.Names, seat)
		}
		if err := d.seatCoach(seat, strength); err != nil {
			return err
		}
		if t.info.Searched {
			return d.note("The coach plays the seat of %s, and is %s.", name, strength)
		}
		return d.note("The coach plays the seat of %s.", name)
	})
}

// seatCoaches checks and names the seats that a new game gives to the coach.
func (d *draft) seatCoaches() error {
	wanted := d.Coached
	d.Coached = nil
	for _, seat := range slices.Sorted(maps.Keys(wanted)) {
		if err := d.seatCoach(seat, wanted[seat]); err != nil {
			return refuse(ErrInvalid, "%s", err)
		}
	}
	return nil
}

func (d *draft) seatCoach(seat string, strength engine.Strength) error {
	if err := d.checkSeat(seat); err != nil {
		return err
	}
	switch info := d.table.info; {
	case !info.Searched && !info.Purposeful:
		return refuse(ErrInvalid, "The coach does not play %s.", info.Title)
	case strength != engine.Gentle && strength != engine.Steady && strength != engine.Ruthless:
		return refuse(ErrInvalid, "The coach can be %s, %s or %s, but not %.40q.", engine.Gentle, engine.Steady, engine.Ruthless, strength)
	case len(d.Holders[seat]) > 0:
		return refuse(ErrConflict, "The coach takes only a free seat, and that one is %s's.", d.game.Name(seat))
	case slices.Equal(d.peoplesSeats(), []string{seat}):
		return refuse(ErrInvalid, "The coach cannot have every seat. Keep one for a person.")
	}
	d.Coached = with(d.Coached, seat, strength)
	switch {
	case d.Names[seat] != "":
		return nil
	case len(d.game.Seats()) > 2:
		return d.rename(seat, coachsName+" "+d.game.Name(seat))
	default:
		return d.rename(seat, coachsName)
	}
}

// unseatCoach leaves a seat with no coach, and without the name that it went by.
func (d *draft) unseatCoach(seat string) error {
	if !d.isCoached(seat) {
		return nil
	}
	if d.Coached = without(d.Coached, seat); strings.HasPrefix(d.Names[seat], coachsName) {
		return d.rename(seat, "")
	}
	return nil
}

// hands is the reader's state, with the side whose moves never come from the pegs.
func (s *snapshot) hands() reader.State {
	state := s.Reader
	state.Absent = ""
	for seat := range s.Coached {
		state.Absent = seat
	}
	return state
}

// beforeCoach gives the game without the coach's moves and rolls that it ends with, as far as a viewer
// knows of them. Taking back those alone would only have the coach move again.
func (s *snapshot) beforeCoach(viewer string) *engine.Game {
	game := lastPlayed(s.game, viewer)
	// An abandonment is no seat's move, so only the log says whose it was.
	for node, undone := range s.log.backwards {
		if node.Kind == entryMove && !undone {
			if node.Source == fromCoach && node.Text == abandon {
				game = lastPlayed(game.After(game.Moves()-1), viewer)
			}
			break
		}
	}
	for start := game.BeforeDraws(); s.isCoached(start.LastMove(engine.Referee).Seat); start = game.BeforeDraws() {
		game = lastPlayed(start.After(start.Moves()-1), viewer)
	}
	return game
}
