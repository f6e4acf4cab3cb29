package bridge

import (
	"crypto/subtle"
	"slices"
	"strings"
)

const (
	tokenLength  = 26
	inviteLength = 12
	// maxHolders bounds the phones of one team.
	maxHolders = 64
)

var errNoSeat = refuse(ErrForbidden, "Only a player with a seat in this game can do that. Take a seat, or take yours back if it was taken over.")

func errNotHolder(seat string) error {
	return refuse(ErrForbidden, "Only the holder of the seat %.40q can do that.", seat)
}

// Sitting says how a seat is being taken.
type Sitting struct {
	// Name is the player's or team's. If it is empty, the seat keeps the name that it has.
	Name string `json:"name"`
	// Invite is a code from the seat's holder, to join them as a teammate.
	Invite string `json:"invite"`
	// TakeOver takes the seat from its holders, whose phone may have died. Everyone is told. If the seat
	// has secrets, this only makes the view's Claim, unless Code is the one that PendingClaims gives.
	TakeOver bool   `json:"takeOver"`
	Code     string `json:"code"`
	// Token is a long random secret that is to hold the seat, so that one phone can hold several.
	// If it is empty, a new token is made.
	Token string `json:"-"`
}

// Sit takes a seat, and gives the token that now holds it, or that will if its Claim is granted.
func (t *Table) Sit(seat string, how Sitting) (token string, err error) {
	if token = how.Token; token == "" {
		token = randomCode(tokenLength)
	}
	if len(token) < tokenLength || token == t.bridge.key {
		return "", refuse(ErrInvalid, "A seat token must be a secret of at least %d characters.", tokenLength)
	}
	err = t.update(func(d *draft) error {
		if err := d.checkSeat(seat); err != nil {
			return err
		}
		d.change.Token = t.bridge.passOf(token)
		if err := d.admit(seat, hashOf(token), how); err != nil || how.Name == "" || !slices.Contains(d.seatsOf(token), seat) {
			return err
		}
		return d.rename(seat, how.Name)
	})
	if err != nil {
		return "", err
	}
	return token, nil
}

func (s *snapshot) checkSeat(seat string) error {
	if seats := s.game.Seats(); !slices.Contains(seats, seat) {
		return refuse(ErrNotFound, "There is no seat %.40q in this game; its seats are %s.", seat, strings.Join(seats, ", "))
	}
	return nil
}

// admit seats a newcomer, or says why it may not sit.
func (d *draft) admit(seat, newcomer string, how Sitting) error {
	holders, name := d.Holders[seat], d.game.Name(seat)
	switch {
	case slices.Contains(holders, newcomer):
		return nil
	case d.isCoached(seat) && !how.TakeOver:
		return refuse(ErrConflict, "The coach has that seat. Take it over to play it yourself.")
	case len(holders) == 0 && !d.isCoached(seat):
		d.Holders = with(d.Holders, seat, []string{newcomer})
		return nil
	case how.Invite != "" && subtle.ConstantTimeCompare([]byte(how.Invite), []byte(d.Invites[seat])) != 1:
		return refuse(ErrForbidden, "That invitation is not for this seat, or is out of date. Ask %s to show it again.", name)
	case how.Invite != "" && len(holders) >= maxHolders:
		return refuse(ErrConflict, "A team can have at most %d phones.", maxHolders)
	case how.Invite != "":
		d.Holders = with(d.Holders, seat, append(slices.Clip(holders), newcomer))
		return d.note("A teammate joins %s.", name)
	case how.TakeOver:
		return d.takeOver(seat, newcomer, how.Code)
	default:
		return refuse(ErrConflict, "That seat is taken. Ask %s for an invitation, or take it over if their phone has died.", name)
	}
}

func (d *draft) rename(seat, name string) error {
	named, err := d.game.Named(seat, name)
	if err != nil {
		return refuse(ErrInvalid, "That will not do: %w.", err)
	}
	d.game, d.Names = named, named.Names()
	return nil
}

// asHolder makes a change that only a seat's holder may make.
func (t *Table) asHolder(token, seat string, edit func(*draft) error) error {
	return t.update(func(d *draft) error {
		if !slices.Contains(d.seatsOf(token), seat) {
			return errNotHolder(seat)
		}
		return edit(d)
	})
}

// Rename changes the name of a seat that the token holds. An empty name removes it.
func (t *Table) Rename(token, seat, name string) error {
	return t.asHolder(token, seat, func(d *draft) error { return d.rename(seat, name) })
}

// Leave gives up the token's hold on a seat.
func (t *Table) Leave(token, seat string) error {
	return t.asHolder(token, seat, func(d *draft) error {
		rest := slices.DeleteFunc(slices.Clone(d.Holders[seat]), func(holder string) bool { return holder == hashOf(token) })
		if len(rest) == 0 && d.guards(seat) {
			return refuse(ErrConflict, "Anybody could then sit down and read this seat's secrets. Invite the next player first.")
		}
		if d.Holders = with(d.Holders, seat, rest); len(rest) == 0 {
			d.Invites = without(d.Invites, seat)
			d.withdrawHints(seat)
		}
		return nil
	})
}

// Invite gives the code with which teammates can join a seat that the token holds.
func (t *Table) Invite(token, seat string) (code string, err error) {
	err = t.asHolder(token, seat, func(d *draft) error {
		if code = d.Invites[seat]; code != "" {
			return errUnchanged
		}
		code = randomCode(inviteLength)
		d.Invites = with(d.Invites, seat, code)
		return nil
	})
	if err != nil {
		return "", err
	}
	return code, nil
}

// Speak makes a token's device the one that reads the log aloud, or stops it being so.
func (t *Table) Speak(token string, on bool) error {
	return t.update(func(d *draft) error {
		if on {
			d.Speaker = hashOf(token)
		} else if d.Speaker == hashOf(token) {
			d.Speaker = ""
		}
		return nil
	})
}

func (s *snapshot) seatsOf(token string) []string {
	hash := hashOf(token)
	return slices.DeleteFunc(s.game.Seats(), func(seat string) bool { return !slices.Contains(s.Holders[seat], hash) })
}

// actingSeat is the seat that a token acts for now: of several, the first that is waited for. It is the
// spectator for a token with no seat.
func (s *snapshot) actingSeat(token string) string {
	seats := s.seatsOf(token)
	for _, seat := range s.public().Waiting {
		if slices.Contains(seats, seat) {
			return seat
		}
	}
	if at := slices.IndexFunc(seats, func(seat string) bool { return !s.hasLeft(seat) }); at >= 0 {
		return seats[at]
	}
	return append(seats, "")[0]
}

func (s *snapshot) seats(token string) []Seat {
	var seats []Seat
	yours := s.seatsOf(token)
	for _, seat := range s.game.Seats() {
		taken := len(s.Holders[seat]) > 0 || s.isCoached(seat)
		seats = append(seats, Seat{Seat: seat, Name: s.game.Name(seat), Taken: taken, Yours: slices.Contains(yours, seat), Coach: s.Coached[seat]})
	}
	return seats
}

// othersSit reports whether there is anyone whose consent a token could need.
func (s *snapshot) othersSit(token string) bool {
	held := s.seatsOf(token)
	return slices.ContainsFunc(s.peoplesSeats(), func(seat string) bool { return len(s.Holders[seat]) > 0 && !slices.Contains(held, seat) })
}
