package bridge

import (
	"crypto/subtle"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/bridge/internal/journal"
)

const (
	tagLength      = 4
	hostCodeLength = 8
)

// Claim is a phone's request to take over a seat with secrets. It waits for the seat's holder to
// agree, or for the code that PendingClaims shows on the host.
type Claim struct {
	Seat string `json:"seat"`
	// Tag tells this request from any other. The phone that asks shows it, so that the holder can compare.
	Tag string `json:"tag"`
	// Yours is true for the token that asked.
	Yours bool `json:"yours,omitempty"`
}

// claim is a Claim as it is stored.
type claim struct {
	Seat string `json:"seat"`
	Tag  string `json:"tag"`
	// Holder is the hash of the token that asked.
	Holder string `json:"holder"`
	Code   string `json:"code"`
}

func (c *claim) shownTo(token string) *Claim {
	if c == nil {
		return nil
	}
	return &Claim{Seat: c.Seat, Tag: c.Tag, Yours: c.Holder == hashOf(token)}
}

// takeOver gives a seat to a newcomer, or asks for it if it has secrets and the host has not agreed.
func (d *draft) takeOver(seat, newcomer, code string) error {
	code = strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(code, "-", " ")), ""))
	switch asked := d.Claim; {
	case !d.guards(seat):
		return d.handOver(seat, newcomer)
	case code == "" && asked != nil && asked.Seat == seat && asked.Holder == newcomer:
		return nil
	case code == "":
		d.Claim = &claim{Seat: seat, Tag: randomCode(tagLength), Holder: newcomer, Code: randomCode(hostCodeLength)}
		return d.note("Another phone asks to take over the seat of %s.", d.game.Name(seat))
	case asked == nil || asked.Seat != seat || subtle.ConstantTimeCompare([]byte(code), []byte(asked.Code)) != 1:
		return refuse(ErrForbidden, "That is not the code for this seat. Run “pegwarden takeover” on the table's computer to see it.")
	default:
		return d.handOver(seat, newcomer)
	}
}

func (d *draft) handOver(seat, newcomer string) error {
	if d.Claim != nil && d.Claim.Seat == seat {
		d.Claim = nil
	}
	d.Reseated = d.secrets && d.game.Over()
	d.Holders, d.Invites = with(d.Holders, seat, []string{newcomer}), without(d.Invites, seat)
	d.withdrawHints(seat)
	name := d.game.Name(seat)
	if err := d.unseatCoach(seat); err != nil {
		return err
	}
	return d.note("Another phone takes over the seat of %s.", name)
}

// SettleClaim answers the view's Claim, which it names by its tag. The seat's holder may agree or
// refuse, and the token that asked may withdraw.
func (t *Table) SettleClaim(token, tag string, agree bool) error {
	return t.update(func(d *draft) error {
		asked := d.Claim
		if asked == nil || asked.Tag != tag {
			return refuse(ErrConflict, "That request for a seat is no longer open.")
		}
		switch holds := slices.Contains(d.seatsOf(token), asked.Seat); {
		case holds && agree:
			return d.handOver(asked.Seat, asked.Holder)
		case holds || !agree && asked.Holder == hashOf(token):
			d.Claim = nil
			return d.note("%s keeps the seat.", d.game.Name(asked.Seat))
		default:
			return errNotHolder(asked.Seat)
		}
	})
}

// PendingClaim is a Claim as the host sees it.
type PendingClaim struct {
	Claim
	// Game is the game's ID, and Seats its players.
	Game  string
	Seats []Seat
	// Code grants the seat, as a Sitting's Code.
	Code string
}

// PendingClaims reads the open claims straight from a data folder, whether or not a bridge is using
// it. Being able to read that folder is what makes somebody the host.
func PendingClaims(dir string) (pending []PendingClaim, err error) {
	rows, err := journal.PeekUnfinished(dir)
	for _, row := range rows {
		var state stored
		var seats []Seat
		if err := errors.Join(state.decode(row.State), json.Unmarshal([]byte(row.Players), &seats)); err != nil {
			return nil, err
		}
		if state.Claim != nil {
			pending = append(pending, PendingClaim{Claim: *state.Claim.shownTo(""), Game: row.ID, Seats: seats, Code: state.Claim.Code})
		}
	}
	return pending, err
}
