package api_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func (b cookieBrowser) offerSeats(g *testserver.Game) (link string) {
	g.Helper()
	return b.call(g.Server, "POST", "/games/"+g.ID+"/transfer", "").Is(303).Header.Get("Location")
}

func TestASeatWithSecretsMovesToOneBrowserOnceAndKeepsItsTeammate(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.GemGuardian)
	s, page := g.Server, "/games/"+g.ID
	scanner, safari, stranger := newCookieBrowser(t).sit(g, "north"), newCookieBrowser(t), newCookieBrowser(t)
	teammate := g.Sit("north", string(scanner.call(s, "POST", g.Path+"/seats/north/invite", "").Is(200).Body))
	g.Tokens["north"] = teammate
	g.PlayAs("north", g.ViewOf(teammate).Legal[0])
	link := scanner.offerSeats(g)

	// Looking at the link gives neither the seat nor the key, and a browser that keeps no cookies cannot take them.
	stranger.call(s, "GET", link, "").Is(200, "Move your seat here?").Lacks(g.Key)
	stranger.call(s, "GET", page, "").Is(401)
	g.PostForm("", link, "").Is(409, "the seat stays where it is")
	scanner.call(s, "POST", link, "").Is(409, "has the seat already")

	safari.call(s, "GET", link, "").Is(200)
	for range 2 {
		safari.call(s, "POST", link, "").Is(303)
	}
	stranger.call(s, "POST", link, "").Is(410, "has been used")
	stranger.call(s, "GET", page, "").Is(401)
	g.Restart()
	safari.call(s, "GET", g.Path, "").Is(200, `"yours":true`)
	scanner.call(s, "GET", g.Path, "").Is(200).Lacks(`"yours"`)
	if view := g.ViewOf(teammate); !view.Seats[0].Yours {
		t.Errorf("the teammate has %+v", view.Seats)
	}
	g.Call(g.Key, "GET", g.Path+"/log", "").Is(200, "North moves to another browser, and plays on from there.")
}

func TestALinkToMoveASeatEndsWhenItIsCancelledReplacedOrOvertaken(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.SixGods)
	s, page := g.Server, "/games/"+g.ID
	g.PostForm(g.Key, page+"/transfer", "").Is(403, "no seat")
	first, second := newCookieBrowser(t).sit(g, "light"), newCookieBrowser(t)
	for _, end := range []struct {
		do     func()
		status int
	}{
		{func() { first.call(s, "POST", page+"/stay", "").Is(303) }, 410},
		{func() { first.offerSeats(g) }, 410},
		{func() { g.Sit("light", `{"takeOver": true}`) }, 409},
	} {
		link := first.offerSeats(g)
		second.call(s, "GET", link, "").Is(200)
		end.do()
		second.call(s, "GET", link, "").Is(410)
		second.call(s, "POST", link, "").Is(end.status)
		second.call(s, "GET", page, "").Is(401)
	}
}
