package pages

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// reviewWait is how long a request waits for a review before it says that one is on its way.
const reviewWait = 200 * time.Millisecond

// reviewed is a review at one of its positions.
type reviewed struct {
	ui.Scene
	engine.Review
	game *engine.Game
	// at indexes Positions. followed counts the moves of the coach's line from there that are on the board.
	at, followed int
}

func (p pages) review(c echo.Context, table *bridge.Table) error {
	after, err := web.Number(c, "after", -1)
	if err != nil {
		return err
	}
	followed, err := web.Number(c, "line", 0)
	if err != nil {
		return err
	}
	s := sceneOf(table.View(""))
	draw := func(ctx context.Context) (templ.Component, error) {
		review, err := table.Review(ctx)
		if errors.Is(err, context.DeadlineExceeded) {
			return reviewingPage(s), nil
		} else if err != nil {
			return nil, err
		}
		record, err := table.Record()
		if err != nil {
			return nil, err
		}
		game, err := engine.ReadRecord([]byte(record))
		return reviewPage(reviewed{Scene: s, Review: review, game: game}.showing(after, followed)), err
	}
	// The page is drawn twice: with whatever is ready soon, and with the whole review.
	waits := func(ctx context.Context) <-chan context.Context {
		soon, stop := context.WithTimeout(ctx, reviewWait)
		both := make(chan context.Context, 2)
		both <- soon
		both <- ctx
		context.AfterFunc(ctx, func() {
			stop()
			close(both)
		})
		return both
	}
	return showLive(p, c, "Review", waits, draw)
}

// showing goes to the position after so many moves, or if that is negative, to where the game was lost.
func (r reviewed) showing(after, followed int) reviewed {
	if after < 0 {
		after = r.turningPoint() - 1
	}
	r.at = min(max(after-r.Positions[0].After, 0), len(r.Positions)-1)
	r.followed = min(followed, len(r.line()))
	return r
}

func (r reviewed) here() engine.Verdict { return r.Positions[r.at] }

func (r reviewed) path(after, followed int) string {
	return fmt.Sprint(r.Path("review"), "?line=", followed, "&after=", after)
}

// line is what the coach would have played from here, as far as it can say.
func (r reviewed) line() []string {
	if here := r.here(); len(here.Line) > 0 || here.Best == "" {
		return here.Line
	}
	return []string{r.here().Best}
}

// shown is the game that is on the board.
func (r reviewed) shown() *engine.Game {
	game := r.game.After(r.here().After)
	for _, move := range r.line()[:r.followed] {
		if next, err := game.Play(engine.Referee, move); err == nil {
			game = next
		}
	}
	return game
}

// played is the move that was made from a position.
func (r reviewed) played(from engine.Verdict) engine.Move {
	if from.After == r.Positions[len(r.Positions)-1].After {
		return engine.Move{}
	}
	return r.game.After(from.After + 1).LastMove(engine.Spectator)
}

func (r reviewed) lostFrom(position engine.Verdict) bool { return position.After+1 == r.turningPoint() }

func (r reviewed) turningPoint() int { return max(r.LostAt, r.Costliest) }

// moments are the positions that are worth a look.
func (r reviewed) moments() []engine.Verdict {
	return slices.DeleteFunc(slices.Clone(r.Positions), func(position engine.Verdict) bool { return !position.Missed && !r.lostFrom(position) })
}

// headline claims a lost game only where that is proved.
func (r reviewed) headline(position engine.Verdict) string {
	mover := r.Name(r.played(position).Seat)
	switch lost := r.lostFrom(position); {
	case lost && r.LostAt == 0:
		return mover + "'s costliest move"
	case lost && position.Missed:
		return mover + " missed a win, and lost the game here"
	case lost:
		return mover + " lost the game here"
	case position.Missed:
		return mover + " missed a win"
	default:
		return r.standing(position)
	}
}

func (r reviewed) standing(position engine.Verdict) string {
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
		return ahead + " stands much better"
	case lead >= slight:
		return ahead + " stands better"
	default:
		return "The game is about even"
	}
}

// The chart's units. Its middle line is at 0, and a proved win for the first seat at the top.
const (
	leadWidth  = 320
	leadHeight = 30
)

func (r reviewed) chartX(position engine.Verdict) string {
	return fmt.Sprintf("%.1f", float64(leadWidth*(position.After-r.Positions[0].After))/float64(max(len(r.Positions)-1, 1)))
}

func chartY(position engine.Verdict) string { return fmt.Sprintf("%.1f", -leadHeight*position.Lead) }

// chartArea outlines the part of the chart below its line, which grows as the first seat stands better.
func (r reviewed) chartArea() string {
	var path strings.Builder
	fmt.Fprintf(&path, "M0 %d", leadHeight)
	for _, position := range r.Positions {
		fmt.Fprintf(&path, "L%s %s", r.chartX(position), chartY(position))
	}
	fmt.Fprintf(&path, "H%dV%dZ", leadWidth, leadHeight)
	return path.String()
}
