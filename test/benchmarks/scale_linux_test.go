package benchmarks_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// withStoredGames returns a server with so many games of forty moves. The one that it gives is the newest.
func withStoredGames(b *testing.B, games int) *testserver.Game {
	b.Helper()
	s, script := testserver.StartBinary(b), samplegames.LongSixGods(b, 40)
	g := s.Create(`{"game": "sixgods", "names": {"light": "Ada", "dark": "Grace"}}`).Seated()
	for moves := range script.Moves() {
		g.Play(script.After(moves + 1).LastMove(engine.Referee).Text)
	}
	s.Stop()
	s.CopyFirstGame(games - 1)
	s.Start()
	return s.Create(samplegames.SixGods).Seated()
}

// compare times something at each of two servers by turns, so that the machine's moods fall on both alike.
func compare(b *testing.B, few, many *testserver.Game, timed func(*testserver.Game) time.Duration) {
	b.Helper()
	var withFew, withMany []time.Duration
	for b.Loop() {
		withFew, withMany = append(withFew, timed(few)), append(withMany, timed(many))
	}
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(withFew), "10-games-ms")
	b.ReportMetric(median(withMany), "10000-games-ms")
	b.ReportMetric(median(withMany)/median(withFew), "ratio")
}

func BenchmarkStoredGames(b *testing.B) {
	few, many := withStoredGames(b, 10), withStoredGames(b, 10_000)
	change := func(g *testserver.Game) { g.Play("place grenth").Post("light", "undo", "").Is(200) }
	// A game changes before each list, as it would in play.
	for _, list := range [][2]string{{"api-list", "/api/v1/games"}, {"home-page", "/"}, {"games-page", "/games"}} {
		b.Run(list[0], func(b *testing.B) {
			compare(b, few, many, func(g *testserver.Game) time.Duration {
				change(g)
				return timeOf(func() { g.Call(g.Key, "GET", list[1], "").Is(200, "Ada") })
			})
		})
	}
	start := func(g *testserver.Game) {
		g.Start()
		g.Call("", "GET", "/healthz", "").Is(200)
	}
	few.Stop()
	many.Stop()
	b.Run("start", func(b *testing.B) {
		compare(b, few, many, func(g *testserver.Game) time.Duration {
			defer g.Stop()
			return timeOf(func() { start(g) })
		})
	})
	b.Run("start-and-first-move", func(b *testing.B) {
		compare(b, few, many, func(g *testserver.Game) time.Duration {
			defer g.Stop()
			return timeOf(func() { start(g); change(g) })
		})
	})
}

// BenchmarkBrowsing opens each of 10,000 stored games.
func BenchmarkBrowsing(b *testing.B) {
	g := withStoredGames(b, 10_000)
	for b.Loop() {
		for number := 2; number < 10_000; number++ {
			g.Call(g.Key, "GET", fmt.Sprintf("/api/v1/games/copy%06d", number), "").Is(200)
		}
	}
	b.ReportMetric(0, "ns/op")
	reportMemory(g.Server, b)
}

// BenchmarkLargestRecord imports the record with the most moves that fit, several at once, and opens them all again after a restart.
func BenchmarkLargestRecord(b *testing.B) {
	const header, turn = "game: spellbook\n", "roll 1 2\nend\n"
	record := header + strings.Repeat(turn, (engine.MaxRecordSize-len(header))/len(turn))
	for _, atOnce := range []int{1, 8} {
		b.Run(fmt.Sprint(atOnce, "-at-once"), func(b *testing.B) {
			s := testserver.StartBinary(b)
			all := func(status int, method, body string, path func(int) string) {
				var asking sync.WaitGroup
				for i := range atOnce {
					asking.Go(func() {
						if got, answer := s.TryCall(s.Key, method, path(i), body); got != status {
							b.Errorf("it gave %d: %s", got, answer)
						}
					})
				}
				asking.Wait()
			}
			for b.Loop() {
				importing := timeOf(func() { all(201, "POST", record, func(int) string { return "/api/v1/games" }) })
				b.ReportMetric(importing.Seconds(), "import-s")
				b.ReportMetric(peakMemory(s), "import-MiB")
				s.Restart()
				games := testserver.Decode[struct{ Games []struct{ ID string } }](s.Call(s.Key, "GET", "/api/v1/games", "").Is(200)).Games
				b.ReportMetric(timeOf(func() { all(200, "GET", "", func(i int) string { return "/games/" + games[i].ID }) }).Seconds(), "open-s")
				b.ReportMetric(peakMemory(s), "open-MiB")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkNoisyPhone times a script's moves, sent one after another, while another phone asks for a page on many connections.
func BenchmarkNoisyPhone(b *testing.B) {
	for _, connections := range []int{0, 60} {
		b.Run(fmt.Sprint(connections, "-connections"), func(b *testing.B) {
			g := testserver.StartBinary(b).Create(samplegames.SixGods).Seated()
			ctx, stop := context.WithCancel(b.Context())
			var asking sync.WaitGroup
			var asked atomic.Int64
			for range connections {
				asking.Go(func() {
					for ; ctx.Err() == nil; asked.Add(1) {
						g.TryCall(g.Key, "GET", "/sheet/gemguardian", "")
					}
				})
			}
			var times []time.Duration
			for b.Loop() {
				times = append(times,
					timeOf(func() { g.Post("light", "moves", `{"move": "place grenth"}`).Is(200) }),
					timeOf(func() { g.Post("light", "undo", "").Is(200) }))
			}
			stop()
			asking.Wait()
			reportTimes(b, "move", times)
			b.ReportMetric(float64(len(times))/b.Elapsed().Seconds(), "moves/s")
			b.ReportMetric(float64(asked.Load())/b.Elapsed().Seconds(), "noise/s")
		})
	}
}
