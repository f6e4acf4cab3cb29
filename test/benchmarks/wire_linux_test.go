package benchmarks_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// BenchmarkBytesAMove plays a game an iteration, of up to 600 moves, and counts what each move sends to each player's page.
func BenchmarkBytesAMove(b *testing.B) {
	for _, info := range engine.Games() {
		for _, tab := range []string{"play", "log"} {
			b.Run(info.ID+"/"+tab, func(b *testing.B) { bytesAMove(b, info.ID, tab) })
		}
	}
}

func bytesAMove(b *testing.B, game, tab string) {
	b.Helper()
	s, random := testserver.StartBinary(b), rand.New(rand.NewPCG(5, 5))
	var sent, whole []int
	for b.Loop() {
		s.FollowPages(game, tab, 600, random, func(_ *testserver.Game, _ string, event testserver.Event) {
			sent, whole = append(sent, event.Bytes), append(whole, len(event.Data))
		})
	}
	slices.Sort(sent)
	slices.Sort(whole)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(sent[len(sent)/2]), "median-B")
	b.ReportMetric(float64(sent[len(sent)*99/100]), "p99-B")
	b.ReportMetric(float64(whole[len(whole)/2]), "whole-page-B")
}
