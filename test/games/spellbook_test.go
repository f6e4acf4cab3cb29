package games_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestTwoPhonesFollowAnEveningOfSpellsFromTheCauldron(t *testing.T) {
	t.Parallel()
	cauldron := fakedevice.New(t, "cauldron", "C0FFEE01")
	s := testserver.StartBinary(t, "--serial", cauldron.Path)
	ada := browser.Join(t, s, "/new/spellbook").TypeInto("[name=name-north]", "Ada").TypeInto("[name=name-south]", "Ben").Tap("[name=first][value=north]").
		CheckScreen("book-new-game").Tap("Start the game").Sees("Your roll")
	ben := browser.Join(t, s, "/").Tap("Ada v Ben", "Play as Ben").Sees("Ada to roll").Tap("Log", "Read aloud").Sees("Stop reading aloud").Tap("Play")
	ada.InView("#headline", ".pad").CheckScreen("book-your-shake")

	cauldron.ReportState("cocked")
	ada.Sees("is not lying flat")
	cauldron.ReportState("idle")
	cauldron.Roll("black 2 3")
	for _, p := range []*browser.Phone{ada, ben} {
		p.Until(`document.querySelector("#open-book h2").textContent === "Red Dragon"`)
	}
	ben.Until(`said.some((text) => text.includes("Red Dragon"))`)
	ada.Assert("said.length === 0", "only the chosen phone may speak")
	ada.InView("End turn", "Red Dragon").CheckScreen("book-thrown").Tap("End turn").Sees("Ben to roll")
	ada.Tap("Red Dragon").Sees("must wait until the dice have been rolled by Ben").Tap("Cancel")

	// A misread.
	cauldron.Roll("black 2 4")
	ben.Sees("Blue Dragon").Tap("Change 2 and 4").Sees("the game will change too").TapDice(2).CheckScreen("book-correct").TapDice(5).
		Sees("as 2 and 5. The game has been changed to match.").CheckScreen("book-corrected").Tap("Back to the game").Sees("Genie goes into")
	ben.Tap("Genie", "Cast Genie").Sees("3 wishes left").Tap("3 wishes left").TypeInto("[name=note]", "to walk on <b>water</b>").CheckScreen("book-wish").Tap("Make the wish")
	ada.Sees("“to walk on <b>water</b>”").Sees("2 wishes left")
	ben.Tap("End turn").Sees("Ada to roll")

	// An accident.
	cauldron.Roll("black 6 6")
	ada.Sees("Resurrection").Tap("Change 6 and 6", "That wasn't a roll").Sees("taken out of the game").Tap("Back to the game").Sees("Your roll").Sees("was not a roll, and does not count")
	cauldron.Roll("black 2 2")
	ada.Tap("Invisibility", "Cast Invisibility").Sees("invisible for 4 more turns").Tap("Fight")
	browser.Evaluate[bool](ada, `document.querySelector("#confirm-fight select").value = "2"; true`)
	ada.CheckScreen("book-fight").Tap("Fight!").Sees("0 of 2 dice")
	cauldron.Roll("white 5")
	ada.Sees("1 of 2 dice").CheckScreen("book-gathering").Tap(`[value="2"][name=faces]`).Sees("Ben to roll")
	cauldron.Roll("white 3")
	ben.Sees("Ada wins the fight, 5 to 3")
	cauldron.Roll("white 4")
	ben.Until(`said.some((text) => text.includes("is wounded"))`).CheckScreen("book-damage")

	// Ben shakes before Ada has ended her turn.
	cauldron.Roll("black 3 4")
	ada.Sees("throw does not count").Tap("End turn").Sees("invisible for 3 more turns")
	ben.Sees("before the game needed this roll").InView("Yes, it counts").CheckScreen("book-early-roll").Tap("Yes, it counts").Sees("Healing goes into")

	// Three turns after it was thrown, the dragon is cast.
	ada.Tap("Red Dragon").TypeInto("[name=note]", "over the lake").Tap("Cast Red Dragon")
	ben.Sees("Ada casts Red Dragon").Tap("Log").Sees("“over the lake”").Sees("Red Dragon goes into the reserve").CheckScreen("book-log").
		Tap("Rules").Sees("Ben holds 1 copy").CheckScreen("book-sheet")
	browser.NewScreen(t, s.URL, 1280, 720).Open("/screen?key=" + s.Key).Sees("Ben's spells").CheckScreen("book-screen")
	ada.Open("/dice").Sees("Corrected from 2 and 4").Sees("not a roll").Sees("It is too early to tell").Open("/hardware").Sees("The cauldron is ready")
	s.HasRolls("cauldron [2 3]", "cauldron [2 5] was [2 4]", "cauldron [6 6] disowned", "cauldron [2 2]",
		"cauldron [5]", "typed [2]", "cauldron [3]", "cauldron [4]", "cauldron [3 4]")
}

func TestTheVirtualCauldronAndTypedRollsNeedNoHardware(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/").Tap(`[name=game][value=spellbook]`).Sees("North to roll").CheckScreen("book-virtual").Tap("Throw two dice").Sees("goes into the reserve")
	p.Tap("End turn").TapDice(4).CheckScreen("book-typing").TapDice(4).Sees("Fireball goes into")
	p.Tap("End turn").Sees("North to roll").Tap("Let the app roll").Sees("North to move")
	rolls := s.Rolls()
	s.HasRolls(fmt.Sprint("app ", rolls[0].Faces), "typed [4 4]", fmt.Sprint("app ", rolls[2].Faces))
}

func TestTheDicePageChartsTheLogAndJudgesTheDice(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/dice").Sees("No throws yet").Tap("Enter a throw by hand").TapDice(3, 2).Sees("Red Dragon").CheckScreen("dice")
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		s.Call(s.Key, "POST", "/api/v1/rolls", fmt.Sprintf(`{"faces": [%d, %d]}`, 1+random.IntN(6), 1+random.IntN(6))).Is(201)
		s.Call(s.Key, "POST", "/api/v1/rolls", fmt.Sprintf(`{"faces": [%d]}`, min(1+random.IntN(8), 6))).Is(201)
	}
	p.Sees("These dice look fair. In 201 throws").Sees("These dice may be unfair. In 200 throws")
	browser.Evaluate[bool](p, `document.getElementById("fairness-2").scrollIntoView(); scrollBy(0, 100); true`)
	p.CheckScreen("dice-charts").Tap("Change", "That wasn't a roll", "Back to the dice").Sees("These dice may be unfair. In 199 throws").CheckScreen("dice-log").
		Tap("Change", "Count it after all", "Back to the dice").Sees("These dice may be unfair. In 200 throws").Tap("Show older throws").Until(`location.search.includes("before=382")`)
}

func TestEverySpellFitsThePageOfTheBook(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.Spellbook).Seated()
	p := browser.Join(t, g.Server, "/games/"+g.ID)
	for low := 1; low <= 6; low++ {
		for high := low; high <= 6; high++ {
			g.Post("north", "moves", fmt.Sprintf(`{"move": "roll %d %d"}`, low, high)).Is(200)
			p.Until(fmt.Sprintf(`document.querySelector("#open-book [aria-label='Dice showing %d and %d']")`, low, high)).
				Assert(`[...document.querySelectorAll("#open-book h2")].every((name) => name.scrollWidth <= name.clientWidth)`, "a spell's name overflows")
			g.Play("end")
		}
	}
	p.CheckScreen("book-full-reserves")
}
