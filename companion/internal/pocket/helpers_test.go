package pocket_test

import (
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pocket"
)

// servePocket serves one phone's pages from this process, under a path such as "/" or "/games/", and returns their address without its last slash.
func servePocket(t *testing.T, path string) (address string, b *bridge.Bridge) {
	t.Helper()
	b, err := bridge.Open(bridge.Config{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewUnstartedServer(nil)
	home := &url.URL{Scheme: "http", Host: server.Listener.Addr().String(), Path: path}
	server.Config.Handler = pocket.NewHandler(b, pocket.Config{Address: home})
	server.Start()
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
		_ = b.Close()
	})
	return home.String()[:len(home.String())-1], b
}
