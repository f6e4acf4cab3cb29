package web

import (
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/engine"
)

// MaxBody is the limit on every body but a record's, a picture's or a new game's.
const MaxBody = 64 << 10

// MaxSetup is the limit on a body that starts a game. It may have two files, in which a form or JSON writes a byte as up to six.
const MaxSetup = 16 * engine.MaxFileSize

// bodyTimeout is how long a body may take to arrive.
const bodyTimeout = time.Minute

// Guard refuses changes that another site asks for, and keeps other sites from framing or reading the pages.
func Guard(next echo.HandlerFunc) echo.HandlerFunc {
	crossOrigin := http.NewCrossOriginProtection()
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(echo.HeaderContentSecurityPolicy, "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Permissions-Policy", "camera=(self), screen-wake-lock=(self), microphone=(), geolocation=()")
		// Not no-referrer, which makes browsers send "Origin: null": on plain HTTP, Origin is all that the check below has.
		header.Set(echo.HeaderReferrerPolicy, "same-origin")
		header.Set(echo.HeaderCacheControl, "no-store")
		if crossOrigin.Check(c.Request()) != nil {
			return Refuse(http.StatusForbidden, "That request came from another site, so it is refused. Use Pegwarden's own pages.")
		}
		return next(c)
	}
}

// LimitBody must come before a body is read. Until then, a later limit replaces an earlier one.
func LimitBody(c echo.Context, limit int64) {
	const name = "unlimited body"
	body, wasLimited := c.Get(name).(io.ReadCloser)
	if !wasLimited {
		body = c.Request().Body
		c.Set(name, body)
	}
	extendReadDeadline(c)
	c.Request().Body = http.MaxBytesReader(c.Response().Writer, body, limit)
}

// BodyError explains a failure to read a body.
func BodyError(err error) error {
	tooLarge, ok := errors.AsType[*http.MaxBytesError](err)
	switch {
	case ok && tooLarge.Limit == MaxSetup:
		return Refuse(http.StatusRequestEntityTooLarge, "That is too large: each of a game's files may be %d KiB at most, and the whole request %d KiB.", engine.MaxFileSize>>10, MaxSetup>>10)
	case ok && tooLarge.Limit > MaxBody:
		return Refuse(http.StatusRequestEntityTooLarge, "That is too large: a game file may be %d MiB at most.", tooLarge.Limit>>20)
	case ok:
		return Refuse(http.StatusRequestEntityTooLarge, "That is too large: a request's body may be %d KiB at most.", tooLarge.Limit>>10)
	default:
		return Refuse(http.StatusBadRequest, "The request's body cannot be read: %v.", err)
	}
}

// Number reads a whole number that is not negative from the query or a form that has been parsed.
func Number(c echo.Context, name string, fallback int) (int, error) {
	text := c.QueryParam(name)
	if posted := c.Request().PostForm.Get(name); posted != "" {
		text = posted
	}
	if text == "" {
		return fallback, nil
	}
	number, err := strconv.Atoi(text)
	if err != nil || number < 0 {
		return 0, Refuse(http.StatusBadRequest, "%q must be a whole number from 0 up, not %.20q.", name, text)
	}
	return number, nil
}
