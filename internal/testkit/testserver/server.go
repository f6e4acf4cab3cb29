// Package testserver starts Pegwarden on loopback for a test, in the test's own process or as the real
// binary, and is its HTTP client. A helper that does not get what it expects fails the test.
package testserver

import (
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

// Server is a running Pegwarden.
type Server struct {
	testing.TB
	// Dir is the data folder. A change to it, or to Flags, takes effect at the next start.
	Dir      string
	URL, Key string
	// Stderr is all that it has logged, over all its starts.
	Stderr Log

	// Flags, Command and Greeting belong to the real binary.
	Flags    []string
	Command  *exec.Cmd
	Greeting string

	client *http.Client
	launch func(*Server) (kill func())
	kill   func()
}

// Log is text that a server may add to while a test reads it.
type Log struct {
	lock sync.Mutex
	text strings.Builder
}

func (l *Log) Write(data []byte) (int, error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	return l.text.Write(data)
}

func (l *Log) String() string {
	l.lock.Lock()
	defer l.lock.Unlock()
	return l.text.String()
}

func start(t testing.TB, flags []string, launch func(*Server) (kill func())) *Server {
	t.Helper()
	s := &Server{TB: t, Dir: t.TempDir(), Flags: flags, launch: launch, kill: func() {}, client: &http.Client{
		Transport:     &http.Transport{MaxIdleConnsPerHost: 64},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	t.Cleanup(func() {
		s.Kill()
		if log := s.Stderr.String(); strings.Contains(log, "panic") || strings.Contains(log, "DATA RACE") || strings.Contains(log, "reader failed") || t.Failed() {
			t.Errorf("the server's log:\n%s", log)
		}
	})
	s.Start()
	return s
}

// BothWays runs a test that restarts its server twice: in this process, where the race detector and
// coverage see it, and on the real binary, where the restart follows a real kill.
func BothWays(t *testing.T, test func(*testing.T, *Server)) {
	t.Helper()
	t.Run("in-process", func(t *testing.T) {
		t.Parallel()
		test(t, StartInProcess(t))
	})
	t.Run("binary", func(t *testing.T) {
		t.Parallel()
		test(t, StartBinary(t))
	})
}

// Start runs a server that has ended again on its folder, and waits until it is ready.
func (s *Server) Start() {
	s.Helper()
	s.kill = sync.OnceFunc(s.launch(s))
}

// Kill is kill -9 for the real binary. A server in this process can only be closed.
func (s *Server) Kill() {
	s.kill()
	s.client.CloseIdleConnections()
}

// Restart is Kill and then Start.
func (s *Server) Restart() {
	s.Helper()
	s.Kill()
	s.Start()
}
