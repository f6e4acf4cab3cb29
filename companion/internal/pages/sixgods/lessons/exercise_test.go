package lessons

import (
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/puzzles"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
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
		goals:    []string{"places a peg in Grenth", `^Light places a peg in \w+\.$`},
		mistakes: []string{"Opposing Gods: Light has one peg in Grenth and one in Melandru.*loses both"}, story: "Dark places",
	},
	"How to win":          {goals: []string{"wins"}, mistakes: []string{"Lyssa is full.*reset"}, story: "Light fills Melandru"},
	"Stop the other side": {goals: []string{"in Lyssa", "is reset"}, story: "Dark places a peg in Grenth.*Grenth is full"},
	"Wake a power": {
		goals:    []string{"holds Dwayna with two pegs, which wakes Healing Touch", "wakes"},
		mistakes: []string{"wakes Grip"}, story: "Grip of Entropy.*Dark misses a turn",
	},
	"Remove a peg, bar a domain": {
		goals: []string{"wakes Furious Hammer", "holds Dwayna with four pegs, which wakes Shining Bulwark", "bars Melandru"},
		story: "Dark may not place there for two turns",
	},
	"Opposing Gods": {
		goals: []string{"Opposing Gods"},
		story: `^Light places a peg in Grenth\. Opposing Gods: Light has four pegs in Grenth and four in Melandru, which faces it, and so loses them all\.$`,
	},
	"Watch the facing domain": {
		goals: []string{"wakes"}, mistakes: []string{"Light has four pegs in Kormir and four in Lyssa.*loses them all"},
		story: "Hammer: Dark removes a light peg from Kormir.*Light has three pegs in Kormir and three in Lyssa.*loses them all",
	},
	"Use Opposing Gods on Dark": {goals: []string{"wakes Mirror Mask", "Dark has four pegs in Balthazar and four in Dwayna.*loses them all", "places a light"}},
	"Claims, and Mercy": {
		goals: []string{"in Melandru", "wakes Mercy", "uses Mercy"},
		story: `Dark places a peg in Melandru.*except Kormir\. Grenth goes down to one dark peg, because Dark has the claim there\. Melandru goes down to one light peg[^.]*\.$`,
	},
	"Judgment": {
		goals: []string{"wakes Judgment"}, mistakes: []string{"Dwayna is full.*reset"},
		story: `is reduced\. Grenth goes down to one light[^.]*\. Kormir goes down to one light[^.]*\. Dwayna goes down to one dark[^.]*\.$`,
	},
	"Strays": {
		goals:    []string{"wakes Brimstone Effigy", `a dark \w+ peg in Lyssa, where it is a stray`},
		mistakes: []string{"Dark holds Lyssa with four pegs, which wakes"}, story: `where it is a stray\.$`,
	},
	"Shelter": {
		goals: []string{"wakes Sheltered Roots", "shelters the two pegs"},
		story: "Dark removes a light peg from Grenth.*Light has two pegs in Grenth and two in Melandru.*loses all but the two that are sheltered",
	},
	"A chain that wins": {
		goals:    []string{"Lyssa with four pegs, which wakes Echoing Laughter", "a light peg in Melandru", "Light holds Dwayna with two pegs, which wakes Healing Touch", "Light fills Melandru and wins"},
		mistakes: []string{"Dark places a peg in Melandru. Melandru is full.*reset", "wakes Healing Touch"},
	},
	"Playing on a real board": {goals: []string{"Kormir is full.*reset"}, story: "Dark places a peg in Lyssa"},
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

func TestTheOtherOrderThatTheChainLessonPraisesDoesWin(t *testing.T) {
	t.Parallel()
	game, err := lessonCourse.at(lessonCourse.numberOf(9)).start()
	for _, move := range light("lyssa", "dwayna", "melandru", "melandru") {
		expect.NoError(t, err)
		game, err = game.Play(engine.Referee, move)
	}
	expect.NoError(t, err)
	if winner := game.View(engine.Spectator).Winner; winner == nil || *winner != "light" {
		t.Errorf("the winner is %v", winner)
	}
}

// Phones have ticks, and people have links, that go by these IDs.
func TestReleasedExercisesKeepTheirIDs(t *testing.T) {
	t.Parallel()
	for i, keyMove := range light("grenth", "melandru", "lyssa", "dwayna", "balthazar", "grenth", "melandru", "lyssa", "lyssa", "kormir") {
		if got := after(t, lessonCourse.at(lessonCourse.numberOf(i+1))).Best().String(); got != keyMove {
			t.Errorf("the lesson with the ID %d starts with %q, want %q", i+1, got, keyMove)
		}
	}
	var released strings.Builder
	for _, puzzle := range puzzles.All()[:36] {
		released.WriteString(strings.Join(puzzle.Moves, ", ") + "\n")
	}
	if sum := crc32.ChecksumIEEE([]byte(released.String())); sum != 0x8e3f8d43 {
		t.Errorf("the first 36 puzzles have changed: their checksum is %#x", sum)
	}
	for _, co := range []course{lessonCourse, puzzleCourse} {
		var seen progress
		for _, e := range co.exercises() {
			if e.ID < 1 || e.ID > min(len(co.exercises()), 64) || seen.has(e) {
				t.Fatalf("%q has the ID %d, which is taken or out of range", e.Title, e.ID)
			}
			seen |= bitOf(e)
		}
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
