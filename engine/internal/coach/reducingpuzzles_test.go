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

// reducingPowers has, for each power, the pieces that light has in Kormir when one more would wake it.
var reducingPowers = []struct {
	name     string
	inKormir int
}{{"Mercy", 1}, {"Judgment", 3}}

var wakingMove = pegs.Move{Verb: pegs.Place, Spot: pegs.Home(pegs.Light, pegs.Kormir)}

// BenchmarkSetReducingPuzzles writes the puzzles of Mercy and Judgment anew. Whole games seldom turn on those
// powers, so it tries random positions in which light can wake one. It is a benchmark so that it runs only when asked for.
func BenchmarkSetReducingPuzzles(b *testing.B) {
	// A longer win takes longer to look for, and is commoner.
	grades := [...]struct{ positions, kept int }{1: {400_000, 1}, 2: {60_000, 2}, 3: {6000, 1}}
	const enough = 12
	prover, text := New().prover, reducingPreface
	prover.ctx = b.Context()
	for _, power := range reducingPowers {
		for turns := 1; turns <= hardestGrade; turns++ {
			var found []candidate
			random := rand.New(rand.NewPCG(uint64(power.inKormir), uint64(turns)))
			for tried := 0; tried < grades[turns].positions && len(found) < enough; tried++ {
				puzzle := puzzles.Puzzle{Turns: turns, Power: power.name, First: pegs.Light.String(), Setup: randomSetup(random, power.inKormir)}
				p, err := sixgods.NewPosition(rules.Values{"first": puzzle.First, "setup": puzzle.Setup, "opposing": "on", "pieces": "1"})
				if err != nil || !onlyWakingSeemsToWin(&prover, p, turns) {
					continue
				}
				if puzzle.Tries = solve(race{p, turns - 1}); puzzle.Tries != nil && turnsOnItsPower(b, puzzle) {
					found = append(found, describe(b, puzzle))
				}
			}
			b.Logf("%d wins in %d with %s", len(found), turns, power.name)
			slices.SortStableFunc(found, func(a, b candidate) int { return len(a.String()) - len(b.String()) })
			for _, c := range found[:min(len(found), grades[turns].kept)] {
				text += "\n" + c.String()
			}
		}
	}
	if err := os.WriteFile("../../../internal/puzzles/reducing.txt", []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
}

// randomSetup may give one that the rules refuse. The side that it names first in a domain has the claim there.
func randomSetup(random *rand.Rand, inKormir int) string {
	counts := [pegs.Sides][]int{{0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4}, {0, 0, 0, 0, 1, 1, 1, 2, 3, 4}}
	var entries []string
	for domain := range pegs.God(pegs.Gods) {
		if domain == pegs.Kormir {
			entries = append(entries, fmt.Sprint("light kormir ", inKormir))
			continue
		}
		claimant := pegs.Side(random.IntN(pegs.Sides))
		for _, side := range []pegs.Side{claimant, claimant.Other()} {
			if count := counts[side][random.IntN(len(counts[side]))]; count > 0 {
				entries = append(entries, fmt.Sprint(pegs.PieceOf(side, domain), " ", count))
			}
		}
	}
	return strings.Join(entries, ", ")
}

// onlyWakingSeemsToWin is a quick sieve, so that few positions need the referee.
func onlyWakingSeemsToWin(prover *search, p sixgods.Position, turns int) bool {
	const effort = 20_000
	wins := func(move pegs.Move) bool {
		next, left := p, 2*turns-1
		if next.Play(move) {
			left--
		}
		if next.Over() || left == 0 {
			return next.Winner() == pegs.Light
		}
		proved, _ := prover.proves(&next, pegs.Light, left, effort)
		return proved
	}
	return wins(wakingMove) && !slices.ContainsFunc(p.Legal(nil), func(move pegs.Move) bool { return move != wakingMove && wins(move) })
}

// turnsOnItsPower reports whether the one winning move wakes the puzzle's power, the win needs Mercy to be
// used if that is the power, and a domain other than Kormir is reduced.
func turnsOnItsPower(t testing.TB, puzzle puzzles.Puzzle) bool {
	t.Helper()
	key, play := puzzle.Tries[0], storyteller(t, puzzle)
	events := play(key.Move)
	if !slices.ContainsFunc(events, func(event rules.Event) bool { return themeOf(event) == puzzle.Power }) {
		return false
	}
	if puzzle.Power == "Mercy" {
		answers := winning(key.Next)
		if len(key.Answer) > 0 || len(answers) != 1 || answers[0].Move != pegs.Accept.String() {
			return false
		}
		events = play(answers[0].Move)
	}
	return slices.ContainsFunc(events, func(event rules.Event) bool { return event.Ruling == "SG-26" && event.Args[0] != pegs.Kormir.Title() })
}

func TestMercyAndJudgmentEachHavePuzzlesThatTurnOnThem(t *testing.T) {
	t.Parallel()
	counts := map[string]int{}
	for i, puzzle := range puzzles.All() {
		if counts[puzzle.Power]++; puzzle.Power != "" && !turnsOnItsPower(t, puzzle) {
			t.Errorf("puzzle %d does not turn on %s", i+1, puzzle.Power)
		}
	}
	for _, power := range reducingPowers {
		if counts[power.name] < 3 {
			t.Errorf("%s has %d puzzles", power.name, counts[power.name])
		}
	}
}
