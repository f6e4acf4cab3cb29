package goodvsbad

import (
	"math"
	"sync"

	public "github.com/pegwarden/pegwarden/engine/goodvsbad"
)

const dieFaces = 6

// distribution gives the chance of each total of a pool of dice.
type distribution []float64

func (p distribution) plusDie() distribution {
	next := make(distribution, len(p)+dieFaces)
	for total, chance := range p {
		for face := 1; face <= dieFaces; face++ {
			next[total+face] += chance / dieFaces
		}
	}
	return next
}

// distributions keeps that of each pool so far, since a view may need dozens, and each is made from the one before.
var distributions = struct {
	sync.Mutex
	known []distribution
}{known: []distribution{{1}}}

func distributionOf(dice int) distribution {
	distributions.Lock()
	defer distributions.Unlock()
	for len(distributions.known) <= dice {
		distributions.known = append(distributions.known, distributions.known[len(distributions.known)-1].plusDie())
	}
	return distributions.known[dice]
}

// compareTotals compares two totals, of which the first has an edge added.
func compareTotals(first, second distribution, edge int) (win, tie, lose float64) {
	below, reached := 0.0, 0
	for total, chance := range first {
		for ; reached < min(total+edge, len(second)); reached++ {
			below += second[reached]
		}
		level := 0.0
		if reached == total+edge && reached < len(second) {
			level = second[reached]
		}
		win, tie, lose = win+chance*below, tie+chance*level, lose+chance*max(1-below-level, 0)
	}
	return min(win, 1), tie, min(lose, 1)
}

// largestCountedPool keeps distributions to a megabyte. With no last round, stats and their pools grow without end.
const largestCountedPool = 200

// comparePools is compareTotals for two numbers of dice.
func comparePools(first, second, edge int) (win, tie, lose float64) {
	// A stat that has overflowed rolls no dice.
	if first, second = max(first, 0), max(second, 0); max(first, second) > largestCountedPool {
		return compareByCurve(first, second, edge)
	}
	return compareTotals(distributionOf(first), distributionOf(second), edge)
}

// compareByCurve takes the lead of one total over another to be normally distributed, as with hundreds of dice it very nearly is.
func compareByCurve(first, second, edge int) (win, tie, lose float64) {
	const mean, variance = (dieFaces + 1) / 2.0, (dieFaces*dieFaces - 1) / 12.0
	lead, spread := mean*float64(first-second)+float64(edge), math.Sqrt(2*variance*float64(first+second))
	// Rounding keeps the last bits, which differ between processors, out of views and self-play.
	above := func(margin float64) float64 { return math.Round(math.Erfc(margin/spread)/2*1e9) / 1e9 }
	win, lose = above(0.5-lead), above(0.5+lead)
	return win, max(1-win-lose, 0), lose
}

// odds needs a fight whose stat is named, or whose card is drawn.
func (s *state) odds(g fight) (o public.Odds) {
	o.Dice[attack] = s.pool(g, attack)
	edge := -s.jinx(g.fighters[attack])
	if !g.isDuel() {
		// Reaching the target is beating one less.
		win, tie, lose := comparePools(o.Dice[attack], 0, edge+1-s.cards[g.card].power)
		o.Win, o.Lose = win, min(tie+lose, 1)
		return o
	}
	o.Dice[defence] = s.pool(g, defence)
	if edge += s.jinx(g.fighters[defence]); o.Dice[attack] == 0 || o.Dice[defence] == 0 {
		edge = 0
	}
	o.Win, o.Tie, o.Lose = comparePools(o.Dice[attack], o.Dice[defence], edge)
	return o
}

// bestOdds are those of a duel with no helpers, in the stat that is likeliest to win.
func (s *state) bestOdds(f, foe id) (best public.Odds) {
	for i, t := range s.nameable(f).list() {
		if o := s.odds(fight{fighters: [2]id{f, foe}, tests: t.alone()}); i == 0 || o.Win > best.Win {
			best = o
		}
	}
	return best
}

// chanceIn is that of beating the next card of a deck alone. Which cards are left is public, as every one was drawn face up.
func (s *state) chanceIn(f id, from deck) (chance float64) {
	cards := s.piles[from]
	if len(cards) == 0 {
		cards = s.discards[from]
	}
	for _, c := range cards {
		chance += s.odds(fight{fighters: [2]id{f, nobody}, tests: s.cards[c].tests, card: c}).Win / float64(len(cards))
	}
	return min(chance, 1)
}
