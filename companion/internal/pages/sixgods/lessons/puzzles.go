package lessons

import (
	"fmt"
	"strings"
	"sync"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/puzzles"
)

var puzzleGoals = [...]string{1: "Win this turn", 2: "Win in two turns", 3: "Win in three turns"}

var puzzleAdvice = [...]string{
	1: "You are Light. Find the chain that fills a domain before your turn ends.",
	2: "You are Light. Win by the end of your second turn, whatever Dark does.",
	3: "You are Light. Win by the end of your third turn, whatever Dark does.",
}

// Puzzles returns the puzzles, easiest first. Those of one grade share a title.
var Puzzles = sync.OnceValue(func() (all []Exercise) {
	for _, puzzle := range puzzles.All() {
		record := fmt.Sprintf("game: sixgods\nfirst: %s\n%s\n", puzzle.First, strings.Join(puzzle.Moves, "\n"))
		start := func() (*engine.Game, error) { return engine.ReadRecord([]byte(record)) }
		first := stageOf(puzzle.Tries)
		first.advice = puzzleAdvice[puzzle.Turns]
		all = append(all, Exercise{Title: puzzleGoals[puzzle.Turns], Theme: puzzle.Theme, turns: puzzle.Turns, first: first, start: start})
	}
	return all
})

func stageOf(tries []puzzles.Try) *stage {
	if len(tries) == 0 {
		return &stage{goal: "Solved!", advice: "Nothing that Dark could do would have stopped that."}
	}
	s := &stage{otherwise: failedStage("After that move, there is no way to win in time.")}
	for _, try := range tries {
		next := failedStage("Dark has an answer, told below, and then there is no way to win in time.")
		if !try.Fails {
			next = stageOf(try.Next)
		}
		s.branches = append(s.branches, branch{try.Move, try.Answer, next})
	}
	return s
}

func failedStage(why string) *stage { return &stage{goal: "Not that way", advice: why, missed: true} }
