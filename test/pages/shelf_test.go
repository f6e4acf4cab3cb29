package pages_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestASpellTableIsMadeOnAPhonePlayedAndUsedForDice(t *testing.T) {
	t.Parallel()
	const loaded = `document.readyState === "complete"`
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/new/spellbook").Tap("Make your own spell table").Sees("Tap a spell to change it").Until(loaded)
	p.Tap("#spell-1-2 summary").TypeInto("[name=name-1-2]", "Rain of frogs").TypeInto("[name=duration-1-2]", "2").Until(`document.querySelector("#spell-1-2 summary small")`)
	p.TypeInto("[name=uses-1-2]", "3").TypeInto("[name=text-1-2]", "Every piece slips.")
	p.Tap("Save it on the shelf").Sees("Give it a name").Sees("changed").CheckScreen("shelf-form")
	p.TypeInto("[name=shelf-name]", "Swamp").Tap("Save it on the shelf").Sees("Each roll of it gives 3 uses").SavePicture("shelf-file")

	p.Tap("Start a game with it").Sees("Who plays each side?").Tap("#choice-first-north", "Start the game").Sees("Roll for a spell")
	g := s.LatestGame()
	g.Tokens["south"] = g.Sit("south", "")
	p.Tap("Log", "Read aloud").Sees("Stop reading aloud").Tap("Play").TapDice(1, 2).Tap("Rain of frogs: 3 uses left", "Cast Rain of frogs").Sees("is in effect, with 2 rounds left").CheckScreen("book-own-spell")
	p.Until(`said.some((text) => text.includes("casts Rain of frogs. Every piece slips. It lasts for 2 rounds."))`)

	file := filepath.Join(t.TempDir(), "Storms.toml")
	expect.NoError(t, os.WriteFile(file, []byte("[[spell]]\ndice = [1, 7]\n"), 0o600))
	p.Open("/shelf").SavePicture("shelf").Tap("#spellbook-spells [href$=text]").Sees("Or edit the text here").Until(loaded)
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("[data-fills]"), []string{file}))
	p.Sees("now has Storms.toml").Tap("Save it on the shelf").Sees("Line 2:").HasSelected("shelf-text", "dice = [1, 7]").SavePicture("shelf-fault")
	p.Assert(`document.querySelector("[name=shelf-name]").value === "Storms"`, "the table is not named after its file")

	p.Open("/shelf").Tap("Swamp", "Use it on the Dice page").Sees("Every piece slips.").SavePicture("dice-own-spell")
}
