package api_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/eyeoftheworld"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

var linked = regexp.MustCompile(`(?:href|src)="(/static/[^"]+)"|"\./(\w+\.js)"`)

// compressedSize adds up the compressed bodies of a page and all that it loads.
func compressedSize(s *testserver.Server, path string, seen map[string]bool) int {
	s.Helper()
	if seen[path] {
		return 0
	}
	seen[path] = true
	packed := s.Call(s.Key, "GET", path, "", "Accept-Encoding", "gzip").Is(200).Body
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	expect.NoError(s, err)
	text, err := io.ReadAll(reader)
	expect.NoError(s, err)
	size := len(packed)
	for _, link := range linked.FindAllStringSubmatch(string(text), -1) {
		if link[2] != "" {
			link[1] = filepath.Dir(path) + "/" + link[2]
		}
		size += compressedSize(s, link[1], seen)
	}
	return size
}

func firstPages(s *testserver.Server) map[string]string {
	s.Helper()
	game := testserver.Decode[bridge.View](s.Call(s.Key, "POST", "/api/v1/games", samplegames.SixGods).Is(201))
	return map[string]string{"home": "/", "game": "/games/" + game.ID, "realm": "/games/" + s.Create(samplegames.GemGuardian).ID,
		"ring": "/games/" + s.Create(samplegames.GoodVsBadDealt(0, "extension", "goodness", "negation", "teleport")).ID, "westlands": "/games/" + s.Create(`{"game": "eyeoftheworld"}`).ID}
}

func TestAFirstPageIsSmall(t *testing.T) {
	t.Parallel()
	const limit = 30 << 10
	s := testserver.StartInProcess(t)
	for name, path := range firstPages(s) {
		if size := compressedSize(s, path, map[string]bool{}); size >= limit {
			t.Errorf("the %s page takes %d bytes with all that it loads", name, size)
		}
	}
	// A phone may first come to a game at its busiest. Of the first forty games, this has North's longest list of moves.
	script, busiest := samplegames.PlayedGemGuardian(t, 15), 0
	for moves := range script.Moves() {
		if len(script.After(moves).View("north").Legal) > len(script.After(busiest).View("north").Legal) {
			busiest = moves
		}
	}
	g := s.Create(script.After(busiest).Record()).Seated()
	s.Key = g.Tokens["north"]
	size := compressedSize(s, "/games/"+g.ID, map[string]bool{})
	if t.Logf("with %d legal moves, the page takes %.1f KiB", len(script.After(busiest).View("north").Legal), float64(size)/1024); size >= limit {
		t.Error("that is over the limit")
	}
}

// Each step of a turn is tried at the moment when it has the most legal moves.
func TestTheEyesFirstPageIsSmallForAPlayer(t *testing.T) {
	t.Parallel()
	t.Run("book 1", func(t *testing.T) { checkTheEyesFirstPages(t, samplegames.PlayedEyeOfTheWorld(t, 79)) })
	t.Run("book 2", func(t *testing.T) {
		start, err := engine.Start("eyeoftheworld", map[string]string{"book": "2"})
		expect.NoError(t, err)
		script, err := engine.Selfplay(t.Context(), start, rand.New(rand.NewPCG(1, 1)))
		expect.NoError(t, err)
		checkTheEyesFirstPages(t, script)
	})
}

func checkTheEyesFirstPages(t *testing.T, script *engine.Game) {
	t.Helper()
	s := testserver.StartInProcess(t)
	moments, most := map[string]*engine.Game{"start": script.After(0)}, map[string]int{}
	for moves := range script.Moves() {
		view := script.After(moves).View("light")
		if step := view.State.(eyeoftheworld.View).Step; len(view.Legal) > 0 && len(view.Legal) >= most[step] {
			moments[step], most[step] = script.After(moves), len(view.Legal)
		}
	}
	key := s.Key
	for name, game := range moments {
		s.Key = key
		g := s.Create(game.Record()).Seated()
		s.Key = g.Tokens["light"]
		// The list that sets out the whole position is the longest.
		s.Call(s.Key, "PUT", g.Path+"/pieces", `{"real": true}`).Is(200)
		size := compressedSize(s, "/games/"+g.ID, map[string]bool{})
		if t.Logf("%s, after %d moves: %.1f KiB", name, game.Moves(), float64(size)/1024); size >= 30<<10 {
			t.Errorf("the page for %q is over the limit", name)
		}
	}
}

func TestAFirstPageThatLeavesOutTheLogLeadsToIt(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "eyeoftheworld"}`).Seated().Play("place kandor")
	page := "/games/" + g.ID
	g.Call(g.Tokens["dark"], "GET", page, "").Is(200, `href="`+page+`/log"`, "All legal moves", `value="place tear"`).Lacks("data-entry")
	g.Call(g.Tokens["dark"], "GET", page+"/log", "").Is(200, "Light claims Kandor")
}

func TestStyleSheetsComeSinglyOrTogether(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	get := func(names string) testserver.Reply { return s.Call("", "GET", "/static/any/"+names, "") }
	if want := slices.Concat(get("ui.css").Is(200).Body, get("game.css").Is(200).Body); !bytes.Equal(get("ui.css,game.css").Is(200).Body, want) {
		t.Error("two style sheets together are not the one and then the other")
	}
	for _, names := range []string{"ui.css,ui.css", "ui.css,ui.js", "ui.css,", "ui.css,none.css"} {
		get(names).Is(404)
	}
}

func BenchmarkFirstPage(b *testing.B) {
	s := testserver.StartInProcess(b)
	pages := firstPages(s)
	for b.Loop() {
		for name, path := range pages {
			b.ReportMetric(float64(compressedSize(s, path, map[string]bool{}))/1024, name+"-KiB")
		}
		// These are fetched after the first page has been shown.
		for _, info := range engine.Games() {
			b.ReportMetric(float64(len(s.Call(s.Key, "GET", "/sheet/"+info.ID+"/entries", "", "Accept-Encoding", "gzip", "Pegwarden-Script", "1").Is(200).Body))/1024, info.ID+"-rules-KiB")
		}
	}
	b.ReportMetric(0, "ns/op")
}
