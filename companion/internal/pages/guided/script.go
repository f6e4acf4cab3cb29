package guided

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/pegwarden/pegwarden/engine"
)

// script is a guided game as its file has it.
type script struct {
	Game string
	// Seat is the learner's.
	Seat string
	// Warning, if there is one, is shown on a page of its own before the first step.
	Warning string
	// Opening is the moves that are made before the first step.
	Opening string
	Steps   []step
}

// step explains one thing. One with no tasks is only read.
type step struct {
	// Chapter is the title of the chapter that begins with this step, if one does.
	Chapter string
	Say     string
	Tasks   []task
	// Then is the moves that are made once the step is over.
	Then string
}

// task is one move by the learner.
type task struct {
	// Ask says what to tap, with each control marked. See parseAsk.
	Ask  string
	Move string
	// Otherwise says why the story needs this move and no other.
	Otherwise string
	// Then is the moves that follow by themselves: the opponent's, the dice and the cards.
	Then string
}

// place is a moment at which the game waits for the learner: a task, or a step that has none.
type place struct {
	// step counts from 0.
	step int
	task task
	ask  []phrase
	game *engine.Game
}

// story is a script that has been played through.
type story struct {
	script
	places []place
}

// readStory plays a script to its end, which must be the learner's win.
func readStory(text string) (*story, error) {
	s := &story{}
	if err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&s.script); err != nil {
		return nil, err
	}
	game, err := engine.Start(s.Game, nil)
	if err != nil {
		return nil, err
	}
	if game, err = playAll(game, s.Opening); err != nil {
		return nil, fmt.Errorf("the opening: %w", err)
	}
	for i := range s.Steps {
		if game, err = s.addPlaces(i, game); err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	if len(s.places) == 0 {
		return nil, errors.New("the script has no steps")
	}
	if winner := s.places[len(s.places)-1].game.View(s.Seat).Winner; winner == nil || *winner != s.Seat {
		return nil, errors.New("the learner has not won by the last step")
	}
	return s, nil
}

// addPlaces adds those of one step, and returns the game after it.
func (s *story) addPlaces(number int, game *engine.Game) (_ *engine.Game, err error) {
	step := s.Steps[number]
	if len(step.Tasks) == 0 {
		s.places = append(s.places, place{step: number, game: game})
	}
	for _, task := range step.Tasks {
		s.places = append(s.places, place{step: number, task: task, ask: parseAsk(task), game: game})
		// The engine has no dice, so the rolls that finish a battle are all in Then.
		if engine.ParseMove(task.Move).Kind != engine.MoveAppRollAll {
			if game, err = game.Play(s.Seat, task.Move); err != nil {
				return nil, fmt.Errorf("%q: %w", task.Move, err)
			}
		}
		if game, err = playAll(game, task.Then); err != nil {
			return nil, err
		}
	}
	return playAll(game, step.Then)
}

// playAll makes moves that are parted by semicolons or new lines.
func playAll(game *engine.Game, moves string) (_ *engine.Game, err error) {
	for move := range strings.FieldsFuncSeq(moves, func(r rune) bool { return r == ';' || r == '\n' }) {
		if game, err = game.Play(engine.Referee, move); err != nil {
			return nil, fmt.Errorf("%q: %w", move, err)
		}
	}
	return game, nil
}

// startOf returns the first place of a step.
func (s *story) startOf(step int) int {
	return slices.IndexFunc(s.places, func(p place) bool { return p.step == step })
}

// before returns where the way back leads: to the start of a step that has been begun, or else to that of the step before.
func (s *story) before(at int) int { return s.startOf(s.places[max(at-1, 0)].step) }

// chapterOf returns the title of the chapter that a step is in.
func (s *story) chapterOf(step int) string {
	for step > 0 && s.Steps[step].Chapter == "" {
		step--
	}
	return s.Steps[step].Chapter
}

func (s *story) isLast(at int) bool { return at == len(s.places)-1 }
