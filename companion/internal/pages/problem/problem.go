// Package problem is the page that says why a request failed.
package problem

import (
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// Show answers with the page of a problem.
func Show(c echo.Context, problem *web.Problem) error {
	return screen.ShowWithStatus(c, problem.Status, screen.Page{Screen: "problem", Title: problem.Title}, problemPage(problem))
}
