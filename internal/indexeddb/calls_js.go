package indexeddb

import (
	"fmt"
	"syscall/js"
)

// browserError is a failure that has no sentence of its own, such as the loss of the connection to the browser's storage.
type browserError struct{ name, message string }

func (e browserError) Error() string {
	return fmt.Sprintf("the browser's storage failed (%s: %s). Try again, and if that does not help, close the browser and open it again", e.name, e.message)
}

// explain takes the name and the message of a DOMException.
func explain(name, message string) error {
	switch name {
	case "QuotaExceededError":
		return ErrFull
	case "VersionError":
		return ErrLaterVersion
	case "SecurityError":
		return ErrForbidden
	default:
		return browserError{name, message}
	}
}

// failure turns what JavaScript threw, or rejected a promise with, into an error.
func failure(thrown js.Value) error {
	if thrown.Type() != js.TypeObject {
		return explain("AbortError", "no reason was given")
	}
	return explain(thrown.Get("name").String(), thrown.Get("message").String())
}

// try returns the exception that some calls of JavaScript throw, which syscall/js makes a panic of.
func try(calls func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case js.Error:
			err = failure(cause.Value)
		default:
			panic(cause)
		}
	}()
	calls()
	return nil
}

// on handles one kind of a target's events, until stop is called. The handler must not wait for anything.
func on(target js.Value, event string, handle func()) (stop func()) {
	handler := js.FuncOf(func(js.Value, []js.Value) any {
		handle()
		return nil
	})
	target.Set("on"+event, handler)
	return func() {
		target.Set("on"+event, nil)
		handler.Release()
	}
}

// awaitEvent waits for a request or a transaction to have one of two events, and returns its error after the second.
func awaitEvent(target js.Value, succeeded, failed string) error {
	outcome := make(chan error, 1)
	defer on(target, succeeded, func() { outcome <- nil })()
	defer on(target, failed, func() { outcome <- failure(target.Get("error")) })()
	return <-outcome
}

// whenSettled calls settled with a promise's outcome. That function must not wait for anything.
func whenSettled(promise js.Value, settled func(js.Value, error)) {
	var kept, broken js.Func
	settle := func(value js.Value, err error) {
		kept.Release()
		broken.Release()
		settled(value, err)
	}
	kept = js.FuncOf(func(_ js.Value, args []js.Value) any {
		settle(args[0], nil)
		return nil
	})
	broken = js.FuncOf(func(_ js.Value, args []js.Value) any {
		settle(js.Undefined(), failure(args[0]))
		return nil
	})
	promise.Call("then", kept, broken)
}

// await waits for a promise.
func await(promise js.Value) (value js.Value, _ error) {
	outcome := make(chan error, 1)
	whenSettled(promise, func(kept js.Value, err error) {
		value = kept
		outcome <- err
	})
	err := <-outcome
	return value, err
}
