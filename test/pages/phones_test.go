package pages_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestASeatMovesFromAScannersWindowToTheBrowser(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.SixGods)
	scanner := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Light").Sees("Your move")
	scanner.Tap("Menu", "Move my seat").Sees("Open this page in the other browser").CheckScreen("transfer-offer")
	safari := browser.NewPhone(t, g.URL).Open("/").Sees("Camera app").CheckScreen("join-advice")
	safari.Scan(browser.Evaluate[string](scanner, "location.href")).CheckScreen("transfer-accept").Tap("Play in this browser").Sees("Your move")
	safari.Tap("Lyssa", "Place light Lyssa").Sees("Dark to move")
	scanner.Tap("Cancel the link").Sees("Dark to move").Assert(`!document.getElementById("transfer")`, "the first browser still has a seat")
	g.HasMoves("place light lyssa")
}

func TestTheChimeSoundsWhenItIsChosenAndTheServerIsToldOfIt(t *testing.T) {
	t.Parallel()
	p := browser.Join(t, testserver.StartInProcess(t), "/").Tap("This phone's settings").Sees("It stops when the screen locks").CheckScreen("settings")
	// The script's own cookie is taken away as the request leaves, so only the server's can be there afterwards.
	browser.Evaluate[bool](p, `const usual = fetch;
		window.fetch = (...asked) => { if (asked[1]?.method !== "POST") return usual(...asked); document.cookie = "pegwarden_chime=; path=/; max-age=0"; return usual(...asked).finally(() => { window.saved = true; }); };
		true`)
	p.Tap("#choice-chime-on").Until(`window.saved`).Assert(`document.cookie.includes("pegwarden_chime=on")`, "the server set no cookie")
	p.Open("/").Tap("This phone's settings").Assert(`document.querySelector("[name=chime][value=on]").checked`, "the setting is not marked")
	browser.Evaluate[bool](p, `OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => { window.chimed = true; }; true`)
	p.Tap("[name=chime][value='']", "#choice-chime-on").Until(`window.chimed`)
}

func TestNothingLiesUnderTheNotchOfAPhoneOnItsSide(t *testing.T) {
	t.Parallel()
	const width, notch = 812, 44
	s := testserver.StartInProcess(t)
	p := browser.NewScreen(t, s.URL, width, 375)
	insets := &emulation.SafeAreaInsets{Left: new(int64(notch)), Right: new(int64(notch))}
	_, err := chromedp.Call(p.Tab, emulation.SetSafeAreaInsetsOverride, emulation.SetSafeAreaInsetsOverrideParams{Insets: insets})
	expect.NoError(t, err)
	check := func(name string) {
		t.Helper()
		under := browser.Evaluate[[]string](p.CheckScreen(name), fmt.Sprintf(`[...document.querySelectorAll("a, button, h1, p, .picture")]
			.filter((e) => { const box = e.getBoundingClientRect(); return e.checkVisibility() && !e.closest("svg") && (box.left < %d || box.right > %d); })
			.map((e) => e.outerHTML.slice(0, 80))`, notch, width-notch))
		if len(under) > 0 {
			t.Errorf("%s has these under the notch: %q", name, under)
		}
	}
	p.Open("/games/" + s.Create(samplegames.SixGods).ID + "?key=" + s.Key).Tap("Play as Light").Sees("Your move").Tap("Lyssa").Until(browser.Find("Place light Lyssa"))
	check("notch-play")
	p.Open("/learn/1")
	check("notch-lesson")
	p.Open("/screen")
	check("notch-table-screen")
}
