package pocket

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
)

// cookiesKey is the row that has the lasting cookies, as a JSON array. It is part of the stored format.
const cookiesKey = "cookies"

// expirySlack is how far a cookie's expiry may move without that being a change. Each page renews the settings, and must not wait for the disk.
const expirySlack = 24 * time.Hour

// cookieRows is where a jar keeps its lasting cookies.
type cookieRows interface {
	Get(keys ...string) ([][]byte, error)
	Write(batch keyvalue.Batch) error
}

type cookie struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Path  string `json:"path"`
	// Expires is zero for a session cookie, which lasts as long as the program.
	Expires time.Time `json:"expires"`
}

func (c cookie) isLasting() bool { return !c.Expires.IsZero() }

func (c cookie) hasExpired(now time.Time) bool { return c.isLasting() && !c.Expires.After(now) }

// isSentTo is the path-match of RFC 6265.
func (c cookie) isSentTo(requested string) bool {
	rest, found := strings.CutPrefix(requested, c.Path)
	return found && (rest == "" || rest[0] == '/' || strings.HasSuffix(c.Path, "/"))
}

// jar does a browser's job with cookies, since a service worker's requests show none, and its answers cannot set any.
type jar struct {
	rows cookieRows
	// base is the path under which the app is served. Requests have it, and the cookies' paths do not.
	base string
	now  func() time.Time
	log  *slog.Logger

	// mu guards the fields below it, and is held while they are saved.
	mu sync.Mutex
	// cookies are in the order in which they are sent: those with the longest paths first.
	cookies []cookie
	// unsaved is true if the lasting cookies have changed since they were stored.
	unsaved bool
}

func openJar(rows cookieRows, base string, log *slog.Logger) (*jar, error) {
	stored, err := rows.Get(cookiesKey)
	if err != nil {
		return nil, err
	}
	j := &jar{rows: rows, base: base, now: time.Now, log: log}
	if stored[0] == nil {
		return j, nil
	}
	// The games are worth more than the settings, and do not need them.
	if err := json.Unmarshal(stored[0], &j.cookies); err != nil {
		log.Warn("This phone's settings are damaged, and have been forgotten.", "cause", err)
		j.cookies = nil
	}
	return j, nil
}

// wrap returns a handler whose requests have the jar's cookies, and no others. A cookie that an answer sets is stored before that answer goes out.
func (j *jar) wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requested := cmp.Or(strings.TrimPrefix(r.URL.Path, j.base), "/")
		r = r.Clone(r.Context())
		r.Header.Del("Cookie")
		for _, sent := range j.cookiesFor(requested) {
			r.AddCookie(&http.Cookie{Name: sent.Name, Value: sent.Value})
		}
		answer := &jarWriter{ResponseWriter: w, takeCookies: sync.OnceFunc(func() {
			j.take(w.Header().Values("Set-Cookie"), requested)
			w.Header().Del("Set-Cookie")
		})}
		next.ServeHTTP(answer, r)
		answer.takeCookies()
	})
}

func (j *jar) cookiesFor(requested string) []cookie {
	j.mu.Lock()
	defer j.mu.Unlock()
	now := j.now()
	return slices.DeleteFunc(slices.Clone(j.cookies), func(c cookie) bool { return c.hasExpired(now) || !c.isSentTo(requested) })
}

// take obeys an answer's Set-Cookie headers. If the cookies cannot be stored, they hold for as long as the program runs, and
// each answer that sets one tries again. The answer itself stands, as it may tell of a move that has been stored.
func (j *jar) take(headers []string, requested string) {
	if len(headers) == 0 {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	now := j.now()
	for _, header := range headers {
		if set, err := http.ParseSetCookie(header); err == nil {
			j.set(cookieOf(set, requested, now), now)
		}
	}
	if !j.unsaved {
		return
	}
	lasting, err := json.Marshal(slices.DeleteFunc(slices.Clone(j.cookies), func(c cookie) bool { return !c.isLasting() || c.hasExpired(now) }))
	if err == nil {
		err = j.rows.Write(keyvalue.Batch{Rows: []keyvalue.Row{{Key: cookiesKey, Value: lasting}}})
	}
	if j.unsaved = err != nil; j.unsaved {
		j.log.Warn("This phone's settings could not be saved.", "cause", err)
	}
}

func cookieOf(set *http.Cookie, requested string, now time.Time) cookie {
	c := cookie{Name: set.Name, Value: set.Value, Path: set.Path, Expires: set.Expires}
	if !strings.HasPrefix(c.Path, "/") {
		c.Path = path.Dir(requested)
	}
	if set.MaxAge != 0 {
		c.Expires = now.Add(time.Duration(set.MaxAge) * time.Second).UTC().Truncate(time.Second)
	}
	return c
}

func (j *jar) set(c cookie, now time.Time) {
	if at := slices.IndexFunc(j.cookies, func(old cookie) bool { return old.Name == c.Name && old.Path == c.Path }); at >= 0 {
		old := j.cookies[at]
		// The slack is for cookies that last for months. It must not cut a short life shorter, or keep a deleted cookie.
		isRenewal := c.Value == old.Value && c.Expires.Sub(old.Expires).Abs() < expirySlack && c.Expires.Sub(now) > 2*expirySlack
		if isRenewal {
			return
		}
		j.cookies, j.unsaved = slices.Delete(j.cookies, at, at+1), j.unsaved || old.isLasting()
	}
	if c.hasExpired(now) {
		return
	}
	j.cookies, j.unsaved = append(j.cookies, c), j.unsaved || c.isLasting()
	slices.SortStableFunc(j.cookies, func(a, b cookie) int { return len(b.Path) - len(a.Path) })
}

// jarWriter takes the cookies out of an answer before any of it is sent.
type jarWriter struct {
	http.ResponseWriter
	takeCookies func()
}

func (w *jarWriter) WriteHeader(status int) {
	w.takeCookies()
	w.ResponseWriter.WriteHeader(status)
}

func (w *jarWriter) Write(body []byte) (int, error) {
	w.takeCookies()
	return w.ResponseWriter.Write(body)
}

// FlushError is what http.ResponseController calls to flush.
func (w *jarWriter) FlushError() error {
	w.takeCookies()
	return http.NewResponseController(w.ResponseWriter).Flush()
}

// Unwrap gives http.ResponseController the rest.
func (w *jarWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
