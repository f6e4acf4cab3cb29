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

func (r *ClumsyPhones) Tap(move string) { r.Play(move) }

func (r *ClumsyPhones) TapUndo() { r.Post("dark", "undo", "").Is(200) }

func (r *ClumsyPhones) Chores() []string { return r.View().Chores }

func (r *ClumsyPhones) Question() (answers []clumsy.Answer) {
	if question := r.View().Question; question != nil {
		for _, answer := range question.Answers {
			answers = append(answers, clumsy.Answer(answer))
		}
	}
	return answers
}

func (r *ClumsyPhones) Answer(index int) {
	r.Post("light", "answer", JSON(map[string]int{"question": r.View().Question.ID, "answer": index})).Is(200)
}

func (r *ClumsyPhones) Recorded() *engine.Game {
	if version := r.View().Version; r.recorded == nil || version != r.version {
		r.recorded, r.version = r.Replay(), version
	}
	return r.recorded
}
