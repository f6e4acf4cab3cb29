package test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/goodvsbad"
)

func cardButton(name string) string { return fmt.Sprintf("#card-%x", name) }

func TestACardIsPlayedOutOfTurnAndAnUpdateKeepsItOpen(t *testing.T) {
	t.Parallel()
	g := serve(t).create(dealt(10, "extension", "teleport", "negation", "goodness", "badness", "negation") + "done\nroll 2 2\n")
	g.tokens["sun"], g.tokens["star"] = g.sit("sun", ""), g.sit("star", "")
	p := joined(t, g.server, "/games/"+g.id).tap("Play as Moon", cardButton("Goodness")).sees("no Good space").tap("Close", cardButton("Prophecy"))
	p.look("gvb-out-of-turn").tap("Raise my hand").sees("Hand is up").tap(cardButton("Goodness"))
	g.sends("sun", "move hero clockwise")
	p.sees("Your move").tap(`.gb-target[data-pick$="/sun4"]`).look("gvb-goodness").tap("Play it on Sun 4").sees("A short pause").inView("#gb-raise", "#gb-announced").look("gvb-pause")
	p.holds(`!document.documentElement.outerHTML.includes("Badness")`, "another's card is on the page")
}

func TestALandingIsPickedOnTheBoardAndAProphecyInTwoSteps(t *testing.T) {
	t.Parallel()
	g := serve(t).create(dealt(0, "extension", "teleport", "negation", "goodness"))
	p := joined(t, g.server, "/games/"+g.id).tap("Play as Sun", cardButton("Prophecy"), "Moon's Villain").look("gvb-prophecy")
	p.tap("To the Sun base").sees("is put on the Sun base").tap("On to the roll").tapsDice(2, 1).sees("The roll is 3")
	p.inView(".gb-board", `[value="move villain anticlockwise"]`).tap(`[data-pick="land-moon15"]`).sees("Encounter from deck E").look("gvb-landing")
	p.tap(`#land-moon15 [value="move villain anticlockwise"]`).sees("Flee home").sees("an Encounter: win 91% alone")
}

func TestADuelShowsTheOddsOfEachStatBeforeOneIsNamed(t *testing.T) {
	t.Parallel()
	record := strings.Replace(dealt(0, "extension", "teleport", "negation", "goodness"), "sun keep", `sun keep "<b>"`, 1)
	g := serve(t).create(record + "done\nroll 2 2\nmove villain clockwise\nmove hero clockwise\n")
	p := joined(t, g.server, "/games/"+g.id).tap("Play as Sun").sees("Name the stat").sees("4 v 4 dice").sees("win 46% tie 8% lose 46%").sees("win 42% tie 17% lose 42%")
	p.inView(`.gb-choices [value="duel sun-special"]`).look("gvb-duel").tap("<b>").sees("Duel of <b>").look("gvb-duel-roll")
	p.holds(`!document.querySelector("b b, .story b, button span > b:empty")`, "the name became markup")
}

func TestOnePhoneForEverybodyCoversEachHand(t *testing.T) {
	t.Parallel()
	p := joined(t, serve(t), "/").tap(`[name=game][value=goodvsbad]`).sees("Pass the phone to Sun").inView("#cover").tap("I am Sun", "More Might").sees("keep 9 Items")
	p.types("[name=note]", "Origami").tap("Ready").sees("Pass the phone to Moon").tap("I am Moon").sees("keep 10 Items")
	p.holds(`!document.documentElement.outerHTML.includes("Origami") && !document.querySelector("[name=note]").value`, "Sun's Special shows")
	p.tap("Ready").sees("Origami").look("gvb-shared-phone").holds(`!document.querySelector(".gb-card")`, "a hand shows uncovered")
}

// crowded is a game of six, at the first moment that passes a test.
func crowded(t *testing.T, wanted func(goodvsbad.View) bool) *engine.Game {
	t.Helper()
	start, err := engine.Start("goodvsbad", map[string]string{"players": "6"})
	check(t, err)
	script, err := engine.Selfplay(context.Background(), start, rand.New(rand.NewPCG(1, 1)))
	check(t, err)
	for moves := range script.Moves() {
		if ring, _ := script.After(moves).View(engine.Spectator).State.(goodvsbad.View); wanted(ring) {
			return script.After(moves)
		}
	}
	t.Fatal("the game has no such moment")
	return nil
}

// apart holds if all twelve figures are inside the picture, and none hides the middle of another.
const apart = `(() => {
	const board = document.querySelector(".gb-board").getBoundingClientRect();
	const boxes = [...document.querySelectorAll(".gb-pawn .gb-figure")].map((e) => e.getBoundingClientRect());
	return boxes.length === 12 && board.bottom <= innerHeight && boxes.every((a) => a.left >= board.left && a.right <= board.right && a.top >= board.top && a.bottom <= board.bottom &&
		boxes.every((b) => a === b || Math.hypot(a.x - b.x, a.y - b.y) > a.width / 2));
})()`

func TestSixPlayersFitOnTheBoard(t *testing.T) {
	t.Parallel()
	s := serve(t)
	for name, wanted := range map[string]func(goodvsbad.View) bool{
		"early": func(v goodvsbad.View) bool { return len(v.Landings) > 0 },
		"late":  func(v goodvsbad.View) bool { return v.Round > 14 && len(v.Landings) > 0 },
	} {
		game := crowded(t, wanted)
		g := s.create(game.Record())
		p := joined(t, s, "/games/"+g.id).tap("Play as " + game.Name(*game.View("").ToMove)).sees("Your move")
		evaluate[bool](p, "scrollTo(0, 0), true")
		p.inView(".gb-choices").look("gvb-six-"+name).holds(apart, "the figures do not fit")
		evaluate[bool](p, `document.querySelector("#gb-players").scrollIntoView(), true`)
		p.look("gvb-six-sheets-" + name)
		newScreen(t, s.url, 1280, 720).open("/games/"+g.id+"/screen?key="+g.key).sees("Good Vs Bad").look("gvb-screen-"+name).holds(apart, "the figures do not fit")
	}
}

func TestTheTilesAndCardsPrint(t *testing.T) {
	t.Parallel()
	joined(t, serve(t), "/sheet/goodvsbad").sees("curufea.com").sees("our ruling").sees("Harbour Leviathan").look("gvb-rules").prints("gvb-sheet", 11)
}

func TestADeckOfOnesOwnIsCheckedAndKept(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := joined(t, s, "/new/goodvsbad").tap("The cards")
	replace := func(old, fresh string) {
		evaluate[bool](p, fmt.Sprintf(`{ const box = document.querySelector("[name=cards]"); box.value = box.value.replace(%q, %q); true }`, old, fresh))
	}
	replace(`"Brumby", kind = "mount"`, `"Licorne d’Été", kind = "unicorn"`)
	p.tap("Start the game").sees(`cards, line 11: Licorne d’Été: "unicorn" is not a kind of item`).tap("#toast")
	replace("unicorn", "mount")
	p.tap("Start the game").sees("Name your Special")
	s.restart()
	g := s.latest()
	if sheet := string(g.call(g.key, "GET", "/sheet/goodvsbad?of="+g.id, "").is(200).body); !strings.Contains(sheet, "Licorne d’Été") || strings.Contains(sheet, "Brumby") {
		t.Error("the game's own cards are not the ones printed")
	}
}
