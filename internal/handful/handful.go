// Package handful says what some dice that were thrown together are in the dice log, and whether a game can take them.
package handful

import "slices"

// Die is one die as it lies.
type Die struct {
	Face  int
	Black bool
}

// Split returns the throws that the log keeps, each as the places of its one or two dice. Most people's dice are all
// alike, so any two are a pair. Of more, only two black dice beside a white one are, and then the pair comes first.
func Split(dice []Die) (throws [][]int) {
	var black, white []int
	for at, die := range dice {
		if throws = append(throws, []int{at}); die.Black {
			black = append(black, at)
		} else {
			white = append(white, at)
		}
	}
	switch {
	case len(dice) == 2:
		return [][]int{{0, 1}}
	case len(black) == 2 && len(white) == 1:
		return [][]int{black, white}
	default:
		return throws
	}
}

// Need is what the roll that a game awaits still lacks. The zero Need is that of a game which awaits none.
type Need struct {
	Dice int
	// Pair is true if the dice must be thrown together, as a spell's are.
	Pair bool
}

// Takes reports whether a throw of so many dice goes towards the roll, with none left over.
func (n Need) Takes(dice int) bool { return dice > 0 && dice <= n.Dice && (!n.Pair || dice == 2) }

// Counted returns how many of the dice go towards the roll. It reports false if there are too many, and
// nothing tells which of them were meant.
func (n Need) Counted(dice []Die) (count int, plain bool) {
	switch {
	case n.Takes(len(dice)):
		return len(dice), true
	case n.Dice == 0 || len(dice) < n.Dice:
		return 0, true
	case n.Pair && slices.ContainsFunc(Split(dice), func(throw []int) bool { return len(throw) == 2 }):
		return 2, true
	default:
		return 0, false
	}
}
