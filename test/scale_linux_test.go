package test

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
)

// withStoredGames gives a server with so many games of forty moves. The one that it gives is the newest.
func withStoredGames(b *testing.B, games int) *game {
	b.Helper()
	s, script := serve(b), longGame(b, 40)
	g := s.create(`{"game": "sixgods", "names": {"light": "Ada", "dark": "Grace"}}`).seated()
	for moves := range script.Moves() {
		g.play(script.After(moves + 1).LastMove(engine.Referee).Text)
	}
	s.stop()
	s.copyGame(games - 1)
	s.start()
	return s.create(plainGame).seated()
}

// compare times something at each of two servers by turns, so that the machine's moods fall on both alike.
func compare(b *testing.B, few, many *game, timed func(*game) time.Duration) {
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

func timeOf(do func()) time.Duration {
	start := time.Now()
	do()
	return time.Since(start)
}

func BenchmarkStoredGames(b *testing.B) {
	few, many := withStoredGames(b, 10), withStoredGames(b, 10_000)
	change := func(g *game) { g.play("place grenth").post("light", "undo", "").is(200) }
	// A game changes before each list, as it would in play.
	for _, list := range [][2]string{{"api-list", "/api/v1/games"}, {"home-page", "/"}, {"games-page", "/games"}} {
		b.Run(list[0], func(b *testing.B) {
			compare(b, few, many, func(g *game) time.Duration {
				change(g)
				return timeOf(func() { g.call(g.key, "GET", list[1], "").is(200, "Ada") })
			})
		})
	}
	start := func(g *game) {
		g.start()
		g.call("", "GET", "/healthz", "").is(200)
	}
	few.stop()
	many.stop()
	b.Run("start", func(b *testing.B) {
		compare(b, few, many, func(g *game) time.Duration {
			defer g.stop()
			return timeOf(func() { start(g) })
		})
	})
	b.Run("start-and-first-move", func(b *testing.B) {
		compare(b, few, many, func(g *game) time.Duration {
			defer g.stop()
			return timeOf(func() { start(g); change(g) })
		})
	})
}

// BenchmarkBrowsing opens each of 10,000 stored games.
func BenchmarkBrowsing(b *testing.B) {
	g := withStoredGames(b, 10_000)
	for b.Loop() {
		for number := 2; number < 10_000; number++ {
			g.call(g.key, "GET", fmt.Sprintf("/api/v1/games/copy%06d", number), "").is(200)
		}
	}
	b.ReportMetric(0, "ns/op")
	g.reportMemory(b)
}

// BenchmarkLargestRecord imports the record with the most moves that fit, several at once, and opens them all again after a restart.
func BenchmarkLargestRecord(b *testing.B) {
	const header, turn = "game: spellbook\n", "roll 1 2\nend\n"
	record := header + strings.Repeat(turn, (engine.MaxRecordSize-len(header))/len(turn))
	for _, atOnce := range []int{1, 8} {
		b.Run(fmt.Sprint(atOnce, "-at-once"), func(b *testing.B) {
			s := serve(b)
			all := func(status int, method, body string, path func(int) string) {
				var asking sync.WaitGroup
				for i := range atOnce {
					asking.Go(func() {
						if got, answer := s.try(s.key, method, path(i), body); got != status {
							b.Errorf("it gave %d: %s", got, answer)
						}
					})
				}
				asking.Wait()
			}
			for b.Loop() {
				importing := timeOf(func() { all(201, "POST", record, func(int) string { return "/api/v1/games" }) })
				b.ReportMetric(importing.Seconds(), "import-s")
				b.ReportMetric(s.peakMemory(), "import-MiB")
				s.restart()
				games := decode[struct{ Games []struct{ ID string } }](s.call(s.key, "GET", "/api/v1/games", "").is(200)).Games
				b.ReportMetric(timeOf(func() { all(200, "GET", "", func(i int) string { return "/games/" + games[i].ID }) }).Seconds(), "open-s")
				b.ReportMetric(s.peakMemory(), "open-MiB")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkNoisyPhone times a script's moves, sent one after another, while another phone asks for a page on many connections.
func BenchmarkNoisyPhone(b *testing.B) {
	for _, connections := range []int{0, 60} {
		b.Run(fmt.Sprint(connections, "-connections"), func(b *testing.B) {
			g := serve(b).create(plainGame).seated()
			ctx, stop := context.WithCancel(b.Context())
			var asking sync.WaitGroup
			var asked atomic.Int64
			for range connections {
				asking.Go(func() {
					for ; ctx.Err() == nil; asked.Add(1) {
						g.try(g.key, "GET", "/sheet/gemguardian", "")
					}
				})
			}
			var times []time.Duration
			for b.Loop() {
				times = append(times,
					timeOf(func() { g.post("light", "moves", `{"move": "place grenth"}`).is(200) }),
					timeOf(func() { g.post("light", "undo", "").is(200) }))
			}
			stop()
			asking.Wait()
			reportTimes(b, "move", times)
			b.ReportMetric(float64(len(times))/b.Elapsed().Seconds(), "moves/s")
			b.ReportMetric(float64(asked.Load())/b.Elapsed().Seconds(), "noise/s")
		})
	}
}
