package games_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/eyeoftheworld"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// eyeOfTheWorldAt returns the first moment of a self-played game that is wanted.
func eyeOfTheWorldAt(t *testing.T, wanted func(eyeoftheworld.View) bool) *engine.Game {
	t.Helper()
	script := samplegames.PlayedEyeOfTheWorld(t, 79)
	for moves := range script.Moves() {
		if game := script.After(moves); wanted(eyeOfTheWorldState(game.View(engine.Referee))) {
			return game
		}
	}
	t.Fatal("the game has no such moment")
	return nil
}

func TestPanZoomAndAHalfChosenNumberOutlastAnUpdate(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(eyeOfTheWorldAt(t, func(v eyeoftheworld.View) bool { return v.Step == "deploy" && v.Turn == "light" }).Record())
	g.Tokens["dark"] = g.Sit("dark", "")
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Light").Sees("Tap a ringed region")
	const shown, nothingPicked = `document.querySelector("[data-pan] > g").getAttribute("transform")`, `!document.querySelector("#region-cards > :not([hidden])")`
	p.Swipe([4]float64{150, 280, 120, 280}, [4]float64{210, 280, 240, 280}).Until(shown + `.includes("scale(2")`)
	pinched := browser.Evaluate[string](p, shown)
	p.Swipe([4]float64{100, 300, 220, 260}).Until(fmt.Sprintf("%s !== %q", shown, pinched)).Assert(nothingPicked, "a drag picked a region")

	p.TapRegion("two-rivers").Tap("One more", "One more").CheckScreen("eye-zoomed")
	panned := browser.Evaluate[string](p, shown)
	g.Call(g.Tokens["dark"], "PATCH", g.Path+"/seats/dark", `{"name": "<b>Ben</b>"}`).Is(200)
	p.Sees("Light v <b>Ben</b>").Assert(fmt.Sprintf("%s === %q", shown, panned), "the update moved the map")
	p.Tap(".eye-counter .primary").Sees("deploys 2 armies to The Two Rivers").Assert(fmt.Sprintf("%s === %q", shown, panned), "the move moved the map")

	// With no gesture at all, the list brings any region into view.
	p.Tap("Territories", "Malkier").Sees("Malkier is not yours").Tap("Close").TapRegion("malkier").Tap("Zoom out").Until(shown + `.includes("scale(1)")`)
}

func TestOddsFollowTheChosenAbilityAndOneTapFinishesABattle(t *testing.T) {
	t.Parallel()
	stage := samplegames.FordStage(t)
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/new/eyeoftheworld").Tap("Both", "The stage")
	starts := func(text string) {
		browser.Evaluate[bool](p, fmt.Sprintf(`(document.querySelector("[name=stage]").value = %q, true)`, text))
		p.Tap("Start the game")
	}
	starts(strings.Replace(stage, `"luck 2"`, `"fortune 2"`, 1))
	p.Sees(`stage, line 21: "ability" must be "ties", or strike`).CheckScreen("eye-bad-stage")
	starts(strings.NewReplacer(`start = "village"`, `start = "mill"`, "The Scout", "<b>Scout</b>").Replace(stage))
	p.Uncover("Light").Sees("Tap a ringed region").TapRegion("mill").Tap("Claim Mill").Sees("Deploy 4").TapRegion("mill").Tap("Deploy").Sees("its target")

	// Five armies against two, at Edge 1: first with no ability, then with Luck 2, and then with one die.
	p.TapRegion("mill").TapRegion("wood").Sees("64.4%").CheckScreen("eye-own-stage").Tap("Characters", "#goes-scout").Sees("91.8%").Tap("Dice: 3").Sees("Dice: 2").Tap("Dice: 2").Sees("61.0%")
	p.Tap("Dice: 1").Sees("Dice: 3").Tap(`[value=fight]`).Sees("3 dice to attack Wood").InView("Finish for me", ".pad").CheckScreen("eye-plain-dice")
	p.TapDice(1, 5).Sees("2 of 3 dice").Tap(`[name=faces][value="3"]`).Sees("1, 5 and 3, which Luck 2 makes 6, 5 and 3")
	p.Tap("Finish for me").Until(`!document.querySelector("#fighting")`).Tap("Log").Sees("Wood in ").Assert(`!document.body.innerText.includes("Mill rolls")`, "the dice are not folded")
	p.Tap(".series summary").Sees("Mill rolls 1, 5 and 3").Sees("Committed: <b>Scout</b>").CheckScreen("eye-log-of-dice")
}

func TestTheWestlandsFitATableScreenAndAPhoneOnItsSide(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(eyeOfTheWorldAt(t, func(v eyeoftheworld.View) bool {
		return v.Turn == "dark" && v.Step == "fortify" && v.Sides[v.Turn].Cards > 0
	}).Record())
	const fits = `(document.querySelector("#bar") ?? document.querySelector("#score")).getBoundingClientRect().bottom <= innerHeight`
	screen := browser.NewScreen(t, g.URL, 1280, 720).Open("/screen?key=" + g.Key).Sees("The Eye of the World").CheckScreen("eye-screen")
	screen.Assert(fits+` && !document.querySelector(".eye-taveren")`, "the screen cuts the map off, or shows a hand")
	p := browser.NewScreen(t, g.URL, 640, 360).Open("/games/" + g.ID + "?key=" + g.Key).Tap("Play as Dark").Until(browser.Find("#hand"))
	p.CheckScreen("eye-landscape").Assert(fits, "the phone cuts the map off")
}

func TestTheWestlandsPrintAtTableSizeWithCards(t *testing.T) {
	t.Parallel()
	p := browser.Join(t, testserver.StartInProcess(t), "/sheet/eyeoftheworld").Sees("wheeloftime").Sees("our ruling").CheckScreen("eye-rules")
	p.Assert(`!document.body.innerText.includes("Aginor")`, "a spoiler shows unasked")
	p.PrintsOnPages("eye-sheet", 9)
}

func TestACharacterIsSentByTappingWhereItCanGo(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(eyeOfTheWorldAt(t, func(v eyeoftheworld.View) bool { return v.Step == "fortify" && v.Turn == "dark" }).Record())
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Dark").Sees("Fortify").TapRegion("malkier").Tap(`[data-pick="malkier/aginor"]`).CheckScreen("eye-send")
	p.TapRegion("shayol-ghul").Tap("Bring Aginor here").Sees("sends Aginor to Shayol Ghul").Sees("Light to move")
}

func TestADoubleTapOnOneStepsButtonDoesNotPressTheNext(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(eyeOfTheWorldAt(t, func(v eyeoftheworld.View) bool { return v.Step == "battle" }).Record())
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Dark").Sees("Stop fighting").Looks()
	// Both halves are made at once, so that they are a double tap however slowly the table answers.
	ignored := browser.Evaluate[bool](p, `new Promise((done) => {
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

func TestAnyNumberOfAHoardCanBeMarchedFromTheListOfAllMoves(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.Hoard(t, 100))
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Light").Sees("From r62")
	p.Open("/games/" + g.ID + "/moves").Tap("march r1 …").Sees("A number from 1 to 81437")
	p.TypeInto("[open] [type=number]", "40000").CheckScreen("eye-all-moves-hoard").Tap("[open] .primary").Sees("moves 40000 armies from r62 to r1")
}
