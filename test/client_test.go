package test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
)

var httpClient = &http.Client{
	Transport:     &http.Transport{MaxIdleConnsPerHost: 64},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// reply is an HTTP response, with checks that chain.
type reply struct {
	testing.TB
	status int
	header http.Header
	body   []byte
}

// call makes a request. A body that is not JSON goes as text. headers are names and values by turns.
// In tests, each answer from the API is held to the OpenAPI file.
func (s *server) call(token, method, path, body string, headers ...string) reply {
	s.Helper()
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	check(s, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if strings.HasPrefix(body, "{") {
		request.Header.Set("Content-Type", "application/json")
	} else if body != "" {
		request.Header.Set("Content-Type", "text/plain")
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := httpClient.Do(request)
	check(s, err)
	defer response.Body.Close()
	data := bytes.NewBuffer(make([]byte, 0, response.ContentLength+bytes.MinRead))
	_, err = data.ReadFrom(response.Body)
	check(s, err)
	answer := reply{s.TB, response.StatusCode, response.Header, data.Bytes()}
	if _, isTest := s.TB.(*testing.T); isTest {
		conformsToOpenAPI(request, body, answer)
	}
	return answer
}

// try is call for any goroutine, and for a server that may be gone: then the status is 0.
func (s *server) try(token, method, path, body string) (status int, answer []byte) {
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	if err != nil {
		return 0, []byte(err.Error())
	}
	request.Header.Set("Authorization", "Bearer "+token)
	if !strings.HasPrefix(body, "{") {
		request.Header.Set("Content-Type", "text/plain")
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return 0, []byte(err.Error())
	}
	defer response.Body.Close()
	answer, _ = io.ReadAll(response.Body)
	return response.StatusCode, answer
}

func (r reply) is(status int, parts ...string) reply {
	r.Helper()
	if r.status != status {
		r.Fatalf("the status is %d, want %d: %s", r.status, status, r.body)
	}
	for _, part := range parts {
		if !bytes.Contains(r.body, []byte(part)) {
			r.Fatalf("the answer lacks %q: %s", part, r.body)
		}
	}
	return r
}

func decode[T any](r reply) (value T) {
	r.Helper()
	check(r, json.Unmarshal(r.body, &value))
	return value
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// game is a game on a server, with a token for each seat.
type game struct {
	*server
	id, path string
	tokens   map[string]string
}

// create starts a game from JSON or a record, and leaves its seats free.
func (s *server) create(body string) *game {
	s.Helper()
	id := decode[bridge.View](s.call(s.key, "POST", "/api/v1/games", body).is(201)).ID
	return s.gameAt(id)
}

func (s *server) gameAt(id string) *game {
	return &game{server: s, id: id, path: "/api/v1/games/" + id, tokens: map[string]string{}}
}

const plainGame, wiredGame = `{"game": "sixgods"}`, `{"game": "sixgods", "hardware": true}`

func (g *game) sit(seat, body string) string {
	g.Helper()
	return decode[map[string]string](g.call(g.key, "POST", g.path+"/seats/"+seat, body).is(201))["token"]
}

func (g *game) seated() *game {
	g.Helper()
	for _, seat := range g.view().Seats {
		g.tokens[seat.Seat] = g.sit(seat.Seat, "")
	}
	return g
}

func (g *game) view() bridge.View {
	g.Helper()
	return decode[bridge.View](g.call(g.key, "GET", g.path, "").is(200))
}

func (g *game) post(seat, route, body string) reply {
	g.Helper()
	return g.call(g.tokens[seat], "POST", g.path+"/"+route, body)
}

// play sends each move with the token of the seat that is to move.
func (g *game) play(moves ...string) *game {
	g.Helper()
	for _, move := range moves {
		g.post(*g.view().ToMove, "moves", asJSON(map[string]string{"move": move})).is(200)
	}
	return g
}

func (g *game) record() string {
	g.Helper()
	return string(g.call(g.key, "GET", g.path+"/record", "").is(200).body)
}

func (g *game) replayed() *engine.Game {
	g.Helper()
	replayed, err := engine.ReadRecord([]byte(g.record()))
	check(g, err)
	return replayed
}

func (g *game) hasMoves(want ...string) {
	g.Helper()
	_, moves, _ := strings.Cut(g.record(), "\n\n")
	if strings.TrimSpace(moves) != strings.Join(want, "\n") {
		g.Fatalf("the record has these moves:\n%swant %q", moves, want)
	}
}

type event struct {
	name, data string
	arrived    time.Time
}

// stream follows server-sent events until the test or the server ends.
func (s *server) stream(path string, headers ...string) <-chan event {
	s.Helper()
	ctx, stop := context.WithCancel(context.Background())
	s.Cleanup(stop)
	request, err := http.NewRequestWithContext(ctx, "GET", s.url+path, nil)
	check(s, err)
	request.Header.Set("Authorization", "Bearer "+s.key)
	request.Header.Set("Accept", "text/event-stream")
	request.Header.Set("Accept-Encoding", "gzip")
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := httpClient.Do(request) //nolint:bodyclose // the goroutine closes it
	check(s, err)
	if response.Header.Get("Content-Type") != "text/event-stream" || response.Header.Get("Content-Encoding") != "" {
		s.Fatalf("the stream has status %d and the headers %v", response.StatusCode, response.Header)
	}
	events := make(chan event, 1024)
	go func() {
		defer close(events)
		defer response.Body.Close()
		lines := bufio.NewScanner(response.Body)
		lines.Buffer(nil, 1<<20)
		for next := (event{}); lines.Scan(); {
			switch field, value, _ := strings.Cut(lines.Text(), ": "); field {
			case "event":
				next.name = value
			case "data":
				next.data += value
			case "":
				next.arrived = time.Now()
				select {
				case events <- next:
				case <-ctx.Done():
				}
				next = event{}
			}
		}
	}()
	return events
}

// until waits for a view, on a stream of its own.
func (g *game) until(what string, wanted func(bridge.View) bool) (view bridge.View) {
	g.Helper()
	await(g, g.stream(g.path+"/events"), what, func(e event) bool {
		view = bridge.View{}
		return e.name == "view" && json.Unmarshal([]byte(e.data), &view) == nil && wanted(view)
	})
	return view
}
