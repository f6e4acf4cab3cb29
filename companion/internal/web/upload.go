package web

import (
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// maxUploads bounds the memory that records take while they wait to be replayed.
const maxUploads = 3

// QueueUploads lets only a few requests at a time go on reading a body past MaxBody. The others wait.
func QueueUploads() echo.MiddlewareFunc {
	slots := make(chan struct{}, maxUploads)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			body := &queuedBody{ReadCloser: c.Request().Body, c: c, slots: slots}
			// A copy, since the server judges by the original's body whether the connection can be kept.
			request := *c.Request()
			request.Body = body
			c.SetRequest(&request)
			defer body.releaseSlot()
			return next(c)
		}
	}
}

// QueueApart gives a route's uploads slots of their own, so that they never wait behind a record. It must come before LimitBody.
func QueueApart(limit int) echo.MiddlewareFunc {
	slots := make(chan struct{}, limit)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if body, isQueued := c.Request().Body.(*queuedBody); isQueued {
				body.slots = slots
			}
			return next(c)
		}
	}
}

type queuedBody struct {
	io.ReadCloser
	c       echo.Context
	slots   chan struct{}
	read    int
	hasSlot bool
}

func (b *queuedBody) Read(into []byte) (int, error) {
	if b.read > MaxBody && !b.hasSlot {
		select {
		case b.slots <- struct{}{}:
		case <-b.c.Request().Context().Done():
			return 0, b.c.Request().Context().Err()
		}
		b.hasSlot = true
		extendReadDeadline(b.c)
	}
	count, err := b.ReadCloser.Read(into)
	b.read += count
	return count, err
}

func (b *queuedBody) releaseSlot() {
	if b.hasSlot {
		<-b.slots
	}
}

func extendReadDeadline(c echo.Context) {
	_ = http.NewResponseController(c.Response()).SetReadDeadline(time.Now().Add(bodyTimeout))
}
