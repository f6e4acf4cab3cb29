package test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/text/encoding/unicode"

	"github.com/pegwarden/pegwarden/engine/gemguardian"
)

func (p *phone) showsTheGem(shows bool) *phone {
	p.Helper()
	p.holds(fmt.Sprintf(`/carries the gem|is the guardian/.test(document.documentElement.outerHTML) === %v`, shows), "the gem is shown, or not, wrongly")
	p.holds(`!document.querySelector(".badge.gem")`, "the gem can be seen from across the table")
	return p
}

func TestOnePhoneForBothSidesCoversEachSidesSecrets(t *testing.T) {
	t.Parallel()
	p := joined(t, serve(t), "/").tap(`[name=game][value=gemguardian]`).sees("Pass the phone to North").inView("#cover").look("gem-cover")
	p.tap("Log", "Read aloud here").sees("Reading aloud here").tap("Play", "I am North", "#key-north-bow", "Hide the gem in the Bow").sees("North to shake").showsTheGem(true)
	p.until(`said.includes("North hides the gem.")`).inView("Shake").tap("Shake").sees("North to roll").tap(`[name=faces][value="3"]`).sees("North to move")
	p.until(`document.querySelector("#key-end, #answers-reroll")`)
	if evaluate[bool](p, `Boolean(document.querySelector("#answers-reroll"))`) {
		p.tap("Keep the roll")
	}
	p.tap("Hide North's secrets").sees("Pass the phone to North").showsTheGem(false).tap("I am North", "End turn").sees("South to shake").showsTheGem(false)
	p.tap("Shake").sees("South to roll").tap("Throw the white die").sees("Pass the phone to South").showsTheGem(false).tap("I am South").until(finder("#key-south-bow")).showsTheGem(false)
	p.holds(`!said.join().includes("guardian")`, "the secret was read aloud")
}

func TestAHalfMadeChoiceOutlastsAnUpdateAndADoubleTapMakesNoMove(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainRealm)
	g.tokens["south"] = g.sit("south", "")
	p := &player{phone: joined(t, g.server, "/games/"+g.id).tap("Play as North", "#key-north-bow", "Hide the gem").sees("Your roll for a spell"), seat: "north"}
	p.inView(".pad").look("gem-plain-dice").tapsDice(2, 5).sees("Your roll to travel").tap(`[name=faces][value="1"]`).sees("3 actions left")

	// The map closes in on the Sword, which leaves a lit square under the finger.
	p.holds(`(() => {
		const box = document.getElementById("piece-north-sword").getBoundingClientRect();
		const at = {bubbles: true, clientX: box.x + 12, clientY: box.y + 20};
		document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(new MouseEvent("click", at));
		document.querySelector("#reach-north-sword .lit").dispatchEvent(new MouseEvent("click", at));
		return !document.querySelector(".realm").closest("form").querySelector("button[hidden]").value;
	})()`, "a double tap made a move")
	g.call(g.tokens["south"], "PATCH", g.path+"/seats/south", `{"name": "<b>Ben</b>"}`).is(200)
	p.sees("North v <b>Ben</b>").sees("Tap a lit square").look("gem-close-up")
	p.touchSquare(gemguardian.Map{Rows: make([]string, 18)}, "d17")
	p.sees("moves to d17").tap("#key-north-sword").sees("has had its action")
	p.tap("#key-genie", "Cast Genie", "#key-wishes", "Flying").look("gem-wish").tap("On Axe").sees("It flies for 3 rounds")
	p.tap("All legal moves", "move axe c17").sees("Axe moves to c17")

	spare := joined(t, g.server, "/games/"+g.id).sees("You are watching").showsTheGem(false).tap("Join a team", "Has their phone died", "Take over this seat").sees("waits for North").look("gem-claim")
	p.sees("asks for the seat of North").look("gem-claimed").tap("Hand it over").sees("You are watching").showsTheGem(false)
	spare.sees("Your move").showsTheGem(true)
}

func TestTheRealmFitsATableScreenAndAPhoneOnItsSide(t *testing.T) {
	t.Parallel()
	script := selfplayed(t, 49)
	moves := script.Moves() / 2
	for realmOf(script.After(moves), "north").Actions < 3 || realmOf(script.After(moves), "north").Step != "act" {
		moves++
	}
	g := serve(t).create(script.After(moves).Record())
	const fits = `document.querySelector(".map").getBoundingClientRect().bottom <= innerHeight`
	newScreen(t, g.url, 1280, 720).open("/screen?key="+g.key).sees("Gem Guardian").showsTheGem(false).look("gem-screen").holds(fits, "the screen cuts the map off")
	p := newScreen(t, g.url, 640, 360).open("/games/" + g.id + "?key=" + g.key).tap("Play as North").until(finder("#key-end"))
	p.look("gem-landscape").holds(fits, "the phone cuts the map off")
	p.open("/games/" + g.id + "/moves").sees("Move axe").look("gem-all-moves")
}

func TestTheRealmPrintsAtTableSizeWithCounters(t *testing.T) {
	t.Parallel()
	joined(t, serve(t), "/sheet/gemguardian").sees("well-wisher").sees("our ruling").look("gem-rules").prints("gem-sheet", 7)
}

func TestAMapOfOnesOwnIsCheckedPlayedKeptAndPrinted(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := joined(t, s, "/new/gemguardian").tap("The map")
	own := strings.Replace(evaluate[string](p, `document.querySelector("[name=map]").value`), "The Mysterious Realm", "<b>Île</b> d'Or", 1)
	upload := func(text string) {
		saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		check(t, err)
		file := filepath.Join(t.TempDir(), "map.toml")
		check(t, os.WriteFile(file, []byte(saved), 0o600))
		p.do(chromedp.SetUploadFiles(chromedp.CSS("[data-fills]"), []string{file}))
		p.until(fmt.Sprintf(`document.querySelector("[name=map]").value === %q`, text))
	}
	upload(strings.Replace(own, "fWf~", "fWf?", 1))
	p.tap("Start the game").sees(`map, line 18: '?' is not a terrain`).look("gem-bad-map").tap("#toast")
	upload(strings.Replace(own, "fWf~", "fWf.", 1))
	p.tap("Start the game").sees("Hide the gem")
	s.restart()
	g := s.latest()
	g.call(g.key, "GET", g.path, "").is(200, "fWf.~~~~c#c", `"options":{"reserve":"4","rounds":"20"}`)
	p.open("/games/"+g.id+"#tab-sheet").tap("Save or print").sees("<b>Île</b> d'Or").holds(`!document.querySelector("h2 b")`, "the name became markup")
}
