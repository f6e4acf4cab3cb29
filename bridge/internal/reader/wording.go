package reader

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// maxPegsNamed is the most pegs that a question names one by one. More are counted.
const maxPegsNamed = 3

// deed says what hands did, as a sentence with no full stop: "A dark Lyssa peg went in".
func (s *State) deed(change pegs.Board) string {
	var in, out []string
	for spot, count := range change.All() {
		if count > 0 {
			in = append(in, pegsText(spot, count))
		} else {
			out = append(out, pegsText(spot, -count))
		}
	}
	if len(in)+len(out) > maxPegsNamed {
		return fmt.Sprintf("%d pegs moved at once", change.Size())
	}
	if s.ByCamera() {
		return countersDeed(change)
	}
	var parts []string
	if len(in) > 0 {
		parts = append(parts, prose.Listed(in, "and")+" went in")
	}
	if len(out) > 0 {
		parts = append(parts, prose.Listed(out, "and")+" came out")
	}
	return prose.Capital(strings.Join(parts, ", and "))
}

// countersDeed claims no more than a camera can tell: "A dark counter went into Lyssa".
func countersDeed(change pegs.Board) string {
	var parts []string
	for spot, count := range change.All() {
		counters, went := "a "+spot.Piece.Side().String()+" counter", " went into "
		if count < 0 {
			count, went = -count, " came out of "
		}
		if count > 1 {
			counters = fmt.Sprintf("%d %s counters", count, spot.Piece.Side())
		}
		parts = append(parts, counters+went+spot.Domain.Title())
	}
	return prose.Capital(prose.Listed(parts, "and"))
}

// pieceText words the answer that names a counter: "Purple: a Lyssa stray".
func pieceText(spot pegs.Spot) string {
	god := spot.Piece.God()
	if spot.Stray() {
		return prose.Capital(god.Colour()) + ": a " + god.Title() + " stray"
	}
	return prose.Capital(god.Colour()) + ": " + god.Title() + "'s own"
}

// title names a peg that the board has sensed: "dark Lyssa peg", or "dark counter in Lyssa".
func (s *State) title(spot pegs.Spot) string {
	if s.ByCamera() {
		return spot.CounterTitle()
	}
	return spot.Title()
}

// kind is what the board can tell of a piece: "dark Lyssa", or only "dark".
func (s *State) kind(piece pegs.Piece) string {
	if s.ByCamera() {
		return piece.Side().String()
	}
	return piece.Title()
}

// sensor names what reads the pegs.
func (s *State) sensor() string {
	if s.ByCamera() {
		return "camera"
	}
	return "board"
}

// worded returns a sentence about pegs and holes, which are the rules' words, as it suits this board and these house rules.
func (r *reading) worded(text string) string {
	if r.ByCamera() {
		text = r.now.house.OfCounters(text)
	}
	return r.now.house.Reword(text)
}

// Renamed puts a game's names for gods and powers into one of Pegwarden's sentences, which must not have a player's name in it.
func Renamed(view engine.View, text string) string {
	if text == "" {
		return ""
	}
	return houseOf(view).Reword(text)
}

// reword makes a question that has just been written suit this board.
func (r *reading) reword(q *Question) {
	q.Text, q.Warning, q.Pending = r.worded(q.Text), r.worded(q.Warning), r.worded(q.Pending)
	for i := range q.Answers {
		q.Answers[i].Text = r.worded(q.Answers[i].Text)
	}
}

func pegsText(spot pegs.Spot, count int) string {
	text := "a " + spot.Piece.Title() + " peg"
	if count > 1 {
		text = fmt.Sprintf("%d %s pegs", count, spot.Piece.Title())
	}
	if spot.Stray() {
		text += " (in " + spot.Domain.Title() + ")"
	}
	return text
}

// reverseToUndo says how to go back on one peg that is not recorded yet. The Undo arrow would take back the move before it.
func reverseToUndo(change pegs.Board) string {
	if onlyRemovals(change) {
		return " If it was a mistake, put the peg back."
	}
	return " If it was a mistake, take the peg out again."
}

// reasonOf leaves out the number of the ruling that a refusal cites.
func reasonOf(err error) string {
	if refused, ok := errors.AsType[*engine.Refusal](err); ok {
		return refused.Reason
	}
	return err.Error()
}

// moveText words a move that is made at some moment, for the middle of a sentence: "place dark Lyssa", "do not use Mercy".
func moveText(move pegs.Move, at *snapshot) string {
	power := "the power"
	if at.power != houserules.None {
		power = at.power.Title()
	}
	switch move.Verb {
	case pegs.Accept:
		return "use " + power
	case pegs.Decline:
		return "do not use " + power
	case pegs.Clear:
		return "empty " + move.Domain.Title()
	default:
		return move.Verb.String() + move.Title()[len(move.Verb.String()):]
	}
}

// movesText lists a line's moves in order: "do not use Mercy, then place dark Lyssa".
func (r *reading) movesText(line Line) string {
	at, texts := r.now.at(r.now.game.After(line.Keep)), make([]string, len(line.Moves))
	for i, move := range line.Moves {
		texts[i] = moveText(move, at)
		if next, err := at.play(move); err == nil {
			at = next
		}
	}
	return strings.Join(texts, ", then ")
}

// answerText says all that choosing a line would do to the game.
func (r *reading) answerText(line Line) string {
	line = line.branchingFrom(r.now.game)
	undone := "the last move"
	count := r.now.game.Moves() - line.Keep
	if count > 1 {
		undone = fmt.Sprintf("the last %d moves", count)
	}
	switch moves := prose.Capital(r.movesText(line)); {
	case count == 0:
		return cmp.Or(moves, "No, that only made the board match the game")
	case moves == "":
		return "Take back " + undone
	default:
		return moves + " (in place of " + undone + ")"
	}
}

// rewindText words a line that parts from the game at an earlier move.
func (r *reading) rewindText(line Line) string {
	line = line.branchingFrom(r.now.game)
	first := pegs.MustMove(r.now.game.After(line.Keep + 1).LastMove(engine.Referee).Text)
	text := fmt.Sprintf("go back to before “%s”", prose.Capital(moveText(first, r.now.at(r.now.game.After(line.Keep)))))
	if len(line.Moves) > 0 {
		text += ", then " + r.movesText(line)
	}
	return text
}
