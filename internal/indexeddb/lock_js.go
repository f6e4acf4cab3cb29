package indexeddb

import (
	"sync"
	"syscall/js"
	"time"
)

// patience is how long a program waits for another to give up a database. An old service worker is stopped well within it,
// unless it is stuck, and then the players must not be kept from their games.
var patience = 2 * time.Second

// takeLock holds a Web Lock until release is called, or another program takes it, which calls stolen.
// In a browser with no such locks it does nothing, and only the count of writes keeps two programs apart.
func takeLock(name string, stolen func()) (release func(), err error) {
	locks := js.Global().Get("navigator").Get("locks")
	if !locks.Truthy() {
		return func() {}, nil
	}
	giveUp := js.Global().Get("AbortController").New()
	defer time.AfterFunc(patience, func() { giveUp.Call("abort") }).Stop()
	if release, err = requestLock(locks, name, map[string]any{"signal": giveUp.Get("signal")}, stolen); err == nil {
		return release, nil
	}
	return requestLock(locks, name, map[string]any{"steal": true}, stolen)
}

func requestLock(locks js.Value, name string, options map[string]any, stolen func()) (release func(), _ error) {
	// The lock is held until this promise is resolved.
	var resolve js.Value
	keepResolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		resolve = args[0]
		return nil
	})
	held := js.Global().Get("Promise").New(keepResolve)
	keepResolve.Release()

	outcome, isHeld := make(chan error, 1), false
	granted := js.FuncOf(func(js.Value, []js.Value) any {
		isHeld = true
		outcome <- nil
		return held
	})
	defer granted.Release()
	whenSettled(locks.Call("request", name, options, granted), func(_ js.Value, err error) {
		if !isHeld {
			outcome <- err
		} else if err != nil {
			stolen()
		}
	})
	return sync.OnceFunc(func() { resolve.Invoke() }), <-outcome
}
