package pages_test

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// searchFor replaces what is in the sheet's search box.
func searchFor(p *browser.Phone, text string) *browser.Phone {
	p.Helper()
	browser.Evaluate[string](p.Until(browser.Find("#search")), `document.getElementById("search").value = ""`)
	return p.TypeInto("#search", text)
}

// explainedWord waits for a word to become a link inside a part of the page, and returns a selector for it.
func explainedWord(p *browser.Phone, within, word string) string {
	p.Helper()
	link := within + " explained-text a[href$=" + testserver.JSON("find="+word) + "]"
	p.Until(browser.Find(link))
	return link
}

func firstAnswerHas(text string) string {
	return `document.querySelector("#best-answers > *")?.innerText.includes(` + testserver.JSON(text) + `)`
}

func TestASearchPutsTheCompleteAnswerFirstAndIsNotPrinted(t *testing.T) {
	t.Parallel()
	p := browser.Join(t, testserver.StartInProcess(t), "/sheet/sixgods")
	for search, answer := range map[string]string{
		"barred": "two more turns", "mercy": "gets back one peg", "What does Mercy do?": "gets back one peg", "brimst": "any domain", "STRAYS": "another colour",
	} {
		searchFor(p, search).Until(firstAnswerHas(answer))
	}
	searchFor(p, "mercy").Until(firstAnswerHas("Mercy")).Lacks("Wild Growth").CheckScreen("rules-search")
	searchFor(p, "xylophone").Sees("No rule has")

	_, err := chromedp.Call(p.Tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	expect.NoError(t, err)
	p.Sees("Wild Growth").Lacks("No rule has")
	_, err = chromedp.Call(p.Tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{})
	expect.NoError(t, err)

	searchFor(p.Open("/sheet/eyeoftheworld"), "win").Sees("How to win").Lacks("Lews Therin")
	searchFor(p.Open("/sheet/goodvsbad"), "teleport").Until(firstAnswerHas("Teleport"))
	p.Tap(".player-counts [href$='=5']").Until(`document.querySelector("[aria-current=true]").textContent === "5"`).CheckScreen("rules-for-five")
}

func TestATapOnAGamesWordExplainsItWithoutLeavingThePage(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create("game: sixgods\nopposing: off\nsetup: light kormir 1, dark dwayna 2\nplace light kormir\n")
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Dark").Sees("Play Light on this phone too")
	p.Tap(explainedWord(p, "#tab-play", "Mercy")).Until(`document.activeElement.id === "explanation"`).Sees("You reduce all of them or none").CheckScreen("explanation")
	p.Tap(explainedWord(p, "#explanation", "claim")).Sees("the first ever to stand in a domain")

	// Somebody else's move does not take it from the reader.
	g.Tokens["light"] = g.Sit("light", "")
	g.PlayAs("light", "decline")
	p.Sees("Your move").Sees("the first ever to stand in a domain").Tap("Close").Until(`!document.getElementById("explanation")`)

	// The tap that dismisses it makes no move.
	p.Tap("All legal moves").Tap(explainedWord(p, "#last", "Mercy")).Sees("You reduce all of them or none").Tap("#legal .row").Until(`!document.getElementById("explanation")`)

	p.Tap("Rules").Sees("Brimstone Effigy").Lacks("you lose all of yours in both").Tap("Print or save").Sees("Save as a file").Lacks("you lose all of yours in both")
	p.Tap("Back to the game").Sees("Your move")
	g.HasMoves("place light kormir", "decline")
}

// The word that a player looked up could tell the next one which card they hold.
func TestAnExplanationAndASearchEndWhenAPhoneStopsShowingAPlayersSecrets(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.GoodVsBadDealt(0, "extension", "teleport", "negation", "goodness"))
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Sun").Sees("on this phone too").Tap("Rules")
	searchFor(p.Until(`document.querySelector("#tab-sheet:not([data-left-out])")`), "teleport").Tap("#tab-sheet explained-text a").Until(`document.getElementById("explanation")`)
	browser.Evaluate[bool](p, `fetch(location.pathname + "/sit", {method: "POST", body: new URLSearchParams({seat: "moon"})}).then((answer) => answer.ok)`)
	p.Until(`!document.getElementById("explanation") && document.getElementById("search").value === ""`)
}
