package api_test

import (
	"bufio"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func statusOn(t testing.TB, connection net.Conn) int {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(connection), nil) //nolint:bodyclose // a stream's body has no end
	expect.NoError(t, err)
	return response.StatusCode
}

func TestStreamsBeyondTheLimitAreRefusedUntilOneCloses(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.SixGods).Seated()
	var last net.Conn
	for count := range 900 {
		if last = g.OpenStream(g.Path+"/events", g.Key); statusOn(t, last) != 200 {
			t.Fatalf("stream %d was refused", count+1)
		}
	}
	g.Call(g.Key, "GET", g.Path+"/events", "").Is(503, "limit of 900 live screens")
	g.Play("place grenth")
	expect.NoError(t, last.Close())
	for stuck := expect.Context(t); statusOn(t, g.OpenStream(g.Path+"/events", g.Key)) != 200; {
		expect.NoError(t, stuck.Err())
	}
}

func TestBodiesAreTakenUpToTheirLimitsAndNoFurther(t *testing.T) {
	t.Parallel()
	toolbox.SkipIfShort(t, "imports several records of 4 MiB")
	s := testserver.StartInProcess(t)
	padded := func(body string, size int) string { return body + strings.Repeat(" ", size-len(body)) }
	g := s.Create(padded(samplegames.SixGods, 512<<10))
	s.Call(s.Key, "POST", "/api/v1/games", padded(samplegames.SixGods, 512<<10+1)).Is(413, "512 KiB")
	s.Call(s.Key, "POST", g.Path+"/seats/light", padded("{}", 64<<10)).Is(201)
	s.Call(s.Key, "POST", g.Path+"/seats/dark", padded("{}", 64<<10+1)).Is(413, "64 KiB")
	s.Call(s.Key, "POST", "/dice", padded("a=", 64<<10+1), "Content-Type", "application/x-www-form-urlencoded").Is(413, "64 KiB")
	s.Call(s.Key, "POST", "/api/v1/games", padded("game: sixgods\n", 4<<20+1)).Is(413, "4 MiB")
	// More than are read at once.
	statuses := make(chan int)
	for range 5 {
		go func() {
			status, _ := s.TryCall(s.Key, "POST", "/api/v1/games", padded("game: sixgods\n", 4<<20))
			statuses <- status
		}()
	}
	for range 5 {
		if status := expect.Receive(t, statuses, "an import", func(int) bool { return true }); status != 201 {
			t.Errorf("a record of 4 MiB gave %d", status)
		}
	}
}
