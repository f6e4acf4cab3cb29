package api_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// threeOfTheCouncil has Ash and Elm allied against Birch, with their armies placed and Ash to move.
func threeOfTheCouncil(s *testserver.Server) *testserver.Game {
	s.Helper()
	return s.Create(testserver.JSON(map[string]any{
		"game": "eyeoftheworld", "options": map[string]string{"stage": samplegames.CouncilStage(s), "players": "3", "setup": "random"},
		"names": map[string]string{"ash": "Ada", "birch": "Ben", "elm": "Eve"},
	})).Seated()
}

func TestAnAllyOfTheWinnerHasWonAndHasNoResultAgainstThem(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	g := threeOfTheCouncil(s).PlayAs("birch", "resign birch")
	s.Call(s.Key, "GET", "/games", "").Is(200, "Ada and Eve won")
	ratings := func() map[string]int {
		byName := map[string]int{}
		for _, player := range testserver.Decode[struct{ Players []bridge.Player }](s.Call(s.Key, "GET", "/api/v1/players", "").Is(200)).Players {
			byName[player.Name] = player.Rating
		}
		return byName
	}
	allied := ratings()
	s.Call(s.Key, "GET", "/api/v1/players/one?name=Eve", "").Is(200, `"name":"Eve","played":1,"won":1,`,
		`{"name":"Ada","played":1,"won":0,"lost":0,"drawn":0}`, `{"name":"Ben","played":1,"won":1,"lost":0,"drawn":0}`)
	s.Call(s.Key, "GET", "/api/v1/players/one?name=Ben", "").Is(200, `{"name":"Eve","played":1,"won":0,"lost":1,"drawn":0}`)

	// Each ally has what a newcomer gets for beating one other.
	winner(s, "Hedy", "Grace")
	if want := ratings()["Hedy"]; allied["Ada"] != want || allied["Eve"] != want {
		t.Errorf("the ratings are %v, and each ally should have %d", allied, want)
	}

	// An ally that has resigned has lost.
	s.Call(g.Tokens["ash"], "DELETE", g.Path, "").Is(204)
	threeOfTheCouncil(s).PlayAs("elm", "resign elm").PlayAs("birch", "resign birch")
	s.Call(s.Key, "GET", "/api/v1/players/one?name=Eve", "").Is(200, `{"name":"Ada","played":1,"won":0,"lost":1,"drawn":0}`)
}

func TestAlliesCannotAgreeToEachOthersUndo(t *testing.T) {
	t.Parallel()
	g := threeOfTheCouncil(testserver.StartInProcess(t))
	for g.View().Dice == nil {
		seat := *g.View().ToMove
		legal := g.ViewOf(g.Tokens[seat]).Legal
		g.PlayAs(seat, legal[max(slices.IndexFunc(legal, func(move string) bool { return strings.HasPrefix(move, "deploy") }), 0)])
	}
	g.PlayAs("ash", "roll")
	g.Post("elm", "undo", "").Is(403, "made by your ally")
	g.AmendRoll("elm", int(g.View().LastRoll.Number), `{"disowned": true}`).Is(403, "made by your ally")
	g.AmendRoll("ash", int(g.View().LastRoll.Number), `{"disowned": true}`).Is(202)
	g.Post("elm", "consent", `{"agree": true}`).Is(403, "only they can agree")

	g.Post("ash", "undo", "").Is(202, `"undoNeeds":"birch"`)
	g.Post("elm", "consent", `{"agree": true}`).Is(403, "only they can agree")
	g.Call(g.Tokens["elm"], "GET", "/games/"+g.ID, "").Is(200, "Ben is the one who must agree").Lacks("Yes, take it back")
	g.Post("birch", "consent", `{"agree": true}`).Is(200)

	// With no person against them, allies answer for each other.
	g = g.Create(testserver.JSON(map[string]any{"game": "eyeoftheworld", "options": map[string]string{"stage": samplegames.CouncilStage(t), "players": "3"}}))
	g.Tokens["ash"], g.Tokens["elm"] = g.Sit("ash", ""), g.Sit("elm", "")
	g.PlayAs("ash", "place east-moor").Post("elm", "undo", "").Is(202, `"undoNeeds":"ash"`)
	g.Post("ash", "consent", `{"agree": true}`).Is(200)
}

func TestAnEventPlaysAStageOnlyWithTwoSides(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	start := func(options map[string]string) testserver.Reply {
		return s.Call(s.Key, "POST", "/api/v1/events", testserver.JSON(map[string]any{"game": "eyeoftheworld", "options": options, "players": []string{"Ada", "Ben"}, "system": "swiss"}))
	}
	start(map[string]string{"book": "2"}).Is(422, "two players, and this set-up has 4 sides")
	start(map[string]string{"book": "2", "players": "3"}).Is(422, "has 3 sides")
	start(map[string]string{"stage": samplegames.CouncilStage(t)}).Is(422, "has 6 sides")
	s.Call(s.Key, "GET", "/api/v1/events", "").Is(200, `"events":[]`)

	const path = "/events/new/eyeoftheworld"
	form := url.Values{"event-players": {"Ada\nBen"}, "book": {"2"}}
	s.Call(s.Key, "GET", path, "").Is(200, "Book two: The Great Hunt")
	s.PostForm(s.Key, path, form.Encode()+"&edit=change").Is(200, `name="players" value="2"`, "The Horn of Valere").Lacks("How many sides will play?")
	desk := s.PostForm(s.Key, path, form.Encode()+"&players=2").Is(303).Header.Get("Location")
	s.EventAt(strings.Split(desk, "/")[2]).Pair(1)
	s.Call(s.Key, "GET", s.LatestGame().Path, "").Is(200, `"stage":"The Great Hunt"`, `"order":["dark","light"]`)
}

func TestEachBooksSheetCanBeReadBeforeAGame(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	const path, query = "/sheet/eyeoftheworld", "?book=2&players=3"
	written := strings.ReplaceAll(query, "&", "&amp;")
	s.Call(s.Key, "GET", path, "").Is(200, `href="`+path+written).Lacks("Carrying a relic")
	s.Call(s.Key, "GET", path+query, "").Is(200, "Carrying a relic", "A prize for the Empress", `aria-current="true" href="`+path+written, path+"/download"+written,
		`data-explain-from="`+path+written).Lacks("Locked in the Fortress")
	s.Call(s.Key, "GET", path+"/download"+query, "").Is(200, "A prize for the Empress").Lacks("Locked in the Fortress")
	s.Call(s.Key, "GET", path+"?book=2&players=5", "").Is(404, "is for 2, 3 or 4 players")
}
