package coach

import (
	"fmt"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/puzzles"
)

// race is a position of a puzzle. The coach counts both sides' turns, but a puzzle counts only light's,
// so a turn that dark misses or gains changes nothing.
type race struct {
	sixgods.Position
	// spare is how many more turns light may begin. It is -1 once the last of them has ended.
	spare int
}

func (r race) after(move pegs.Move) race {
	if r.Play(move) && (r.spare == 0 || r.Mover() == pegs.Light) {
		r.spare--
	}
	return r
}

func (r race) ended() bool { return r.Over() || r.spare < 0 }

func (r race) awaits(side pegs.Side) bool { return !r.ended() && r.Mover() == side }

// referee is a plain search, like oracle, that counts turns as a puzzle does.
type referee map[race]bool

// maxRaces keeps each puzzle quick to check. A referee that has seen more gives up, and is not to be believed.
const maxRaces = 60_000

func (known referee) gaveUp() bool { return len(known) > maxRaces }

func (known referee) wins(r race) bool {
	if r.ended() {
		return r.Winner() == pegs.Light
	}
	wins, seen := known[r]
	if seen || known.gaveUp() {
		return wins
	}
	// If dark can come back here by making light miss turn after turn, that is no win.
	known[r] = false
	for _, move := range likeliestFirst(r) {
		if wins = known.wins(r.after(move)); wins == (r.Mover() == pegs.Light) {
			break
		}
	}
	known[r] = wins
	return wins
}

func likeliestFirst(r race) []pegs.Move {
	moves := r.Legal(nil)
	if r.spare == 0 {
		return moves
	}
	worth := map[pegs.Move]int{}
	for _, move := range moves {
		next := r.after(move)
		if worth[move] = next.Evaluate(r.Mover()); next.Winner() == r.Mover() {
			worth[move] = win
		}
	}
	slices.SortStableFunc(moves, func(a, b pegs.Move) int { return worth[b] - worth[a] })
	return moves
}

// slack is how many of its spare turns light can do without. It is -1 if light cannot win in time.
func (known referee) slack(r race) int {
	if r.ended() && known.wins(r) {
		return r.spare + 1
	}
	slack := -1
	for ; r.spare >= 0 && known.wins(r); r.spare-- {
		slack++
	}
	return slack
}

func legalMove(t *testing.T, p sixgods.Position, text string) pegs.Move {
	t.Helper()
	move := pegs.MustMove(text)
	if !slices.Contains(p.Legal(nil), move) {
		t.Fatalf("%q is not legal in %+v", text, p)
	}
	return move
}

func checkTries(t *testing.T, known referee, r race, tries []puzzles.Try) {
	t.Helper()
	if r.ended() {
		if r.Winner() != pegs.Light || len(tries) > 0 {
			t.Errorf("a solution does not end with light's win: %+v", r)
		}
		return
	}
	if r.Mover() != pegs.Light {
		t.Fatalf("dark's answer stops short: %+v", r)
	}
	for _, move := range r.Legal(nil) {
		accepted := slices.ContainsFunc(tries, func(try puzzles.Try) bool { return try.Move == move.String() && !try.Fails })
		if wins := known.wins(r.after(move)); wins != accepted {
			t.Errorf("that %q wins in time is %t, and that it is accepted is %t: %+v", move, wins, accepted, r)
		}
	}
	for _, try := range tries {
		next := checkAnswer(t, known, r.after(legalMove(t, r.Position, try.Move)), try.Answer)
		if !try.Fails {
			checkTries(t, known, next, try.Next)
		}
	}
}

// checkAnswer demands that no move of dark's would hold out longer. So after a move that fails, it demands a refutation.
func checkAnswer(t *testing.T, known referee, r race, answer []string) race {
	t.Helper()
	for _, text := range answer {
		if !r.awaits(pegs.Dark) {
			t.Fatalf("%q is not dark's to play: %+v", text, r)
		}
		next := r.after(legalMove(t, r.Position, text))
		for _, other := range r.Legal(nil) {
			if slack := known.slack(next); slack >= 0 && known.slack(r.after(other)) < slack {
				t.Errorf("%q is a better defence than %q: %+v", other, text, r)
			}
		}
		r = next
	}
	return r
}

func TestEveryPuzzleTakesJustItsTurnsAndAcceptsJustTheMovesThatWin(t *testing.T) {
	t.Parallel()
	grades := map[int]int{}
	for i, puzzle := range puzzles.All() {
		if puzzle.Power == "" {
			grades[puzzle.Turns]++
		}
		if testing.Short() && puzzle.Turns > 2 {
			continue
		}
		t.Run(fmt.Sprint(i+1), func(t *testing.T) {
			r, known, newTurn := race{start(t, "first", puzzle.First, "setup", puzzle.Setup), puzzle.Turns - 1}, referee{}, true
			for _, text := range puzzle.Moves {
				newTurn = r.Play(legalMove(t, r.Position, text))
			}
			if slack := known.slack(r); slack != 0 || !newTurn {
				t.Errorf("it has %d turns to spare, and that it starts with a turn is %t", slack, newTurn)
			}
			if keys := winning(puzzle.Tries); len(keys) != 1 {
				t.Errorf("%d first moves win", len(keys))
			}
			if checkTries(t, known, r, puzzle.Tries); known.gaveUp() {
				t.Error("it is too large to check")
			}
		})
	}
	for turns := 1; turns <= hardestGrade; turns++ {
		if grades[turns] != puzzlesInGrade {
			t.Errorf("%d puzzles are wins in %d", grades[turns], turns)
		}
	}
}

func winning(tries []puzzles.Try) []puzzles.Try {
	return slices.DeleteFunc(slices.Clone(tries), func(try puzzles.Try) bool { return try.Fails })
}
