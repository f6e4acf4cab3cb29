package games_test

import (
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
)

// flakyProxy stands between a phone and a server. It can kill the open connections without a word to
// either end, as iOS does to a sleeping phone.
type flakyProxy struct {
	url        string
	generation atomic.Int32
}

func newFlakyProxy(t *testing.T, serverURL string) *flakyProxy {
	t.Helper()
	listener, err := net.Listen("tcp", program.AnyPort)
	expect.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	air := &flakyProxy{url: "http://" + listener.Addr().String()}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", strings.TrimPrefix(serverURL, "http://"))
			if err != nil {
				_ = near.Close()
				continue
			}
			go air.forward(near, far, true)
			go air.forward(far, near, false)
		}
	}()
	return air
}

func (a *flakyProxy) dropSilently() { a.generation.Add(1) }

func (a *flakyProxy) forward(from, to net.Conn, fromPhone bool) {
	born, buffer := a.generation.Load(), make([]byte, 32<<10)
	for {
		count, err := from.Read(buffer)
		dead := a.generation.Load() != born
		switch {
		case dead && !fromPhone && err != nil:
			return
		case dead && !fromPhone:
		case dead || err != nil:
			// A phone learns that a connection is dead when it next writes to it.
			_, _ = from.Close(), to.Close()
			return
		default:
			_, _ = to.Write(buffer[:count])
		}
	}
}
