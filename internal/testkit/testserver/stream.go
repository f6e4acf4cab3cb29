package testserver

import (
	"bufio"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"iter"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/livepage"
)

// Event is a server-sent event.
type Event struct {
	// Data is the whole page that an event named "patch" makes, and otherwise as it was sent.
	Name, Data string
	Arrived    time.Time
	// Bytes is how much of the response's body it took, compressed or not.
	Bytes int
}

// Patches returns the query with which a game page's script asks for its stream, while it shows a tab such as "play".
func Patches(tab string) string { return "?patches=true&tab=" + tab }

// countingReader counts what has been read through it.
type countingReader struct {
	io.Reader
	bytes int
}

func (c *countingReader) Read(buffer []byte) (int, error) {
	count, err := c.Reader.Read(buffer)
	c.bytes += count
	return count, err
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
	compressed := response.Header.Get("Content-Encoding") == "gzip"
	if response.Header.Get("Content-Type") != "text/event-stream" || compressed != strings.Contains(path, "?patches=") {
		s.Fatalf("the stream has status %d and the headers %v", response.StatusCode, response.Header)
	}
	wire := &countingReader{Reader: response.Body}
	var text io.Reader = wire
	if compressed {
		text, err = gzip.NewReader(wire)
		expect.NoError(s, err)
	}
	events := make(chan Event, 1024)
	go func() {
		defer close(events)
		defer response.Body.Close()
		page := ""
		for event := range eventsIn(text) {
			if event.Bytes, wire.bytes = wire.bytes, 0; event.Name == "patch" {
				if page, err = livepage.Apply(page, []byte(event.Data)); err != nil {
					page = "a bad patch: " + err.Error()
				}
				event.Data = page
			}
			select {
			case events <- event:
			case <-ctx.Done():
			}
		}
	}()
	return events
}

func eventsIn(text io.Reader) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		lines := bufio.NewScanner(text)
		lines.Buffer(nil, 1<<20)
		for next := (Event{}); lines.Scan(); {
			switch field, value, _ := strings.Cut(lines.Text(), ": "); field {
			case "event":
				next.Name = value
			case "data":
				next.Data += value
			case "":
				if next.Arrived = time.Now(); !yield(next) {
					return
				}
				next = Event{}
			}
		}
	}
}

// OpenStream asks for a stream on a connection of its own, and reads none of the answer.
func (s *Server) OpenStream(path, token string) net.Conn {
	s.Helper()
	connection, err := net.Dial("tcp", strings.TrimPrefix(s.URL, "http://"))
	expect.NoError(s, err)
	s.Cleanup(func() { _ = connection.Close() })
	_, err = fmt.Fprintf(connection, "GET %s HTTP/1.1\r\nHost: table\r\nAccept: text/event-stream\r\nAccept-Encoding: gzip\r\nAuthorization: Bearer %s\r\n\r\n", path, token)
	expect.NoError(s, err)
	return connection
}

// Eventually asks again after each change to the Hardware page, and at least as often as that has a ping.
func (s *Server) Eventually(what string, holds func() bool) {
	s.Helper()
	expect.Receive(s, s.Stream("/hardware"), what, func(Event) bool { return holds() })
}
