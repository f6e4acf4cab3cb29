package transfer

import (
	"crypto/rand"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/companion/internal/web"
)

const (
	// offerMinutes is short because a link stays in the browser's history, and whoever opens it gets the seat.
	offerMinutes = 10
	maxOffers    = 1000
)

var errNoOffer = web.Refuse(http.StatusGone,
	"That link has been used, or is out of date. In the browser that has the seat, choose Menu, and then “Move my seat to another browser”.")

// offer is one browser's wish to give up its seats in one game.
type offer struct {
	game string
	// from is the token that holds the seats, and to the one that has accepted them, if any.
	from, to string
	expires  time.Time
}

// offers has each offer by the secret code in its link. They hold tokens, so they are never stored. It is safe for concurrent use.
type offers struct {
	lock   sync.Mutex
	byCode map[string]offer
}

// add returns the code of a new offer, which replaces any earlier one of the same seats.
func (o *offers) add(game, from string) (string, error) {
	o.lock.Lock()
	defer o.lock.Unlock()
	maps.DeleteFunc(o.byCode, func(_ string, old offer) bool { return old.hasExpired() || old.game == game && old.from == from })
	if len(o.byCode) >= maxOffers {
		return "", web.Refuse(http.StatusTooManyRequests, "Too many seats are being moved just now. Try again in %d minutes.", offerMinutes)
	}
	code := rand.Text()
	o.byCode[code] = offer{game: game, from: from, expires: time.Now().Add(offerMinutes * time.Minute)}
	return code, nil
}

// hasExpired is true of the zero offer too.
func (o offer) hasExpired() bool { return time.Now().After(o.expires) }

func (o *offers) find(code string) (offer, error) {
	o.lock.Lock()
	defer o.lock.Unlock()
	if found := o.byCode[code]; !found.hasExpired() {
		return found, nil
	}
	return offer{}, errNoOffer
}

// accept runs transfer for the first token to bring a code. The same token may bring it again, as its first answer may have been lost.
func (o *offers) accept(code, to string, transfer func(offer) error) error {
	o.lock.Lock()
	defer o.lock.Unlock()
	found := o.byCode[code]
	switch {
	case found.to == to:
		return nil
	case found.to != "" || found.hasExpired():
		return errNoOffer
	}
	if err := transfer(found); err != nil {
		return err
	}
	found.to = to
	o.byCode[code] = found
	return nil
}

// withdraw ends a token's offer in a game, unless it has been accepted.
func (o *offers) withdraw(game, from string) {
	o.lock.Lock()
	defer o.lock.Unlock()
	maps.DeleteFunc(o.byCode, func(_ string, old offer) bool { return old.game == game && old.from == from && old.to == "" })
}
