package companion_test

import (
	"net"
	"net/http/httptest"
	"regexp"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// pausedWriter is a phone that reads nothing until it wakes.
type pausedWriter struct {
	*httptest.ResponseRecorder
	wake chan struct{}
}

func (s pausedWriter) Write(data []byte) (int, error) {
	<-s.wake
	return s.ResponseRecorder.Write(data)
}

func TestAPhoneThatWakesSkipsToTheLatestView(t *testing.T) {
	withSite(t, func(s site) {
		phone := pausedWriter{httptest.NewRecorder(), make(chan struct{})}
		go s.handler.ServeHTTP(phone, withHeader(get(games+"/"+s.table.ID()+"/events").WithContext(s.Context()), "Authorization", "Bearer "+key))
		play := func() {
			_, refused := s.table.Move(s.seat, "place grenth", -1)
			if _, err := s.table.Undo(s.seat, -1); err != nil || refused != nil {
				s.Fatal(refused, err)
			}
			synctest.Wait()
		}
		for range 5 {
			time.Sleep(time.Second)
			play()
		}
		close(phone.wake)
		synctest.Wait()
		play()
		seen := regexp.MustCompile(`"version":\d+`).FindAllString(phone.Body.String(), -1)
		if want := []string{`"version":0`, `"version":10`, `"version":11`, `"version":12`}; !slices.Equal(seen, want) {
			s.Errorf("it saw %q, want %q", seen, want)
		}
	})
}

// unreadConn is a phone whose connection nobody reads.
type unreadConn struct {
	*httptest.ResponseRecorder
	net.Conn
}

func (d unreadConn) Write(data []byte) (int, error) { return d.Conn.Write(data) }

func TestAStreamThatIsNeverReadHoldsUpNoMoveAndIsClosed(t *testing.T) {
	withSite(t, func(s site) {
		connection, _ := net.Pipe()
		start, closed := time.Now(), make(chan struct{})
		go func() {
			defer close(closed)
			s.handler.ServeHTTP(unreadConn{httptest.NewRecorder(), connection}, withHeader(get(games+"/"+s.table.ID()+"/events"), "Authorization", "Bearer "+key))
		}()
		synctest.Wait()
		for range 100 {
			_, refused := s.table.Move(s.seat, "place grenth", -1)
			if _, err := s.table.Undo(s.seat, -1); err != nil || refused != nil || time.Since(start) > 0 {
				s.Fatal(refused, err, time.Since(start))
			}
		}
		if <-closed; time.Since(start) != 30*time.Second {
			s.Errorf("it was closed after %v", time.Since(start))
		}
	})
}
