package api_test

import (
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestNothingIsSeenOrChangedWithoutTheKey(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "sixgods", "names": {"light": "Ada"}}`)
	for _, path := range []string{"/api/v1/games", g.Path, g.Path + "/events", g.Path + "/record", "/api/v1/rolls", "/api/v1/hardware"} {
		g.Call("", "GET", path, "").Is(401, "table key")
		g.Call("wrong", "GET", path, "").Is(401, "neither")
		g.Call("", "GET", path+"?key="+g.Key, "").Is(401)
	}
	g.Call("", "POST", g.Path+"/seats/light", "").Is(401)
	for _, path := range []string{"/", "/games", "/games/" + g.ID, "/games/" + g.ID + "/screen", "/share", "/hardware", "/?key=wrong"} {
		page := g.Call("", "GET", path, "", "Accept", "text/html", "Cookie", "pegwarden_key=wrong").Is(401, "Join your friends")
		if strings.Contains(string(page.Body), g.Key) || strings.Contains(string(page.Body), "Ada") {
			t.Errorf("%s gives something away", path)
		}
	}
	joined := g.Call("", "GET", "/games/"+g.ID+"?key="+g.Key, "").Is(303)
	if cookie := joined.Header.Get("Set-Cookie"); !strings.Contains(cookie, "HttpOnly; SameSite=Lax") || joined.Header.Get("Location") != "/games/"+g.ID {
		t.Errorf("joining gave %v", joined.Header)
	}
}

func TestAnotherSiteCannotActThroughAPlayersBrowser(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	cookie := "pegwarden_key=" + s.Key
	for _, path := range []string{"/api/v1/games", "/try", "/join"} {
		s.Call("", "POST", path, "game: sixgods", "Cookie", cookie, "Origin", "http://evil.test").Is(403, "another site")
		s.Call("", "POST", path, "game: sixgods", "Cookie", cookie, "Origin", "null").Is(403, "another site")
		s.Call("", "POST", path, "game: sixgods", "Cookie", cookie, "Sec-Fetch-Site", "same-site").Is(403, "another site")
	}
	s.Call(s.Key, "GET", "/api/v1/games", "").Is(200, `"games":[]`)
	s.Call("", "POST", "/api/v1/games", "game: sixgods", "Cookie", cookie, "Origin", s.URL).Is(201)
}

func TestSeatsTeammatesAndTakingOver(t *testing.T) {
	t.Parallel()
	testserver.BothWays(t, func(_ *testing.T, s *testserver.Server) {
		g := s.Create(samplegames.SixGods)
		g.Call(g.Key, "POST", g.Path+"/seats/blue", "").Is(404, "light, dark")
		g.Call(g.Key, "POST", g.Path+"/seats/light", testserver.JSON(map[string]string{"name": strings.Repeat("x", 81)})).Is(422, "80 characters")
		g.Seated()
		g.Call(g.Key, "POST", g.Path+"/seats/light", "").Is(409, "taken")
		g.Post("dark", "seats/light/invite", "").Is(403)
		invite := string(g.Post("light", "seats/light/invite", "").Is(200).Body)
		g.Call(g.Key, "POST", g.Path+"/seats/dark", invite).Is(403, "not for this seat")
		teammate := g.Sit("light", invite)
		g.Call(teammate, "PATCH", g.Path+"/seats/light", `{"name": "The Two"}`).Is(200)
		g.Call(teammate, "PATCH", g.Path+"/seats/dark", `{"name": "Losers"}`).Is(403)
		g.Call(teammate, "POST", g.Path+"/moves", `{"move": "place grenth"}`).Is(200, "The Two places")

		newcomer := g.Sit("light", `{"takeOver": true}`)
		g.Restart()
		g.Post("light", "undo", "").Is(403, "taken over")
		g.Call(g.Key, "POST", g.Path+"/seats/light", invite).Is(403, "out of date")
		g.Call(g.Key, "GET", g.Path+"/log", "").Is(200, "takes over the seat of The Two")
		g.Call(newcomer, "DELETE", g.Path+"/seats/light", "").Is(200)
		g.Sit("light", "")
	})
}
