package pocket_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// strayAddresses lists the attributes that lead outside the app, which is at /games.
const strayAddresses = `[...document.querySelectorAll("*")].flatMap((element) => [...element.attributes])
	.filter(({name, value}) => value.startsWith("/") && !value.startsWith("/games/") && name !== "data-pad" && name !== "value").map(({name, value}) => name + "=" + value)`

func TestEveryGameIsPlayedOfflineAndKeepsTheMoveThatItShowedWhenKilled(t *testing.T) {
	t.Parallel()
	d, host := installed(t)
	host.GoOffline()
	random := seeded(1)
	for _, info := range engine.Games() {
		start(d.Phone, info.ID)
		game := d.Path()
		play(d.Phone, random, 6)
		d.SavePicture(info.ID).Assert("faults.length === 0", "a script failed")
		if stray := browser.Evaluate[[]string](d.Phone, strayAddresses); len(stray) > 0 {
			t.Errorf("%s has addresses outside the app: %q", info.ID, stray)
		}
		play(d.Phone, random, 1)
		shown, wasCovered := browser.Evaluate[string](d.Phone, version), browser.Evaluate[bool](d.Phone, isCovered)

		d.KillAndRestart().Open("/").Tap("#own-games a").Until(inGame)
		// Whoever opens the app is not shown the last player's secrets, and a version counts only the moves that are shown.
		if !wasCovered {
			uncover(d.Phone)
		}
		if path, kept := d.Path(), browser.Evaluate[string](d.Phone, version); path != game || kept != shown {
			t.Fatalf("%s showed %s at version %s, and came back with %s at version %s", info.ID, game, shown, path, kept)
		}
		play(d.Phone, random, 1)
	}
}

// startAgainstTheCoach takes the side that is listed first, and one of the coach's levels, from 0 for Easy to 2 for Hard.
func startAgainstTheCoach(p *browser.Phone, game string, level int) {
	p.Helper()
	strengths := browser.Evaluate[[]string](p.Open("/new/"+game), `[...document.querySelectorAll("[name=coach]")].map(({value}) => value).filter((value) => value && value !== "link")`)
	p.Tap("[name=coach][value=" + strengths[min(level, len(strengths)-1)] + "]").Until(`document.querySelector("#own-side")`).Tap("Start the game").Until(inGame)
}

func TestTheCoachAnswersInEveryGameThatHasOne(t *testing.T) {
	t.Parallel()
	d, host := installed(t)
	host.GoOffline()
	random := seeded(1)
	for _, game := range []string{"gemguardian", "eyeoftheworld", "goodvsbad", "sixgods"} {
		startAgainstTheCoach(d.Phone, game, 0)
		for hasAnswered := false; !hasAnswered; {
			if play(d.Phone, random, 1) == 0 {
				t.Fatalf("%s ended with no move by the coach", game)
			}
			hasAnswered = browser.Evaluate[bool](d.Until(isWanted), `(async () => /^(The )?coach/im.test(`+logScript+`))()`)
		}
	}
}

func TestLong_AWholeGameAgainstTheHardCoachIsReviewed(t *testing.T) {
	toolbox.SkipUnlessLong(t)
	t.Parallel()
	d, host := installed(t)
	host.GoOffline()
	startAgainstTheCoach(d.Phone, "sixgods", 2)
	play(d.Phone, seeded(1), 500)
	d.Sees("wins").Tap("Review with the coach").UntilAtLast(`document.body.dataset.screen === "review" && !document.querySelector("progress")`).CheckScreen("review")
}

func TestLong_EachGuidedGameIsWon(t *testing.T) {
	toolbox.SkipUnlessLong(t)
	t.Parallel()
	d, host := installed(t)
	host.GoOffline()
	d.Open("/learn/gemguardian").FollowGuide("gemguardian", 0, 5)
	d.Open("/learn/eyeoftheworld").Tap("Start the guided game").FollowGuide("eyeoftheworld", 0, 8)
	d.Open("/learn/goodvsbad").FollowGuide("goodvsbad", 0, 5)
}

func TestTwoTabsHaveOneGameAndCarryOnAfterTheWorkerIsStopped(t *testing.T) {
	t.Parallel()
	d, _ := installed(t)
	random := seeded(1)
	start(d.Phone, "sixgods")
	play(d.Phone, random, 2)
	stale := aim(d.Phone, random)
	d.SetVisible(false)

	other, _ := d.NewTab()
	play(other.Open(d.Path()), random, 1)
	log := logOf(other)
	d.SetInFront().Tap(stale).Until(`!document.querySelector("#toast").hidden`).SavePicture("stale-tab")
	if got := logOf(d.Phone); got != log {
		t.Fatalf("a tab that was out of date made the log\n%s\nfrom\n%s", got, log)
	}
	d.SetVisible(true).Until(version + ` === "3"`)

	browser.Evaluate[bool](d.Phone, "window.samePage = true")
	play(d.StopWorker().Phone, random, 2)
	d.Assert("window.samePage", "the page was loaded again")
	other.SetInFront().Until(version + ` === "5"`)
}

// beginTrial has the worker play hundreds of games with no pause, until the page calls trial.close() or trialIsOver.
func beginTrial(p *browser.Phone) {
	p.Helper()
	browser.Evaluate[bool](p, `new Promise((begun) => {
		window.trial = new EventSource("/games/house-rules/try?powers=" + encodeURIComponent('[grenth]\nfour = "none"'));
		trial.addEventListener("page", ({data}) => { window.trialIsOver = !data.includes("<progress"); begun(true); });
	})`)
}

func TestALongComputationLetsAMoveThrough(t *testing.T) {
	t.Parallel()
	d, _ := installed(t)
	start(d.Phone, "sixgods")
	move := aim(d.Phone, seeded(1))
	beginTrial(d.Phone)
	tapMove(d.Phone, move)
	d.Assert("!trialIsOver", "the move waited for the whole trial")
}

func TestSettingsAndLessonsAreRememberedWithoutTheBrowsersCookies(t *testing.T) {
	t.Parallel()
	d, host := installed(t)
	host.GoOffline()
	d.Tap("This phone's settings", "[name=theme][value=dark]").Until(`performance.getEntriesByType("resource").some((sent) => sent.name.endsWith("/games/preferences"))`)
	d.Tap("#card-sixgods [href$=learn]", "Start the first lesson").FitsTask("Place a peg in Grenth").PlayOnBoard("place light grenth")
	d.FitsTask("Get a second peg on the board").PlayOnBoard("place light dwayna").Sees("That is how turns work")
	d.Open("/learn/gemguardian").Tap("Next").Until(browser.GuidedPlace(1))

	d.KillAndRestart()
	_, err := chromedp.Call(d.Tab, network.ClearBrowserCookies, cdp.Empty{})
	expect.NoError(t, err)
	d.Open("/").Until(`document.documentElement.dataset.theme === "dark" && document.querySelector("[name=theme][value=dark]").checked`)
	d.Open("/learn").Lacks("Start the first lesson").SavePicture("lessons")
	d.Open("/learn/gemguardian").Until(browser.GuidedPlace(1))
	d.Open("/").Tap("Puzzles").Until(`location.pathname.startsWith("/games/puzzles") && document.body.dataset.screen === "lessons"`)
}

func TestAFormFromAnotherSiteIsRefused(t *testing.T) {
	t.Parallel()
	d, host := installed(t)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<html><form method="post" action="%s/try"><button name="game" value="sixgods">Send</button></form>`, host.Address)
	}))
	defer other.Close()
	d.Do(chromedp.Navigate(strings.Replace(other.URL, "127.0.0.1", "localhost", 1)))
	d.Tap("Send").Sees("came from another site")
}
