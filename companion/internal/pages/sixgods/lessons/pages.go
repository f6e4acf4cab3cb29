// Package lessons is the lessons and puzzles of Six Gods' Wrath. The learner plays light. Nothing is stored:
// an attempt is made afresh from the learner's moves so far.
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
		site.Get(co.path()+"/:number", h.exercise)
		site.PostForm(co.path()+"/:number", h.exercise)
	}
}

func (h handlers) page(title string) screen.Page {
	return screen.Page{Screen: "lessons", Title: title, Kits: ui.Kits{h.kit}}
}

func (h handlers) contents(c echo.Context) error {
	return screen.Show(c, h.page(h.title), contentsPage(h.course, h.progressOf(c)))
}

// exercise shows the attempt that a form describes: the moves "played" so far, and one of "move", "back" and "show".
func (h handlers) exercise(c echo.Context) error {
	number, err := strconv.Atoi(c.Param("number"))
	if err != nil || number < 1 || number > len(h.exercises()) {
		return web.Refuse(http.StatusNotFound, "There is no such %s: they go from 1 to %d.", strings.ToLower(h.noun), len(h.exercises()))
	}
	form := c.Request().PostForm
	moves := slices.Concat(form["played"], form["move"])
	if form.Has("back") && len(moves) > 0 {
		moves = moves[:len(moves)-1]
	}
	attempt, err := h.exercises()[number-1].After(moves)
	if refusal, refused := errors.AsType[*engine.Refusal](err); refused {
		return web.Refuse(http.StatusUnprocessableEntity, "%v", refusal)
	} else if err != nil {
		return err
	}
	if attempt.Shown = form.Has("show"); attempt.Solved() {
		h.markSolved(c, number)
	}
	return screen.Show(c, h.page(fmt.Sprint(h.noun, " ", number)), exercisePage(h.course, number, attempt))
}
