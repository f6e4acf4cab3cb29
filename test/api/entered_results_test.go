package api_test

import (
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestAResultThatTheHostEntersShowsWhereverItsGameDoes(t *testing.T) {
	t.Parallel()
	e := eventOf(t, 2, bridge.EventSetup{})
	g := e.GameAt(e.Pair(1).Tables[0].Game)
	page := "/games/" + g.ID
	var streams []<-chan testserver.Event
	for _, path := range []string{page + "/screen", page + "/overlay", e.Page + "/call?game=" + g.ID} {
		stream := e.Stream(path)
		expect.Receive(t, stream, "the first event of "+path, func(testserver.Event) bool { return true })
		streams = append(streams, stream)
	}
	e.Enter(1, 1, "second-by-forfeit")
	for _, stream := range streams {
		expect.Receive(t, stream, "the forfeit", func(sent testserver.Event) bool { return strings.Contains(sent.Data, "Ben won by forfeit") })
	}
	for _, path := range []string{"/games", page + "/screen", page + "/overlay", page + "/delete"} {
		e.Call(e.Key, "GET", path, "").Is(200, "Ben won by forfeit").Lacks("no moves yet", "Ada to move", "<small>to play")
	}
	e.Call(e.Key, "GET", page+"/delete", "").Is(200, "keeps its result")

	// It overrules a game that has ended the other way, until it is taken away.
	g.Seated().PlayAs("dark", "resign")
	everywhere := []string{"/games", "/watch", "/screen", "/overlay"}
	for _, path := range everywhere {
		e.Call(e.Key, "GET", path, "").Is(200, "Ben won by forfeit").Lacks("Ada wins!", "Ada won")
	}
	e.Enter(1, 1, "")
	for _, path := range everywhere {
		e.Call(e.Key, "GET", path, "").Is(200, "Ada w").Lacks("Ben won")
	}
}

func TestACameraIsNotGivenToAGameThatItsEventHasGoneOnWithout(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	g := s.Create(`{"game": "spellbook"}`).Seated()
	e := s.StartEvent(bridge.EventSetup{Game: "spellbook", Players: testserver.Names(2)})
	e.Pair(1)
	e.Enter(1, 1, "first-by-forfeit")
	camera := g.Tokens["north"]
	s.Call(camera, "POST", "/camera/frames", string(dicerenders.Named("two-black.jpg").JPEG)).Is(204)
	s.PostForm(camera, "/camera/start", "").Is(303)
	s.Call(s.Key, "GET", "/api/v1/hardware", "").Is(200, `"game":"`+g.ID+`"`)
}

func TestThePlayersOfADamagedEventAreStillOfferedTheirGames(t *testing.T) {
	t.Parallel()
	e := eventOf(t, 2, bridge.EventSetup{})
	phone, game := e.Join(1), e.Pair(1).Tables[0].Game
	e.Kill()
	e.QueryDatabase(`UPDATE documents SET sum = 1 WHERE kind = 'event'`)
	e.Start()
	e.Call(phone, "GET", "/", "").Is(200, "/games/"+game)
}
