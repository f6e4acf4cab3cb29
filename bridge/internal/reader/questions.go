package reader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// maxAnswers keeps a question readable. If the true line is not among them, players tap their moves instead.
const maxAnswers = 12

// ask words a doubt. Where there are two answers the first is yes, for the board's buttons.
func (r *reading) ask(d doubt) *Question {
	lines := d.plain
	if len(lines) == 0 || d.contested {
		lines = distinct(slices.Concat(d.plain, d.others), r.now.game)
	}
	single := r.Held[0].Size() == 1
	peg := r.Held[0].Changes()[0]
	switch {
	case d.takeback:
		return r.askTakeback(peg, single, lines)
	case len(d.plain) > 1 && !d.contested && !d.reseated && r.now.needsExplicitAnswer():
		return r.askPower()
	case single && !d.reseated && len(lines) == 2 && len(d.plain) == 2 && r.now.state.Power == brimstoneEffigy:
		slices.SortFunc(lines, func(a, b explanation) int { return len(a.Moves) - len(b.Moves) })
		return &Question{Text: fmt.Sprintf("Is the %s Brimstone Effigy's?", peg.Spot.Title()), Answers: []Answer{
			{Text: "Yes, the Effigy placed it", Effect: explains, Line: lines[0].Line},
			{Text: "No, it is the next move", Effect: explains, Line: lines[1].Line},
		}}
	}
	q := &Question{Text: "Several things could have happened. Which did?", Answers: r.answersFor(lines)}
	switch {
	case d.reseated:
		q.Text = fmt.Sprintf("The %s that was just played came out and went straight back in. Is that a new move?", peg.Spot.Title())
	case lines[0].Unseen > 0:
		q.Text = "Some play was missed, with a peg that came and went unseen. Was it this?"
	case len(d.plain) == 0 || d.contested:
		q.Text = "Play has gone on as though a move was missed. Was it this?"
	}
	if len(d.plain) == 0 || !single || d.reseated {
		q.Answers = append(q.Answers, Answer{Text: "No, nothing like that", Effect: denies})
	}
	if faults := r.faultsIn(r.Held[0]); len(d.plain) == 0 && len(faults) > 0 {
		q.Warning = faults[0].Reason
	}
	return q
}

// distinct keeps, of lines that are one answer, the one that rewrites least. Those that suppose least come first.
func distinct(lines []explanation, game *engine.Game) (kept []explanation) {
	slices.SortStableFunc(lines, func(a, b explanation) int {
		return cmp.Or(b.branchingFrom(game).Keep-a.branchingFrom(game).Keep, a.Unseen-b.Unseen, a.end.game.Moves()-b.end.game.Moves())
	})
	for _, e := range lines {
		if !slices.ContainsFunc(kept, func(old explanation) bool {
			return old.end.game.SameState(e.end.game) && (e.doubtful || old.sameAnswer(e))
		}) {
			kept = append(kept, e)
		}
	}
	slices.SortStableFunc(kept, func(a, b explanation) int { return a.Unseen - b.Unseen })
	return kept
}

func (r *reading) askPower() *Question {
	q := &Question{Text: "Pegs have moved, but a power still waits. " + r.now.view.Prompt}
	for _, move := range r.now.legal() {
		q.Answers = append(q.Answers, Answer{Text: move.Title(), Effect: chooses, Line: Line{Keep: r.now.game.Moves(), Moves: []pegs.Move{move}}})
	}
	return q
}

func (r *reading) askTakeback(peg pegs.Move, single bool, lines []explanation) *Question {
	q := &Question{Text: "The last move has been reversed on the board. Take it back?"}
	switch {
	case single && peg.Verb == pegs.Remove:
		q.Text = fmt.Sprintf("The %s just played is out. Take the move back?", peg.Spot.Title())
	case single:
		q.Text = fmt.Sprintf("The %s just removed is back in. Is that a change of mind?", peg.Spot.Title())
	}
	q.Answers = append([]Answer{{Text: "Yes, take it back", Effect: takesBack, Line: Line{Keep: r.Last.Keep}}}, r.answersFor(lines)...)
	if len(lines) == 1 && single && len(lines[0].Moves) > 0 && lines[0].Keep == r.now.game.Moves() {
		switch lines[0].Moves[len(lines[0].Moves)-1].Verb {
		case pegs.Place:
			q.Answers[1].Text = "No, it is the next move"
		case pegs.Remove:
			q.Answers[1].Text = "No, Furious Hammer took it"
		default:
		}
	}
	if !slices.ContainsFunc(lines, func(e explanation) bool { return !e.doubtful && e.Keep == r.now.game.Moves() }) {
		q.Answers = append(q.Answers, Answer{Text: "No, the move stands", Effect: denies})
	}
	return q
}

func (r *reading) answersFor(lines []explanation) (answers []Answer) {
	for _, e := range lines {
		if len(answers) < maxAnswers && !slices.ContainsFunc(answers, func(a Answer) bool { return slices.Equal(a.Line.Moves, e.Moves) }) {
			answers = append(answers, Answer{Text: answerText(e.Moves), Effect: explains, Line: e.Line})
		}
	}
	return answers
}

func answerText(moves []pegs.Move) string {
	titles := make([]string, len(moves))
	for i, move := range moves {
		titles[i] = move.Title()
		if i > 0 {
			titles[i] = strings.ToLower(titles[i][:1]) + titles[i][1:]
		}
	}
	return cmp.Or(strings.Join(titles, ", then "), "No, it was a chore")
}

// offer raises a question that holds nothing up: play may go on and leave it unanswered.
func (r *reading) offer() *Question {
	if r.Fresh {
		return r.offerStart()
	}
	lines := r.explainFaults()
	if len(lines) == 0 {
		return nil
	}
	// If play goes on as though the pegs had counted, the offer becomes a question that waits.
	for _, e := range lines {
		if len(r.Rivals) < maxRivals && !slices.ContainsFunc(r.Rivals, e.sameMoves) {
			r.Rivals = append(r.Rivals, e.Line)
		}
	}
	return &Question{
		Text:    "What was out of place on the board would be legal now. Does it count?",
		Answers: append(r.answersFor(lines), Answer{Text: "No, it will be put right", Effect: denies}),
	}
}

// explainFaults tries the faults all together as moves, and then each wrong peg alone.
func (r *reading) explainFaults() []explanation {
	tries := []pegs.Board{{}}
	for _, fault := range r.Faults {
		if !fault.Refused {
			tries[0] = tries[0].Plus(fault.Change.Change())
			if fault.Change.Verb == pegs.Place {
				tries = append(tries, fault.Change.Change())
			}
		}
	}
	if tries[0].Empty() || r.spilled() {
		return nil
	}
	board := r.Holes.Board()
	for _, change := range tries {
		plain, _ := splitDoubtful(explain(r.currentLine(), r.now, board.Minus(change), board, pegs.Board{}, 0))
		if len(plain) > 0 && len(plain[0].Moves) > 0 {
			return plain
		}
	}
	return nil
}

// offerStart is for pegs that were in the board before the game began.
func (r *reading) offerStart() *Question {
	board := r.Holes.Board()
	if onlyRemovals(board.Minus(r.now.position)) {
		r.Fresh = false
		return nil
	}
	setup, expressible := setupOf(r.Holes)
	if _, err := startFrom(r.now.game, setup); err != nil || !expressible {
		return nil
	}
	return &Question{
		Text: "There are pegs in the board. Start from them? Where a domain has both shades, its first filled hole claims it.",
		Answers: []Answer{
			{Text: "Yes, start from this position", Effect: setsUp, Setup: setup},
			{Text: "No, they come out", Effect: denies},
		},
	}
}

// setupOf writes a board as a "setup" option, which has no way to say a stray.
func setupOf(holes pegs.Holes) (string, bool) {
	var placed []pegs.Spot
	for hole := range pegs.HoleCount {
		if spot, filled := holes.At(hole); filled {
			placed = append(placed, spot)
		}
	}
	return pegs.Setup(placed), !slices.ContainsFunc(placed, pegs.Spot.Stray)
}

func startFrom(game *engine.Game, setup string) (*engine.Game, error) {
	options := game.Options()
	options["setup"] = setup
	return game.Restart(options)
}
