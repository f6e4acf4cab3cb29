package pocket_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/pocketapp"
)

// installed returns a phone that has the app, and its host. The path is one that the app has within itself too.
func installed(t testing.TB) (*pocketapp.Device, *pocketapp.Host) {
	t.Helper()
	host := pocketapp.NewHost(t, "/games", pocketapp.Build(t, "one"))
	return pocketapp.NewDevice(t, host.Address).Install(), host
}

const (
	inGame    = `document.querySelector(".game")`
	version   = `document.querySelector(".game")?.dataset.version`
	isCovered = `Boolean(document.querySelector("#cover"))`
	isOver    = `document.querySelector("#ending")`
	// moment changes at every move. The version alone may not, as it counts fewer moves once the phone is covered.
	moment = `(` + version + ` + " " + ` + isCovered + `)`
	// isUpToDate is true once a live page's stream has had its first word.
	isUpToDate = `(!document.body.hasAttribute("data-stream") || window.wasUpdated)`
	// isWanted is true once the game's page waits for a finger, and not for the coach or a pause.
	isWanted = `document.querySelector("#cover, #app-roll, #legal, #ending")`
)

// start begins a game on the one phone, from the Home page.
func start(p *browser.Phone, game string) {
	p.Helper()
	p.Open("/").Tap("#card-"+game+" .primary", "Start the game").Until(inGame)
}

// uncover waits until a player is wanted, and shows that player's secrets if they are hidden.
func uncover(p *browser.Phone) {
	p.Helper()
	for {
		p.Until(isWanted + " && " + isUpToDate)
		name := browser.Evaluate[string](p, `/I am (.*?):/.exec(document.querySelector("#cover")?.textContent)?.[1] ?? ""`)
		if name == "" {
			return
		}
		p.Uncover(name)
	}
}

// aim gets ready to make a random move, and returns what to tap for it. That is "" if the game is over.
func aim(p *browser.Phone, random *rand.Rand) string {
	p.Helper()
	uncover(p)
	switch {
	case browser.Evaluate[bool](p, "Boolean("+isOver+")"):
		return ""
	case browser.Evaluate[bool](p, `Boolean(document.querySelector("#app-roll"))`):
		return "Let the app roll"
	}
	if row := randomRow(p, "#legal", random); row != "" {
		return row
	}
	// The game's page lists no moves if there are many, and a panel of its own may be pinned over the list.
	p.Do(chromedp.Navigate(browser.Evaluate[string](p, `location.origin + location.pathname + "/moves"`)))
	return randomRow(p.Until(isUpToDate), ".narrow", random)
}

// randomRow brings one move of a list into view, and returns its selector, or "" if it cannot be tapped.
func randomRow(p *browser.Phone, list string, random *rand.Rand) string {
	p.Helper()
	return browser.Evaluate[string](p, fmt.Sprintf(`(() => {
		const rows = %q + " [name=move].row", moves = document.querySelectorAll(rows), move = moves[%d %% moves.length];
		if (!move) return "";
		move.closest("details")?.setAttribute("open", "");
		move.scrollIntoView({block: "center"});
		const {x, y, width, height} = move.getBoundingClientRect();
		return move.contains(document.elementFromPoint(x + width / 2, y + height / 2)) ? rows + '[value="' + move.value + '"]' : "";
	})()`, list, random.Int32()))
}

// play makes random moves by tapping, until it has made so many or the game is over.
func play(p *browser.Phone, random *rand.Rand, moves int) (made int) {
	p.Helper()
	for ; made < moves; made++ {
		target := aim(p, random)
		if target == "" {
			break
		}
		tapMove(p, target)
	}
	return made
}

// tapMove returns as soon as the move's result shows.
func tapMove(p *browser.Phone, target string) {
	p.Helper()
	before := browser.Evaluate[string](p, moment)
	p.Tap(target).Until(fmt.Sprintf(`%s && %s !== %q`, inGame, moment, before))
}

// logScript gives a game's log, as its own page has it.
const logScript = `await fetch(location.pathname + "/log").then((answer) => answer.text())
	.then((html) => [...new DOMParser().parseFromString(html, "text/html").querySelectorAll(".story li")].map((line) => line.textContent).join("\n"))`

func logOf(p *browser.Phone) string {
	p.Helper()
	log := browser.Evaluate[string](p, `(async () => `+logScript+`)()`)
	if log == "" {
		p.Fatalf("the game has no log. The page says:\n%s", browser.Evaluate[string](p, "document.body.innerText"))
	}
	return log
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }
