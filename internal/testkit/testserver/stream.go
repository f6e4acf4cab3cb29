package testserver

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// Event is a server-sent event.
type Event struct {
	Name, Data string
	Arrived    time.Time
}

// Stream follows server-sent events until the test or the server ends.
func (s *Server) Stream(path string, headers ...string) <-chan Event {
	s.Helper()
	ctx, stop := context.WithCancel(context.Background())
	s.Cleanup(stop)
	request, err := http.NewRequestWithContext(ctx, "GET", s.URL+path, nil)
	expect.NoError(s, err)
	request.Header.Set("Authorization", "Bearer "+s.Key)
	request.Header.Set("Accept", "text/event-stream")
	request.Header.Set("Accept-Encoding", "gzip")
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := s.client.Do(request) //nolint:bodyclose // the goroutine closes it
	expect.NoError(s, err)
	if response.Header.Get("Content-Type") != "text/event-stream" || response.Header.Get("Content-Encoding") != "" {
		s.Fatalf("the stream has status %d and the headers %v", response.StatusCode, response.Header)
	}
	events := make(chan Event, 1024)
	go func() {
		defer close(events)
		defer response.Body.Close()
		lines := bufio.NewScanner(response.Body)
		lines.Buffer(nil, 1<<20)
		for next := (Event{}); lines.Scan(); {
			switch field, value, _ := strings.Cut(lines.Text(), ": "); field {
			case "event":
				next.Name = value
			case "data":
				next.Data += value
			case "":
				next.Arrived = time.Now()
				select {
				case events <- next:
				case <-ctx.Done():
				}
				next = Event{}
			}
		}
	}()
	return events
}

// OpenStream asks for a stream on a connection of its own, and reads none of the answer.
func (s *Server) OpenStream(path, token string) net.Conn {
	s.Helper()
	connection, err := net.Dial("tcp", strings.TrimPrefix(s.URL, "http://"))
	expect.NoError(s, err)
	s.Cleanup(func() { _ = connection.Close() })
	_, err = fmt.Fprintf(connection, "GET %s HTTP/1.1\r\nHost: table\r\nAccept: text/event-stream\r\nAuthorization: Bearer %s\r\n\r\n", path, token)
	expect.NoError(s, err)
	return connection
}

// Eventually asks again after each change to the Hardware page, and at least as often as that has a ping.
func (s *Server) Eventually(what string, holds func() bool) {
	s.Helper()
	expect.Receive(s, s.Stream("/hardware"), what, func(Event) bool { return holds() })
}
