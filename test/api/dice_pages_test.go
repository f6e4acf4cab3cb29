package api_test

import (
	"fmt"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestAPadOfAnEarlierRollEntersNothing(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.Spellbook).Seated()
	pad := func(version, after int, faces string) testserver.Reply {
		return g.PostForm(g.Tokens["north"], fmt.Sprintf("/dice?colour=any&game=%s&version=%d&after=%d", g.ID, version, after), faces)
	}
	pad(0, 0, "faces=3").Is(422, "needs 2 dice, not 1")
	pad(0, 0, "faces=3&faces=7").Is(422, "1 to 6")
	pad(0, 0, "faces=&faces=3&faces=4").Is(303)
	pad(0, 0, "faces=3&faces=4").Is(409, "has just been entered")
	pad(1, 1, "faces=3").Is(409, "does not need a roll now")
	g.Play("travel").Post("north", "undo", "").Is(200)
	g.Play("fight 3 v 1")
	pad(2, 1, "faces=5").Is(409, "moved on")
	pad(4, 1, "faces=1234").Is(422, "needs 3 dice, not 4")
	// The fields of the released pages.
	g.PostForm(g.Tokens["north"], "/dice", "game="+g.ID+"&after=1&faces=5").Is(303)
	g.Call(g.Tokens["north"], "POST", "/api/v1/rolls", `{"colour": "any", "faces": [6, 1], "game": "`+g.ID+`"}`).Is(201)
	g.HasMoves("roll 3 4", "fight 3 v 1", "roll 5 6 1")
	g.HasRolls("typed [3 4]", "typed [5]", "typed [6]", "typed [1]")
}

func TestAThrowThatDoesNotCountIsGivenItsOneTrueReason(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.Spellbook).Seated()
	north := g.Tokens["north"]
	throw := func(faces string) testserver.Reply {
		g.Call(north, "POST", "/api/v1/rolls", `{"faces": [`+faces+`], "game": "`+g.ID+`"}`).Is(201)
		return g.Call(north, "GET", "/games/"+g.ID, "")
	}
	throw("4").Is(200, "This roll needs two dice thrown together").Lacks("did not need a roll")
	throw("1, 2").Is(200).Lacks("throw does not count")
	throw("3, 3").Is(200, "The game did not need a roll then").Lacks("This roll needs")
	g.Play("fight 2 v 1")
	g.Post("north", "answer", testserver.JSON(map[string]int{"question": g.View().Question.ID, "answer": 1})).Is(200)
	throw("5, 6").Is(200, "This roll needs one die at a time").Lacks("did not need a roll")
	g.HasMoves("roll 1 2", "fight 2 v 1")
}

func TestOnlyChangesThatCanWorkAreOfferedAndEachSaysWhatItDid(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.Spellbook).Seated()
	north := g.Tokens["north"]
	page := func(path string) testserver.Reply { return g.Call(north, "GET", path, "").Is(200) }
	g.Post("north", "moves", `{"move": "roll 1 2"}`).Is(200)
	page("/games/"+g.ID).Is(200, "Change 1 and 2")
	g.Call(g.Key, "GET", "/dice", "").Is(200).Lacks("Change 1 and 2")

	g.Play("end")
	page("/games/" + g.ID).Lacks("Change 1 and 2")
	page("/dice").Lacks("Change 1 and 2")
	page("/dice/1").Is(200, "Play has gone on").Lacks(`name="faces"`, `name="disown"`)

	g.Post("south", "moves", `{"move": "roll 3 4"}`).Is(200)
	g.Post("south", "undo", "").Is(202)
	g.Post("north", "consent", `{"agree": true}`).Is(200)
	page("/games/" + g.ID).Lacks("Change 3 and 4")
	page("/dice/2").Is(200, "only the dice log will change")
	g.FollowRedirect(north, g.PostForm(north, "/dice/2", "faces=35")).Is(200, "as 3 and 5. The game has not changed.")

	g.Post("south", "moves", `{"move": "roll 6 6"}`).Is(200)
	page("/dice/3").Is(200, "the game will change too", "go back to waiting")
	g.FollowRedirect(north, g.PostForm(north, "/dice/3", "disown=true")).Is(200, "taken out of the game")
	page("/dice/3").Is(200, "Count it after all", "only the dice log will change").Lacks("data-pad")
	g.FollowRedirect(north, g.PostForm(north, "/dice/3", "faces=66")).Is(200, "The game has not changed.")
	g.PostForm(north, "/dice/3", "").Is(422, "cannot have 0")
	g.HasMoves("roll 1 2", "end")
}

func TestAChangeThatAwaitsConsentSaysSoOnTheDicePage(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "spellbook", "consent": true}`).Seated()
	north := g.Tokens["north"]
	g.Post("north", "moves", `{"move": "roll 1 2"}`).Is(200)
	g.Call(north, "GET", "/dice/1", "").Is(200, "Another player must agree first")
	for _, answer := range []struct{ agree, report string }{{"false", "was not agreed"}, {"true", "agreed to the change. The dice log now shows this throw as 1 and 3."}} {
		asked := g.PostForm(north, "/dice/1", "faces=13")
		g.FollowRedirect(north, asked).Is(200, "Nothing has changed yet")
		g.Call(north, "GET", "/dice", "").Is(200, "is waiting for another player").Lacks("Change 1 and 2")
		g.Post("south", "consent", `{"agree": `+answer.agree+`}`).Is(200)
		g.FollowRedirect(north, asked).Is(200, answer.report)
	}
	g.HasMoves("roll 1 3")
}

func TestOnlyAProgramCanDisownTheCoachsRoll(t *testing.T) {
	t.Parallel()
	stage := samplegames.FordStage(t)
	start, err := engine.Start("eyeoftheworld", map[string]string{"stage": stage})
	expect.NoError(t, err)
	g := testserver.StartInProcess(t).Create(start.Record() + "\nplace mill\ndeploy mill 4\nattack ford from mill\n")
	light := g.Sit("light", "")
	g.Tokens["light"] = light
	g.Call(light, "PUT", g.Path+"/seats/dark/coach", `{"strength": "steady"}`).Is(200)
	g.Post("light", "moves", `{"move": "roll 1 1 1"}`).Is(200)
	g.Until("the coach's roll", func(view bridge.View) bool { return view.LastRoll.Source == "app" })
	version := g.View().Version
	g.PostForm(light, "/dice/3", "disown=true").Is(409, "or thrown by accident")
	g.Call(light, "GET", "/dice/3", "").Is(200, "cannot be changed").Lacks(`name="disown"`)
	g.Call(light, "GET", "/dice", "").Is(200, `href="/dice/2?`).Lacks(`href="/dice/3?`)
	g.Call(light, "GET", "/games/"+g.ID, "").Is(200).Lacks(`href="/dice/3?`)
	g.Call(light, "GET", "/dice/2", "").Is(200, "Every move that the coach has made since will be taken back")
	if g.View().Version != version {
		t.Error("the game has changed")
	}
	g.AmendRoll("light", 3, `{"disowned": true}`).Is(200, `"disowned":true`)
}
