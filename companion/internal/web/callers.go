package web

import (
	"crypto/sha256"
	"fmt"
	"net"
	"sync"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"
)

// caller is a phone or a program that has been admitted, or else all that have not been from one address.
type caller struct {
	requests *rate.Limiter
	// turns has a value for each of its requests that is being worked on.
	turns chan struct{}
	// guesses is nil for one that has been admitted.
	guesses *rate.Limiter
}

type callerID struct {
	address string
	// credentials is a hash of what it was admitted by. It is zero for an address's strangers.
	credentials [sha256.Size]byte
}

func idOf(c echo.Context) callerID {
	// Not RealIP, which believes any header.
	address, _, _ := net.SplitHostPort(c.Request().RemoteAddr)
	shown := fmt.Appendf(nil, "%q%q%q", c.Request().Header.Get(echo.HeaderAuthorization), cookie(c, keyCookie), cookie(c, phoneCookie))
	return callerID{address, sha256.Sum256(shown)}
}

// generation is how many callers are remembered at least. At most twice as many are.
const generation = 2048

// callers remembers those that have called lately. One that is forgotten has only to be admitted again.
type callers struct {
	lock         sync.Mutex
	young, older map[callerID]*caller
}

// find gives the caller with an ID if that has been admitted, and otherwise its address's strangers.
func (c *callers) find(id callerID) *caller {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.young[id] == nil && c.older[id] == nil {
		id = callerID{address: id.address}
	}
	return c.remember(id)
}

func (c *callers) admit(id callerID) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.remember(id)
}

func (c *callers) remember(id callerID) *caller {
	if known := c.young[id]; known != nil {
		return known
	}
	known := c.older[id]
	if known == nil {
		known = &caller{requests: rate.NewLimiter(requestRate, requestBurst), turns: make(chan struct{}, turnsAtOnce)}
		if id == (callerID{address: id.address}) {
			known.guesses = rate.NewLimiter(guessRate, guessBurst)
		}
	}
	if c.young == nil || len(c.young) == generation {
		c.young, c.older = map[callerID]*caller{}, c.young
	}
	c.young[id] = known
	return known
}
