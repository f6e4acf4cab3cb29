package reader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// maxAnswers keeps a question readable. If the true line is not among them, players tap their moves instead.
const maxAnswers = 12

// ask words a doubt, starting with what hands have just done. Where there are two answers the first is yes, for the board's buttons.
func (r *reading) ask(d doubt) *Question {
	lines := d.plain
	if len(lines) == 0 || d.contested {
		lines = distinct(slices.Concat(d.plain, d.others), r.now.game)
	}
	var q *Question
	var meanwhile string
	switch {
	case d.takeback:
		q, meanwhile = r.askTakeback(slices.Concat(lines, r.rivalsBorneOut(d)))
	case len(d.plain) > 1 && !d.contested && !d.reseated && r.now.needsExplicitAnswer():
		return r.askPower(lines)
	case !d.reseated && !d.contested && r.needsNaming(d.plain) && r.now.movesAnyPiece():
		q = r.askWhichPiece(lines)
	case r.Held[0].Size() == 1 && !d.reseated && len(lines) == 2 && len(d.plain) == 2 && r.now.mayDeclineAPeg() && usedOrNot(lines):
		q, meanwhile = r.askIfPlaced(lines), r.deed(r.Held[0])+". Play on: the next peg will show whether "+r.now.power.Title()+" placed it."+reverseToUndo(r.Held[0])
	default:
		q, meanwhile = r.askWhichLine(d, lines), r.deed(r.Held[0])+". Play on: the next peg will show which move that was."+reverseToUndo(r.Held[0])
	}
	if len(d.plain) > 0 && !d.contested && !d.takeback && !r.Blind {
		q.Answers = append(q.Answers, r.answersFor(r.missedInGap(d))...)
	}
	if r.canAwaitPlay(d) {
		q.Pending = meanwhile
	}
	return q
}

// missedInGap returns the rivals from an earlier gap that fit all the held pegs. If one of them is what was played,
// every plain answer is wrong, so they must be offered too. When a piece is to be named, so must any other rival: the
// power may have been used already, with a counter that looked like a chore.
func (r *reading) missedInGap(d doubt) []explanation {
	board, naming := r.settled().Plus(r.Held[0]), r.needsNaming(d.plain)
	return slices.DeleteFunc(distinct(slices.Clone(d.others), r.now.game), func(e explanation) bool {
		return e.Unseen == 0 && !naming || !explainsAll(e, board, r.Held[1:]) ||
			slices.ContainsFunc(d.plain, func(plain explanation) bool { return plain.end.game.SameState(e.end.game) })
	})
}

// usedOrNot reports whether, of two lines, one has a power place a peg and the other has it declined.
func usedOrNot(lines []explanation) bool {
	has := func(matches func(moves []pegs.Move) bool) bool {
		return slices.ContainsFunc(lines, func(e explanation) bool { return len(e.Moves) > 0 && matches(e.Moves) })
	}
	return has(func(moves []pegs.Move) bool { return len(moves) == 1 }) && has(func(moves []pegs.Move) bool { return moves[0].Verb == pegs.Decline })
}

func (r *reading) askIfPlaced(lines []explanation) *Question {
	lines = slices.SortedFunc(slices.Values(lines), func(a, b explanation) int { return len(a.Moves) - len(b.Moves) })
	power := r.now.house.Name(r.now.power)
	short := strings.Replace(power, houserules.BrimstoneEffigy.Title(), "the Effigy", 1)
	return &Question{Text: r.deed(r.Held[0]) + ". Did " + power + " place it?", Answers: []Answer{
		{Text: "Yes, " + short + " placed it", Effect: explains, Line: lines[0].Line},
		{Text: "No, it is the next move", Effect: explains, Line: lines[1].Line},
	}}
}

func (r *reading) askWhichLine(d doubt, lines []explanation) *Question {
	change := r.Held[0]
	q := &Question{Text: r.deed(change), Answers: r.answersFor(lines)}
	if change.Size() > 1 && len(q.Answers) > 1 && !r.now.house.IsStandard() {
		q.Answers = append(q.Answers, r.bestFits(distinct(slices.Concat(lines, d.others), r.now.game), q.Answers)...)
	}
	which := "Is this what was played?"
	if len(q.Answers) > 1 {
		which = "Which of these was played?"
	}
	switch {
	case d.reseated:
		q.Text = fmt.Sprintf("The %s that was just played came out and went straight back in. Is that a new move?", r.title(change.Changes()[0].Spot))
	case lines[0].Unseen > 0:
		q.Text += ". That makes sense only if another peg went in and came out again without the " + r.sensor() + " noticing. " + which
	case len(d.plain) == 0:
		q.Text += ". That is legal only if Pegwarden missed an earlier move. " + which
	case d.contested && change.Size() == 1:
		q.Text += ". That may be a new move, or it may only make the board match the game after earlier moves. " + which
	default:
		q.Text += ". More than one series of moves could have done that. " + which
	}
	if len(d.plain) == 0 || change.Size() != 1 || d.reseated {
		q.Answers = append(q.Answers, Answer{Text: "No, that was not played", Effect: denies})
	}
	if faults := r.faultsIn(change); len(d.plain) == 0 && len(faults) > 0 {
		q.Warning = faults[0].Reason
	}
	return q
}

// bestFits returns more answers, for the lines with one unseen peg and the fewest moves. A power that plays itself,
// as house rules can make Mercy do, may take off a peg that nobody saw, and then none of the simpler lines is true.
func (r *reading) bestFits(lines []explanation, given []Answer) []Answer {
	board := r.settled().Plus(r.Held[0])
	lines = slices.DeleteFunc(lines, func(e explanation) bool {
		return e.Unseen != 1 || slices.ContainsFunc(given, func(a Answer) bool { return slices.Equal(a.Line.Moves, e.Moves) })
	})
	slices.SortStableFunc(lines, func(a, b explanation) int { return cmp.Or(len(a.Moves)-len(b.Moves), a.chores(board)-b.chores(board)) })
	return r.answersFor(lines)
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

func (r *reading) askPower(lines []explanation) *Question {
	q := &Question{Text: r.deed(r.Held[0]) + ", but a power is still waiting for an answer. " + r.now.view.Prompt}
	for _, move := range r.now.legal() {
		q.Answers = append(q.Answers, Answer{Text: prose.Capital(moveText(move, r.now)), Effect: chooses, Line: Line{Keep: r.now.game.Moves(), Moves: []pegs.Move{move}}})
	}
	// If the pegs may be a late chore, the players may not have chosen yet, and must not be made to.
	if i := slices.IndexFunc(lines, func(e explanation) bool { return len(e.Moves) == 0 }); i >= 0 {
		q.Answers = append(q.Answers, Answer{Text: "Not yet: that peg only made the board match the game", Effect: explains, Line: lines[i].Line})
	}
	return q
}

// askTakeback also returns what to say while the question is pending.
func (r *reading) askTakeback(lines []explanation) (q *Question, meanwhile string) {
	q = &Question{Text: r.deed(r.Held[0]) + ", which reverses the last move. Take that move back?"}
	q.Answers = append([]Answer{{Text: "Yes, take it back", Effect: takesBack, Line: Line{Keep: r.Last.Keep}}}, r.answersFor(lines)...)
	if r.Held[0].Size() == 1 {
		peg, otherwise := r.Held[0].Changes()[0], "No, it is the next move"
		what := fmt.Sprintf("The %s that was just removed is back in.", r.title(peg.Spot))
		q.Text = what + " Take back the move that removed it?"
		if peg.Verb == pegs.Remove {
			what, otherwise = fmt.Sprintf("The %s that was just played has come out.", r.title(peg.Spot)), "No, Furious Hammer removed it"
			q.Text = what + " Take the move back?"
		}
		meanwhile = what + " If you meant that as a move, play on. If you have changed your mind, tap the Undo arrow."
		if len(lines) == 1 && len(lines[0].Moves) > 0 && lines[0].Keep == r.now.game.Moves() && r.now.sensed(lines[0].Moves[len(lines[0].Moves)-1]) == peg {
			q.Answers[1].Text = otherwise
		}
	}
	if r.Held[0] == r.Last.Reverse {
		for _, line := range r.Last.RuledOut[:min(len(r.Last.RuledOut), maxAnswers)] {
			q.Answers = append(q.Answers, Answer{Text: "Yes, and " + r.rewindText(line), Effect: explains, Line: line})
		}
	}
	if !slices.ContainsFunc(lines, func(e explanation) bool { return !e.doubtful && e.Keep == r.now.game.Moves() }) {
		q.Answers = append(q.Answers, Answer{Text: "No, keep the move", Effect: denies})
	}
	return q, meanwhile
}

func (r *reading) answersFor(lines []explanation) (answers []Answer) {
	room := maxAnswers
	for _, e := range lines {
		// One move in six colours must not crowd out the other moves.
		isFree := r.ByCamera() && slices.ContainsFunc(answers, func(a Answer) bool { return lookAlike(a.Line, e.Line) })
		if room == 0 && !isFree || slices.ContainsFunc(answers, func(a Answer) bool { return slices.Equal(a.Line.Moves, e.Moves) }) {
			continue
		}
		if answers = append(answers, Answer{Text: r.answerText(e.Line), Effect: explains, Line: e.Line}); !isFree {
			room--
		}
	}
	return answers
}

// offer raises a question that holds nothing up: play may go on and leave it unanswered.
func (r *reading) offer() *Question {
	if r.Fresh {
		return r.offerStart()
	}
	lines, change := r.explainFaults()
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
		Text:    r.deed(change) + ", and no move was recorded. That would be legal now. Should it count as this move?",
		Answers: append(r.answersFor(lines), Answer{Text: "No, it was not a move", Effect: denies}),
	}
}

// explainFaults tries the faults all together as moves, and then each wrong peg alone. It also returns the pegs that it has explained.
func (r *reading) explainFaults() ([]explanation, pegs.Board) {
	tries := []pegs.Board{{}}
	for _, fault := range r.Faults {
		_, _, countedAsAnother := r.recordedMisreading(fault)
		if _, neverThere := r.recordedPhantom(fault); !fault.Refused && !countedAsAnother && !neverThere {
			tries[0] = tries[0].Plus(fault.Change.Change())
			if fault.Change.Verb == pegs.Place {
				tries = append(tries, fault.Change.Change())
			}
		}
	}
	if tries[0].Empty() || r.spilled() {
		return nil, pegs.Board{}
	}
	board := r.Holes.Board()
	for _, change := range tries {
		plain, _ := splitDoubtful(explain(r.currentLine(), r.now, board.Minus(change), board, pegs.Board{}, 0))
		if len(plain) > 0 && len(plain[0].Moves) > 0 {
			return plain, change
		}
	}
	return nil, pegs.Board{}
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
	where, first := "in", "is in its lowest-numbered hole"
	if r.ByCamera() {
		where, first = "on", "is nearest the centre, and then first clockwise,"
	}
	return &Question{
		Text: "There are already pegs " + where + " the board. Start the game from them? If a domain has both light and dark pegs, " +
			"the side whose peg " + first + " counts as having got there first.",
		Answers: []Answer{
			{Text: "Yes, start from this position", Effect: setsUp, Setup: setup},
			{Text: "No, we will take them out", Effect: denies},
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
