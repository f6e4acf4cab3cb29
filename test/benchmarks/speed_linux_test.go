package benchmarks_test

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// pegToEvent times each peg from the write of its line to its view's arrival at twelve
// clients. Chores are done between moves, and are not timed.
func pegToEvent(b *testing.B, moves int, streamPath func(*testserver.Game) string, mark func(version int) string, meanwhile ...func(*testserver.Server)) {
	b.Helper()
	board := fakedevice.NewBoard(b)
	s := testserver.StartBinary(b, "--serial", board.Path)
	h := &fakedevice.PegMover{Device: board, Holes: pegs.NoPegs, Barrier: board.Press("no")}
	truth := samplegames.LongSixGods(b, moves)
	h.SetPosition(truth)
	g := s.Create(truth.Record()).Seated()
	s.Call(s.Key, "PUT", "/api/v1/hardware/devices/"+board.Serial, `{"game": "`+g.ID+`"}`).Is(200)
	var clients []<-chan testserver.Event
	for i := range 12 {
		token := []string{g.Tokens["light"], g.Tokens["dark"], s.Key}[i%3]
		clients = append(clients, s.Stream(streamPath(g), "Authorization", "Bearer "+token))
	}
	for _, start := range meanwhile {
		start(s)
	}
	var times arrivals
	random, version := rand.New(rand.NewPCG(2, 2)), g.View().Version
	for b.Loop() {
		var move pegs.Move
		move, truth = samplegames.NextEndlessMove(truth, random)
		version++
		start := time.Now()
		if move.Verb == pegs.Place {
			h.Holes = h.Holes.With(int(move.Domain)*6+strings.IndexByte(string(h.Holes[move.Domain*6:]), '.'), move.Piece.Letter())
			h.ShowPegs(string(h.Holes))
			times.await(b, clients, mark(version), start)
		} else {
			g.Post("light", "undo", "").Is(200)
			new(arrivals).await(b, clients, mark(version), start)
		}
		h.SetPosition(truth)
		// Hands are far slower than this, so each peg meets an idle bridge.
		time.Sleep(5 * time.Millisecond)
	}
	times.report(b)
	reportMemory(s, b)
}

func BenchmarkPegToEvent(b *testing.B) {
	for _, moves := range []int{50, 5000} {
		b.Run(fmt.Sprint("from-move-", moves), func(b *testing.B) {
			pegToEvent(b, moves, apiEvents, apiVersion)
		})
	}
}

func apiEvents(g *testserver.Game) string { return g.Path + "/events" }

func apiVersion(version int) string { return fmt.Sprintf(`"version":%d,`, version) }

// BenchmarkWhileTheCoachThinks is BenchmarkPegToEvent with a queue of other games, in each of which the coach takes all its time.
func BenchmarkWhileTheCoachThinks(b *testing.B) {
	var last *testserver.Game
	pegToEvent(b, 50, apiEvents, apiVersion, func(s *testserver.Server) {
		for range 100 {
			last = s.Create(`{"game": "sixgods", "coach": {"light": "ruthless"}}`)
		}
	})
	if last.View().Version != 0 {
		b.Error("the coach ran out of work before the end")
	}
}

// BenchmarkRollToEvent is BenchmarkPegToEvent for a cauldron's line. The turns are ended between rolls, untimed.
func BenchmarkRollToEvent(b *testing.B) {
	g, cauldron := fakedevice.GameWithCauldron(b)
	var clients []<-chan testserver.Event
	for i := range 12 {
		clients = append(clients, g.Stream(g.Path+"/events", "Authorization", "Bearer "+[]string{g.Tokens["north"], g.Tokens["south"], g.Key}[i%3]))
	}
	var times arrivals
	for turn := 0; b.Loop(); turn++ {
		start := time.Now()
		roll := cauldron.SendEvent("roll", fmt.Sprint("black ", turn%6+1, turn/6%6+1))
		times.await(b, clients, fmt.Sprintf(`"version":%d,`, 2*turn+1), start)
		cauldron.AwaitAck(roll)
		g.Post([]string{"north", "south"}[turn%2], "moves", `{"move": "end"}`).Is(200)
		time.Sleep(5 * time.Millisecond)
	}
	times.report(b)
}

func BenchmarkDicePage(b *testing.B) {
	s := testserver.StartBinary(b)
	s.Kill()
	db, err := sql.Open("sqlite", filepath.Join(s.Dir, "pegwarden.db"))
	expect.NoError(b, err)
	_, err = db.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
		INSERT INTO rolls SELECT i, i * 1000, 'cauldron', 'black', (i % 6 + 1) || (i / 6 % 6 + 1), '', 0, NULL, 0 FROM n`)
	expect.NoError(b, errors.Join(err, db.Close()))
	s.Start()
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		s.Call(s.Key, "GET", "/dice", "").Is(200, "100000 rolls")
		times = append(times, time.Since(start))
	}
	b.ReportMetric(times[0].Seconds()*1000, "first-ms")
	reportTimes(b, "page", times)
}

func BenchmarkPegToPage(b *testing.B) {
	for _, moves := range []int{50, 5000} {
		b.Run(fmt.Sprint("from-move-", moves), func(b *testing.B) {
			pegToEvent(b, moves, func(g *testserver.Game) string { return "/games/" + g.ID }, func(version int) string { return fmt.Sprintf(`name="version" value="%d"`, version) })
		})
	}
}

// BenchmarkDiskSync is the disk's share of a move: two pages of a write-ahead log, and a sync.
func BenchmarkDiskSync(b *testing.B) {
	const frame, logSize = 24 + 4096, 256
	file, err := os.Create(filepath.Join(b.TempDir(), "log"))
	expect.NoError(b, err)
	defer file.Close()
	var times []time.Duration
	for b.Loop() {
		_, err := file.WriteAt(make([]byte, 2*frame), int64(2*len(times)%logSize*frame))
		start := time.Now()
		expect.NoError(b, err)
		expect.NoError(b, syscall.Fdatasync(int(file.Fd())))
		times = append(times, time.Since(start))
		time.Sleep(5 * time.Millisecond)
	}
	reportTimes(b, "sync", times)
}

// BenchmarkReady times from starting the program to an answer from /healthz.
func BenchmarkReady(b *testing.B) {
	for _, folder := range []string{"new", "used"} {
		b.Run(folder+"-folder", func(b *testing.B) {
			s := testserver.StartBinary(b)
			s.Create(samplegames.LongSixGods(b, 200).Record())
			var times []time.Duration
			for b.Loop() {
				if s.Kill(); folder == "new" {
					s.Dir = b.TempDir()
				}
				start := time.Now()
				s.Start()
				s.Call("", "GET", "/healthz", "").Is(200)
				times = append(times, time.Since(start))
			}
			reportTimes(b, "ready", times)
			reportMemory(s, b)
		})
	}
}
