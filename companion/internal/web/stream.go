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
	// stallTimeout is how long a phone may leave its stream unread before it skips to the latest event.
	stallTimeout = time.Second
	// writeTimeout is how long a phone may leave its stream unread before it is dropped.
	writeTimeout = 30 * time.Second
	// maxStreams keeps file descriptors below 1024, beyond which the serial library cannot wait on a port.
	maxStreams = 900
)

// MIMEEventStream is the type of server-sent events.
const MIMEEventStream = "text/event-stream"

// Stream sends an event for each value until the channel closes. render may return nil to send nothing.
func Stream[T any](s *Site, c echo.Context, event string, values <-chan T, render func(T) ([]byte, error)) error {
	defer s.streams.Add(-1)
	if s.streams.Add(1) > maxStreams {
		return Refuse(http.StatusServiceUnavailable, "The table already has its limit of %d live screens. Close some, and try again.", maxStreams)
	}
	throttledRequestOf(c).releaseSlot()
	c.Response().Header().Set(echo.HeaderContentType, MIMEEventStream)
	idle := time.NewTimer(pingInterval)
	defer idle.Stop()
	// pending has the latest of the values that came while the phone was not reading.
	pending := make(chan T, 1)
	for {
		source := values
		if len(pending) > 0 {
			source = pending
		}
		name, data := "ping", []byte("{}")
		select {
		case <-idle.C:
		case value, open := <-source:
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
		if err := writeDroppingBacklog(values, pending, func() error { return s.sendEvent(c.Response(), name, data) }); err != nil {
			return err
		}
		idle.Reset(pingInterval)
	}
}

// writeDroppingBacklog lets go of all but the latest value while a write is stuck, as each holds on to whole pages.
func writeDroppingBacklog[T any](values <-chan T, pending chan T, write func() error) error {
	written, skipped := make(chan struct{}), make(chan struct{})
	stalled := time.AfterFunc(stallTimeout, func() {
		defer close(skipped)
		for {
			select {
			case <-written:
				return
			case value, open := <-values:
				if !open {
					return
				} else if len(pending) > 0 {
					<-pending
				}
				pending <- value
			}
		}
	})
	err := write()
	if close(written); !stalled.Stop() {
		<-skipped
	}
	return err
}

func (s *Site) sendEvent(response http.ResponseWriter, event string, data []byte) error {
	framed, pooled := s.eventBuffers.Get().(*[]byte)
	if !pooled {
		framed = new([]byte)
	}
	defer s.eventBuffers.Put(framed)
	*framed = appendEvent((*framed)[:0], event, data)
	control := http.NewResponseController(response)
	_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
	if _, err := response.Write(*framed); err != nil {
		return err
	}
	return control.Flush()
}

// appendEvent starts a new data line at each line ending, a lone CR included, so that no text can end the event.
func appendEvent(framed []byte, event string, data []byte) []byte {
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	framed = append(framed, "event: "+event+"\n"...)
	for line := range bytes.SplitSeq(data, []byte("\n")) {
		framed = append(append(append(framed, "data: "...), line...), '\n')
	}
	return append(framed, '\n')
}
