package coach

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/engine/internal/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/puzzles"
)

var puzzleGames = flag.Uint64("games", 2500, "how many games BenchmarkSetPuzzles looks through")

const (
	hardestGrade   = 3
	puzzlesInGrade = 12
	// maxTries is for each turn of a puzzle. A solution with more has so many ways to win that it is no puzzle.
	maxTries = 45
	// maxExtraMoves is how many moves the main line may have, besides two for each turn after the first.
	maxExtraMoves = 6
)

const puzzlesPreface = `# Written by BenchmarkSetPuzzles in engine/internal/coach: see docs/learning.md.
# Light is to play. Each line of a solution is a move of light's, then ">" and dark's answer, with light's next moves indented below.
# A move that is not listed fails, as does one marked "not".
`

// BenchmarkSetPuzzles writes the puzzles anew. It is a benchmark so that it runs only when asked for.
func BenchmarkSetPuzzles(b *testing.B) {
	found := map[int][]candidate{}
	coach, prover := New(), New().prover
	prover.ctx = b.Context()
	for seed := range *puzzleGames {
		moves := quickGame(start(b), coach, rand.New(rand.NewPCG(seed, 7)))
		for first, game := range [pegs.Sides][]pegs.Move{moves, shadesSwapped(moves)} {
			puzzle, has := puzzleIn(b, &prover, pegs.Side(first), game)
			if !has {
				continue
			}
			if c := describe(b, puzzle); c.Theme != "" {
				found[c.Turns] = append(found[c.Turns], c)
			}
		}
	}
	text := puzzlesPreface
	for turns := 1; turns <= hardestGrade; turns++ {
		if b.Logf("%d wins in %d", len(found[turns]), turns); len(found[turns]) < puzzlesInGrade {
			b.Fatal("that is too few: give it more -games")
		}
		for _, c := range maxVaried(found[turns], puzzlesInGrade) {
			text += "\n" + c.String()
		}
	}
	if err := os.WriteFile("../../../internal/puzzles/puzzles.txt", []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
}

type candidate struct {
	puzzles.Puzzle
	// traits are what it may have in common with others.
	traits []string
}

// quickGame is between two coaches who have little time, and now and then slip.
func quickGame(p sixgods.Position, coach *Coach, random *rand.Rand) (moves []pegs.Move) {
	const haste, slipOneIn, randomOpening, longest = 1000, 6, 4, 120
	for !p.Over() && len(moves) < longest {
		legal := p.Legal(nil)
		move := legal[random.IntN(len(legal))]
		if len(moves) >= randomOpening && random.IntN(slipOneIn) > 0 {
			move = coach.Advise(forPositions(haste), p).Move
		}
		moves = append(moves, move)
		p.Play(move)
	}
	return moves
}

// shadesSwapped returns the same game with the sides exchanged, so that dark's wins make puzzles too.
func shadesSwapped(moves []pegs.Move) []pegs.Move {
	swapped := slices.Clone(moves)
	for i, move := range moves {
		if move.Verb.Sign() != 0 {
			swapped[i].Piece = pegs.PieceOf(move.Piece.Side().Other(), move.Piece.God())
		}
	}
	return swapped
}

// puzzleIn returns only a game's earliest puzzle, so that no puzzle is the ending of another.
func puzzleIn(b *testing.B, prover *search, first pegs.Side, moves []pegs.Move) (puzzle puzzles.Puzzle, found bool) {
	const effort = 20_000
	puzzle.First = first.String()
	p := start(b, "first", puzzle.First)
	for _, move := range moves {
		if puzzle.Moves = append(puzzle.Moves, move.String()); !p.Play(move) || p.Mover() != pegs.Light {
			continue
		}
		for puzzle.Turns = 1; puzzle.Turns <= hardestGrade; puzzle.Turns++ {
			if wins, _ := prover.proves(&p, pegs.Light, 2*puzzle.Turns-1, effort); wins {
				if puzzle.Tries = solve(race{p, puzzle.Turns - 1}, maxTries, maxExtraMoves); puzzle.Tries != nil {
					return puzzle, true
				}
				break
			}
		}
	}
	return puzzle, false
}

// solve returns nothing for a position that would make a poor puzzle.
func solve(r race, triesEachTurn, extraMoves int) []puzzles.Try {
	s := solver{referee{}, triesEachTurn * (r.spare + 1)}
	if s.slack(r) != 0 {
		return nil
	}
	if keys := slices.DeleteFunc(r.Legal(nil), func(move pegs.Move) bool { return !s.wins(r.after(move)) }); len(keys) != 1 {
		return nil
	}
	tries := s.tries(r)
	if s.room < 0 || s.gaveUp() {
		return nil
	}
	if length := len(mainLine(tries)); length < r.spare+2 || length > 2*r.spare+extraMoves {
		return nil
	}
	return tries
}

type solver struct {
	referee
	room int
}

func (s *solver) tries(r race) []puzzles.Try {
	if r.ended() || s.room < 0 {
		return nil
	}
	var wins, failures []puzzles.Try
	slack := map[string]int{}
	for _, move := range r.Legal(nil) {
		next := r.after(move)
		try := puzzles.Try{Move: move.String(), Fails: !s.wins(next)}
		for slack[try.Move] = s.slack(next); next.awaits(pegs.Dark); {
			defence := slices.MinFunc(likeliestFirst(next), func(a, b pegs.Move) int { return s.slack(next.after(a)) - s.slack(next.after(b)) })
			try.Answer, next = append(try.Answer, defence.String()), next.after(defence)
		}
		if !try.Fails {
			s.room--
			try.Next = s.tries(next)
			wins = append(wins, try)
		} else if try.Answer != nil {
			failures = append(failures, try)
		}
	}
	slices.SortStableFunc(wins, func(a, b puzzles.Try) int {
		return cmp.Or(slack[b.Move]-slack[a.Move], len(mainLine(a.Next))-len(mainLine(b.Next)))
	})
	return append(wins, failures...)
}

func mainLine(tries []puzzles.Try) (line []puzzles.Try) {
	for ; len(tries) > 0; tries = tries[0].Next {
		line = append(line, tries[0])
	}
	return line
}

// stateOf returns a puzzle's position as a state, which tells of its moves.
func stateOf(t testing.TB, puzzle puzzles.Puzzle) rules.State {
	t.Helper()
	state, err := sixgods.Game.Start(1, map[string]string{"first": puzzle.First, "setup": puzzle.Setup, "opposing": "on", "pieces": "1"})
	if err != nil {
		t.Fatal(err)
	}
	state, _ = tell(t, state, puzzle.Moves...)
	return state
}

// tell plays moves, and returns their events.
func tell(t testing.TB, state rules.State, moves ...string) (_ rules.State, events []rules.Event) {
	t.Helper()
	for _, move := range moves {
		outcome, err := state.Apply("", move)
		if err != nil {
			t.Fatal(err)
		}
		state, events = outcome.Next, append(events, outcome.Events...)
	}
	return state, events
}

// describe finds a puzzle's theme and traits in the story of its main line.
func describe(t testing.TB, puzzle puzzles.Puzzle) candidate {
	t.Helper()
	state := stateOf(t, puzzle)
	play := func(moves ...string) (events []rules.Event) {
		state, events = tell(t, state, moves...)
		return events
	}
	line, answers := mainLine(puzzle.Tries), 0
	var themes []string
	for _, try := range line {
		for _, event := range play(try.Move) {
			if theme := themeOf(event); theme != "" && !slices.Contains(themes, theme) {
				themes = append(themes, theme)
			}
		}
		play(try.Answer...)
		answers += min(len(try.Answer), 1)
	}
	puzzle.Theme = strings.Join(themes, ", ")
	traits := []string{puzzle.Theme, "from " + line[0].Move, "to " + line[len(line)-1].Move, fmt.Sprint(len(line), " moves")}
	if answers < puzzle.Turns-1 {
		traits = append(traits, "dark misses a turn")
	}
	return candidate{puzzle, append(traits, themes...)}
}

func themeOf(event rules.Event) string {
	if event.Kind == "power" {
		return fmt.Sprint(event.Args[len(event.Args)-1])
	}
	return map[string]string{"SG-9": "a reset", "SG-10": "Opposing Gods"}[event.Ruling]
}

// maxVaried picks so many puzzles, each the least like those before it, and puts the shortest first.
func maxVaried(candidates []candidate, count int) (picked []candidate) {
	used := map[string]int{}
	staleness := func(c candidate) (sum float64) {
		for _, trait := range c.traits {
			sum += math.Pow(float64(used[trait]), 2)
		}
		return sum / float64(len(c.traits))
	}
	for range count {
		slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(staleness(a), staleness(b)) })
		picked, candidates = append(picked, candidates[0]), candidates[1:]
		for _, trait := range picked[len(picked)-1].traits {
			used[trait]++
		}
	}
	slices.SortStableFunc(picked, func(a, b candidate) int { return len(mainLine(a.Tries)) - len(mainLine(b.Tries)) })
	return picked
}
