package pages_test

import (
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func gameBetween(s *testserver.Server, light, dark string) *testserver.Game {
	s.Helper()
	return s.Create(testserver.JSON(map[string]any{"game": "sixgods", "names": map[string]string{"light": light, "dark": dark}}))
}

func TestLongNamesLeaveTheWholeBoardInView(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/")
	for kind, name := range map[string]string{"words": strings.Repeat("Bartholomew and ", 5)[:79], "wide": strings.Repeat("W", 80)} {
		g := gameBetween(s, name, name)
		g.Tokens["light"] = g.Sit("light", "")
		p.Open("/games/"+g.ID).Tap("Play as").Sees("… (Light) to move").InView("#headline", ".board").CheckScreen("names-" + kind)
	}
	p.Open("/").CheckScreen("names-home")
	browser.NewScreen(t, s.URL, 1280, 720).Open("/screen?key="+s.Key).Sees("to move").CheckScreen("names-screen").
		Assert(`document.querySelector("#way-in").getBoundingClientRect().bottom <= innerHeight`, "the names push the code off the screen")
}

func TestARightToLeftNameKeepsItsPunctuationAndLeavesTheSentencesAlone(t *testing.T) {
	t.Parallel()
	g := gameBetween(testserver.StartInProcess(t), "שרה!", "علي").Seated().Play("place lyssa").PlayAs("dark", "resign")
	p := browser.Join(t, g.Server, "/games/"+g.ID).Sees("wins!").CheckScreen("names-right-to-left")
	p.Assert(`(() => {
		const text = document.querySelector("#headline").firstChild;
		const leftOf = (letter) => {
			const range = new Range(), at = text.data.indexOf(letter);
			range.setStart(text, at);
			range.setEnd(text, at + 1);
			return range.getBoundingClientRect().left;
		};
		return leftOf("!") < leftOf("ה") && leftOf("ש") < leftOf("w");
	})()`, "the name's own mark is not at its end, which is on the left")
}
