package web

import (
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// uploadsAtOnce bounds the memory that records take while they wait to be replayed.
const uploadsAtOnce = 3

// QueueUploads lets only a few requests at a time go on reading a body past MaxBody. The others wait.
func QueueUploads() echo.MiddlewareFunc {
	places := make(chan struct{}, uploadsAtOnce)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			body := &upload{ReadCloser: c.Request().Body, c: c, places: places}
			// A copy, since the server judges by the original's body whether the connection can be kept.
			request := *c.Request()
			request.Body = body
			c.SetRequest(&request)
			defer body.leave()
			return next(c)
		}
	}
}

// QueueApart gives a route's uploads places of their own, so that they never wait behind a record. It must come before LimitBody.
func QueueApart(atOnce int) echo.MiddlewareFunc {
	places := make(chan struct{}, atOnce)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if body, isQueued := c.Request().Body.(*upload); isQueued {
				body.places = places
			}
			return next(c)
		}
	}
}

type upload struct {
	io.ReadCloser
	c      echo.Context
	places chan struct{}
	read   int
	placed bool
}

func (u *upload) Read(into []byte) (int, error) {
	if u.read > MaxBody && !u.placed {
		select {
		case u.places <- struct{}{}:
		case <-u.c.Request().Context().Done():
			return 0, u.c.Request().Context().Err()
		}
		u.placed = true
		allowBodyTime(u.c)
	}
	count, err := u.ReadCloser.Read(into)
	u.read += count
	return count, err
}

func (u *upload) leave() {
	if u.placed {
		<-u.places
	}
}

func allowBodyTime(c echo.Context) {
	_ = http.NewResponseController(c.Response()).SetReadDeadline(time.Now().Add(bodyTime))
}
