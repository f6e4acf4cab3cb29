package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/engine/internal/coach"
	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/engine/internal/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Strength is how well the coach plays a game whose Info is Searched. In the others it has only one.
type Strength string

// The strengths, weakest first.
const (
	Gentle   Strength = "gentle"
	Steady   Strength = "steady"
	Ruthless Strength = "ruthless"
)

// Asking says what Suggest is asked for.
type Asking struct {
	// Seat must be one that may choose now. If it is empty, it is the first that may.
	Seat string
	// Strength is Ruthless if it is empty, and only then is anything proved.
	Strength Strength
	// Random varies the play. If it is nil, a seed is made from the number of moves.
	Random *rand.Rand
}

// Suggestion is the coach's move.
type Suggestion struct {
	// Move is as a record has it.
	Move string `json:"move"`
	// ForcedWin and ForcedLoss are true only when proved.
	ForcedWin  bool `json:"forcedWin"`
	ForcedLoss bool `json:"forcedLoss,omitempty"`
	// Turns is the most played turns that a proved result takes: both sides', this one included and skipped ones not.
	Turns int `json:"turns,omitempty"`
	// Line is one way that a proved win can go, from Move on. It is cut short if time runs out.
	Line []string `json:"line,omitempty"`
}

// Suggest returns a move. In a game whose Info is Searched it thinks until the result is proved or ctx
// ends, so give it a deadline. In the others it asks Selfplay's player, who sees only that seat's view,
// answers at once, and proves nothing.
func Suggest(ctx context.Context, game *Game, ask Asking) (Suggestion, error) {
	if game.Over() {
		return Suggestion{}, errors.New("the game is over")
	}
	ask.Random = cmp.Or(ask.Random, rand.New(rand.NewPCG(1, uint64(game.Moves()))))
	waiting := game.step.turn.Waiting
	mover := cmp.Or(rules.Seat(ask.Seat), waiting[0])
	switch {
	case !slices.Contains(waiting, mover):
		return Suggestion{}, fmt.Errorf("it is not for %.40q to choose now", ask.Seat)
	case game.rules.Searched:
		return search(ctx, game.step.position(), ask)
	case mover == rules.Dice:
		return Suggestion{Move: Notation{Kind: MoveAppRoll}.String()}, nil
	case mover == rules.Clock:
		return Suggestion{Move: game.EndPause()}, nil
	case mover == rules.Deck:
		return Suggestion{}, errors.New("a card must be drawn next, which is nobody's choice")
	case game.rules.Player == nil:
		return Suggestion{}, errors.New(game.rules.Title + " has no coach")
	default:
		return Suggestion{Move: game.playersMove(mover, ask.Random)}, nil
	}
}

// position returns what the coach searches, in a game that is Searched.
func (s *step) position() sixgods.Position { return s.state.(coach.Searchable).Position() }

func search(ctx context.Context, position sixgods.Position, ask Asking) (Suggestion, error) {
	switch ask.Strength {
	case Gentle:
		return Suggestion{Move: coach.NewGentle().Choose(ctx, position, coach.Gentle, ask.Random).String()}, nil
	case Steady:
		return Suggestion{Move: coach.New().Choose(ctx, position, coach.Steady, ask.Random).String()}, nil
	case Ruthless, "":
		searcher := coach.New()
		searcher.Shuffle(ask.Random)
		advice := searcher.Advise(ctx, position)
		return Suggestion{
			Move: advice.Move.String(), ForcedWin: advice.WinsIn > 0, ForcedLoss: advice.LosesIn > 0,
			Turns: advice.WinsIn + advice.LosesIn, Line: textsOf(advice.Line),
		}, nil
	default:
		return Suggestion{}, fmt.Errorf("the coach has no strength %.40q", ask.Strength)
	}
}

func textsOf(moves []pegs.Move) (texts []string) {
	for _, move := range moves {
		texts = append(texts, move.String())
	}
	return texts
}

// Trap is a legal move after which the other side is proved able to force a win.
type Trap struct {
	Move string `json:"move"`
	// Turns is the played turns that it takes, counted as a Suggestion's are.
	Turns int `json:"turns"`
}

// Traps lists the moves that lose within six played turns, in alphabetical order, or those that it has
// found when ctx ends. A game has none unless its Info is Searched.
func Traps(ctx context.Context, game *Game) (traps []Trap) {
	if !game.rules.Searched || game.Over() {
		return nil
	}
	for move, turns := range coach.New().Traps(ctx, game.step.position()) {
		traps = append(traps, Trap{move.String(), turns})
	}
	slices.SortFunc(traps, func(a, b Trap) int { return strings.Compare(a.Move, b.Move) })
	return traps
}
