package testserver

import (
	"context"
	"log/slog"
	"net"
	"net/http/httptest"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// StartInProcess serves a real bridge and companion with httptest. It has a new port after a restart.
func StartInProcess(t testing.TB) *Server {
	t.Helper()
	return StartInProcessWithKey(t, "")
}

// StartInProcessWithKey is StartInProcess with a table key of the test's choosing.
func StartInProcessWithKey(t testing.TB, key string) *Server {
	t.Helper()
	return start(t, nil, func(s *Server) func() { return s.launchInProcess(key) })
}

func (s *Server) launchInProcess(key string) (closeAll func()) {
	s.Helper()
	log := slog.New(slog.NewTextHandler(&s.Stderr, nil))
	table, err := bridge.Open(bridge.Config{Dir: s.Dir, Key: key, Log: log})
	expect.NoError(s, err)
	server := httptest.NewUnstartedServer(nil)
	s.URL, s.Key = "http://"+server.Listener.Addr().String(), table.Key()
	// Event streams never finish by themselves, so they end with this context.
	ctx, endStreams := context.WithCancel(context.Background())
	server.Config.BaseContext = func(net.Listener) context.Context { return ctx }
	server.Config.ErrorLog = slog.NewLogLogger(log.Handler(), slog.LevelWarn)
	server.Config.Handler = companion.New(table, companion.Config{URL: s.URL, Log: log})
	server.Start()
	return func() {
		endStreams()
		server.CloseClientConnections()
		server.Close()
		if err := table.Close(); err != nil {
			s.Errorf("closing the bridge: %v", err)
		}
	}
}
