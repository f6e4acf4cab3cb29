package api_test

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// cookieBrowser keeps cookies as a browser does: by host, whatever the port.
type cookieBrowser struct{ jar *cookiejar.Jar }

func newCookieBrowser(t *testing.T) cookieBrowser {
	t.Helper()
	jar, err := cookiejar.New(nil)
	expect.NoError(t, err)
	return cookieBrowser{jar}
}

func (b cookieBrowser) call(s *testserver.Server, method, path, form string) testserver.Reply {
	s.Helper()
	address, err := url.Parse(s.URL)
	expect.NoError(s, err)
	var sent []string
	for _, cookie := range b.jar.Cookies(address) {
		sent = append(sent, cookie.String())
	}
	reply := s.Call("", method, path, form, "Cookie", strings.Join(sent, "; "), "Content-Type", "application/x-www-form-urlencoded")
	b.jar.SetCookies(address, cookiesSetBy(reply))
	return reply
}

func cookiesSetBy(reply testserver.Reply) []*http.Cookie {
	return (&http.Response{Header: reply.Header}).Cookies()
}

func (b cookieBrowser) sit(g *testserver.Game, seat string) cookieBrowser {
	g.Helper()
	b.call(g.Server, "GET", "/?key="+g.Key, "").Is(303)
	b.call(g.Server, "POST", "/games/"+g.ID+"/sit", "seat="+seat).Is(303)
	return b
}

func TestOneBrowserKeepsItsSeatsAtTwoBridgesOnOneComputer(t *testing.T) {
	t.Parallel()
	phone := newCookieBrowser(t)
	games := []*testserver.Game{testserver.StartInProcess(t).Create(samplegames.SixGods), testserver.StartInProcess(t).Create(samplegames.SixGods)}
	for _, g := range games {
		phone.sit(g, "light")
	}
	for _, g := range games {
		// It has another port afterwards, as the same bridge has for HTTPS.
		g.Restart()
		phone.call(g.Server, "GET", "/games/"+g.ID, "").Is(200, "Your move")
	}
}

func TestAnEarlierReleasesCookiesKeepTheirSeat(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.SixGods)
	page, phone := "/games/"+g.ID, "; pegwarden_phone="+g.Sit("light", "")
	set := cookiesSetBy(g.Call("", "GET", page, "", "Cookie", "pegwarden_key="+g.Key+phone).Is(200, "Your move"))
	if len(set) != 1 || set[0].Name == "pegwarden_key" || !set[0].HttpOnly {
		t.Fatalf("it set %v", set)
	}
	// An earlier release on the same computer may then overwrite the old cookie.
	g.Call("", "GET", page, "", "Cookie", "pegwarden_key=another; "+set[0].Name+"="+set[0].Value+phone).Is(200, "Your move")
	// Having been admitted by one value is no pass for another.
	g.Call("", "GET", page, "", "Cookie", "pegwarden_key=another; "+set[0].Name+"=wrong"+phone).Is(401)
}

func TestTheServerSetsAndRenewsAPhonesSettings(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	for how, reply := range map[string]testserver.Reply{
		"chosen":  s.PostForm(s.Key, "/preferences", "theme=dark").Is(303),
		"renewed": s.Call(s.Key, "GET", "/", "", "Cookie", "pegwarden_theme=dark; pegwarden_motion=spoilt").Is(200, `data-theme="dark"`),
	} {
		if set := cookiesSetBy(reply); len(set) != 1 || set[0].Name != "pegwarden_theme" || set[0].Value != "dark" || set[0].MaxAge < 365*24*60*60 || set[0].HttpOnly {
			t.Errorf("when %s, it set %v", how, set)
		}
	}
	if set := cookiesSetBy(s.PostForm(s.Key, "/preferences", "chime=on&theme=plaid").Is(422, "no theme setting")); len(set) > 0 {
		t.Errorf("a refused form set %v", set)
	}
}
