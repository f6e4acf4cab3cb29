package coach

import (
	"fmt"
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

const reducingPreface = `# Written by BenchmarkSetReducingPuzzles in engine/internal/coach: see docs/learning.md. It is laid out as puzzles.txt is.
`

const puzzlesForPower = 4

// reducingPower is Mercy or Judgment.
type reducingPower struct {
	name, ruling string
	// kormirs are ways to set Kormir up so that one change wakes it. Dark's Judgment serves as well as light's, since it cannot be declined.
	kormirs []string
}

var reducingPowers = []reducingPower{
	{"Mercy", "SG-16", []string{"light kormir 1", "light kormir 1", "light kormir 2, dark kormir 1"}},
	{"Judgment", "SG-17", []string{"light kormir 3", "dark kormir 3", "light kormir 4, dark kormir 1", "dark kormir 4, light kormir 1"}},
}

// BenchmarkSetReducingPuzzles writes the puzzles of Mercy and Judgment anew. Whole games seldom turn on those
// powers, so it tries random positions in which one could wake. It is a benchmark so that it runs only when asked for.
func BenchmarkSetReducingPuzzles(b *testing.B) {
	positionsByTurns := [...]int{1: 500_000, 2: 60_000}
	const enoughInGrade = 25
	prover, text := New().prover, reducingPreface
	prover.ctx = b.Context()
	for i, power := range reducingPowers {
		var found []candidate
		for turns, positions := range positionsByTurns {
			random, wanted := rand.New(rand.NewPCG(uint64(i), uint64(turns))), len(found)+enoughInGrade
			for ; positions > 0 && len(found) < wanted; positions-- {
				kormir := power.kormirs[random.IntN(len(power.kormirs))]
				if c, isPuzzle := power.puzzleFrom(b, &prover, kormir, randomSetup(random), turns); isPuzzle {
					found = append(found, c)
				}
			}
		}
		b.Logf("%d puzzles need %s", len(found), power.name)
		// Of puzzles that are equally unlike the rest, the one with the fewest ways to win is taken.
		slices.SortStableFunc(found, func(a, b candidate) int { return len(a.String()) - len(b.String()) })
		picked := maxVaried(found, min(len(found), puzzlesForPower))
		slices.SortStableFunc(picked, func(a, b candidate) int { return a.Turns - b.Turns })
		for _, c := range picked {
			text += "\n" + c.String()
		}
	}
	if err := os.WriteFile("../../../internal/puzzles/reducing.txt", []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
}

// randomSetup fills every domain but Kormir, perhaps as the rules would not allow. The side that it names first in a domain has the claim.
func randomSetup(random *rand.Rand) string {
	counts := [pegs.Sides][]int{{0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4}, {0, 0, 0, 0, 0, 1, 1, 1, 2, 3, 4}}
	var entries []string
	for domain := range pegs.God(pegs.Gods) {
		claimant := pegs.Side(random.IntN(pegs.Sides))
		for _, side := range []pegs.Side{claimant, claimant.Other()} {
			if count := counts[side][random.IntN(len(counts[side]))]; count > 0 && domain != pegs.Kormir {
				entries = append(entries, fmt.Sprint(pegs.PieceOf(side, domain), " ", count))
			}
		}
	}
	return strings.Join(entries, ", ")
}

func (power reducingPower) puzzleFrom(t testing.TB, prover *search, kormir, others string, turns int) (_ candidate, isPuzzle bool) {
	t.Helper()
	// These wins come by long chains, whose moves can be made in many orders.
	const effort, triesEachTurn, extraMoves = 20_000, 250, 8
	winsFrom := func(setup string, turns int) (sixgods.Position, bool) {
		p, err := sixgods.NewPosition(rules.Values{"first": "light", "setup": setup, "opposing": "on", "pieces": "1"})
		if err != nil || turns == 0 {
			return p, false
		}
		wins, _ := prover.proves(&p, pegs.Light, 2*turns-1, effort)
		return p, wins
	}
	puzzle := puzzles.Puzzle{Turns: turns, Power: power.name, First: "light", Setup: kormir + ", " + others}
	// The prover is quick, and leaves few positions for the referee.
	p, wins := winsFrom(puzzle.Setup, turns)
	if !wins {
		return candidate{}, false
	}
	_, winsSooner := winsFrom(puzzle.Setup, turns-1)
	if _, winsWithout := winsFrom(others, turns); winsSooner || winsWithout {
		return candidate{}, false
	}
	if puzzle.Tries = solve(race{p, turns - 1}, triesEachTurn, extraMoves); !power.isNeeded(t, stateOf(t, puzzle), puzzle.Tries) {
		return candidate{}, false
	}
	c := describe(t, puzzle)
	c.traits = append(c.traits, kormir, fmt.Sprint("win in ", turns))
	return c, true
}

// isNeeded reports whether, in every way to win, a move of light's makes the power reduce a domain other than Kormir.
func (power reducingPower) isNeeded(t testing.TB, state rules.State, tries []puzzles.Try) bool {
	t.Helper()
	for _, try := range winning(tries) {
		next, events := tell(t, state, try.Move)
		acts := slices.ContainsFunc(events, func(event rules.Event) bool { return event.Ruling == power.ruling })
		reduces := slices.ContainsFunc(events, func(event rules.Event) bool { return event.Ruling == "SG-26" && event.Args[0] != pegs.Kormir.Title() })
		if next, _ = tell(t, next, try.Answer...); (!acts || !reduces) && !power.isNeeded(t, next, try.Next) {
			return false
		}
	}
	return len(tries) > 0
}

func TestMercyAndJudgmentEachHavePuzzlesThatCannotBeWonWithoutThem(t *testing.T) {
	t.Parallel()
	for _, power := range reducingPowers {
		count := 0
		for i, puzzle := range puzzles.All() {
			if puzzle.Power != power.name {
				continue
			}
			if count++; !power.isNeeded(t, stateOf(t, puzzle), puzzle.Tries) {
				t.Errorf("puzzle %d can be won without %s", i+1, power.name)
			}
		}
		if count != puzzlesForPower {
			t.Errorf("%s has %d puzzles", power.name, count)
		}
	}
}
