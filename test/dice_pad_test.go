package test

import (
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
)

// tapsDice taps faces on the first pad that is shown.
func (p *phone) tapsDice(faces ...int) *phone {
	p.Helper()
	for _, face := range faces {
		p.tap(fmt.Sprintf(`.pad [value="%d"]`, face))
	}
	return p
}

func (p *phone) lacks(text string) *phone {
	p.Helper()
	p.holds(fmt.Sprintf(`!document.body.innerText.toLowerCase().includes(%q)`, strings.ToLower(text)), "the page says "+text)
	return p
}

// form posts as a page with no script would.
func (s *server) form(token, path, fields string) reply {
	s.Helper()
	return s.call(token, "POST", path, fields, "Content-Type", "application/x-www-form-urlencoded")
}

// ledTo fetches the page that a form leads to.
func (s *server) ledTo(token string, answer reply) reply {
	s.Helper()
	return s.call(token, "GET", answer.is(303).header.Get("Location"), "")
}

func (r reply) lacks(parts ...string) {
	r.Helper()
	for _, part := range parts {
		if strings.Contains(string(r.body), part) {
			r.Errorf("the answer has %q", part)
		}
	}
}

func TestEachTapOnThePadIsOneDieAndTheLastCanBeTakenBack(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainBook)
	g.tokens["south"] = g.sit("south", "")
	p := joined(t, g.server, "/games/"+g.id).tap("Play as North").sees("Your roll for a spell").lacks("shake").lacks("cauldron")
	p.tapsDice(2, 2).tap("Fight")
	evaluate[bool](p, `document.querySelector("#confirm-fight select").value = "3"; true`)
	p.tap("Fight!").sees("Your roll to attack").tapsDice(1, 6).sees("2 of 3 dice").tap("Take back the last die").sees("1 of 3 dice").tapsDice(2)
	g.call(g.tokens["south"], "PATCH", g.path+"/seats/south", `{"name": "Ben"}`).is(200)
	p.sees("North v Ben").sees("2 of 3 dice").inView(".pad", "Take a photo").look("pad-two-of-three")
	g.logs("typed [2 2]")
	p.tapsDice(3).sees("Ben's roll, not yours").look("pad-not-yours").tapsDice(2).sees("North wins the fight, 3 to 2").tapsDice(1).tap("End turn")

	// Taps for a roll that somebody else then enters must not go into the next one.
	p.sees("0 of 2 dice").tapsDice(6)
	g.post("south", "moves", `{"move": "roll 4 5"}`).is(200)
	g.post("south", "moves", `{"move": "fight 2 v 1"}`).is(200)
	p.sees("the dice that you had tapped were not entered").sees("0 of 2 dice")
	g.hasMoves("roll 2 2", "fight 3 v 1", "roll 1 2 3", "roll 2", "roll 1", "end", "roll 4 5", "south fight 2 v 1")
}

func TestAPadOfAnEarlierRollEntersNothing(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainBook).seated()
	pad := func(version, after int, faces string) reply {
		return g.form(g.tokens["north"], fmt.Sprintf("/dice?colour=any&game=%s&version=%d&after=%d", g.id, version, after), faces)
	}
	pad(0, 0, "faces=3").is(422, "waiting for 2 dice, not 1")
	pad(0, 0, "faces=3&faces=7").is(422, "1 to 6")
	pad(0, 0, "faces=&faces=3&faces=4").is(303)
	pad(0, 0, "faces=3&faces=4").is(409, "has just been entered")
	pad(1, 1, "faces=3").is(409, "not waiting for a roll")
	g.play("travel").post("north", "undo", "").is(200)
	g.play("fight 3 v 1")
	pad(2, 1, "faces=5").is(409, "moved on")
	pad(4, 1, "faces=1234").is(422, "waiting for 3 dice, not 4")
	// The fields of the released pages.
	g.form(g.tokens["north"], "/dice", "game="+g.id+"&after=1&faces=5").is(303)
	g.call(g.tokens["north"], "POST", "/api/v1/rolls", `{"colour": "any", "faces": [6, 1], "game": "`+g.id+`"}`).is(201)
	g.hasMoves("roll 3 4", "fight 3 v 1", "roll 5 6 1")
	g.logs("typed [3 4]", "typed [5]", "typed [6]", "typed [1]")
}

func TestATotalWillDoWhereOnlyTheSumMatters(t *testing.T) {
	t.Parallel()
	g := serve(t).create(dealt(0, "extension", "teleport", "negation", "goodness") + "done\nroll total 4\nmove villain clockwise\nmove hero clockwise\n")
	g.tokens["moon"] = g.sit("moon", "")
	p := joined(t, g.server, "/games/"+g.id).tap("Play as Sun", `.gb-choices [value^="duel"]`).sees("Your roll to attack").inView(".pad")
	count := g.view().Dice.Count
	g.post("moon", "moves", fmt.Sprintf(`{"move": "roll total %d"}`, 6*count+1)).is(422, "cannot total")
	p.types("#total", "11").look("pad-total").tap("Enter").sees(fmt.Sprintf("Sun rolls a total of 11 on %d dice", count)).sees("Your roll to defend")
	p.holds(`document.querySelector("#total").value === ""`, "the total passed on to the next roll")
	g.logs()
	g.call(g.tokens["moon"], "POST", "/api/v1/rolls", `{"faces": [6], "game": "`+g.id+`"}`).is(201)
	g.post("moon", "moves", `{"move": "roll total 9"}`).is(409, "one by one")
	g.restart()
	g.call(g.key, "GET", g.path+"/log", "").is(200, "roll total 11")

	book := g.create(plainBook).seated()
	book.post("north", "moves", `{"move": "roll total 7"}`).is(422, "the face of each die")
	book.call(book.tokens["north"], "GET", "/games/"+book.id, "").is(200).lacks("type the total")
}

func TestOnlyChangesThatCanWorkAreOfferedAndEachSaysWhatItDid(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainBook).seated()
	north := g.tokens["north"]
	page := func(path string) reply { return g.call(north, "GET", path, "").is(200) }
	g.post("north", "moves", `{"move": "roll 1 2"}`).is(200)
	page("/games/"+g.id).is(200, "Change 1 and 2")
	g.call(g.key, "GET", "/dice", "").is(200).lacks("Change 1 and 2")

	g.play("end")
	page("/games/" + g.id).lacks("Change 1 and 2")
	page("/dice").lacks("Change 1 and 2")
	page("/dice/1").is(200, "Play has gone on").lacks(`name="faces"`, `name="disown"`)

	g.post("south", "moves", `{"move": "roll 3 4"}`).is(200)
	g.post("south", "undo", "").is(202)
	g.post("north", "consent", `{"agree": true}`).is(200)
	page("/games/" + g.id).lacks("Change 3 and 4")
	page("/dice/2").is(200, "only the dice log will change")
	g.ledTo(north, g.form(north, "/dice/2", "faces=35")).is(200, "as 3 and 5. The game has not changed.")

	g.post("south", "moves", `{"move": "roll 6 6"}`).is(200)
	page("/dice/3").is(200, "the game will change too", "go back to waiting")
	g.ledTo(north, g.form(north, "/dice/3", "disown=true")).is(200, "taken out of the game")
	page("/dice/3").is(200, "Restore it to the dice log", "only the dice log will change").lacks("data-pad")
	g.ledTo(north, g.form(north, "/dice/3", "faces=66")).is(200, "The game has not changed.")
	g.form(north, "/dice/3", "").is(422, "cannot have 0")
	g.hasMoves("roll 1 2", "end")
}

func TestAChangeThatAwaitsConsentSaysSoOnTheDicePage(t *testing.T) {
	t.Parallel()
	g := serve(t).create(`{"game": "spellbook", "consent": true}`).seated()
	north := g.tokens["north"]
	g.post("north", "moves", `{"move": "roll 1 2"}`).is(200)
	g.call(north, "GET", "/dice/1", "").is(200, "Another player must agree first")
	for _, answer := range []struct{ agree, report string }{{"false", "was not agreed"}, {"true", "was agreed. The dice log now has this throw as 1 and 3."}} {
		asked := g.form(north, "/dice/1", "faces=13")
		g.ledTo(north, asked).is(200, "Nothing has changed yet")
		g.call(north, "GET", "/dice", "").is(200, "waits for another player").lacks("Change 1 and 2")
		g.post("south", "consent", `{"agree": `+answer.agree+`}`).is(200)
		g.ledTo(north, asked).is(200, answer.report)
	}
	g.hasMoves("roll 1 3")
}

func TestOnlyAProgramCanDisownTheCoachsRoll(t *testing.T) {
	t.Parallel()
	stage, err := os.ReadFile("../engine/internal/eyeoftheworld/testdata/ford.toml")
	check(t, err)
	start, err := engine.Start("eyeoftheworld", map[string]string{"stage": string(stage)})
	check(t, err)
	g := serve(t).create(start.Record() + "\nplace mill\ndeploy mill 4\nattack ford from mill\n")
	light := g.sit("light", "")
	g.tokens["light"] = light
	g.call(light, "PUT", g.path+"/seats/dark/coach", `{"strength": "steady"}`).is(200)
	g.post("light", "moves", `{"move": "roll 1 1 1"}`).is(200)
	g.until("the coach's roll", func(view bridge.View) bool { return view.LastRoll.Source == "app" })
	version := g.view().Version
	g.form(light, "/dice/3", "disown=true").is(409, "so it was no accident")
	g.call(light, "GET", "/dice/3", "").is(200, "cannot be changed").lacks(`name="disown"`)
	g.call(light, "GET", "/dice", "").is(200, `href="/dice/2?`).lacks(`href="/dice/3?`)
	g.call(light, "GET", "/games/"+g.id, "").is(200).lacks(`href="/dice/3?`)
	g.call(light, "GET", "/dice/2", "").is(200, "Every move that the coach has made since will be taken back")
	if g.view().Version != version {
		t.Error("the game has changed")
	}
	g.amend("light", 3, `{"disowned": true}`).is(200, `"disowned":true`)
}

func TestTheDicePageSaysWhatCountsAndWhenAndExportsWithSemicolons(t *testing.T) {
	t.Parallel()
	s := serve(t)
	s.call(s.key, "POST", "/api/v1/rolls", `{"faces": [3, 5]}`).is(201)
	at := s.rolls()[0].At
	s.call(s.key, "GET", "/dice", "").is(200, at.UTC().Format("15:04")+" UTC")
	p := newPhone(t, s.url)
	_, err := chromedp.Call(p.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Kolkata"})
	check(t, err)
	p.open("/dice?key=" + s.key).tap("Roll two dice").sees("1 so far, and it takes 30. That leaves out 1 roll by the app").
		sees(fmt.Sprintf(":%02d", (at.Minute()+30)%60)).sees("GMT+5:30").sees("How often each face came up").sees("How often each pair came up")

	commas := s.call(s.key, "GET", "/api/v1/rolls.csv", "").is(200, "number,time_utc")
	want, err := csv.NewReader(strings.NewReader(string(commas.body))).ReadAll()
	check(t, err)
	link := evaluate[string](p, `(`+finder("Export with semicolons")+`).getAttribute("href")`)
	reader := csv.NewReader(strings.NewReader(string(s.call(s.key, "GET", link, "").is(200).body)))
	reader.Comma = ';'
	if got, err := reader.ReadAll(); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("with semicolons the rows are %q, %v", got, err)
	}
	s.call(s.key, "GET", "/api/v1/rolls.csv?separator=tab", "").is(400, "comma")
}
