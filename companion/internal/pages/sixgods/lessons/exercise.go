package lessons

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/pages/sixgods"
	"github.com/pegwarden/pegwarden/engine"
	rules "github.com/pegwarden/pegwarden/engine/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Exercise is a lesson or a puzzle.
type Exercise struct {
	// ID is in its address, and numbers its bit in a phone's ticks. So it never changes, though its place in the course may.
	ID int
	// Title is a lesson's own, or the heading of a puzzle's group.
	Title string
	// Theme names what a puzzle's solution sets off, as a hint.
	Theme string
	// Lights is true if it ends by showing all that hands would do on a real board.
	Lights bool
	// turns is how many of light's turns a puzzle allows. A lesson has 0.
	turns int
	start func() (*engine.Game, error)
	first *stage
}

// stage is a choice that the learner faces or, with no branches, the end.
type stage struct {
	// A puzzle's stages leave out the goal, which is to win in the turns that are left, and the advice, which is the game's prompt.
	goal, advice string
	// branches has every right move, the best first, and the wrong ones that deserve words of their own.
	branches []branch
	// otherwise is where any other move leads.
	otherwise *stage
	missed    bool
}

type branch struct {
	move string
	// answer is dark's moves up to light's next choice.
	answer []string
	next   *stage
}

// Attempt is an exercise after some moves.
type Attempt struct {
	Exercise
	// Played is the learner's moves, without dark's.
	Played []string
	// Story tells the last of them, and dark's answer.
	Story []engine.Event
	// Shown is true if the learner has asked for the move.
	Shown bool

	stage *stage
	game  *engine.Game
	// physicalBoard is the board as the learner's last move alone would leave it.
	physicalBoard pegs.Board
}

// After plays the learner's moves, each with dark's answer. Its error is a sentence for the learner.
func (e Exercise) After(moves []string) (Attempt, error) {
	game, err := e.start()
	if err != nil {
		return Attempt{}, err
	}
	a := Attempt{Exercise: e, stage: e.first, game: game}
	for _, move := range moves {
		if err := a.play(move); err != nil {
			return Attempt{}, err
		}
	}
	return a, nil
}

func (a *Attempt) play(text string) error {
	if a.Ended() {
		return &engine.Refusal{Reason: "That attempt has ended, so no move can follow it. Start it again."}
	}
	// The engine would also take a resignation.
	move, err := pegs.ParseMove(text, pegs.Light)
	if err != nil {
		return &engine.Refusal{Reason: fmt.Sprintf("%.40q is not a move.", text)}
	}
	taken := branch{move: move.String(), next: a.stage.otherwise}
	if at := slices.IndexFunc(a.stage.branches, func(b branch) bool { return b.move == taken.move }); at >= 0 {
		taken = a.stage.branches[at]
	}
	a.physicalBoard, a.Story = a.board().Plus(move.Change()), nil
	for _, line := range append([]string{taken.move}, taken.answer...) {
		wasLights := a.isLightsTurn()
		if a.game, err = a.game.Play(engine.Referee, line); err != nil {
			return err
		}
		events := a.game.LastMove(engine.Spectator).Events
		a.Story = append(a.Story, events...)
		// A new turn of light's follows dark's, which dark may have missed.
		if a.isLightsTurn() && (!wasLights || slices.ContainsFunc(events, isMissedTurn)) {
			a.turns--
		}
	}
	a.Played, a.stage = append(slices.Clip(a.Played), taken.move), taken.next
	return nil
}

func isMissedTurn(event engine.Event) bool { return event.Ruling == "SG-28" }

func (a Attempt) state() rules.View {
	state, _ := a.game.View(engine.Spectator).State.(rules.View)
	return state
}

func (a Attempt) isLightsTurn() bool { return a.state().Turn == pegs.Light.String() }

func (a Attempt) board() pegs.Board { return pegs.BoardOf(a.state().Pegs) }

// Ended reports whether the attempt is solved or missed.
func (a Attempt) Ended() bool { return len(a.stage.branches) == 0 }

// Missed reports whether the last move was a wrong one.
func (a Attempt) Missed() bool { return a.stage.missed }

// Solved reports whether the goal is reached.
func (a Attempt) Solved() bool { return a.Ended() && !a.Missed() }

// Goal is a few words on what to do, or on how it went.
func (a Attempt) Goal() string {
	if a.stage.goal != "" {
		return a.stage.goal
	}
	return puzzleGoals[max(a.turns, 1)]
}

// Advice is a sentence or two more.
func (a Attempt) Advice() string {
	return cmp.Or(a.stage.advice, "That is right so far. "+a.game.View(engine.Spectator).Prompt)
}

// Best is the move that "Show me" shows. The attempt must not have ended.
func (a Attempt) Best() pegs.Move { return pegs.MustMove(a.stage.branches[0].move) }

// DarkLast names the domain that dark's next turn cannot start in, if any.
func (a Attempt) DarkLast() string {
	return pegs.GodNamed(a.state().Sides[pegs.Dark.String()].Last).Title()
}

// Position returns the attempt as it is drawn.
func (a Attempt) Position() sixgods.Position {
	p := sixgods.Position{
		View: a.game.View(engine.Spectator), Name: a.game.Name, Mine: !a.Ended(), Last: a.game.LastMove(engine.Spectator).Text,
		Preview: func(move string) ([]engine.Event, error) { return a.game.Preview(engine.Spectator, move) },
	}
	if a.Shown && !a.Ended() {
		p.Hint = a.Best().String()
	}
	// Lost pegs are drawn faintly at the end, to show what happened. While there is a move to find they would mislead.
	if a.Ended() && !a.game.Over() {
		p.Chores = slices.DeleteFunc(a.board().Minus(a.physicalBoard).Moves(), func(chore string) bool {
			return (!a.Lights || a.Missed()) && strings.HasPrefix(chore, pegs.Place.String())
		})
	}
	return p
}
