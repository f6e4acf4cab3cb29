// Package wasmtest runs a package's tests for GOOS=js in Chromium, from an ordinary test.
package wasmtest

import (
	"context"
	_ "embed" // for the page
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

//go:embed page.html
var page string

// timeout is far beyond what any run takes, and short enough to leave "go test" time to report it.
const timeout = 4 * time.Minute

// Browser is a Chromium with an empty profile, which is on the disk as a phone's is.
type Browser struct{ ctx context.Context }

// Start starts a browser that lasts until the test ends.
func Start(t testing.TB) Browser {
	t.Helper()
	toolbox.SkipIfShort(t, "runs WebAssembly in Chromium")
	path := browser.Need(t)
	// Unlike the made-up name that the other tests use, this address is a secure origin. Nothing else can be reached.
	options := append(browser.Options(path), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	t.Cleanup(func() {
		stop()
		stopAllocator()
	})
	expect.NoError(t, chromedp.Do(ctx))
	return Browser{ctx}
}

// Run builds the tests of a package, which is named from the module's root, and runs them with some flags, such as "-test.run=Name".
// It fails unless at least one ran and all passed, and returns what they printed. Each run has an origin, and so a storage, of its own.
//
// The tests cannot read files. They can have the browser do what no script can, with the functions of package inpage.
func (b Browser) Run(t testing.TB, pkg string, flags ...string) string {
	t.Helper()
	files := http.NewServeMux()
	server := httptest.NewServer(files)
	defer server.Close()
	for name, path := range map[string]string{"/test.wasm": build(t, pkg), "/wasm_exec.js": filepath.Join(goRoot(t), "lib", "wasm", "wasm_exec.js")} {
		files.HandleFunc(name, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) })
	}
	files.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, page) })
	files.HandleFunc("/browser/{command}", func(w http.ResponseWriter, r *http.Request) {
		if err := b.obey(server.URL, r.PathValue("command"), r.FormValue("number")); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})

	ctx, stop := context.WithTimeout(b.ctx, timeout)
	defer stop()
	expect.NoError(t, chromedp.Do(ctx, chromedp.Navigate(server.URL)))
	// The tests' own time is up first, so that they print where they are stuck.
	arguments, err := json.Marshal(append([]string{"-test.v", "-test.timeout=" + (timeout * 3 / 4).String()}, flags...))
	expect.NoError(t, err)
	type outcome struct {
		Status int    `json:"status"`
		Output string `json:"output"`
	}
	ended, err := chromedp.Run(ctx, chromedp.Evaluate[outcome](fmt.Sprintf("runTests(%s)", arguments), chromedp.EvalAwaitPromise))
	expect.NoError(t, err)
	if ranAny := strings.Contains(ended.Output, "--- PASS") || strings.Contains(ended.Output, "ns/op"); ended.Status != 0 || !ranAny {
		t.Fatalf("in Chromium, the tests of %s ended with status %d:\n%s", pkg, ended.Status, ended.Output)
	}
	return ended.Output
}

// obey carries out a command of package inpage.
func (b Browser) obey(origin, command, argument string) error {
	number, err := strconv.ParseFloat(argument, 64)
	switch {
	case err != nil:
	case command == "quota":
		_, err = chromedp.Call(b.ctx, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: origin, QuotaSize: &number})
	case command == "wipe":
		_, err = chromedp.Call(b.ctx, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: origin, StorageTypes: "indexeddb"})
	case command == "slow":
		_, err = chromedp.Call(b.ctx, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: number})
	default:
		err = fmt.Errorf("there is no command %q", command)
	}
	return err
}

// build returns the path of a package's tests, as WebAssembly.
func build(t testing.TB, pkg string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.wasm")
	// There is no race detector for WebAssembly, and GOFLAGS may ask for one.
	goForBrowser(t, "test", "-c", "-race=false", "-vet=off", "-o", path, pkg)
	// The list of a folder has each file's size and time, so reading it makes "go test" run this again when one changes.
	for folder := range strings.Lines(goForBrowser(t, "list", "-race=false", "-deps", "-test", "-f", "{{if and .Module .Module.Main}}{{.Dir}}{{end}}", pkg)) {
		_, err := os.ReadDir(strings.TrimSpace(folder))
		expect.NoError(t, err)
	}
	return path
}

func goRoot(t testing.TB) string { return strings.TrimSpace(goForBrowser(t, "env", "GOROOT")) }

func goForBrowser(t testing.TB, arguments ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.Command("go", arguments...)
	command.Dir, command.Env, command.Stderr = toolbox.Path("."), append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(arguments, " "), err, &stderr)
	}
	return string(output)
}
