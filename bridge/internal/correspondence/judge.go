package correspondence

import (
	"maps"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/turnlink"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/linkplay"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Verdict is what a link comes to in one game.
type Verdict struct {
	Outcome linkplay.Outcome
	// At is the number of the move at fault, if there is one.
	At int
	// Steps are the moves to add, if the Outcome is Taken.
	Steps []history.Step
}

// Judge compares a link with the game in hand.
func (s State) Judge(game *engine.Game, link turnlink.Link) Verdict {
	if game.ID() != link.Game.ID() || !maps.Equal(game.Options(), link.Game.Options()) || !game.After(0).SameState(link.Game.After(0)) {
		return Verdict{Outcome: linkplay.Rewritten}
	}
	ours, theirs := movesOf(game), movesOf(link.Game)
	for len(ours) > 0 && len(theirs) > 0 && ours[0].Text == theirs[0].Text {
		ours, theirs = ours[1:], theirs[1:]
	}
	switch {
	case len(theirs) == 0 && link.Sender == s.Seat:
		return Verdict{Outcome: linkplay.Own}
	case len(theirs) == 0 && len(ours) == 0:
		return Verdict{Outcome: linkplay.Known}
	case len(theirs) == 0:
		return Verdict{Outcome: linkplay.Older}
	case len(ours) == 0:
		return s.judgeNew(theirs, link.Sender)
	case link.Sender == s.Seat:
		return Verdict{Outcome: linkplay.Rewritten, At: ours[0].Number}
	default:
		return s.judgeFork(game, ours, theirs)
	}
}

// judgeNew judges the moves with which a link goes on from the game.
func (s State) judgeNew(moves []engine.Move, sender string) Verdict {
	for _, move := range moves {
		// Setting the position moves both sides' pegs.
		if makerOf(move, sender) != s.Friend || pegs.IsArrangement(move.Text) {
			return Verdict{Outcome: linkplay.ForOwnSide, At: move.Number}
		}
	}
	return Verdict{Outcome: linkplay.Taken, Steps: stepsOf(moves)}
}

// judgeFork is given the moves that each phone has from where they differ. A player may resign or abandon the game while
// the other is moving, so the two links can cross in the post. That is the one fork which is nobody's mistake.
func (s State) judgeFork(game *engine.Game, ours, theirs []engine.Move) Verdict {
	last := ours[len(ours)-1]
	areOwn := func(moves []engine.Move) bool {
		return !slices.ContainsFunc(moves, func(move engine.Move) bool { return makerOf(move, s.Seat) != s.Seat })
	}
	gaveUp := len(theirs) == 1 && endsGame(theirs[0]) && makerOf(theirs[0], s.Friend) == s.Friend
	switch {
	case gaveUp && last.Text == theirs[0].Text && areOwn(ours[:len(ours)-1]):
		return Verdict{Outcome: linkplay.Known}
	case gaveUp && areOwn(ours) && !game.Over():
		return Verdict{Outcome: linkplay.Taken, Steps: stepsOf(theirs)}
	case areOwn(ours) && (gaveUp || len(ours) == 1 && endsGame(last)):
		return Verdict{Outcome: linkplay.TooLate}
	default:
		return Verdict{Outcome: linkplay.Rewritten, At: ours[0].Number}
	}
}

// makerOf returns the seat that made a move. An abandonment names none, and is the doing of whoever's phone it came from.
func makerOf(move engine.Move, phone string) string {
	if move.Kind == engine.MoveAbandon {
		return phone
	}
	return move.Seat
}

// After returns the state once a link's moves have been added, and have left the game so.
func (s State) After(game *engine.Game) State {
	s.Heard, s.Taken, s.Sent = true, game.Moves(), nil
	return s
}

// Steps returns the steps that make all of a link's moves.
func Steps(link turnlink.Link) []history.Step { return stepsOf(movesOf(link.Game)) }

func stepsOf(moves []engine.Move) []history.Step {
	steps := make([]history.Step, len(moves))
	for i, move := range moves {
		steps[i] = history.Move(move.Text, history.FromLink)
	}
	return steps
}

func movesOf(game *engine.Game) []engine.Move {
	moves := make([]engine.Move, game.Moves())
	for i := range moves {
		moves[i] = game.After(i + 1).LastMove(engine.Referee)
	}
	return moves
}
