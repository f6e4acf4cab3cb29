// Package lessons is the lessons and puzzles of Six Gods' Wrath. The learner plays light. The server stores nothing:
// an attempt is made afresh from the learner's moves so far, which are in the page's form and in a cookie.
package lessons

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/pages/sixgods"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

const coachPath = "/new/" + sixgods.ID + "?coach=gentle"

// handlers serves one course.
type handlers struct {
	course
	kit *ui.Kit
}

// Route adds the routes of the lessons and the puzzles.
func Route(site *screen.Site) {
	for _, co := range []course{lessonCourse, puzzleCourse} {
		h := handlers{co, site.Kits.For(sixgods.ID)}
		site.Get(co.path(), h.contents)
		site.Get(co.path()+"/:id", h.open)
		site.PostForm(co.path()+"/:id", h.play)
	}
}

func (h handlers) page(title string) screen.Page {
	return screen.Page{Screen: "lessons", Title: title, Kits: ui.Kits{h.kit}}
}

func (h handlers) contents(c echo.Context) error {
	return screen.Show(c, h.page(h.title), contentsPage(h.course, h.progressOf(c)))
}

func (h handlers) exerciseIn(c echo.Context) (Exercise, error) {
	id, err := strconv.Atoi(c.Param("id"))
	if err != nil || h.numberOf(id) == 0 {
		return Exercise{}, web.Refuse(http.StatusNotFound, "There is no such %s: they go from 1 to %d.", strings.ToLower(h.noun), len(h.exercises()))
	}
	return h.at(h.numberOf(id)), nil
}

func (h handlers) open(c echo.Context) error {
	exercise, err := h.exerciseIn(c)
	if err != nil {
		return err
	}
	attempt, err := h.resume(c, exercise)
	if err != nil {
		return err
	}
	return h.show(c, attempt)
}

// play shows the attempt that a form describes: the moves "played" so far, and one of "move", "back", "restart" and "show".
func (h handlers) play(c echo.Context) error {
	exercise, err := h.exerciseIn(c)
	if err != nil {
		return err
	}
	form := c.Request().PostForm
	moves := slices.Concat(form["played"], form["move"])
	if form.Has("restart") {
		moves = nil
	} else if form.Has("back") && len(moves) > 0 {
		moves = moves[:len(moves)-1]
	}
	attempt, err := exercise.After(moves)
	if refusal, refused := errors.AsType[*engine.Refusal](err); refused {
		return web.Refuse(http.StatusUnprocessableEntity, "%s", refusal.Reason)
	} else if err != nil {
		return err
	}
	if attempt.Shown = form.Has("show"); attempt.Solved() {
		h.markSolved(c, exercise)
	}
	h.keepPlace(c, attempt)
	return h.show(c, attempt)
}

func (h handlers) show(c echo.Context, attempt Attempt) error {
	number := h.numberOf(attempt.ID)
	return screen.Show(c, h.page(fmt.Sprint(h.noun, " ", number)), exercisePage(h.course, number, attempt))
}
