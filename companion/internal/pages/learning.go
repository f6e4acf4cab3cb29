package pages

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/pages/learn"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

const (
	// taught is the game that has lessons, puzzles and a coach to play.
	taught    = "sixgods"
	coachPath = "/new/" + taught + "?coach=gentle"
)

// course is the lessons, or the puzzles.
type course struct {
	// name is its address, and that of its cookie.
	name, title, noun string
	exercises         func() []learn.Exercise
}

var (
	lessonCourse = course{"learn", "Learn to play", "Lesson", learn.Lessons}
	puzzleCourse = course{"puzzles", "Puzzles", "Puzzle", learn.Puzzles}
)

func routeLearning(get, post func(string, echo.HandlerFunc)) {
	for _, co := range []course{lessonCourse, puzzleCourse} {
		get(co.path(), co.contents)
		get(co.path()+"/:number", co.exercise)
		post(co.path()+"/:number", co.exercise)
	}
}

func (co course) path() string { return "/" + co.name }

func (co course) pathTo(number int) string { return fmt.Sprint("/", co.name, "/", number) }

func (co course) isLessons() bool { return co.name == lessonCourse.name }

// ticks has a bit for each exercise that this phone has solved.
type ticks uint64

func (t ticks) has(number int) bool { return t&(1<<(number-1)) != 0 }

// ticksOf takes a spoilt cookie as no progress.
func (co course) ticksOf(c echo.Context) ticks {
	bits, err := strconv.ParseUint(preference(c, co.name), 16, 64)
	if err != nil {
		return 0
	}
	return ticks(bits)
}

func (co course) tick(c echo.Context, number int) {
	const year = 365 * 24 * 60 * 60
	solved := co.ticksOf(c) | 1<<(number-1)
	c.SetCookie(&http.Cookie{Name: "pegwarden_" + co.name, Value: fmt.Sprintf("%x", solved), Path: co.path(), MaxAge: year, HttpOnly: true, SameSite: http.SameSiteLaxMode})
}

// firstUnsolved is 0 once all are solved.
func (co course) firstUnsolved(solved ticks) int {
	for i := range co.exercises() {
		if !solved.has(i + 1) {
			return i + 1
		}
	}
	return 0
}

// grades gives the numbers of the puzzles, in runs that share a title.
func (co course) grades() (runs [][]int) {
	for i, exercise := range co.exercises() {
		if i == 0 || exercise.Title != co.exercises()[i-1].Title {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], i+1)
	}
	return runs
}

func (co course) contents(c echo.Context) error {
	dressFor(c, taught)
	return show(c, co.title, contentsPage(co, co.ticksOf(c)))
}

// exercise shows the attempt that a form describes: the moves "played" so far, and one of "move", "back" and "show".
func (co course) exercise(c echo.Context) error {
	number, err := strconv.Atoi(c.Param("number"))
	if err != nil || number < 1 || number > len(co.exercises()) {
		return web.Refuse(http.StatusNotFound, "There is no such %s: they go from 1 to %d.", strings.ToLower(co.noun), len(co.exercises()))
	}
	form := c.Request().PostForm
	moves := slices.Concat(form["played"], form["move"])
	if form.Has("back") && len(moves) > 0 {
		moves = moves[:len(moves)-1]
	}
	attempt, err := co.exercises()[number-1].After(moves)
	if refusal, refused := errors.AsType[*engine.Refusal](err); refused {
		return web.Refuse(http.StatusUnprocessableEntity, "%v", refusal)
	} else if err != nil {
		return err
	}
	if attempt.Shown = form.Has("show"); attempt.Solved() {
		co.tick(c, number)
	}
	dressFor(c, taught)
	return show(c, fmt.Sprint(co.noun, " ", number), exercisePage(co, number, attempt))
}
