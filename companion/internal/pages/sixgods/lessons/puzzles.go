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
	1: "You are Light. Use powers to fill a domain with six of your pegs before this turn ends.",
	2: "You are Light. Find a way to win by the end of your second turn, whatever Dark does.",
	3: "You are Light. Find a way to win by the end of your third turn, whatever Dark does.",
}

var powerAdvice = map[string]string{
	"Mercy":    "You are Light, and will need Mercy. The shapes on the rim show each claim.",
	"Judgment": "You are Light, and will need Judgment. It does the same whichever side wakes it.",
}

// Puzzles returns the puzzles, in groups that share a title. A new one goes at the end, since its place is its ID.
var Puzzles = sync.OnceValue(func() (all []Exercise) {
	for i, puzzle := range puzzles.All() {
		record := fmt.Sprintf("game: sixgods\nfirst: %s\nsetup: %s\n%s\n", puzzle.First, puzzle.Setup, strings.Join(puzzle.Moves, "\n"))
		start := func() (*engine.Game, error) { return engine.ReadRecord([]byte(record)) }
		first := stageOf(puzzle.Tries)
		first.advice = puzzleAdvice[puzzle.Turns]
		title := puzzleGoals[puzzle.Turns]
		if puzzle.Power != "" {
			title, first.advice = "Win with "+puzzle.Power, powerAdvice[puzzle.Power]
		}
		all = append(all, Exercise{ID: i + 1, Title: title, Theme: puzzle.Theme, turns: puzzle.Turns, first: first, start: start})
	}
	return all
})

func stageOf(tries []puzzles.Try) *stage {
	if len(tries) == 0 {
		return &stage{goal: "Solved!", advice: "You won, and nothing that Dark could have done would have stopped you."}
	}
	s := &stage{otherwise: failedStage("After that move, there is no way to win in time.")}
	for _, try := range tries {
		next := failedStage("Dark has an answer, and then you cannot win in time. The moves are listed below.")
		if !try.Fails {
			next = stageOf(try.Next)
		}
		s.branches = append(s.branches, branch{try.Move, try.Answer, next})
	}
	return s
}

func failedStage(why string) *stage {
	return &stage{goal: "That is not the right move", advice: why, missed: true}
}
