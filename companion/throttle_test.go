package companion_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion"
)

// These tests have a real bridge but no network, so that the clock can be synctest's: it stands still
// unless everything is waiting for it. The addresses are only labels.
type site struct {
	*testing.T
	handler http.Handler
	table   *bridge.Table
	// seat is a seat token.
	seat string
}

const key, ada, bob, games = "the-key", "ada:1", "bob:1", "/api/v1/games"

func withSite(t *testing.T, test func(site)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b, err := bridge.Open(bridge.Config{Dir: t.TempDir(), Key: key})
		if err != nil {
			t.Fatal(err)
		}
		defer b.Close()
		table, err := b.Start(bridge.Setup{Game: "sixgods"})
		if err != nil {
			t.Fatal(err)
		}
		seat, err := table.Sit("light", bridge.Sitting{})
		if err != nil {
			t.Fatal(err)
		}
		test(site{t, companion.New(b, companion.Config{}), table, seat})
	})
}

func (s site) send(from string, request *http.Request) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	request.RemoteAddr = from
	s.handler.ServeHTTP(answer, request)
	return answer
}

func (s site) expect(from string, request *http.Request, status int, part string) {
	s.Helper()
	answer := s.send(from, request)
	if answer.Code != status || !strings.Contains(answer.Body.String(), part) || status == 429 && answer.Header().Get("Retry-After") == "" {
		s.Fatalf("the answer is %d, want %d and %q: %v %s", answer.Code, status, part, answer.Header(), answer.Body)
	}
}

func withHeader(request *http.Request, header, value string) *http.Request {
	request.Header.Set(header, value)
	return request
}

func get(path string) *http.Request { return httptest.NewRequest("GET", path, nil) }

func bearerRequest(token string) *http.Request {
	return withHeader(get("/api/v1/hardware"), "Authorization", "Bearer "+token)
}

func TestAPhoneThatAsksTooOftenIsRefusedAndNoOtherIs(t *testing.T) {
	withSite(t, func(s site) {
		// The first is counted as a stranger's.
		s.expect(ada, bearerRequest(key), 200, "")
		// Every route counts, and this one costs least.
		health := withHeader(get("/healthz"), "Authorization", "Bearer "+key)
		for range 20_000 {
			s.expect(ada, health, 200, "")
		}
		s.expect(ada, bearerRequest(key), 429, "the limit is 5000 a second")
		s.expect(bob, bearerRequest(key), 200, "")
		s.expect(ada, bearerRequest(s.seat), 200, "")
		time.Sleep(100 * time.Millisecond)
		for range 500 {
			s.expect(ada, health, 200, "")
		}
		s.expect(ada, bearerRequest(key), 429, "too many requests")
	})
}

// stalledBody is a body that never comes. It counts those that are being waited for.
type stalledBody struct {
	reading *atomic.Int32
	end     <-chan struct{}
}

func (s stalledBody) Read([]byte) (int, error) {
	s.reading.Add(1)
	<-s.end
	return 0, io.ErrUnexpectedEOF
}

// stall sends so many records that stop coming after a size, and counts those that have got that far.
func (s site) stall(from string, records, size int) *atomic.Int32 {
	reading := new(atomic.Int32)
	for range records {
		body := io.MultiReader(strings.NewReader(strings.Repeat(" ", size)), stalledBody{reading, s.Context().Done()})
		go s.send(from, withHeader(withHeader(httptest.NewRequestWithContext(s.Context(), "POST", games, body), "Authorization", "Bearer "+key), "Content-Type", "text/plain"))
	}
	synctest.Wait()
	return reading
}

func TestAPhonesManyRequestsTakeTurnsAndAnothersDoesNotWait(t *testing.T) {
	withSite(t, func(s site) {
		s.expect(ada, bearerRequest(key), 200, "")
		start, reading := time.Now(), s.stall(ada, 100, 1)
		s.expect(bob, bearerRequest(key), 200, "")
		s.expect(ada, bearerRequest(s.seat), 200, "")
		if reading.Load() != 2 || time.Since(start) > 0 {
			t.Errorf("%d were worked on at once, and the others waited %v", reading.Load(), time.Since(start))
		}
		// Slow ones give up their turns.
		s.expect(ada, bearerRequest(key), 200, "")
	})
}

func TestOnlyAFewLargeRecordsAreReadAtOnce(t *testing.T) {
	withSite(t, func(s site) {
		reading := s.stall(ada, 10, 100<<10)
		if time.Sleep(time.Second); reading.Load() != 3 {
			t.Errorf("%d are being read", reading.Load())
		}
		s.expect(ada, withHeader(httptest.NewRequest("POST", games, strings.NewReader(`{"game": "sixgods"}`)), "Authorization", "Bearer "+key), 201, "")
	})
}

var keyedRequests = map[string]func(key string) *http.Request{
	"bearer": bearerRequest,
	"cookie": func(key string) *http.Request { return withHeader(get(games), "Cookie", "pegwarden_key="+key) },
	"link":   func(key string) *http.Request { return get("/?key=" + key) },
	"form": func(key string) *http.Request {
		return withHeader(httptest.NewRequest("POST", "/join", strings.NewReader("key="+key)), "Content-Type", "application/x-www-form-urlencoded")
	},
}

func TestWrongKeysAreSlowedByEveryWayInAndTheRightOneStillWorks(t *testing.T) {
	for name, way := range keyedRequests {
		t.Run(name, func(t *testing.T) {
			withSite(t, func(s site) {
				start := time.Now()
				for guess := range 30 {
					s.expect(ada, way(fmt.Sprint(guess)), 401, "key")
				}
				for guess := range 50 {
					s.expect(ada, way(fmt.Sprint(guess)), 429, "Too many wrong keys")
				}
				if took := time.Since(start).Round(time.Millisecond); took != 10*time.Second {
					t.Errorf("fifty more guesses took %v", took)
				}
				if ours, theirs := s.send(ada, way(key)).Code, s.send(bob, way(key)).Code; ours >= 400 || theirs >= 400 {
					t.Errorf("the right key gave %d at that address, and %d at another", ours, theirs)
				}
			})
		})
	}
}

func TestGuessesSentAllAtOnceAreNotTriedAndHoldUpNoPhoneThatIsIn(t *testing.T) {
	withSite(t, func(s site) {
		s.expect(ada, bearerRequest(s.seat), 200, "")
		start := time.Now()
		for guess := range 200 {
			go s.send(ada, bearerRequest(fmt.Sprint(guess)))
		}
		synctest.Wait()
		s.expect(ada, bearerRequest(key), 429, "Too many wrong keys")
		s.expect(ada, bearerRequest(s.seat), 200, "")
		if s.expect(bob, bearerRequest(key), 200, ""); time.Since(start) > 0 {
			t.Errorf("they waited %v", time.Since(start))
		}
		time.Sleep(3 * time.Second)
		s.expect(ada, bearerRequest(key), 200, "")
	})
}
