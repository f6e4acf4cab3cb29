package pages_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestANoteOnASpellOutlastsTheOtherPlayersTurn(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create("game: spellbook\n\nroll 2 3\nend\nroll 4 4\n")
	g.Tokens["south"] = g.Sit("south", "")
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as North", "Red Dragon").TypeInto("[name=note]", "over the")
	g.PlayAs("south", "end")
	p.Sees("must wait until the dice").CheckScreen("book-note-waits").Assert(browser.Find("Cast Red Dragon")+".disabled", "the spell can be cast while dice are awaited")
	p.Do(chromedp.KeyEvent(" lake"))
	g.PlayAs("south", "roll 1 2")
	p.Until("!(" + browser.Find("Cast Red Dragon") + ").disabled").Tap("Cast Red Dragon").Sees("“over the lake”")
}

func TestAFileThatIsPutRightCanBeChosenAgain(t *testing.T) {
	t.Parallel()
	p := browser.Join(t, testserver.StartInProcess(t), "/new/eyeoftheworld").Tap("The stage")
	file := filepath.Join(t.TempDir(), "stage.toml")
	for _, text := range []string{"wrong", "put right"} {
		expect.NoError(t, os.WriteFile(file, []byte(text), 0o600))
		p.Do(chromedp.SetUploadFiles(chromedp.CSS("[data-fills]"), []string{file}))
		p.Until(fmt.Sprintf(`document.querySelector("[name=stage]").value === %q`, text))
	}
	p.Sees("now has stage.toml").CheckScreen("new-game-file")
	for _, c := range []struct{ text, fault string }{
		{"", "stage.toml is empty."}, {strings.Repeat("x", 200<<10), "larger than the limit of 32 KiB"}, {"\nname = '\xcele'", "Line 2 has a letter that could not be read"},
	} {
		expect.NoError(t, os.WriteFile(file, []byte(c.text), 0o600))
		p.Do(chromedp.SetUploadFiles(chromedp.CSS("[data-fills]"), []string{file}))
		p.Sees(c.fault)
	}
}

func TestTheBoxOfAFaultyFileOpensAtTheLine(t *testing.T) {
	t.Parallel()
	p := browser.Join(t, testserver.StartInProcess(t), "/new/goodvsbad")
	browser.Evaluate[string](p, `{ const box = document.querySelector("[name=cards]"); box.value = box.value.replace("target = 13", "target = 2.5"); }`)
	faulty := browser.Evaluate[string](p, `document.querySelector("[name=cards]").value.split("\n").find((line) => line.includes("target = 2.5"))`)
	p.Tap("Start the game").Sees(`"target" has the wrong kind of value`).HasSelected("cards", faulty).CheckScreen("new-game-fault")
	p.Assert(`document.activeElement.scrollLeft > innerWidth / 2`, "the box has not gone across to the key")
}
