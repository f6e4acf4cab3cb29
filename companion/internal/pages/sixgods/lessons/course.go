package lessons

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/screen"
)

// course is the lessons, or the puzzles.
type course struct {
	// name is its address, and that of its cookie.
	name, title, noun string
	exercises         func() []Exercise
}

// progress has a bit for each exercise that this phone has solved.
type progress uint64

func (p progress) has(number int) bool { return p&(1<<(number-1)) != 0 }

var (
	lessonCourse = course{"learn", "Learn to play", "Lesson", Lessons}
	puzzleCourse = course{"puzzles", "Puzzles", "Puzzle", Puzzles}
)

func (co course) path() string { return "/" + co.name }

func (co course) pathTo(number int) string { return fmt.Sprint("/", co.name, "/", number) }

func (co course) isLessons() bool { return co.name == lessonCourse.name }

// progressOf takes a spoilt cookie as no progress.
func (co course) progressOf(c echo.Context) progress {
	bits, err := strconv.ParseUint(screen.Preference(c, co.name), 16, 64)
	if err != nil {
		return 0
	}
	return progress(bits)
}

func (co course) markSolved(c echo.Context, number int) {
	const year = 365 * 24 * 60 * 60
	solved := co.progressOf(c) | 1<<(number-1)
	c.SetCookie(&http.Cookie{Name: "pegwarden_" + co.name, Value: fmt.Sprintf("%x", solved), Path: co.path(), MaxAge: year, HttpOnly: true, SameSite: http.SameSiteLaxMode})
}

// firstUnsolved is 0 once all are solved.
func (co course) firstUnsolved(solved progress) int {
	for i := range co.exercises() {
		if !solved.has(i + 1) {
			return i + 1
		}
	}
	return 0
}

// grades returns the numbers of the puzzles, in runs that share a title.
func (co course) grades() (runs [][]int) {
	for i, exercise := range co.exercises() {
		if i == 0 || exercise.Title != co.exercises()[i-1].Title {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], i+1)
	}
	return runs
}
