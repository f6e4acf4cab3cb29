package yield

import (
	"sync"
	"syscall/js"
	"time"
)

// slice is the longest that a computation keeps a browser's one thread. A tap needs that thread several times over.
const slice = 3 * time.Millisecond

// sharingTheThread adds a pause after each slice. A browser hands Go its events only while every goroutine is waiting.
func sharingTheThread(wait func()) func() {
	since := time.Now()
	return func() {
		if time.Since(since) >= slice {
			awaitTurn()
			since = time.Now()
		}
		wait()
	}
}

// A message goes to the back of the browser's queue of events. A timer would too, but would waste four milliseconds.
var turns = sync.OnceValues(func() (port js.Value, arrived chan struct{}) {
	channel, arrived := js.Global().Get("MessageChannel").New(), make(chan struct{})
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		arrived <- struct{}{}
		return nil
	}))
	return channel.Get("port2"), arrived
})

func awaitTurn() {
	port, arrived := turns()
	port.Call("postMessage", 0)
	<-arrived
}
