package dice

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/fairness"
	"github.com/pegwarden/pegwarden/internal/prose"
)

func describeFairness(counts fairness.Counts, dicePerThrow int) string {
	switch counts.Verdict() {
	case fairness.TooFew:
		return fmt.Sprintf("It is too early to tell. Pegwarden needs %d throws to judge, and has %d so far.", fairness.EnoughFaces/dicePerThrow, counts.Throws)
	case fairness.Suspect:
		return fmt.Sprintf("These dice may be unfair. In %d throws, some numbers have come up much more often than others. "+
			"Fair dice look this uneven only about one time in a hundred. Keep throwing, and if this warning stays, try other dice.", counts.Throws)
	default:
		return fmt.Sprintf("These dice look fair. In %d throws, no number has come up more often than luck can explain. "+
			"Dice that are only slightly unfair would take thousands of throws to catch.", counts.Throws)
	}
}

// A chart is drawn on these units, with its labels below.
const chartWidth, chartHeight = 336.0, 90.0

type bar struct {
	labels           []string
	count            int
	expected         float64
	left, width      float64
	top, expectedTop float64
}

func barsOf(counts []int, expected []float64, label func(index int) []string) []bar {
	highest := max(float64(slices.Max(counts)), slices.Max(expected), 1)
	// The room above the highest bar is for its count.
	height := func(value float64) float64 { return math.Round(chartHeight - (chartHeight-16)*value/highest) }
	bars := make([]bar, len(counts))
	for i, count := range counts {
		width := chartWidth / float64(len(counts))
		bars[i] = bar{label(i), count, expected[i], float64(i) * width, width, height(float64(count)), height(expected[i])}
	}
	return bars
}

func faceBars(counts fairness.Counts) []bar {
	return barsOf(counts.ByFace[:], counts.ExpectedFaces(), func(i int) []string { return []string{strconv.Itoa(i + 1)} })
}

func pairBars(counts fairness.Counts) []bar {
	return barsOf(counts.ByPair[:], counts.ExpectedPairs(), func(i int) []string {
		low, high := fairness.Pair(i)
		return []string{strconv.Itoa(low), strconv.Itoa(high)}
	})
}

func describeBars(bars []bar) string {
	parts := make([]string, len(bars))
	for i, b := range bars {
		parts[i] = fmt.Sprintf("%s came up %s, and about %.0f would be fair", strings.Join(b.labels, " and "), prose.Counted(b.count, "time", "times"), b.expected)
	}
	return strings.Join(parts, "; ")
}
