package guided

import (
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/engine"
)

// judge returns "" if a move is the one that a place asks for. For any other that the rules allow, it returns why the
// story cannot use it. Its error is the rules' own refusal.
func (p place) judge(seat, move string) (correction string, err error) {
	made, wanted := engine.ParseMove(move), engine.ParseMove(p.task.Move)
	switch {
	case p.task.Move == "":
		return "There is no move to make in this step, so nothing has changed.", nil
	case wanted.Kind == engine.MoveAppRollAll && made.Kind == wanted.Kind:
		return "", nil
	case wanted.Kind == engine.MoveAppRollAll:
		return "You could roll each of these dice in a real game. This step shows you the quick way, so nothing has changed.", nil
	case wanted.Kind == engine.MoveRoll:
		return judgeRoll(made, wanted.Faces), nil
	}
	played, err := p.game.Play(seat, move)
	if err != nil {
		return "", err
	}
	// Moves are compared by what they do, as one can be written in several ways.
	if scripted, err := p.game.Play(seat, p.task.Move); err != nil || scripted.SameState(played) {
		return "", err
	}
	return strings.TrimSpace("That move is allowed, but this game follows a fixed story, so it was not made. " + p.task.Otherwise), nil
}

// judgeRoll takes the story's faces in any order, or their total, or a request that the app roll them.
func judgeRoll(made engine.Notation, faces []int) (correction string) {
	total := 0
	for _, face := range faces {
		total += face
	}
	isSame := made.Summed && made.Total == total || slices.Equal(slices.Sorted(slices.Values(made.Faces)), slices.Sorted(slices.Values(faces)))
	switch {
	case isSame || made.Kind == engine.MoveAppRoll:
		return ""
	case made.Kind == engine.MoveRoll:
		return "The dice in this game are fixed, so that the story is always the same. That roll was not counted."
	default:
		return "This step is about a single roll of the dice, so nothing has changed."
	}
}
