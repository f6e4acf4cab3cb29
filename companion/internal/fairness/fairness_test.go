package fairness

import (
	"math/rand/v2"
	"testing"
)

// die lists its faces, each as often as it is likely.
type die []int

var (
	fair = die{1, 2, 3, 4, 5, 6}
	// loaded shows six twice as often as any other face.
	loaded = die{1, 2, 3, 4, 5, 6, 6}
)

// suspectRate returns the share of seeded logs that are called Suspect.
func suspectRate(logs, throws int, dice ...die) float64 {
	random, suspects := rand.New(rand.NewPCG(1, uint64(throws))), 0
	for range logs {
		tallies := map[[2]int]int{}
		for range throws {
			var faces [2]int
			for i, d := range dice {
				faces[i] = d[random.IntN(len(d))]
			}
			tallies[faces]++
		}
		var counts Counts
		for faces, times := range tallies {
			counts.Add(faces[:len(dice)], times)
		}
		if counts.Verdict() == Suspect {
			suspects++
		}
	}
	return float64(suspects) / float64(logs)
}

func TestFairDiceAreSuspectedAboutOnceInAHundred(t *testing.T) {
	for _, dice := range [][]die{{fair}, {fair, fair}} {
		for _, throws := range []int{60, 180, 600} {
			// With 10,000 logs, three standard errors of a 1% rate are 0.3%.
			rate := suspectRate(10_000, throws, dice...)
			t.Logf("%d dice, %d throws: %.2f%%", len(dice), throws, 100*rate)
			if rate < 0.005 || rate > 0.013 {
				t.Errorf("%d dice, %d throws: %.2f%% are suspected", len(dice), throws, 100*rate)
			}
		}
	}
}

func TestLoadedDiceAreCaught(t *testing.T) {
	for name, test := range map[string]struct {
		throws int
		dice   []die
	}{
		"a loaded white die":          {300, []die{loaded}},
		"two loaded black dice":       {200, []die{loaded, loaded}},
		"one loaded black die":        {700, []die{loaded, fair}},
		"opposite loads, even in all": {400, []die{{1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 5, 6}, {1, 2, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6}}},
	} {
		rate := suspectRate(1000, test.throws, test.dice...)
		t.Logf("%s, %d throws: %.1f%%", name, test.throws, 100*rate)
		if rate < 0.95 {
			t.Errorf("%s is caught in only %.1f%% of logs", name, 100*rate)
		}
	}
}

func TestAFewRollsTellNothing(t *testing.T) {
	var counts Counts
	if counts.Add([]int{6, 6}, 29); counts.Verdict() != TooFew {
		t.Error("29 throws gave a verdict")
	}
	if counts.Add([]int{6, 6}, 1); counts.Verdict() != Suspect || counts.ByPair[Pairs-1] != 30 {
		t.Errorf("30 double sixes gave %+v", counts)
	}
}
