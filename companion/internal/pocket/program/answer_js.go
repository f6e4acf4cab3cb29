package main

import (
	"net/http"
	"syscall/js"
)

// answer is the http.ResponseWriter of an Exchange. It is sent whole, unless it is flushed, which makes it a stream.
type answer struct {
	exchange js.Value
	header   http.Header
	hasHead  bool
	unsent   []byte
}

func (a *answer) Header() http.Header { return a.header }

func (a *answer) WriteHeader(status int) {
	if a.hasHead {
		return
	}
	a.hasHead = true
	var headers []any
	for name, values := range a.header {
		for _, value := range values {
			headers = append(headers, []any{name, value})
		}
	}
	a.exchange.Call("head", status, headers)
}

func (a *answer) Write(data []byte) (int, error) {
	a.WriteHeader(http.StatusOK)
	a.unsent = append(a.unsent, data...)
	return len(data), nil
}

// Flush makes it an http.Flusher.
func (a *answer) Flush() { a.send("more") }

func (a *answer) end() { a.send("end") }

func (a *answer) send(method string) {
	a.WriteHeader(http.StatusOK)
	data := byteArray.New(len(a.unsent))
	js.CopyBytesToJS(data, a.unsent)
	a.unsent = nil
	a.exchange.Call(method, data)
}
