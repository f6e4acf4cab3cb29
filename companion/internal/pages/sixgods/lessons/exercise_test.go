package lessons

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/puzzles"
)

// claims says, for each lesson, what the engine must tell of it. They are regular expressions.
var claims = map[string]struct {
	// goals has, for each step, what the right moves set off and no other does.
	goals []string
	// mistakes has what follows from each slip, and story what follows from the right moves and dark's answers.
	mistakes []string
	story    string
}{
	"Place a peg": {
		goals:    []string{"places in Grenth", `^Light places in \w+\.$`},
		mistakes: []string{"Opposing Gods: Light loses one in Grenth and one in Melandru"}, story: "Dark places",
	},
	"Six to win":      {goals: []string{"wins"}, mistakes: []string{"Lyssa is full and mixed"}, story: "Light fills Melandru"},
	"Spoil and reset": {goals: []string{"in Lyssa", "is emptied"}, story: "Dark places in Grenth.*Grenth is full and mixed"},
	"Wake a power": {
		goals:    []string{"holds Dwayna with two and wakes Healing Touch", "wakes"},
		mistakes: []string{"wakes Grip"}, story: "Grip of Entropy.*Dark misses a turn",
	},
	"Hammer and bar": {goals: []string{"wakes Furious Hammer", "holds Dwayna with four and wakes Shining Bulwark", "bars Melandru"}, story: "to Dark for two turns"},
	"Opposing Gods":  {goals: []string{"Opposing Gods"}, story: `^Light places in Grenth\. Opposing Gods: Light loses four in Grenth and four in Melandru\.$`},
	"It sneaks up": {
		goals: []string{"wakes"}, mistakes: []string{"Light loses four in Kormir and four in Lyssa"},
		story: "Hammer: Dark removes a light Kormir.*Light loses three in Kormir and three in Lyssa",
	},
	"Turn it on Dark": {goals: []string{"wakes Mirror Mask", "Dark loses four in Balthazar and four in Dwayna", "places a light"}},
	"A chain that wins": {
		goals:    []string{"holds Lyssa with four and wakes Echoing Laughter", "a light Melandru", "Light holds Dwayna with two and wakes Healing Touch", "Light fills Melandru and wins"},
		mistakes: []string{"Dark places in Melandru. Melandru is full and mixed"},
	},
	"The board's lights": {goals: []string{"Kormir is full and mixed"}, story: "Dark places in Lyssa"},
}

func after(t *testing.T, e Exercise, moves ...string) Attempt {
	t.Helper()
	a, err := e.After(moves)
	if err != nil {
		t.Fatalf("%q: %v", moves, err)
	}
	return a
}

func (a Attempt) then(t *testing.T, move string) Attempt {
	t.Helper()
	return after(t, a.Exercise, append(slices.Clone(a.Played), move)...)
}

func tells(pattern string, events []engine.Event) bool {
	return regexp.MustCompile(pattern).MatchString(ui.Story(events))
}

// checkStep tries every legal move, and gives the attempt after the best.
func checkStep(t *testing.T, a Attempt, goal string) Attempt {
	t.Helper()
	p := a.Position()
	for _, move := range p.Legal {
		events, _ := p.Preview(move)
		next := a.then(t, move)
		if tells(goal, events) == next.Missed() {
			t.Errorf("%q: that %q is wrong is %t, but it gives: %s", a.Goal(), move, next.Missed(), ui.Story(events))
		}
		if next.Missed() && next.stage.advice == "" || !next.Ended() && *next.Position().ToMove != "light" {
			t.Errorf("%q: %q leaves the learner with nothing to go on", a.Goal(), move)
		}
	}
	return a.then(t, a.Best().String())
}

func TestEveryLessonAcceptsJustTheMovesThatReachItsGoalsAndWhatItSaysHappens(t *testing.T) {
	t.Parallel()
	for _, l := range lessons {
		t.Run(l.title, func(t *testing.T) {
			claim, a := claims[l.title], after(t, l.exercise())
			if len(claim.goals) != len(l.steps) {
				t.Fatalf("it has %d steps, and claims for %d", len(l.steps), len(claim.goals))
			}
			var story []engine.Event
			for i, step := range l.steps {
				for _, mistake := range step.mistakes {
					if told := a.then(t, mistake.move).Story; !tells(claim.mistakes[0], told) {
						t.Errorf("%q gives: %s", mistake.move, ui.Story(told))
					}
					claim.mistakes = claim.mistakes[1:]
				}
				a = checkStep(t, a, claim.goals[i])
				story = append(story, a.Story...)
			}
			if !a.Solved() || !tells(claim.story, story) {
				t.Errorf("that it is solved is %t, after: %s", a.Solved(), ui.Story(story))
			}
		})
	}
}

func TestTheLightsLessonEndsWithPegsToTakeOutAndDarksToPutIn(t *testing.T) {
	t.Parallel()
	chores := after(t, Lessons()[len(lessons)-1], "place light kormir").Position().Chores
	want := slices.Concat(slices.Repeat([]string{"remove light kormir"}, 2), slices.Repeat([]string{"remove dark kormir"}, 4), dark("lyssa"))
	if !slices.Equal(slices.Sorted(slices.Values(chores)), slices.Sorted(slices.Values(want))) {
		t.Errorf("the chores are %q", chores)
	}
}

// The coach's tests prove the solutions. This one plays them as a page does.
func TestAPuzzleIsSolvedJustWhenLightHasWon(t *testing.T) {
	t.Parallel()
	var walk func(a Attempt)
	walk = func(a Attempt) {
		p := a.Position()
		if won := p.Winner != nil && *p.Winner == "light"; won != a.Solved() {
			t.Errorf("%q: that it is won is %t, and solved %t", a.Played, won, a.Solved())
		}
		if a.Ended() {
			return
		}
		for _, move := range p.Legal {
			next := a
			if err := next.play(move); err != nil {
				t.Fatal(err)
			}
			walk(next)
		}
	}
	for i, puzzle := range Puzzles() {
		a := after(t, puzzle)
		walk(a)
		// Along the best line, the goal counts down a turn at a time.
		var goals []string
		for ; !a.Ended(); a = a.then(t, a.Best().String()) {
			goals = append(goals, a.Goal())
		}
		slices.Reverse(goals)
		if goals = slices.Compact(goals); !slices.Equal(goals, puzzleGoals[1:puzzles.All()[i].Turns+1]) {
			t.Errorf("puzzle %d has the goals %q", i+1, goals)
		}
	}
}

func TestMovesThatNoPageOffersAreRefused(t *testing.T) {
	t.Parallel()
	for moves, want := range map[string]string{
		"resign dark":                            "is not a move",
		"place dark grenth":                      "It is light's turn",
		"place light grenth; place light grenth": "twice running",
		"place light lyssa; place light grenth":  "has ended",
	} {
		if _, err := Lessons()[0].After(strings.Split(moves, "; ")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", moves, err)
		}
	}
}
