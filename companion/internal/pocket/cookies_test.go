package pocket

import (
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// fakeDatabase counts its writes, and can be full or lost.
type fakeDatabase struct {
	keyvalue.Memory
	writes     int
	full, lost error
}

func (d *fakeDatabase) Write(batch keyvalue.Batch) error {
	if err := errors.Join(d.lost, d.full); err != nil {
		return err
	}
	d.writes++
	return d.Memory.Write(batch)
}

func (d *fakeDatabase) Lost() error  { return d.lost }
func (d *fakeDatabase) IsFull() bool { return d.full != nil }

// jarUser uses a jar for an app under /games, on a clock of its own.
type jarUser struct {
	*testing.T
	db  fakeDatabase
	now time.Time
	jar *jar
}

func newJarUser(t *testing.T) *jarUser {
	return (&jarUser{T: t, now: time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)}).restart()
}

func (u *jarUser) restart() *jarUser {
	opened, err := openJar(&u.db, "/games", slog.New(slog.DiscardHandler))
	expect.NoError(u, err)
	u.jar, opened.now = opened, func() time.Time { return u.now }
	return u
}

func (u *jarUser) request(path string, handle http.HandlerFunc) {
	u.Helper()
	request, answer := httptest.NewRequest(http.MethodGet, "/games"+path, nil), httptest.NewRecorder()
	request.Header.Set("Cookie", "another_apps=cookie")
	if u.jar.wrap(handle).ServeHTTP(answer, request); answer.Header().Get("Set-Cookie") != "" {
		u.Errorf("the answer sets %s", answer.Header().Get("Set-Cookie"))
	}
}

func (u *jarUser) set(path string, headers ...string) *jarUser {
	u.Helper()
	u.request(path, func(w http.ResponseWriter, _ *http.Request) { w.Header()["Set-Cookie"] = headers })
	return u
}

func (u *jarUser) sends(path, want string) *jarUser {
	u.Helper()
	u.request(path, func(_ http.ResponseWriter, r *http.Request) {
		u.Helper()
		if got := r.Header.Get("Cookie"); got != want {
			u.Errorf("%s is sent %q, and not %q", path, got, want)
		}
	})
	return u
}

func (u *jarUser) after(wait time.Duration) *jarUser {
	u.now = u.now.Add(wait)
	return u
}

func (u *jarUser) hasWritten(want int) *jarUser {
	if u.Helper(); u.db.writes != want {
		u.Errorf("it has written %d times, and not %d", u.db.writes, want)
	}
	return u
}

const aYear = "; Path=/; Max-Age=31536000"

func TestACookieIsSentOnlyWithinItsPath(t *testing.T) {
	u := newJarUser(t).set("/", "place=top; Path=/", "place=lesson; Path=/learn", `name="Ann Lee"; Path=/games`).set("/dice/spells", "table=1")
	u.sends("", "place=top").sends("/learner", "place=top")
	u.sends("/learn", "place=lesson; place=top").sends("/learn/first", "place=lesson; place=top")
	u.sends("/games/a", `name="Ann Lee"; place=top`).sends("/dice", "table=1; place=top")
}

func TestOnlyLastingCookiesOutliveTheProgram(t *testing.T) {
	u := newJarUser(t).set("/", "ticket=1; Path=/").hasWritten(0)
	u.set("/", "theme=dark"+aYear, "brief=1; Path=/; Max-Age=60", "dated=1; Path=/; Expires=Mon, 02 Mar 2026 12:00:00 GMT").hasWritten(1)
	u.sends("/", "ticket=1; theme=dark; brief=1; dated=1").restart().sends("/", "theme=dark; brief=1; dated=1")
	u.after(time.Minute).sends("/", "theme=dark; dated=1").after(24*time.Hour).sends("/", "theme=dark")
	u.set("/", "theme=light; Path=/").sends("/", "theme=light").restart().sends("/", "")
}

func TestADeletedCookieStaysDeleted(t *testing.T) {
	u := newJarUser(t).set("/", "name=Ann"+aYear, "theme=dark"+aYear, "ticket=1; Path=/")
	u.set("/", "name=Ann; Path=/; Max-Age=0", "ticket=; Path=/; Expires=Thu, 01 Jan 1970 00:00:00 GMT", "theme=; Path=/learn; Max-Age=0")
	u.sends("/learn", "theme=dark").restart().sends("/learn", "theme=dark").set("/", "name=; Path=/; Max-Age=0").hasWritten(2)
}

func TestRenewingACookieSeldomWrites(t *testing.T) {
	u := newJarUser(t).set("/", "theme=dark"+aYear)
	u.after(time.Hour).set("/", "theme=dark"+aYear, "ticket=2; Path=/").hasWritten(1)
	u.after(300*24*time.Hour).set("/", "theme=dark"+aYear).hasWritten(2)
	u.after(300*24*time.Hour).restart().sends("/", "theme=dark").set("/", "theme=light"+aYear).hasWritten(3)
}

// headSpy calls a function when the first of an answer reaches it.
type headSpy struct {
	*httptest.ResponseRecorder
	reached func()
}

func (s headSpy) WriteHeader(int)             { s.reached() }
func (s headSpy) Write(b []byte) (int, error) { s.reached(); return len(b), nil }
func (s headSpy) Flush()                      { s.reached() }

func TestACookieIsStoredBeforeItsAnswerGoesOut(t *testing.T) {
	for name, send := range map[string]func(http.ResponseWriter){
		"a status": func(w http.ResponseWriter) { w.WriteHeader(http.StatusSeeOther) },
		"a body":   func(w http.ResponseWriter) { _, _ = w.Write([]byte("page")) },
		"a flush":  func(w http.ResponseWriter) { _ = http.NewResponseController(w).Flush() },
	} {
		u, writesByThen := newJarUser(t), -1
		u.jar.wrap(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Set-Cookie", "lessons=3"+aYear)
			send(w)
		})).ServeHTTP(headSpy{httptest.NewRecorder(), func() { writesByThen = u.db.writes }}, httptest.NewRequest(http.MethodPost, "/games/learn", nil))
		if writesByThen != 1 {
			t.Errorf("%s went out after %d writes", name, writesByThen)
		}
	}
}

func TestACookieThatFoundNoRoomIsStoredOnceThereIsSome(t *testing.T) {
	u := newJarUser(t)
	u.db.full = errors.New("full")
	u.set("/", "lessons=3"+aYear).sends("/", "lessons=3")
	u.db.full = nil
	u.set("/", "ticket=1; Path=/").restart().sends("/", "lessons=3")
}

func TestDamagedCookiesAreForgotten(t *testing.T) {
	u := newJarUser(t)
	expect.NoError(t, u.db.Write(keyvalue.Batch{Rows: []keyvalue.Row{{Key: cookiesKey, Value: []byte(`[{"name":`)}}}))
	u.restart().sends("/", "").set("/", "theme=dark"+aYear).restart().sends("/", "theme=dark")
}
