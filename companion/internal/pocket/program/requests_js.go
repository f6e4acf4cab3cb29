package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync"
	"syscall/js"

	"github.com/pegwarden/pegwarden/internal/yield"
)

var byteArray = js.Global().Get("Uint8Array")

// requests passes the service worker's requests to a handler. Each is an Exchange, which ../worker/program.js defines.
type requests struct {
	handler http.Handler
	// cancels has a context.CancelFunc for the ID of each request that is under way.
	cancels sync.Map
}

func newRequests(handler http.Handler) *requests { return &requests{handler: handler} }

func (r *requests) begin(_ js.Value, args []js.Value) any {
	exchange := args[0]
	id := exchange.Get("id").Int()
	// A long request then lets others in at each yield.Point.
	ctx, cancel := context.WithCancel(yield.With(context.Background(), func() {}))
	r.cancels.Store(id, cancel)
	// A function that the browser calls must not wait, and a handler waits for the database.
	go func() {
		defer r.cancels.Delete(id)
		defer cancel()
		w := &answer{exchange: exchange, header: http.Header{}}
		if err := r.serve(ctx, w); err != nil {
			exchange.Call("fail", fmt.Sprintf("Pegwarden could not finish its answer (%v). Try again.", err))
		} else {
			w.end()
		}
	}()
	return nil
}

// serve survives a handler's panic, as a server does. That is how a handler says that the answer it has begun must not pass for whole.
func (r *requests) serve(ctx context.Context, w *answer) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	request, err := requestOf(ctx, w.exchange)
	if err == nil {
		r.handler.ServeHTTP(w, request)
	}
	return err
}

func (r *requests) cancel(_ js.Value, args []js.Value) any {
	if cancel, underWay := r.cancels.Load(args[0].Int()); underWay {
		cancel.(context.CancelFunc)()
	}
	return nil
}

// requestOf returns a request as a server would have read it.
func requestOf(ctx context.Context, exchange js.Value) (*http.Request, error) {
	body := exchange.Get("body")
	request, err := http.NewRequestWithContext(ctx, exchange.Get("method").String(), exchange.Get("address").String(), &bodyReader{body})
	if err != nil {
		return nil, err
	}
	request.ContentLength = int64(body.Length())
	request.URL.Scheme, request.URL.Host, request.URL.Fragment, request.URL.RawFragment = "", "", "", ""
	request.RequestURI = request.URL.RequestURI()
	for headers, i := exchange.Get("headers"), 0; i < headers.Length(); i += 2 {
		request.Header.Add(headers.Index(i).String(), headers.Index(i+1).String())
	}
	return request, nil
}

// bodyReader copies no more than is read, since WebAssembly never gives back the memory that too large a file would take.
type bodyReader struct{ unread js.Value }

func (b *bodyReader) Read(into []byte) (int, error) {
	if b.unread.Length() == 0 {
		return 0, io.EOF
	}
	count := js.CopyBytesToGo(into, b.unread)
	b.unread = b.unread.Call("subarray", count)
	return count, nil
}
