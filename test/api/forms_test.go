package api_test

import (
	"regexp"
	"sync"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func hasGames(s *testserver.Server, want int) {
	s.Helper()
	if games := testserver.Decode[map[string][]bridge.Summary](s.Call(s.Key, "GET", "/api/v1/games", "").Is(200))["games"]; len(games) != want {
		s.Fatalf("there are %d games, want %d", len(games), want)
	}
}

func TestANewGameFormStartsOneGameHoweverOftenItIsSent(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	drawForm := func() string {
		return "once=" + string(regexp.MustCompile(`name="once" value="(\w+)"`).FindSubmatch(s.Call(s.Key, "GET", "/new/sixgods", "").Is(200).Body)[1])
	}
	form := drawForm()
	var answers [8]testserver.Reply
	var sending sync.WaitGroup
	for i := range answers {
		sending.Go(func() { answers[i] = s.PostForm(s.Key, "/new/sixgods", form) })
	}
	sending.Wait()
	for _, answer := range answers {
		if got, want := answer.Is(303).Header.Get("Location"), "/games/"+s.LatestGame().ID; got != want {
			t.Errorf("the form leads to %q, want %q", got, want)
		}
	}
	hasGames(s, 1)

	s.PostForm(s.Key, "/new/sixgods", drawForm()).Is(303)
	s.PostForm(s.Key, "/new/sixgods", form+"&name-light=Ada").Is(303)
	hasGames(s, 3)
	for range 2 {
		s.PostForm(s.Key, "/new/sixgods", "").Is(303)
	}
	hasGames(s, 5)
}

func TestATicketIsOnlyUsedUpByItsOwnSendersMove(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.SixGods).Seated()
	move := func(seat string) testserver.Reply {
		return g.PostForm(g.Tokens[seat], "/games/"+g.ID+"/move?once=1", "move=place+grenth")
	}
	move("dark").Is(403)
	move("light").Is(303)
	move("light").Is(303)
	g.HasMoves("place light grenth")
	move("dark").Is(303)
	g.HasMoves("place light grenth", "place dark grenth")
}
