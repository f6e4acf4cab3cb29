package test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/eyeoftheworld"
)

const fordStage = "../engine/internal/eyeoftheworld/testdata/ford.toml"

// campaignAt gives the first moment of a self-played game that is wanted.
func campaignAt(t *testing.T, wanted func(eyeoftheworld.View) bool) *engine.Game {
	t.Helper()
	script := campaign(t, 79)
	for moves := range script.Moves() {
		if game := script.After(moves); wanted(westlandsOf(game.View(engine.Referee))) {
			return game
		}
	}
	t.Fatal("the game has no such moment")
	return nil
}

// swipes puts fingers down, moves each in a straight line, and lifts them. A stroke is x and y, from and to.
func (p *phone) swipes(strokes ...[4]float64) *phone {
	p.Helper()
	const steps = 4
	for step := range steps + 2 {
		event := input.DispatchTouchEventParams{Type: "touchMove", TouchPoints: []*input.TouchPoint{}}
		for i, s := range strokes {
			part := float64(step) / steps
			event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: s[0] + (s[2]-s[0])*part, Y: s[1] + (s[3]-s[1])*part, ID: new(float64(i))})
		}
		if step == 0 {
			event.Type = "touchStart"
		} else if step > steps {
			event.Type, event.TouchPoints = "touchEnd", event.TouchPoints[:0]
		}
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event)
		check(p, err)
	}
	return p
}

func TestPanZoomAndAHalfChosenNumberOutlastAnUpdate(t *testing.T) {
	t.Parallel()
	g := serve(t).create(campaignAt(t, func(v eyeoftheworld.View) bool { return v.Step == "deploy" && v.Turn == "light" }).Record())
	g.tokens["dark"] = g.sit("dark", "")
	p := joined(t, g.server, "/games/"+g.id).tap("Play as Light").sees("Tap a ringed region")
	const shown, nothingPicked = `document.querySelector("[data-pan] > g").getAttribute("transform")`, `!document.querySelector("#region-cards > :not([hidden])")`
	p.swipes([4]float64{150, 280, 120, 280}, [4]float64{210, 280, 240, 280}).until(shown + `.includes("scale(2")`)
	pinched := evaluate[string](p, shown)
	p.swipes([4]float64{100, 300, 220, 260}).until(fmt.Sprintf("%s !== %q", shown, pinched)).holds(nothingPicked, "a drag picked a region")

	p.touchRegion("two-rivers").tap("One more", "One more").look("eye-zoomed")
	panned := evaluate[string](p, shown)
	g.call(g.tokens["dark"], "PATCH", g.path+"/seats/dark", `{"name": "<b>Ben</b>"}`).is(200)
	p.sees("Light v <b>Ben</b>").holds(fmt.Sprintf("%s === %q", shown, panned), "the update moved the map")
	p.tap(".eye-counter .primary").sees("deploys 2 armies to The Two Rivers").holds(fmt.Sprintf("%s === %q", shown, panned), "the move moved the map")

	// With no gesture at all, the list brings any region into view.
	p.tap("Territories", "Malkier").sees("Malkier is not yours").tap("Close").touchRegion("malkier").tap("Zoom out").until(shown + `.includes("scale(1)")`)
}

func TestOddsFollowTheChosenAbilityAndOneTapFinishesABattle(t *testing.T) {
	t.Parallel()
	stage, err := os.ReadFile(fordStage)
	check(t, err)
	s := serve(t)
	p := joined(t, s, "/new/eyeoftheworld").tap("Both", "The stage")
	starts := func(text string) {
		evaluate[bool](p, fmt.Sprintf(`(document.querySelector("[name=stage]").value = %q, true)`, text))
		p.tap("Start the game")
	}
	starts(strings.Replace(string(stage), `"luck 2"`, `"fortune 2"`, 1))
	p.sees(`stage, line 21: "fortune 2" is not an ability`).look("eye-bad-stage").tap("#toast")
	starts(strings.NewReplacer(`start = "village"`, `start = "mill"`, "The Scout", "<b>Scout</b>").Replace(string(stage)))
	p.tap("I am Light").sees("Tap a ringed region").touchRegion("mill").confirms("Claim Mill").sees("Deploy 4").touchRegion("mill").confirms("Deploy").sees("its target")

	// Five armies against two, at Edge 1: first with no ability, then with Luck 2, and then with one die.
	p.touchRegion("mill").touchRegion("wood").sees("64.4%").look("eye-own-stage").tap("Characters", "#goes-scout").sees("91.8%").tap("Dice: 3").sees("Dice: 2").tap("Dice: 2").sees("61.0%")
	p.tap("Dice: 1").sees("Dice: 3").tap(`[value=fight]`).sees("3 dice to attack Wood").inView("Finish for me", ".pad").look("eye-plain-dice")
	p.tapsDice(1, 5).sees("2 of 3 dice").tap(`[name=faces][value="3"]`).sees("1, 5 and 3, which Luck 2 makes 6, 5 and 3")
	p.tap("Finish for me").until(`!document.querySelector("#fighting")`).tap("Log").sees("Wood in ").holds(`!document.body.innerText.includes("Mill rolls")`, "the dice are not folded")
	p.tap(".series summary").sees("Mill rolls 1, 5 and 3").sees("Committed: <b>Scout</b>").look("eye-log-of-dice")
}

func TestTheWestlandsFitATableScreenAndAPhoneOnItsSide(t *testing.T) {
	t.Parallel()
	g := serve(t).create(campaignAt(t, func(v eyeoftheworld.View) bool {
		return v.Turn == "dark" && v.Step == "fortify" && v.Sides[v.Turn].Cards > 0
	}).Record())
	const fits = `(document.querySelector("#bar") ?? document.querySelector("#score")).getBoundingClientRect().bottom <= innerHeight`
	screen := newScreen(t, g.url, 1280, 720).open("/screen?key=" + g.key).sees("The Eye of the World").look("eye-screen")
	screen.holds(fits+` && !document.querySelector(".eye-taveren")`, "the screen cuts the map off, or shows a hand")
	p := newScreen(t, g.url, 640, 360).open("/games/" + g.id + "?key=" + g.key).tap("Play as Dark").until(finder("#hand"))
	p.look("eye-landscape").holds(fits, "the phone cuts the map off")
}

func TestTheWestlandsPrintAtTableSizeWithCards(t *testing.T) {
	t.Parallel()
	p := joined(t, serve(t), "/sheet/eyeoftheworld").sees("wheeloftime").sees("our ruling").look("eye-rules")
	p.holds(`!document.body.innerText.includes("Aginor")`, "a spoiler shows unasked")
	p.prints("eye-sheet", 9)
}

func TestACharacterIsSentByTappingWhereItCanGo(t *testing.T) {
	t.Parallel()
	g := serve(t).create(campaignAt(t, func(v eyeoftheworld.View) bool { return v.Step == "fortify" && v.Turn == "dark" }).Record())
	p := joined(t, g.server, "/games/"+g.id).tap("Play as Dark").sees("Fortify").touchRegion("malkier").tap(`[data-pick="malkier/aginor"]`).look("eye-send")
	p.touchRegion("shayol-ghul").tap("Bring Aginor here").sees("sends Aginor to Shayol Ghul").sees("Light to move")
}

func TestADoubleTapOnOneStepsButtonDoesNotPressTheNext(t *testing.T) {
	t.Parallel()
	g := serve(t).create(campaignAt(t, func(v eyeoftheworld.View) bool { return v.Step == "battle" }).Record())
	p := joined(t, g.server, "/games/"+g.id).tap("Play as Dark").sees("Stop fighting")
	// Both halves are made at once, so that they are a double tap however slowly the table answers.
	ignored := evaluate[bool](p, `new Promise((done) => {
		const [first, second] = [1, 2].map(() => new MouseEvent("click", {bubbles: true, cancelable: true, clientX: 300, clientY: 540}));
		document.addEventListener("updated", () => {
			const next = document.querySelector("#bar [value=end]");
			if (next) done(!next.dispatchEvent(second));
		});
		document.querySelector("#bar [value=done]").dispatchEvent(first);
	})`)
	if !ignored {
		t.Error("the second tap ended the turn")
	}
}
