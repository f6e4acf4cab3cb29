package testserver

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// Game is a game on a server, with a token for each seat.
type Game struct {
	*Server
	ID, Path string
	Tokens   map[string]string
}

// Create starts a game from JSON or a record, and leaves its seats free.
func (s *Server) Create(body string) *Game {
	s.Helper()
	id := Decode[bridge.View](s.Call(s.Key, "POST", "/api/v1/games", body).Is(201)).ID
	return s.GameAt(id)
}

// GameAt returns a game that exists already, with no tokens.
func (s *Server) GameAt(id string) *Game {
	return &Game{Server: s, ID: id, Path: "/api/v1/games/" + id, Tokens: map[string]string{}}
}

// LatestGame returns the first game in the server's list, with no tokens.
func (s *Server) LatestGame() *Game {
	s.Helper()
	return s.GameAt(Decode[map[string][]bridge.Summary](s.Call(s.Key, "GET", "/api/v1/games", "").Is(200))["games"][0].ID)
}

// Sit takes a seat, and returns its token.
func (g *Game) Sit(seat, body string) string {
	g.Helper()
	return Decode[map[string]string](g.Call(g.Key, "POST", g.Path+"/seats/"+seat, body).Is(201))["token"]
}

// Seated takes every seat, and keeps the tokens.
func (g *Game) Seated() *Game {
	g.Helper()
	for _, seat := range g.View().Seats {
		g.Tokens[seat.Seat] = g.Sit(seat.Seat, "")
	}
	return g
}

// View returns what a spectator sees.
func (g *Game) View() bridge.View {
	g.Helper()
	return Decode[bridge.View](g.Call(g.Key, "GET", g.Path, "").Is(200))
}

// ViewOf returns what the holder of a token sees.
func (g *Game) ViewOf(token string) bridge.View {
	g.Helper()
	return Decode[bridge.View](g.Call(token, "GET", g.Path, "").Is(200))
}

// Post posts for a seat to a route under the game's path.
func (g *Game) Post(seat, route, body string) Reply {
	g.Helper()
	return g.Call(g.Tokens[seat], "POST", g.Path+"/"+route, body)
}

// Play sends each move with the token of the seat that is to move.
func (g *Game) Play(moves ...string) *Game {
	g.Helper()
	for _, move := range moves {
		g.Post(*g.View().ToMove, "moves", JSON(map[string]string{"move": move})).Is(200)
	}
	return g
}

// PlayAs sends each move with one seat's token.
func (g *Game) PlayAs(seat string, moves ...string) *Game {
	g.Helper()
	for _, move := range moves {
		g.Post(seat, "moves", JSON(map[string]string{"move": move})).Is(200)
	}
	return g
}

// Record returns the exported record.
func (g *Game) Record() string {
	g.Helper()
	return string(g.Call(g.Key, "GET", g.Path+"/record", "").Is(200).Body)
}

// Replay returns the game that the record describes.
func (g *Game) Replay() *engine.Game {
	g.Helper()
	replayed, err := engine.ReadRecord([]byte(g.Record()))
	expect.NoError(g, err)
	return replayed
}

// HasMoves demands that the record has just these moves.
func (g *Game) HasMoves(want ...string) {
	g.Helper()
	_, moves, _ := strings.Cut(g.Record(), "\n\n")
	if strings.TrimSpace(moves) != strings.Join(want, "\n") {
		g.Fatalf("the record has these moves:\n%swant %q", moves, want)
	}
}

// WaitsFor demands that the game waits for this seat alone.
func (g *Game) WaitsFor(seat string) *Game {
	g.Helper()
	if view := g.View(); !slices.Equal(view.Waiting, []string{seat}) {
		g.Fatalf("the game waits for %q, not %s: %s", view.Waiting, seat, view.Prompt)
	}
	return g
}

// Until waits for a view, on a stream of its own.
func (g *Game) Until(what string, wanted func(bridge.View) bool) (view bridge.View) {
	g.Helper()
	expect.Receive(g, g.Stream(g.Path+"/events"), what, func(e Event) bool {
		view = bridge.View{}
		return e.Name == "view" && json.Unmarshal([]byte(e.Data), &view) == nil && wanted(view)
	})
	return view
}

// AtVersion returns a condition for Until.
func AtVersion(version int) func(bridge.View) bool {
	return func(view bridge.View) bool { return view.Version == version }
}
