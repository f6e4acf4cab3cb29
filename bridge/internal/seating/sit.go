package seating

import (
	"crypto/subtle"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/immutable"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
)

const (
	inviteLength = 12
	// maxHolders bounds the phones of one team.
	maxHolders = 64
)

// NewCode returns a secret of some length. It is handed in, so that this package needs no random source.
type NewCode func(length int) string

// Sitting says how a seat is being taken.
type Sitting struct {
	// Name is the player's or team's. If it is empty, the seat keeps the name that it has.
	Name string `json:"name"`
	// Invite is a code from the seat's holder, to join them as a teammate.
	Invite string `json:"invite"`
	// TakeOver takes the seat from its holders, whose phone may have died. Everyone is told. If the seat
	// has secrets, or the table has a host, this only makes the view's Claim, unless Code is the one that PendingClaims gives.
	TakeOver bool   `json:"takeOver"`
	Code     string `json:"code"`
	// Token is a long random secret that is to hold the seat, so that one phone can hold several.
	// If it is empty, a new token is made.
	Token string `json:"-"`
}

// Sit gives a seat to a newcomer, or makes a claim on it, or says why neither may be done.
func (s Seats) Sit(newcomer Holder, seat string, how Sitting, newCode NewCode) (Result, error) {
	if err := s.checkExists(seat); err != nil {
		return Result{}, err
	}
	result, err := s.admit(newcomer, seat, how, newCode)
	if err != nil || how.Name == "" || !result.State.Holds(newcomer, seat) {
		return result, err
	}
	result.State.Names, err = s.namesWith(seat, how.Name)
	return result, err
}

func (s Seats) admit(newcomer Holder, seat string, how Sitting, newCode NewCode) (Result, error) {
	holders, name := s.Holders[seat], s.Log.Game().Label(seat)
	switch {
	case s.Holds(newcomer, seat):
		return s.result(), nil
	case s.IsCoached(seat) && !how.TakeOver:
		return Result{}, refusal.Conflict("The coach has that seat. Take it over to play it yourself.")
	case !s.IsHeld(seat) && !s.IsCoached(seat):
		s.Holders = immutable.With(s.Holders, seat, []Holder{newcomer})
		return s.result(), nil
	case how.Invite != "" && !isCode(how.Invite, s.Invites[seat]):
		return Result{}, refusal.Forbidden("That invitation is not for this seat, or is out of date. Ask %s to show it again.", name)
	case how.Invite != "" && len(holders) >= maxHolders:
		return Result{}, refusal.Conflict("A team can have at most %d phones.", maxHolders)
	case how.Invite != "":
		s.Holders = immutable.With(s.Holders, seat, append(slices.Clip(holders), newcomer))
		return s.result(s.Log.About(seat, history.TeammateJoined)), nil
	case how.TakeOver:
		return s.takeOver(newcomer, seat, how.Code, newCode)
	default:
		return Result{}, refusal.Conflict("That seat is taken. Ask %s to add you as a teammate, or take it over if their phone has died.", name)
	}
}

func isCode(given, code string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(code)) == 1
}

// Rename changes the name of a holder's seat. An empty name removes it.
func (s Seats) Rename(holder Holder, seat, name string) (Result, error) {
	if err := s.checkHolds(holder, seat); err != nil {
		return Result{}, err
	}
	return s.Named(seat, name)
}

// Named changes a seat's name, whoever holds it.
func (s Seats) Named(seat, name string) (_ Result, err error) {
	s.Names, err = s.namesWith(seat, name)
	return s.result(), err
}

func (s Seats) namesWith(seat, name string) (map[string]string, error) {
	game, err := s.Log.Game().Named(seat, name)
	if err != nil {
		return nil, refusal.Invalid("That name cannot be used, because %w.", err)
	}
	// The result would pass to another player's record.
	if old := s.Names[seat]; s.hosted && old != "" && game.Over() && game.Names()[seat] != old {
		return nil, refusal.Forbidden("This game has ended, so its names stand. Only the host can rename or merge players, on the Players page.")
	}
	if name, kept := game.Names()[seat]; kept {
		return immutable.With(s.Names, seat, name), nil
	}
	return immutable.Without(s.Names, seat), nil
}

// Leave ends somebody's hold on a seat.
func (s Seats) Leave(holder Holder, seat string) (Result, error) {
	if err := s.checkHolds(holder, seat); err != nil {
		return Result{}, err
	}
	rest := slices.DeleteFunc(slices.Clone(s.Holders[seat]), func(other Holder) bool { return other == holder })
	if s.Holders = immutable.With(s.Holders, seat, rest); len(rest) > 0 {
		return s.result(), nil
	}
	if s.hasSecrets(seat) {
		return Result{}, refusal.Conflict("You cannot leave yet, because anybody could then take the seat and read its secrets. First add the next player as a teammate, and then leave.")
	}
	s.Invites = immutable.Without(s.Invites, seat)
	return Result{State: s.State, Vacated: seat}, nil
}

// Invite makes sure that a holder's seat has a code in Invites.
func (s Seats) Invite(holder Holder, seat string, newCode NewCode) (Result, error) {
	if err := s.checkHolds(holder, seat); err != nil {
		return Result{}, err
	}
	if s.Invites[seat] == "" {
		s.Invites = immutable.With(s.Invites, seat, newCode(inviteLength))
	}
	return s.result(), nil
}

// Speak makes a holder's device the one that reads the log aloud, or stops it being so.
func (s Seats) Speak(holder Holder, on bool) Result {
	if on {
		s.Speaker = holder
	} else if s.Speaker == holder {
		s.Speaker = ""
	}
	return s.result()
}
