package api_test

import (
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func threeSeats(s *testserver.Server, pause int) *testserver.Game {
	s.Helper()
	return s.Create(samplegames.GoodVsBadDealt(pause, "extension", "goodness", "negation", "teleport", "badness", "negation")).Seated()
}

func TestWhenOneOfThreeResignsTheOthersPlayOnAndItHasNoSay(t *testing.T) {
	t.Parallel()
	testserver.BothWays(t, func(t *testing.T, s *testserver.Server) {
		g := threeSeats(s, 0).PlayAs("sun", "done", "resign sun").WaitsFor("moon")
		g.Call(g.Tokens["sun"], "GET", g.Path, "").Is(200, `"left":["sun"]`, `"winner":null`)
		g.Call(g.Key, "GET", g.Path+"/record", "").Is(403)
		g.PlayAs("moon", "done")
		for _, move := range []string{"roll", "roll 1 1", "abandon", "hand up"} {
			g.Post("sun", "moves", testserver.JSON(map[string]string{"move": move})).Is(403, "resigned")
		}
		g.PlayAs("moon", "roll 1 1").Post("sun", "undo", "").Is(403, "resigned")
		g.Post("moon", "undo", "").Is(202)
		g.Post("sun", "consent", `{"agree": true}`).Is(403, "resigned")
		g.Post("sun", "consent", `{"agree": false}`).Is(403, "resigned")
		g.Restart()
		g.PlayAs("star", "resign star").Call(g.Key, "GET", g.Path, "").Is(200, `"winner":"moon"`)
		if !strings.HasSuffix(g.Replay().Record(), "done\nresign sun\ndone\nroll 1 1\nresign star\n") {
			t.Error(g.Record())
		}
	})
}

func TestDiceThrownSoFarOutlastAnothersHandAndResignation(t *testing.T) {
	t.Parallel()
	g := threeSeats(testserver.StartInProcess(t), 0).PlayAs("sun", "done", "roll 1 2", "move hero clockwise")
	g.Call(g.Tokens["sun"], "POST", "/api/v1/rolls", testserver.JSON(map[string]any{"game": g.ID, "faces": []int{6, 5}})).Is(201)
	g.PlayAs("moon", "hand up").PlayAs("star", "resign star").Call(g.Key, "GET", g.Path, "").Is(200, `"gathered":[6,5]`)
}

func TestTwoPlayersCannotTakeBackAThirdsMoveAndAnUndoKeepsRaisedHands(t *testing.T) {
	t.Parallel()
	g := threeSeats(testserver.StartInProcess(t), 0).PlayAs("sun", "done").PlayAs("star", "hand up")
	g.Post("star", "undo", "").Is(202, `"undoNeeds":"sun"`)
	g.Post("moon", "consent", `{"agree": true}`).Is(403, "only they can agree")
	g.Post("moon", "undo", "").Is(202)
	g.Post("sun", "consent", `{"agree": true}`).Is(200)
	g.WaitsFor("sun").PlayAs("sun", "done").WaitsFor("star")
}

func TestAnUndoDuringCreationLosesNobodyElsesPurchases(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create("game: goodvsbad\nplayers: 3").Seated().PlayAs("sun", "keep").PlayAs("moon", "buy might", "buy might")
	g.Post("sun", "undo", "").Is(202)
	g.Post("star", "consent", `{"agree": true}`).Is(200, `"waiting":["sun","moon","star"]`)
	g.Call(g.Tokens["moon"], "GET", g.Path, "").Is(200, `"name":"Might","value":3`)
}

func TestARaisedHandShowsByNoRoadUntilItIsServed(t *testing.T) {
	t.Parallel()
	g := threeSeats(testserver.StartInProcess(t), 0).PlayAs("sun", "done")
	watchers := []*observer{newObserver(g, "sun"), newObserver(g, "")}
	before := watchers[0].readAll() + watchers[1].readAll()
	g.PlayAs("moon", "hand up")
	assertSameText(t, "what the others read", before, watchers[0].readAll()+watchers[1].readAll())
	g.Post("sun", "moves", `{"move": "moon hand down"}`).Is(422, "The game needs a roll first")
	g.PlayAs("sun", "roll 1 1").WaitsFor("moon")
}

func TestThePauseAfterAnEventEndsByItselfEvenAcrossARestart(t *testing.T) {
	t.Parallel()
	toolbox.SkipIfShort(t, "waits out a pause of five seconds")
	testserver.BothWays(t, func(_ *testing.T, s *testserver.Server) {
		g := threeSeats(s, 5).PlayAs("sun", "play extension").PlayAs("moon", "hand up")
		g.Post("sun", "moves", `{"move": "continue"}`).Is(403, "short pause")
		g.Restart()
		g.Call(g.Key, "GET", g.Path, "").Is(200, `"toMove":"clock"`, `"pause":5`)
		g.Until("the end of the pause", func(view bridge.View) bool { return view.Pause == 0 })
		g.WaitsFor("moon").Post("sun", "undo", "").Is(202)
		g.Post("star", "consent", `{"agree": true}`).Is(200)
		g.WaitsFor("sun").Call(g.Tokens["sun"], "GET", g.Path, "").Is(200, `"play extension"`)
	})
}
