package dice

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/fairness"
)

func describeFairness(counts fairness.Counts, dicePerThrow int) string {
	switch counts.Verdict() {
	case fairness.TooFew:
		return fmt.Sprintf("Too few rolls to tell: %d so far, and it takes %d.", counts.Throws, fairness.EnoughFaces/dicePerThrow)
	case fairness.Suspect:
		return fmt.Sprintf("Suspicious, after %d rolls. Fair dice look this uneven only about once in a hundred.", counts.Throws)
	default:
		return fmt.Sprintf("No sign of bias in %d rolls. A slight one takes thousands to show.", counts.Throws)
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
		parts[i] = fmt.Sprintf("%s: %d, fair %.0f", strings.Join(b.labels, " and "), b.count, b.expected)
	}
	return strings.Join(parts, "; ")
}
