package lessons

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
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

// progress has a bit for each exercise that this phone has solved, numbered by its ID.
type progress uint64

func (p progress) has(e Exercise) bool { return p&bitOf(e) != 0 }

func bitOf(e Exercise) progress { return 1 << (e.ID - 1) }

var (
	lessonCourse = course{"learn", "Learn to play", "Lesson", Lessons}
	puzzleCourse = course{"puzzles", "Puzzles", "Puzzle", Puzzles}
)

func (co course) path() string { return "/" + co.name }

// at returns the exercise that has a place in the course. Pages show that number, counting from 1.
func (co course) at(number int) Exercise { return co.exercises()[number-1] }

// numberOf returns the place of the exercise with an ID, or 0 if there is none.
func (co course) numberOf(id int) int {
	return 1 + slices.IndexFunc(co.exercises(), func(e Exercise) bool { return e.ID == id })
}

func (co course) pathTo(number int) string { return fmt.Sprint("/", co.name, "/", co.at(number).ID) }

func (co course) isLessons() bool { return co.name == lessonCourse.name }

// progressOf takes a spoilt cookie as no progress.
func (co course) progressOf(c echo.Context) progress {
	bits, err := strconv.ParseUint(screen.Preference(c, co.name), 16, 64)
	if err != nil {
		return 0
	}
	return progress(bits)
}

func (co course) markSolved(c echo.Context, e Exercise) {
	co.remember(c, co.name, fmt.Sprintf("%x", co.progressOf(c)|bitOf(e)))
}

// placeName names the cookie that has the moves so far. There is one for the whole course, since a browser
// that is given many cookies drops old ones, and one of those may be a seat.
func (co course) placeName() string { return co.name + "_place" }

func (co course) keepPlace(c echo.Context, a Attempt) {
	co.remember(c, co.placeName(), url.Values{strconv.Itoa(a.ID): a.Played}.Encode())
}

// resume returns an exercise as this phone left it. It starts afresh if the cookie is spoilt, or is for another one.
func (co course) resume(c echo.Context, e Exercise) (Attempt, error) {
	if place, err := url.ParseQuery(screen.Preference(c, co.placeName())); err == nil {
		if a, err := e.After(place[strconv.Itoa(e.ID)]); err == nil {
			return a, nil
		}
	}
	return e.After(nil)
}

func (co course) remember(c echo.Context, name, value string) {
	const year = 365 * 24 * 60 * 60
	c.SetCookie(&http.Cookie{Name: "pegwarden_" + name, Value: value, Path: co.path(), MaxAge: year, HttpOnly: true, SameSite: http.SameSiteLaxMode})
}

// firstUnsolved is 0 once all are solved.
func (co course) firstUnsolved(solved progress) int {
	return 1 + slices.IndexFunc(co.exercises(), func(e Exercise) bool { return !solved.has(e) })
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
