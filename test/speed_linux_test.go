package test

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// docs/performance.md gives the method and the figures of these benchmarks.

func reportTimes(b *testing.B, name string, times []time.Duration) {
	b.Helper()
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, name+"-median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, name+"-p99-ms")
}

// arrivals is the time that each event took to reach each client, and to reach the last of them.
type arrivals struct{ each, last []time.Duration }

func (a *arrivals) await(b *testing.B, clients []<-chan event, mark string, start time.Time) {
	b.Helper()
	for _, events := range clients {
		a.each = append(a.each, await(b, events, mark, func(e event) bool { return strings.Contains(e.data, mark) }).arrived.Sub(start))
	}
	a.last = append(a.last, slices.Max(a.each[len(a.each)-len(clients):]))
}

func (a *arrivals) report(b *testing.B) {
	b.Helper()
	reportTimes(b, "each", a.each)
	reportTimes(b, "last", a.last)
}

// peakMemory is the most that the program has had resident, in MiB.
func (s *server) peakMemory() float64 {
	s.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	check(s, err)
	peak, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	check(s, err)
	return float64(peak) / 1024
}

func (s *server) reportMemory(b *testing.B) {
	b.Helper()
	b.ReportMetric(s.peakMemory(), "peak-MiB")
}

// tick is the unit of times in /proc.
const tick = 10 * time.Millisecond

// busyTime is the processor time that the program has used.
func (s *server) busyTime() time.Duration {
	s.Helper()
	const userTicks, systemTicks = 13, 14
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.process.Process.Pid))
	check(s, err)
	var user, system time.Duration
	fields := strings.Fields(string(stat))
	_, err = fmt.Sscan(fields[userTicks]+" "+fields[systemTicks], &user, &system)
	check(s, err)
	return (user + system) * tick
}

// stolenTime is the time that the cores of a virtual machine have spent waiting for their host.
func stolenTime(b *testing.B) (stolen time.Duration) {
	b.Helper()
	const stolenTicks = 8
	stat, err := os.ReadFile("/proc/stat")
	check(b, err)
	_, err = fmt.Sscan(strings.Fields(string(stat))[stolenTicks], &stolen)
	check(b, err)
	return stolen * tick
}

// endless picks random moves that never win, and never raise a question when hands play them.
func endless(game *engine.Game, random *rand.Rand) (pegs.Move, *engine.Game) {
	legal := game.View(engine.Referee).Legal
	for _, i := range random.Perm(len(legal)) {
		move := pegs.MustMove(legal[i])
		next, err := game.Play(engine.Referee, legal[i])
		if err == nil && !next.Over() && next.View(engine.Referee).State.(sixgods.View).Power == "" {
			return move, next
		}
	}
	// Every move wakes a power with a choice, so one move is taken back instead.
	return pegs.Move{Verb: pegs.Decline}, game.After(game.Moves() - 1)
}

// longGame gives a game under way, of at least so many moves.
func longGame(b testing.TB, moves int) *engine.Game {
	b.Helper()
	game, err := engine.Start("sixgods", nil)
	check(b, err)
	for random := rand.New(rand.NewPCG(1, 1)); game.Moves() < moves; {
		_, game = endless(game, random)
	}
	return game
}

// match changes the board until it shows a position.
func (h *hands) match(game *engine.Game) {
	h.move(pegs.BoardOf(game.View(engine.Referee).State.(sixgods.View).Pegs).Minus(h.holes.Board()).Moves()...)
}

// pegToEvent times each peg from the write of its line to its view's arrival at twelve
// clients. Chores are done between moves, and are not timed.
func pegToEvent(b *testing.B, moves int, streamPath func(*game) string, mark func(version int) string, meanwhile ...func(*server)) {
	b.Helper()
	board := newBoard(b)
	s := serve(b, "--serial", board.path)
	h := &hands{device: board, holes: pegs.NoPegs, barrier: board.press("no")}
	truth := longGame(b, moves)
	h.match(truth)
	g := s.create(truth.Record()).seated()
	s.call(s.key, "PUT", "/api/v1/hardware/devices/"+board.serial, `{"game": "`+g.id+`"}`).is(200)
	var clients []<-chan event
	for i := range 12 {
		token := []string{g.tokens["light"], g.tokens["dark"], s.key}[i%3]
		clients = append(clients, s.stream(streamPath(g), "Authorization", "Bearer "+token))
	}
	for _, start := range meanwhile {
		start(s)
	}
	var times arrivals
	random, version := rand.New(rand.NewPCG(2, 2)), g.view().Version
	for b.Loop() {
		var move pegs.Move
		move, truth = endless(truth, random)
		version++
		start := time.Now()
		if move.Verb == pegs.Place {
			h.holes = h.holes.With(int(move.Domain)*6+strings.IndexByte(string(h.holes[move.Domain*6:]), '.'), move.Piece.Letter())
			h.show(string(h.holes))
			times.await(b, clients, mark(version), start)
		} else {
			g.post("light", "undo", "").is(200)
			new(arrivals).await(b, clients, mark(version), start)
		}
		h.match(truth)
		// Hands are far slower than this, so each peg meets an idle bridge.
		time.Sleep(5 * time.Millisecond)
	}
	times.report(b)
	s.reportMemory(b)
}

func BenchmarkPegToEvent(b *testing.B) {
	for _, moves := range []int{50, 5000} {
		b.Run(fmt.Sprint("from-move-", moves), func(b *testing.B) {
			pegToEvent(b, moves, apiEvents, apiVersion)
		})
	}
}

func apiEvents(g *game) string      { return g.path + "/events" }
func apiVersion(version int) string { return fmt.Sprintf(`"version":%d,`, version) }

// BenchmarkWhileTheCoachThinks is BenchmarkPegToEvent with a queue of other games, in each of which the coach takes all its time.
func BenchmarkWhileTheCoachThinks(b *testing.B) {
	var last *game
	pegToEvent(b, 50, apiEvents, apiVersion, func(s *server) {
		for range 100 {
			last = s.create(`{"game": "sixgods", "coach": {"light": "ruthless"}}`)
		}
	})
	if last.view().Version != 0 {
		b.Error("the coach ran out of work before the end")
	}
}

// BenchmarkRollToEvent is BenchmarkPegToEvent for a cauldron's line. The turns are ended between rolls, untimed.
func BenchmarkRollToEvent(b *testing.B) {
	g, cauldron := withCauldron(b)
	var clients []<-chan event
	for i := range 12 {
		clients = append(clients, g.stream(g.path+"/events", "Authorization", "Bearer "+[]string{g.tokens["north"], g.tokens["south"], g.key}[i%3]))
	}
	var times arrivals
	for turn := 0; b.Loop(); turn++ {
		start := time.Now()
		roll := cauldron.raise("roll", fmt.Sprint("black ", turn%6+1, turn/6%6+1))
		times.await(b, clients, fmt.Sprintf(`"version":%d,`, 2*turn+1), start)
		cauldron.awaitAck(roll)
		g.post([]string{"north", "south"}[turn%2], "moves", `{"move": "end"}`).is(200)
		time.Sleep(5 * time.Millisecond)
	}
	times.report(b)
}

func BenchmarkDicePage(b *testing.B) {
	s := serve(b)
	s.kill()
	db, err := sql.Open("sqlite", filepath.Join(s.dir, "pegwarden.db"))
	check(b, err)
	_, err = db.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
		INSERT INTO rolls SELECT i, i * 1000, 'cauldron', 'black', (i % 6 + 1) || (i / 6 % 6 + 1), '', 0, NULL, 0 FROM n`)
	check(b, errors.Join(err, db.Close()))
	s.start()
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		s.call(s.key, "GET", "/dice", "").is(200, "100000 rolls")
		times = append(times, time.Since(start))
	}
	b.ReportMetric(times[0].Seconds()*1000, "first-ms")
	reportTimes(b, "page", times)
}

func BenchmarkPegToPage(b *testing.B) {
	for _, moves := range []int{50, 5000} {
		b.Run(fmt.Sprint("from-move-", moves), func(b *testing.B) {
			pegToEvent(b, moves, func(g *game) string { return "/games/" + g.id }, func(version int) string { return fmt.Sprintf(`name="version" value="%d"`, version) })
		})
	}
}

// BenchmarkDiskSync is the disk's share of a move: two pages of a write-ahead log, and a sync.
func BenchmarkDiskSync(b *testing.B) {
	const frame, logSize = 24 + 4096, 256
	file, err := os.Create(filepath.Join(b.TempDir(), "log"))
	check(b, err)
	defer file.Close()
	var times []time.Duration
	for b.Loop() {
		_, err := file.WriteAt(make([]byte, 2*frame), int64(2*len(times)%logSize*frame))
		start := time.Now()
		check(b, err)
		check(b, syscall.Fdatasync(int(file.Fd())))
		times = append(times, time.Since(start))
		time.Sleep(5 * time.Millisecond)
	}
	reportTimes(b, "sync", times)
}

// BenchmarkReady times from starting the program to an answer from /healthz.
func BenchmarkReady(b *testing.B) {
	for _, folder := range []string{"new", "used"} {
		b.Run(folder+"-folder", func(b *testing.B) {
			s := serve(b)
			s.create(longGame(b, 200).Record())
			var times []time.Duration
			for b.Loop() {
				if s.kill(); folder == "new" {
					s.dir = b.TempDir()
				}
				start := time.Now()
				s.start()
				s.call("", "GET", "/healthz", "").is(200)
				times = append(times, time.Since(start))
			}
			reportTimes(b, "ready", times)
			s.reportMemory(b)
		})
	}
}

var linked = regexp.MustCompile(`(?:href|src)="(/static/[^"]+)"|"\./(\w+\.js)"`)

// weigh adds up the compressed bodies of a page and all that it loads.
func (s *server) weigh(path string, seen map[string]bool) int {
	s.Helper()
	if seen[path] {
		return 0
	}
	seen[path] = true
	packed := s.call(s.key, "GET", path, "", "Accept-Encoding", "gzip").is(200).body
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	check(s, err)
	text, err := io.ReadAll(reader)
	check(s, err)
	size := len(packed)
	for _, link := range linked.FindAllStringSubmatch(string(text), -1) {
		if link[2] != "" {
			link[1] = filepath.Dir(path) + "/" + link[2]
		}
		size += s.weigh(link[1], seen)
	}
	return size
}

func firstPages(s *server) map[string]string {
	s.Helper()
	game := decode[bridge.View](s.call(s.key, "POST", "/api/v1/games", plainGame).is(201))
	return map[string]string{"home": "/", "game": "/games/" + game.ID, "realm": "/games/" + s.create(plainRealm).id,
		"ring": "/games/" + s.create(dealt(0, "extension", "goodness", "negation", "teleport")).id, "westlands": "/games/" + s.create(`{"game": "eyeoftheworld"}`).id}
}

func TestAFirstPageIsSmall(t *testing.T) {
	t.Parallel()
	const limit = 30 << 10
	s := serve(t)
	for name, path := range firstPages(s) {
		if size := s.weigh(path, map[string]bool{}); size >= limit {
			t.Errorf("the %s page takes %d bytes with all that it loads", name, size)
		}
	}
	// A phone may first come to a game at its busiest. Of the first forty games, this has North's longest list of moves.
	script, busiest := selfplayed(t, 7), 0
	for moves := range script.Moves() {
		if len(script.After(moves).View("north").Legal) > len(script.After(busiest).View("north").Legal) {
			busiest = moves
		}
	}
	g := s.create(script.After(busiest).Record()).seated()
	s.key = g.tokens["north"]
	size := s.weigh("/games/"+g.id, map[string]bool{})
	if t.Logf("with %d legal moves, the page takes %.1f KiB", len(script.After(busiest).View("north").Legal), float64(size)/1024); size >= limit {
		t.Error("that is over the limit")
	}
}

func BenchmarkFirstPage(b *testing.B) {
	s := serve(b)
	pages := firstPages(s)
	for b.Loop() {
		for name, path := range pages {
			b.ReportMetric(float64(s.weigh(path, map[string]bool{}))/1024, name+"-KiB")
		}
	}
	b.ReportMetric(0, "ns/op")
}
