package trial

import (
	"fmt"
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/internal/prose"
)

// ending is who won a game.
type ending int

const (
	firstWon ending = iota
	secondWon
	unfinished
)

func endingOf(winner *string, first string) ending {
	switch {
	case winner == nil:
		return unfinished
	case *winner == first:
		return firstWon
	default:
		return secondWon
	}
}

type result struct {
	ending
	moves int
}

// results are the games so far under some rules.
type results []result

// z95 is how many standard deviations hold 95% of a normal distribution.
const z95 = 1.96

// share is a count out of some games.
type share struct{ count, of int }

func (r results) share(counts func(result) bool) (s share) {
	for _, game := range r {
		if s.of++; counts(game) {
			s.count++
		}
	}
	return s
}

func (s share) fraction() float64 { return float64(s.count) / float64(max(s.of, 1)) }

// bounds is Wilson's 95% interval, which stays honest for a count of none or of all.
func (s share) bounds() (low, high float64) {
	if s.of == 0 {
		return 0, 1
	}
	n, p := float64(s.of), s.fraction()
	middle, spread := p+z95*z95/(2*n), z95*math.Sqrt(p*(1-p)/n+z95*z95/(4*n*n))
	return max(0, (middle-spread)/(1+z95*z95/n)), min(1, (middle+spread)/(1+z95*z95/n))
}

func (s share) String() string {
	low, high := s.bounds()
	return fmt.Sprintf("%s (%.0f–%.0f%%)", prose.Percent(s.fraction()), math.Floor(100*low+1e-9), math.Ceil(100*high-1e-9))
}

// median returns the middle length, and the lengths whose ranks bound it with 95% confidence. It needs at least one game.
func (r results) median() (middle, low, high int) {
	lengths := make([]int, len(r))
	for i, game := range r {
		lengths[i] = game.moves
	}
	slices.Sort(lengths)
	half, spread := len(r)/2, int(math.Ceil(z95*math.Sqrt(float64(len(r)))/2))
	return lengths[half], lengths[max(half-spread-1, 0)], lengths[min(half+spread, len(r)-1)]
}

func (r results) usualLength() string {
	middle, low, high := r.median()
	if middle == moveLimit {
		return fmt.Sprintf("%d moves or more", moveLimit)
	}
	if high == moveLimit {
		return fmt.Sprintf("%d moves (%d or more)", middle, low)
	}
	return fmt.Sprintf("%d moves (%d–%d)", middle, low, high)
}

// row is one line of a plot, with a bar for each of the two rules.
type row struct {
	label           string
	house, standard share
}

func (t trial) row(label string, counts func(result) bool) row {
	return row{label, t.house.share(counts), t.standard.share(counts)}
}

func (t trial) winners() (rows []row) {
	for end, label := range [...]string{"The side that moves first", "The side that moves second", fmt.Sprintf("Nobody, within %d moves", moveLimit)} {
		rows = append(rows, t.row(label, func(game result) bool { return game.ending == ending(end) }))
	}
	return rows
}

func (t trial) lengths() (rows []row) {
	from := 1
	for _, to := range []int{25, 50, 100, 200, 400, 800} {
		least := from
		rows = append(rows, t.row(fmt.Sprintf("%d to %d moves", from, to), func(game result) bool { return game.moves >= least && game.moves <= to }))
		from = to + 1
	}
	return append(rows, t.row(fmt.Sprintf("%d moves or more", from), func(game result) bool { return game.moves >= from }))
}

// verdicts claims a difference only where the 95% ranges show one.
func (t trial) verdicts() []string {
	first, second := t.house.share(func(g result) bool { return g.ending == firstWon }), t.house.share(func(g result) bool { return g.ending == secondWon })
	fairness := "These games do not show that either side has an advantage."
	switch low, high := (share{first.count, first.count + second.count}).bounds(); {
	case first.count+second.count == 0:
		fairness = "Nobody won any of these games, so these rules may make it impossible to win."
	case low > .5:
		fairness = "Under these rules, the side that moves first wins more often."
	case high < .5:
		fairness = "Under these rules, the side that moves second wins more often."
	}
	_, low, high := t.house.median()
	length := "These games do not show that a game takes more or fewer moves than a standard one."
	if _, usualLow, usualHigh := t.standard.median(); high < usualLow {
		length = "A game usually takes fewer moves than a standard one."
	} else if low > usualHigh {
		length = "A game usually takes more moves than a standard one."
	}
	return []string{fairness, length}
}
