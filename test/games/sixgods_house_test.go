package games_test

import (
	"net/url"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestHouseRulesAreMadeOnAPhoneTriedAndPlayed(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	ada := browser.Join(t, s, "/shelf/new/sixgods/powers")
	ada.TypeInto("[name=shelf-name]", "Heavy hands").Tap("#god-grenth summary")
	browser.Evaluate[bool](ada, `const place = document.querySelector("[name=grenth-2]");
		place.value = "furious-hammer";
		place.dispatchEvent(new Event("change", {bubbles: true}))`)
	ada.Sees("Grenth (changed)").Tap("#power-furious-hammer summary", "[name=furious-hammer-number][value='2']").Sees("Furious Hammer (changed)").SavePicture("house-form-power").
		Until(`(scrollTo(0, 0), true)`).CheckScreen("house-form")
	browser.Evaluate[bool](ada, `for (const id of ["grenth", "furious-hammer"]) document.querySelector("[name=" + id + "-name]").value = ""; true`)
	ada.TypeInto("[name=grenth-name]", "Hades the Unseen").TypeInto("[name=furious-hammer-name]", "Thunder & <b>").Sees("Hades the Unseen (changed)").
		Tap("Save it on the shelf").Sees("Two pegs in Hades the Unseen wake Thunder & <b>, instead of Grip of Entropy.")
	saved := browser.Evaluate[string](ada, "location.pathname")

	ada.Tap("Try these rules").Sees("These are 300 games under these rules and 300 under the standard ones").Lacks("Stop the trial").CheckScreen("house-trial")
	// With no script no game is played, so the trial cannot end before the tap.
	browser.Join(t, s, "/").DisableScript().Open("/house-rules/try?file=" + url.QueryEscape("[mercy]\npegs = 1")).
		Tap("Stop the trial").Sees("after 300 of its 600 games").Tap("Carry on with the trial").Sees("300 of 600 games played")

	ada.Open(saved).Tap("Start a game with it").Sees("This game will use the house rules Heavy hands.").SavePicture("house-new-game").
		Until(`document.querySelector("#setup").textContent.includes("Hades the Unseen")`).Tap("[name=first][value=light]", "Start the game").Sees("Your move")
	g := ada.CurrentGame(s)
	dark := g.Sit("dark", `{"name": "Ben"}`)
	ada.Sees("Ben").Tap("Log", "Read aloud").Sees("Stop reading aloud").Tap("Menu", "Set the position").Sees("Ask Ben to agree").Tap("[data-send='edit=grenth']").Until(`document.querySelector(".board .peg")`).CheckScreen("arrange")
	ada.Tap("Ask Ben to agree").Sees("asks to set the position").Sees("one light peg in Hades the Unseen").CheckScreen("arrange-asked")
	g.Call(dark, "POST", g.Path+"/consent", `{"agree": true}`).Is(200)
	ada.Until(`!document.querySelector("#undo-request")`).Tap("[data-group=grenth]").Sees("which wakes Thunder & <b>").CheckScreen("house-preview")
	ada.Tap("Place light Hades the Unseen peg").Sees("the first of two").
		Until(`said.some((text) => text.includes("holds Hades the Unseen with two pegs, which wakes Thunder & <b>"))`)
	g.HasMoves("arrange light grenth 1, light to move", "place light grenth")
}
