package web

import (
	"bytes"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	// pingInterval lets a phone tell a quiet table from a dead stream.
	pingInterval = 5 * time.Second
	// writeTime is how long a phone may leave its stream unread before it is dropped.
	writeTime = 30 * time.Second
	// maxStreams keeps file descriptors below 1024, beyond which the serial library cannot wait on a port.
	maxStreams = 900
)

// MIMEEventStream is the type of server-sent events.
const MIMEEventStream = "text/event-stream"

// Stream sends an event for each value until the channel closes. render may give nil to send nothing.
func Stream[T any](s *Site, c echo.Context, event string, values <-chan T, render func(T) ([]byte, error)) error {
	defer s.streams.Add(-1)
	if s.streams.Add(1) > maxStreams {
		return Refuse(http.StatusServiceUnavailable, "The table already has its limit of %d live screens. Close some, and try again.", maxStreams)
	}
	visitOf(c).endTurn()
	c.Response().Header().Set(echo.HeaderContentType, MIMEEventStream)
	control := http.NewResponseController(c.Response())
	idle := time.NewTimer(pingInterval)
	defer idle.Stop()
	for {
		name, data := "ping", []byte("{}")
		select {
		case <-idle.C:
		case value, open := <-values:
			if !open {
				return nil
			}
			var err error
			if data, err = render(value); err != nil {
				return err
			} else if data == nil {
				continue
			}
			name = event
		}
		_ = control.SetWriteDeadline(time.Now().Add(writeTime))
		if _, err := c.Response().Write(frame(name, data)); err != nil {
			return err
		}
		if err := control.Flush(); err != nil {
			return err
		}
		idle.Reset(pingInterval)
	}
}

// frame starts a new data line at each line ending, a lone CR included, so that no text can end the event.
func frame(event string, data []byte) []byte {
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	framed := append(make([]byte, 0, len(data)+64), "event: "+event+"\n"...)
	for line := range bytes.SplitSeq(data, []byte("\n")) {
		framed = append(append(append(framed, "data: "...), line...), '\n')
	}
	return append(framed, '\n')
}
