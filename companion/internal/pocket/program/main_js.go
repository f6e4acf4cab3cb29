// Command program is the pocket app's WebAssembly. The service worker, in ../worker/program.js, starts it and gives it each request.
package main

import (
	"log/slog"
	"net/url"
	"os"
	"syscall/js"

	"github.com/pegwarden/pegwarden/companion/internal/pocket"
)

func main() {
	worker := js.Global().Get("pegwardenWorker")
	requests, err := open(worker.Get("address").String())
	if err != nil {
		worker.Call("failed", err.Error())
		return
	}
	worker.Call("started", js.FuncOf(requests.begin), js.FuncOf(requests.cancel))
	select {}
}

func open(address string) (*requests, error) {
	home, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	// Copies of the app at other paths of one site have databases of their own. The name is part of the stored format.
	handler, err := pocket.Open("pegwarden "+home.EscapedPath(), pocket.Config{Address: home, Log: slog.New(slog.NewTextHandler(os.Stderr, nil))})
	return newRequests(handler), err
}
