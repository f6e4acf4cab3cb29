package web

import (
	"crypto/sha256"
	"fmt"
	"net"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"
)

// caller is a phone or a program that has been admitted, or else all that have not been from one address.
type caller struct {
	requests *rate.Limiter
	// slots has a value for each of its requests that is being worked on.
	slots chan struct{}
	// guesses is nil for one that has been admitted.
	guesses *rate.Limiter
}

type callerID struct {
	address string
	// credentials is a hash of what it was admitted by. It is zero for an address's anonymous callers.
	credentials [sha256.Size]byte
}

func callerIDOf(c echo.Context) callerID {
	// Not RealIP, which believes any header.
	address, _, _ := net.SplitHostPort(c.Request().RemoteAddr)
	shown := fmt.Appendf(nil, "%q%q", c.Request().Header.Get(echo.HeaderAuthorization), credentialCookies(c))
	return callerID{address, sha256.Sum256(shown)}
}

const maxCallers = 4096

// callerCache remembers those that have called lately. One that is forgotten has only to be admitted again.
type callerCache struct{ recent *lru.Cache[callerID, *caller] }

func newCallerCache() callerCache {
	recent, _ := lru.New[callerID, *caller](maxCallers) // it fails only for a size below 1
	return callerCache{recent}
}

// find returns the caller with an ID if that has been admitted, and otherwise the anonymous one of its address.
func (c callerCache) find(id callerID) *caller {
	if admitted, found := c.recent.Get(id); found {
		return admitted
	}
	return c.getOrAdd(callerID{address: id.address}, rate.NewLimiter(guessRate, guessBurst))
}

func (c callerCache) admit(id callerID) { c.getOrAdd(id, nil) }

func (c callerCache) getOrAdd(id callerID, guesses *rate.Limiter) *caller {
	if known, found := c.recent.Get(id); found {
		return known
	}
	added := &caller{requests: rate.NewLimiter(requestRate, requestBurst), slots: make(chan struct{}, slotsPerCaller), guesses: guesses}
	// Requests that arrive together must share one set of limits.
	if known, found, _ := c.recent.PeekOrAdd(id, added); found {
		return known
	}
	return added
}
