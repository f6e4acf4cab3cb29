package api_test

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func TestAQuietStreamIsPinged(t *testing.T) {
	t.Parallel()
	toolbox.SkipIfShort(t, "waits five seconds for a ping")
	g := testserver.StartInProcess(t).Create(samplegames.SixGods)
	expect.Receive(t, g.Stream(g.Path+"/events"), "a ping", func(e testserver.Event) bool { return e.Name == "ping" && e.Data != "" })
}

func TestAStreamThatIsNeverReadDelaysNobody(t *testing.T) {
	t.Parallel()
	toolbox.SkipIfShort(t, "makes 500 changes")
	g := testserver.StartInProcess(t).Create(samplegames.SixGods).Seated()
	stuck, err := net.Dial("tcp", strings.TrimPrefix(g.URL, "http://"))
	expect.NoError(t, err)
	defer stuck.Close()
	// A page is tens of kilobytes, so these moves are more than the kernel's buffers hold.
	fmt.Fprintf(stuck, "GET /games/%s HTTP/1.1\r\nHost: x\r\nAccept: text/event-stream\r\nAuthorization: Bearer %s\r\n\r\n", g.ID, g.Key)
	for range 250 {
		g.Post("light", "moves", `{"move": "place grenth"}`).Is(200)
		g.Post("light", "undo", "").Is(200)
	}
	g.Until("the last undo", testserver.AtVersion(500))
}
