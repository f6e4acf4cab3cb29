package test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
)

// openStream asks for a stream on a connection of its own, and reads none of the answer.
func (s *server) openStream(path, token string) net.Conn {
	s.Helper()
	connection, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	check(s, err)
	s.Cleanup(func() { _ = connection.Close() })
	_, err = fmt.Fprintf(connection, "GET %s HTTP/1.1\r\nHost: table\r\nAccept: text/event-stream\r\nAuthorization: Bearer %s\r\n\r\n", path, token)
	check(s, err)
	return connection
}

func statusOn(t testing.TB, connection net.Conn) int {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(connection), nil) //nolint:bodyclose // a stream's body has no end
	check(t, err)
	return response.StatusCode
}

func TestStreamsBeyondTheLimitAreRefusedUntilOneCloses(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainGame).seated()
	var last net.Conn
	for count := range 900 {
		if last = g.openStream(g.path+"/events", g.key); statusOn(t, last) != 200 {
			t.Fatalf("stream %d was refused", count+1)
		}
	}
	g.call(g.key, "GET", g.path+"/events", "").is(503, "limit of 900 live screens")
	g.play("place grenth")
	check(t, last.Close())
	for stuck := soon(t); statusOn(t, g.openStream(g.path+"/events", g.key)) != 200; {
		check(t, stuck.Err())
	}
}

func TestGamesBeyondTheLimitAreRefusedAndTheRestPlayOn(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainGame).seated()
	g.stop()
	g.copyGame(99_999)
	g.start()
	g.create(plainGame)
	for _, body := range []string{plainGame, "game: sixgods"} {
		g.call(g.key, "POST", "/api/v1/games", body).is(507, "limit of 100000 games", "--data")
	}
	g.play("place grenth").restart()
	g.call(g.key, "GET", "/api/v1/games", "").is(200, `"games":[{"id":`, `"number":100000`)
	g.hasMoves("place light grenth")
}

func TestBodiesAreTakenUpToTheirLimitsAndNoFurther(t *testing.T) {
	t.Parallel()
	s := serve(t)
	padded := func(body string, size int) string { return body + strings.Repeat(" ", size-len(body)) }
	s.create(padded(plainGame, 64<<10))
	s.call(s.key, "POST", "/api/v1/games", padded(plainGame, 64<<10+1)).is(413, "64 KiB")
	s.call(s.key, "POST", "/dice", padded("a=", 64<<10+1), "Content-Type", "application/x-www-form-urlencoded").is(413, "64 KiB")
	s.call(s.key, "POST", "/api/v1/games", padded("game: sixgods\n", 4<<20+1)).is(413, "4 MiB")
	// More than are read at once.
	statuses := make(chan int)
	for range 5 {
		go func() {
			status, _ := s.try(s.key, "POST", "/api/v1/games", padded("game: sixgods\n", 4<<20))
			statuses <- status
		}()
	}
	for range 5 {
		if status := await(t, statuses, "an import", func(int) bool { return true }); status != 201 {
			t.Errorf("a record of 4 MiB gave %d", status)
		}
	}
}
