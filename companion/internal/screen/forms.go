package screen

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// ParseForm is middleware that reads a form of the usual size.
func ParseForm(next echo.HandlerFunc) echo.HandlerFunc { return ParseFormUpTo(web.MaxBody)(next) }

// ParseFormUpTo returns middleware that reads a form of up to so many bytes.
func ParseFormUpTo(limit int64) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			web.LimitBody(c, limit)
			if err := c.Request().ParseForm(); err != nil {
				return web.BodyError(err)
			}
			return next(c)
		}
	}
}

// IsTrue reports whether a form's field is "true".
func IsTrue(c echo.Context, field string) bool { return c.FormValue(field) == "true" }

// Redirect ends a form by leading to another page.
func Redirect(c echo.Context, address string) error {
	if FromScript(c) {
		c.Response().Header().Set(echo.HeaderLocation, address)
		return c.NoContent(http.StatusNoContent)
	}
	return c.Redirect(http.StatusSeeOther, address)
}

// Stay ends a form whose page shows the result by itself. With no script, that page is loaded again.
func Stay(c echo.Context, address string, err error) error {
	switch {
	case err != nil:
		return err
	case FromScript(c):
		return c.NoContent(http.StatusNoContent)
	default:
		return c.Redirect(http.StatusSeeOther, address)
	}
}
