package lessons

import (
	"slices"
	"sync"

	"github.com/pegwarden/pegwarden/companion/internal/pages/sixgods"
	"github.com/pegwarden/pegwarden/engine"
)

// lesson is an exercise as it is written: steps in a row.
type lesson struct {
	id           int
	title, setup string
	steps        []step
	// finalHeading and finalAdvice end it.
	finalHeading, finalAdvice string
	lights                    bool
}

type step struct {
	goal, advice string
	right        []string
	answer       []string
	// wrongMoveHint is said of a wrong move that is not among the mistakes.
	wrongMoveHint string
	mistakes      []mistake
}

// mistake is a tempting wrong move.
type mistake struct {
	move, why string
	answer    []string
}

// Lessons returns the tutorial, in order.
var Lessons = sync.OnceValue(func() (all []Exercise) {
	for _, l := range lessons {
		all = append(all, l.exercise())
	}
	return all
})

func (l lesson) exercise() Exercise {
	next := &stage{goal: l.finalHeading, advice: l.finalAdvice}
	for _, step := range slices.Backward(l.steps) {
		s := &stage{goal: step.goal, advice: step.advice, otherwise: failedStage(step.wrongMoveHint)}
		for _, move := range step.right {
			s.branches = append(s.branches, branch{move, step.answer, next})
		}
		for _, mistake := range step.mistakes {
			s.branches = append(s.branches, branch{mistake.move, mistake.answer, failedStage(mistake.why)})
		}
		next = s
	}
	start := func() (*engine.Game, error) { return engine.Start(sixgods.ID, map[string]string{"setup": l.setup}) }
	return Exercise{ID: l.id, Title: l.title, Lights: l.lights, start: start, first: next}
}

func light(domains ...string) []string { return placements("light", domains) }
func dark(domains ...string) []string  { return placements("dark", domains) }

func placements(shade string, domains []string) (moves []string) {
	for _, domain := range domains {
		moves = append(moves, "place "+shade+" "+domain)
	}
	return moves
}
