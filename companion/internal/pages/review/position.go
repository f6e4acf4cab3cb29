package review

import (
	"fmt"
	"slices"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
)

// reviewState is a review at one of its positions.
type reviewState struct {
	ui.Scene
	engine.Review
	game *engine.Game
	// at indexes Positions. followed counts the moves of the coach's line from there that are on the board.
	at, followed int
}

// atPosition goes to the position after so many moves, or if that is negative, to where the game was lost.
func (r reviewState) atPosition(after, followed int) reviewState {
	if after < 0 {
		after = r.turningPoint() - 1
	}
	r.at = min(max(after-r.Positions[0].After, 0), len(r.Positions)-1)
	r.followed = min(followed, len(r.line()))
	return r
}

func (r reviewState) current() engine.Verdict { return r.Positions[r.at] }

func (r reviewState) path(after, followed int) string {
	return fmt.Sprint(r.Path("review"), "?line=", followed, "&after=", after)
}

// line is what the coach would have played from here, as far as it can say.
func (r reviewState) line() []string {
	if here := r.current(); len(here.Line) > 0 || here.Best == "" {
		return here.Line
	}
	return []string{r.current().Best}
}

// gameShown is the game that is on the board.
func (r reviewState) gameShown() *engine.Game {
	game := r.game.After(r.current().After)
	for _, move := range r.line()[:r.followed] {
		if next, err := game.Play(engine.Referee, move); err == nil {
			game = next
		}
	}
	return game
}

// played is the move that was made from a position.
func (r reviewState) played(from engine.Verdict) engine.Move {
	if from.After == r.Positions[len(r.Positions)-1].After {
		return engine.Move{}
	}
	return r.game.After(from.After + 1).LastMove(engine.Spectator)
}

func (r reviewState) lostFrom(position engine.Verdict) bool {
	return position.After+1 == r.turningPoint()
}

func (r reviewState) turningPoint() int { return max(r.LostAt, r.Costliest) }

// turningPoints are the positions that are worth a look.
func (r reviewState) turningPoints() []engine.Verdict {
	return slices.DeleteFunc(slices.Clone(r.Positions), func(position engine.Verdict) bool { return !position.Missed && !r.lostFrom(position) })
}

// threwAway reports whether it is proved that the mover could force a win, and that after the move the other side could.
func (r reviewState) threwAway(position engine.Verdict) bool {
	mover := r.played(position).Seat
	if mover == "" || position.Winner != mover {
		return false
	}
	next := r.Positions[position.After-r.Positions[0].After+1]
	return next.Winner != "" && next.Winner != mover
}

// headline states as a fact only what is proved.
func (r reviewState) headline(position engine.Verdict) string {
	mover := r.Name(r.played(position).Seat)
	switch lost, proved := r.lostFrom(position), r.threwAway(position); {
	case lost && r.LostAt == 0:
		return "This may be " + mover + "'s costliest move"
	case lost && !proved:
		return mover + " may have lost the game here"
	case lost && position.Missed:
		return mover + " missed a win, and lost the game here"
	case lost:
		return mover + " lost the game here"
	case position.Missed && proved:
		return mover + " missed a win"
	case position.Missed:
		return mover + " passed up a quick win"
	default:
		return r.describeLead(position)
	}
}

// doubt says what the coach does not know about a turning point, if anything.
func (r reviewState) doubt(position engine.Verdict) string {
	switch lost := r.lostFrom(position); {
	case lost && r.LostAt == 0:
		return "That is only the coach's guess."
	case r.threwAway(position):
		return ""
	case lost:
		return "The move that was played loses, but every other move may have lost too."
	case position.Missed:
		return "There may still have been a slower way to win."
	default:
		return ""
	}
}

// whyNoTurningPoint is for a review that has none.
func (r reviewState) whyNoTurningPoint() string {
	if first := r.Positions[0]; first.Winner != "" && first.Winner == r.Positions[len(r.Positions)-1].Winner {
		return r.Name(first.Winner) + " could force a win from the first position in this review."
	}
	return "It saw no move that lost the game, and no missed win."
}

func (r reviewState) describeLead(position engine.Verdict) string {
	const slight, large = 0.15, 0.5
	ahead, lead := r.Seats[0].Name, position.Lead
	if lead < 0 {
		ahead, lead = r.Seats[1].Name, -lead
	}
	switch {
	case position.Winner != "" && position.Turns == 0:
		return ahead + " has won"
	case position.Winner != "":
		return ahead + " can force a win"
	case lead >= large:
		return ahead + " seems to be well ahead"
	case lead >= slight:
		return ahead + " seems to be a little ahead"
	default:
		return "The game seems about even"
	}
}
