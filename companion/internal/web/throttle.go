package web

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	// requestRate, a second, is more than a script can make of moves that each wait for a disk.
	requestRate  = 5000
	requestBurst = 20_000

	// A small computer is swamped well below that rate. So a caller's requests also take turns, and
	// however many it sends, another's finds only a few ahead of it.
	slotsPerCaller = 2
	// slotTimeout ends the turn of a slow request, such as an upload, so that it does not hold up the caller's others.
	slotTimeout = 50 * time.Millisecond

	// guessRate is for wrong keys, a second.
	guessRate  = 5
	guessBurst = 30
	// maxGuessWait is the longest that a key waits to be tried.
	maxGuessWait = 2 * time.Second
)

const throttledRequestKey = "throttled request"

// throttledRequest is a request under way.
type throttledRequest struct {
	caller *caller
	// admit gives its credentials limits of their own, once they have proved right.
	admit func()
	// releaseSlot lets the caller's next request begin. It may be called more than once.
	releaseSlot func()
}

func throttledRequestOf(c echo.Context) *throttledRequest {
	r, _ := c.Get(throttledRequestKey).(*throttledRequest)
	return r
}

// Throttle returns middleware that keeps one caller from starving the others. Every route needs it.
func Throttle() echo.MiddlewareFunc {
	callers := newCallerCache()
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			id := callerIDOf(c)
			who := callers.find(id)
			if !who.requests.Allow() {
				return Refuse(http.StatusTooManyRequests, "That is too many requests: the limit is %d a second for each phone or program. Wait a moment, and try again.", requestRate)
			}
			select {
			case who.slots <- struct{}{}:
			case <-c.Request().Context().Done():
				return c.Request().Context().Err()
			}
			releaseSlot := sync.OnceFunc(func() { <-who.slots })
			defer releaseSlot()
			defer time.AfterFunc(slotTimeout, releaseSlot).Stop()
			c.Set(throttledRequestKey, &throttledRequest{caller: who, admit: func() { callers.admit(id) }, releaseSlot: releaseSlot})
			return next(c)
		}
	}
}

var errTooManyGuesses = Refuse(http.StatusTooManyRequests, "Too many wrong keys have come from this device: the limit is %d a second. Wait a moment, and scan the QR code again.", guessRate)

// tryKey reports whether a key is right. Once too many from an address have been wrong, a stranger's
// must wait to be tried: refusing only the wrong ones would not slow a guesser, and refusing
// them all would shut out a phone that has the key. A guess costs nothing if it is right.
func (r *throttledRequest) tryKey(ctx context.Context, isRight func() (bool, error)) (bool, error) {
	guesses := r.caller.guesses
	if guesses == nil || guesses.Tokens() >= 1 {
		right, err := isRight()
		if guesses != nil && !right {
			guesses.Reserve()
		}
		return right, err
	}
	r.releaseSlot()
	ctx, stop := context.WithTimeout(ctx, maxGuessWait)
	defer stop()
	if guesses.Wait(ctx) != nil {
		return false, errTooManyGuesses
	}
	if right, err := isRight(); right || err != nil {
		return right, err
	}
	return false, errTooManyGuesses
}
