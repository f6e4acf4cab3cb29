package screen

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// A ticket tells a form that is sent twice from two forms that are alike. The script gives each form one. With
// no script it is the page's, which is in a cookie because a live page's HTML is the same for every phone.
const (
	ticketField  = "once"
	ticketCookie = "pegwarden_page"
)

const (
	// sentFormAge leaves time for a request to time out, and for the player to try again.
	sentFormAge  = 2 * time.Minute
	maxSentForms = 2048
)

// loadsPage reports whether a browser will show the answer to a request as a new page.
func loadsPage(c echo.Context) bool {
	return strings.Contains(c.Request().Header.Get(echo.HeaderAccept), echo.MIMETextHTML)
}

// issueTicket gives a browser a new ticket with each page. It has the old one until that page has reached it.
func issueTicket(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if loadsPage(c) {
			c.SetCookie(&http.Cookie{Name: ticketCookie, Value: rand.Text(), Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
		}
		return next(c)
	}
}

func ticketOf(c echo.Context) string {
	// The script's is in the query, and stands in for any that the form was drawn with.
	if ticket := c.QueryParam(ticketField); ticket != "" {
		return ticket
	}
	if ticket := c.Request().PostForm.Get(ticketField); ticket != "" {
		return ticket
	}
	// A script sends many forms from one page, so the page's ticket says nothing of them.
	if cookie, err := c.Cookie(ticketCookie); err == nil && loadsPage(c) {
		return cookie.Value
	}
	return ""
}

// formID is a hash of who sent a form, its ticket, and all that it says.
type formID [sha256.Size]byte

// sentForm is a form that is being acted on, or has been.
type sentForm struct {
	at time.Time
	// answered is closed once status and header are set. The status stays 0 if there is no answer to repeat.
	answered chan struct{}
	status   int
	header   http.Header
}

// sentForms remembers the latest forms. Its zero value is ready for use.
type sentForms struct {
	lock   sync.Mutex
	recent *simplelru.LRU[formID, *sentForm]
}

// claim returns the form that has an ID, and whether the caller is the first to send it.
func (s *sentForms) claim(id formID) (form *sentForm, isFirst bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.recent == nil {
		s.recent, _ = simplelru.NewLRU[formID, *sentForm](maxSentForms, nil) // it fails only for a size below 1
	}
	if form, found := s.recent.Get(id); found && time.Since(form.at) < sentFormAge {
		return form, false
	}
	form = &sentForm{at: time.Now(), answered: make(chan struct{})}
	s.recent.Add(id, form)
	return form, true
}

// settle keeps the answer of a form that has acted, which Redirect or Stay gave. One that was refused, or
// only drew a page, has changed nothing, and may be sent again.
func (s *sentForms) settle(id formID, form *sentForm, answer *echo.Response) {
	defer close(form.answered)
	if answer.Status == http.StatusNoContent || answer.Status == http.StatusSeeOther {
		form.status, form.header = answer.Status, http.Header{}
		for _, name := range []string{echo.HeaderLocation, echo.HeaderSetCookie} {
			form.header[name] = answer.Header().Values(name)
		}
		return
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	s.recent.Remove(id)
}

// Once is middleware that gives a form that is sent again its first answer, without acting again. A form with
// no ticket always acts. It comes after RequireKey, and after ParseForm where the fields are read in that way.
func (s *Site) Once(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		ticket, request := ticketOf(c), c.Request()
		if ticket == "" {
			return next(c)
		}
		// An upload is yet to be read, so its length stands for it.
		id := formID(sha256.Sum256(fmt.Appendf(nil, "%q%q%q%q%d", web.Token(c), ticket, request.URL, request.PostForm.Encode(), request.ContentLength)))
		form, isFirst := s.sent.claim(id)
		for ; !isFirst; form, isFirst = s.sent.claim(id) {
			select {
			case <-form.answered:
			case <-request.Context().Done():
				return request.Context().Err()
			}
			if form.status != 0 {
				maps.Copy(c.Response().Header(), form.header.Clone())
				return c.NoContent(form.status)
			}
		}
		defer s.sent.settle(id, form, c.Response())
		return next(c)
	}
}
