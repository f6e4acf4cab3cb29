package pages_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

const logText = `document.getElementById("tab-log").textContent`

func TestTheLogAndTheSheetCatchUpWhenTheyAreOpenedAndThenFollowTheGame(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "sixgods", "options": {"first": "light"}}`).Seated()
	p := browser.Join(t, g.Server, "/games/"+g.ID)
	g.Play("place lyssa")
	p.Sees("Dark to move").Assert(`!`+logText+`.includes("Lyssa")`, "the log was sent to a phone that is not showing it")
	p.Assert(`document.getElementById("tab-sheet").textContent.includes("The powers")`, "the sheet cannot be read with no connection")

	p.Tap("Log").Until(logText + `.includes("Lyssa")`)
	g.Play("place grenth")
	p.Until(logText + `.includes("Grenth")`).Tap("Sheet").Sees("Dark is one peg away")
}

func TestASharedPhonesLogDropsTheLastPlayersSecretsWhileItIsOutOfSight(t *testing.T) {
	t.Parallel()
	p := coveredPhone(t, "gemguardian").Uncover("North").Tap("#key-north-bow", "Hide the gem in the Bow").Sees("North to shake")
	p.Tap("Log").Until(logText+`.includes("guardian")`).Tap("Play", "Hide North's secrets").Until(`!` + browser.Find("Hide North's secrets"))
	p.Assert(`!`+logText+`.includes("guardian")`, "the secret would show as the Log tab opened")
	p.Tap("Log").Sees("North hides the gem.").Lacks("guardian")
}
