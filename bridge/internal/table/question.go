package table

import (
	"fmt"

	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
)

// Question is a doubt about the pegs or the dice, which the players must settle.
type Question struct {
	ID   int    `json:"id"`
	Text string `json:"text"`
	// Answers has yes first and no second, where there are two.
	Answers []Answer `json:"answers"`
}

// Answer is one way to settle a question: it takes back Undo moves, and then makes Moves.
type Answer struct {
	Text  string   `json:"text"`
	Undo  int      `json:"undo"`
	Moves []string `json:"moves"`
}

// question returns the one that the players are to answer next, or nil. The board's comes before the dice's.
func (s *snapshot) question() *Question {
	if asked := s.reader.Asking(); asked != nil {
		question := &Question{ID: asked.ID, Text: asked.Text}
		for _, answer := range asked.Answers {
			undo, moves := answer.Consequence(s.log.Game())
			question.Answers = append(question.Answers, Answer{Text: answer.Text, Undo: undo, Moves: moves})
		}
		return question
	}
	offer, offered := s.diceGame().Offer()
	if !offered {
		return nil
	}
	awaited, counts := s.log.Public().Dice, Answer{Text: "Yes, it counts", Moves: []string{}}
	if offer.Move != "" {
		counts.Moves = []string{offer.Move}
	}
	what := "The dice showed %s before the game needed this roll."
	if offer.AfterUnsure {
		what = "The camera could not read one throw, and then saw another, of %s."
	}
	return &Question{
		ID:      s.questionID(offer),
		Text:    fmt.Sprintf(what+" Was that %s's roll %s?", history.FacesInWords(offer.Faces), s.log.Game().Label(awaited.Seat), awaited.Why),
		Answers: []Answer{counts, {Text: "No, we will throw again", Moves: []string{}}},
	}
}

// questionID numbers the question about an early throw. The board's questions count up from 1, so in a game that has both, these count down.
func (s *snapshot) questionID(offer dice.Offer) int {
	if s.info.PegBoard {
		return -int(offer.Number)
	}
	return int(offer.Number)
}

// Answer settles the question with an ID.
func (t *Table) Answer(token string, question, answer int) (View, error) {
	return t.asPlayer(token, seating.AnyVersion, func(d *draft, _ seating.Holder) error {
		if offer, offered := d.diceGame().Offer(); offered && d.questionID(offer) == question {
			return d.applyDice(d.diceGame().SettleOffer(offer, answer))
		}
		if asked := d.reader.Asking(); asked == nil || asked.ID != question {
			return refusal.Conflict("That question has already been answered, or the game has moved on.")
		}
		result, err := reader.Settle(d.log.Game(), d.pegs(), answer)
		if err != nil {
			return refusal.Invalid("That answer cannot be used, because %w.", err)
		}
		return d.applyReader(result)
	})
}
