package testserver

import (
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/clumsy"
)

// ClumsyPhones is the phones' half of a clumsy.Table.
type ClumsyPhones struct {
	*Game
	recorded *engine.Game
	version  int
}

// Tap plays a move for the seat that is to move.
func (r *ClumsyPhones) Tap(move string) { r.Play(move) }

// TapUndo takes back the last move.
func (r *ClumsyPhones) TapUndo() { r.Post("dark", "undo", "").Is(200) }

// Chores returns what the players are asked to do to the board.
func (r *ClumsyPhones) Chores() []string { return r.View().Chores }

// Question returns the answers to the open question, if there is one.
func (r *ClumsyPhones) Question() (answers []clumsy.Answer) {
	if question := r.View().Question; question != nil {
		for _, answer := range question.Answers {
			answers = append(answers, clumsy.Answer(answer))
		}
	}
	return answers
}

// Answer picks one of those answers.
func (r *ClumsyPhones) Answer(index int) {
	r.Post("light", "answer", JSON(map[string]int{"question": r.View().Question.ID, "answer": index})).Is(200)
}

// Recorded returns the game as the server has it.
func (r *ClumsyPhones) Recorded() *engine.Game {
	if version := r.View().Version; r.recorded == nil || version != r.version {
		r.recorded, r.version = r.Replay(), version
	}
	return r.recorded
}
