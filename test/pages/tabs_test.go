package pages_test

import (
	"fmt"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

const logText = `document.getElementById("tab-log").textContent`

func TestTheLogAndTheSheetCatchUpWhenTheyAreOpenedAndThenFollowTheGame(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "sixgods", "options": {"first": "light"}}`).Seated()
	p := browser.Join(t, g.Server, "/games/"+g.ID)
	g.Play("place lyssa")
	p.Sees("Dark to move").Assert(`!`+logText+`.includes("Lyssa")`, "the log was sent to a phone that is not showing it")

	p.Tap("Log").Until(logText + `.includes("Lyssa")`)
	g.Play("place grenth")
	p.Until(logText + `.includes("Grenth")`).Tap("Rules").Sees("Dark is one peg away")
}

func TestTheRulesCanBeSearchedWithNoConnection(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create("game: sixgods\nplace light lyssa")
	p := browser.Join(t, g.Server, "/games/"+g.ID).Until(`document.querySelector("explained-text")`)
	g.Kill()
	searchFor(p.Sees("No connection").Tap("Rules"), "barred").Until(firstAnswerHas("two more turns"))
}

func TestASharedPhonesLogDropsTheLastPlayersSecretsWhileItIsOutOfSight(t *testing.T) {
	t.Parallel()
	p := coveredPhone(t, "gemguardian").Uncover("North").Tap("#key-north-bow", "Hide the gem in the Bow").Sees("North to roll")
	p.Tap("Log").Until(logText+`.includes("guardian")`).Tap("Play", "Hide North's secrets").Until(`!` + browser.Find("Hide North's secrets"))
	p.Assert(`!`+logText+`.includes("guardian")`, "the secret would show as the Log tab opened")
	p.Tap("Log").Sees("North hides the gem.").Lacks("guardian")
}

func TestTheLogOpensAtItsEndAndFollowsOnlyAReaderWhoIsThere(t *testing.T) {
	t.Parallel()
	const atEnd = `scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1`
	long := samplegames.LongSixGods(t, 100)
	g := testserver.StartInProcess(t).Create(long.Record()).Seated()
	p, entries := browser.Join(t, g.Server, "/games/"+g.ID), long.Moves()
	undo := func() {
		t.Helper()
		g.Post("light", "undo", "").Is(200)
		entries++
		p.Until(fmt.Sprintf(`document.querySelector('[data-entry="%d"]')`, entries))
	}
	p.Tap("Log").Until(atEnd).CheckScreen("log-end")
	undo()
	p.Assert(atEnd, "the log did not follow")

	// Safari does not keep a reader's place by itself, so Chromium must not either.
	const place = `Math.round(document.querySelector('[data-entry="80"]').getBoundingClientRect().top)`
	was := browser.Evaluate[int](p, `document.body.style.overflowAnchor = "none"; document.querySelector('[data-entry="80"]').scrollIntoView({block: "center"}); `+place)
	undo()
	p.Assert(fmt.Sprintf("Math.abs(%s - %d) <= 1", place, was), "what was being read has moved")
	p.Tap("Play").Until(browser.Find("#tab-play")).Tap("Log").Until(fmt.Sprintf("Math.abs(%s - %d) <= 1", place, was))
	p.Tap("Log").Until(atEnd)

	p.Tap("Show earlier moves").Until(browser.Find("Show later moves") + " && " + atEnd).CheckScreen("log-earlier")
	p.Tap("Show later moves").Until(`location.hash === "#tab-log" && ` + atEnd)
}
