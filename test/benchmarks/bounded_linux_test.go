package benchmarks_test

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

const rollAll = `{"move": "roll all"}`

// BenchmarkVastBattle times "roll all", with about 1,000 armies against 600, 2,300 against 1,900, and 43,000 a side.
func BenchmarkVastBattle(b *testing.B) {
	for _, round := range []int{2, 5, 100} {
		b.Run(fmt.Sprint("round-", round), func(b *testing.B) {
			s, record := testserver.StartBinary(b), samplegames.VastBattle(b, round)
			var times, busy []time.Duration
			for b.Loop() {
				g := s.Create(record).Seated()
				before := busyTime(s)
				times = append(times, timeOf(func() { g.Post("light", "moves", rollAll).Is(200) }))
				busy = append(busy, busyTime(s)-before)
				if len(times) == 1 {
					reportMemory(s, b)
				}
			}
			reportTimes(b, "answer", times)
			reportTimes(b, "processor", busy)
		})
	}
}

// startLargestBattle returns once the app is rolling the largest battle that a stage allows, and a channel that is closed when it has stopped.
func startLargestBattle(b *testing.B, s *testserver.Server) <-chan struct{} {
	b.Helper()
	g, over := s.Create(samplegames.VastBattle(b, 100)).Seated(), make(chan struct{})
	before := g.View().Version
	go func() {
		defer close(over)
		s.TryCall(g.Tokens["light"], "POST", g.Path+"/moves", rollAll)
	}()
	s.Eventually("the first rolls", func() bool { return g.View().Version > before })
	return over
}

// BenchmarkPegDuringAVastBattle is BenchmarkPegToEvent for as long as the app is rolling that battle in another game.
func BenchmarkPegDuringAVastBattle(b *testing.B) {
	t := newTimedBoard(b, program.Path(b), 50, func(g *testserver.Game) string { return g.Path + "/events" }, func(version int) string { return `"version":` + strconv.Itoa(version) + "," })
	for b.Loop() {
		for over, rolling := startLargestBattle(b, t.Server), true; rolling; {
			select {
			case <-over:
				rolling = false
			default:
				t.play(b)
			}
		}
	}
	t.times.report(b)
}

// BenchmarkStopDuringAVastBattle times SIGTERM while the app is rolling that battle.
func BenchmarkStopDuringAVastBattle(b *testing.B) {
	var times []time.Duration
	for b.Loop() {
		s := testserver.StartBinary(b)
		over := startLargestBattle(b, s)
		times = append(times, timeOf(s.Stop))
		<-over
	}
	reportTimes(b, "stop", times)
}

// timePage reports the time and the size of a page, as the holder of a token gets it.
func timePage(b *testing.B, name string, s *testserver.Server, token, path string) {
	b.Helper()
	var page []byte
	b.ReportMetric(timeOf(func() { page = s.Call(token, "GET", path, "").Is(200).Body }).Seconds()*1000, name+"-ms")
	b.ReportMetric(float64(len(page))/1024, name+"-KiB")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkHoard times the pages of a player who has five million legal moves.
func BenchmarkHoard(b *testing.B) {
	for b.Loop() {
		g := testserver.StartBinary(b).Create(samplegames.Hoard(b, 100)).Seated()
		timePage(b, "play", g.Server, g.Tokens["light"], "/games/"+g.ID)
		timePage(b, "moves", g.Server, g.Tokens["light"], "/games/"+g.ID+"/moves")
		reportMemory(g.Server, b)
	}
}

// BenchmarkHiddenMoves times pages of the largest record, all but one of whose moves are hidden from a spectator.
func BenchmarkHiddenMoves(b *testing.B) {
	for b.Loop() {
		s := testserver.StartBinary(b)
		var g *testserver.Game
		// A record that is stored has a few more headers.
		b.ReportMetric(timeOf(func() { g = s.Create(samplegames.HiddenMoves(engine.MaxRecordSize - 32<<10)) }).Seconds(), "import-s")
		timePage(b, "spectator", s, s.Key, "/games/"+g.ID)
		g.Seated()
		timePage(b, "oldest-log", s, g.Tokens["sun"], "/games/"+g.ID+"/log?before=40")
		timePage(b, "undo", s, g.Tokens["sun"], "/games/"+g.ID+"/undo")
		reportMemory(s, b)
	}
}
