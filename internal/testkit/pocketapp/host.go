// Package pocketapp builds the pocket app as a release does, serves it as a static host would, and gives tests a browser that can be killed.
package pocketapp

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/suite"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// builds has a func() (string, error) for the name of each version.
var builds sync.Map

// Build runs "./release DIR web" once for each version's name, and returns the folder. A benchmark's is packed as a release is, and a test's quickly.
func Build(t testing.TB, version string) string {
	t.Helper()
	toolbox.Need(t, "xz-utils", "xz", "bash")
	if _, err := os.Stat(toolbox.Path("node_modules/xz-decompress")); err != nil {
		toolbox.Skip(t, `this test needs a package that "npm ci" installs`)
	}
	_, isTest := t.(*testing.T)
	build, _ := builds.LoadOrStore(fmt.Sprint(version, isTest), sync.OnceValues(func() (string, error) { return release(version, isTest) }))
	folder, err := build.(func() (string, error))()
	expect.NoError(t, err)
	return folder
}

func release(version string, quick bool) (string, error) {
	if err := toolbox.DependOn("release", "companion", "bridge", "engine", "internal", "go.mod", "package-lock.json"); err != nil {
		return "", err
	}
	out, err := os.MkdirTemp(suite.TempDir(), "release")
	if err != nil {
		return "", err
	}
	command := exec.Command(toolbox.Path("release"), out, "web")
	command.Env = append(os.Environ(), "PEGWARDEN_VERSION="+version, "PEGWARDEN_QUICK="+strconv.FormatBool(quick))
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("./release: %w\n%s", err, output)
	}
	return filepath.Join(out, "web"), nil
}

// Host is a plain static server on loopback. It sets no header that the app could come to depend on.
type Host struct {
	// Address is the app's, without its last slash. Browsers treat localhost as they do an HTTPS site.
	Address string

	folder atomic.Pointer[string]
	gate   atomic.Pointer[func(*http.Request) bool]
}

// NewHost serves a folder under a path such as "/pegwarden", or "" for the top of the site.
func NewHost(t testing.TB, path, folder string) *Host {
	h := &Host{}
	h.Publish(folder)
	h.GoOnline()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !(*h.gate.Load())(r) {
			panic(http.ErrAbortHandler)
		}
		http.StripPrefix(path, http.HandlerFunc(h.serveFile)).ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	h.Address = strings.Replace(server.URL, "127.0.0.1", "localhost", 1) + path
	return h
}

// serveFile answers for a missing file with 404.html, as GitHub Pages does.
func (h *Host) serveFile(w http.ResponseWriter, r *http.Request) {
	folder := http.Dir(*h.folder.Load())
	if file, err := folder.Open(r.URL.Path); err == nil {
		_ = file.Close()
		http.FileServer(folder).ServeHTTP(w, r)
		return
	}
	page, _ := os.ReadFile(filepath.Join(string(folder), "404.html"))
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write(page)
}

// Publish serves another folder from now on.
func (h *Host) Publish(folder string) { h.folder.Store(&folder) }

// Gate has each request wait for a function, and drops its connection unless that returns true.
func (h *Host) Gate(lets func(*http.Request) bool) { h.gate.Store(&lets) }

// GoOffline drops every connection.
func (h *Host) GoOffline() { h.Gate(func(*http.Request) bool { return false }) }

// GoOnline answers every request.
func (h *Host) GoOnline() { h.Gate(func(*http.Request) bool { return true }) }
