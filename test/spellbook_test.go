package test

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestTwoPhonesFollowAnEveningOfSpellsFromTheCauldron(t *testing.T) {
	t.Parallel()
	cauldron := newDevice(t, "cauldron", "C0FFEE01")
	s := serve(t, "--serial", cauldron.path)
	ada := joined(t, s, "/new/spellbook").types("[name=name-north]", "Ada").types("[name=name-south]", "Ben").tap("[name=first][value=north]").
		look("book-new-game").tap("Start the game").sees("Your shake")
	ben := joined(t, s, "/").tap("Ada v Ben", "Play as Ben").sees("Ada to shake").tap("Log", "Read aloud here").sees("Reading aloud here").tap("Play")
	ada.inView("#headline", ".pad").look("book-your-shake")

	cauldron.report("cocked")
	ada.sees("A die is cocked")
	cauldron.report("idle")
	cauldron.roll("black 2 3")
	for _, p := range []*phone{ada, ben} {
		p.until(`document.querySelector("#open-book h2").textContent === "Red Dragon"`)
	}
	ben.until(`said.some((text) => text.includes("Red Dragon"))`)
	ada.holds("said.length === 0", "only the chosen phone may speak")
	ada.inView("End turn", "Red Dragon").look("book-thrown").tap("End turn").sees("Ben to shake")

	// A misread.
	cauldron.roll("black 2 4")
	ben.sees("Blue Dragon").tap("Change 2 and 4").sees("the game will change too").tapsDice(2).look("book-correct").tapsDice(5).
		sees("as 2 and 5. The game has been changed to match.").look("book-corrected").tap("Back to the game").sees("Genie goes into")
	ben.tap("Genie", "Cast Genie").sees("Wishes: 3 left").tap("Wishes").types("[name=note]", "to walk on <b>water</b>").look("book-wish").tap("Make the wish")
	ada.sees("“to walk on <b>water</b>”").sees("Wishes: 2 left")
	ben.tap("End turn").sees("Ada to shake")

	// An accident.
	cauldron.roll("black 6 6")
	ada.sees("Resurrection").tap("Change 6 and 6", "That was not a roll").sees("taken out of the game").tap("Back to the game").sees("Your shake").sees("is disowned")
	cauldron.roll("black 2 2")
	ada.tap("Invisibility", "Cast Invisibility").sees("Unseen: 4 turns left").tap("Fight")
	evaluate[bool](ada, `document.querySelector("#confirm-fight select").value = "2"; true`)
	ada.look("book-fight").tap("Fight!").sees("0 of 2 dice")
	cauldron.roll("white 5")
	ada.sees("1 of 2 dice").look("book-gathering").tap(`[value="2"][name=faces]`).sees("Ben to roll")
	cauldron.roll("white 3")
	ben.sees("Ada wins the fight, 5 to 3")
	cauldron.roll("white 4")
	ben.until(`said.some((text) => text.includes("Wounded"))`).look("book-damage")

	// Ben shakes before Ada has ended her turn.
	cauldron.roll("black 3 4")
	ada.sees("not awaited").tap("End turn").sees("Unseen: 3 turns left")
	ben.sees("a moment early").inView("Yes, it counts").look("book-early-roll").tap("Yes, it counts").sees("Healing goes into")

	// Three turns after it was thrown, the dragon is cast.
	ada.tap("Red Dragon").types("[name=note]", "over the lake").tap("Cast Red Dragon")
	ben.sees("Ada casts Red Dragon").tap("Log").sees("“over the lake”").sees("Red Dragon goes into the reserve").look("book-log").
		tap("Sheet").sees("Ben has 1").look("book-sheet")
	newScreen(t, s.url, 1280, 720).open("/screen?key=" + s.key).sees("Ben's reserve").look("book-screen")
	ada.open("/dice").sees("was 2 and 4").sees("not a roll").sees("Too few rolls to tell").open("/hardware").sees("The cauldron is ready")
	s.logs("cauldron [2 3]", "cauldron [2 5] was [2 4]", "cauldron [6 6] disowned", "cauldron [2 2]",
		"cauldron [5]", "typed [2]", "cauldron [3]", "cauldron [4]", "cauldron [3 4]")
}

func TestTheVirtualCauldronAndTypedRollsNeedNoHardware(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := joined(t, s, "/").tap(`[name=game][value=spellbook]`).sees("North to shake").look("book-virtual").tap("Shake").sees("goes into the reserve")
	p.tap("End turn").tapsDice(4).look("book-typing").tapsDice(4).sees("Fireball goes into")
	p.tap("End turn").sees("North to shake").tap("Let the app roll").sees("North to move")
	rolls := s.rolls()
	s.logs(fmt.Sprint("app ", rolls[0].Faces), "typed [4 4]", fmt.Sprint("app ", rolls[2].Faces))
}

func TestTheDicePageChartsTheLogAndJudgesTheDice(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := joined(t, s, "/dice").sees("No rolls yet").tap("Type a roll").tapsDice(3, 2).sees("Red Dragon").look("dice")
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		s.call(s.key, "POST", "/api/v1/rolls", fmt.Sprintf(`{"faces": [%d, %d]}`, 1+random.IntN(6), 1+random.IntN(6))).is(201)
		s.call(s.key, "POST", "/api/v1/rolls", fmt.Sprintf(`{"faces": [%d]}`, min(1+random.IntN(8), 6))).is(201)
	}
	p.sees("No sign of bias in 201 rolls").sees("Suspicious, after 200 rolls")
	evaluate[bool](p, `document.getElementById("fairness-2").scrollIntoView(); scrollBy(0, 100); true`)
	p.look("dice-charts").tap("Change", "That was not a roll", "Back to the dice").sees("Suspicious, after 199 rolls").look("dice-log").
		tap("Change", "Restore", "Back to the dice").sees("Suspicious, after 200 rolls").tap("Older rolls").until(`location.search.includes("before=382")`)
}

func TestEverySpellFitsThePageOfTheBook(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainBook).seated()
	p := joined(t, g.server, "/games/"+g.id)
	for low := 1; low <= 6; low++ {
		for high := low; high <= 6; high++ {
			g.post("north", "moves", fmt.Sprintf(`{"move": "roll %d %d"}`, low, high)).is(200)
			p.until(fmt.Sprintf(`document.querySelector("#open-book [aria-label='%d and %d']")`, low, high)).
				holds(`[...document.querySelectorAll("#open-book h2")].every((name) => name.scrollWidth <= name.clientWidth)`, "a spell's name overflows")
			g.play("end")
		}
	}
	p.look("book-full-reserves")
}
