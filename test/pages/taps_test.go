package pages_test

import (
	"testing"

	"github.com/chromedp/cdproto/animation"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// holdRequests is a slow network: forms wait on the phone until the page calls release(). It counts them in asked, and their answers in answered.
func holdRequests(p *browser.Phone) *browser.Phone {
	p.Helper()
	browser.Evaluate[bool](p.Until("true"), `{
		const usual = fetch, held = new Promise((release) => { window.release = release; });
		window.asked = window.answered = 0;
		window.fetch = async (...request) => { if (request[1]?.method !== "POST") return usual(...request); asked++; await held; const answer = await usual(...request); setTimeout(() => answered++); return answer; };
		true
	}`)
	return p
}

// recordToasts keeps the page's messages in toasts, as a brief one may go before a slow test has looked.
func recordToasts(p *browser.Phone) *browser.Phone {
	p.Helper()
	browser.Evaluate[bool](p, `{
		const box = document.getElementById("toast");
		window.toasts = [];
		new MutationObserver(() => toasts.push(box.textContent)).observe(box, {childList: true});
		true
	}`)
	return p
}

func middleOf(p *browser.Phone, target string) (x, y float64) {
	p.Helper()
	at := browser.Evaluate[[2]float64](p.Until(browser.Find(target)), `{
		const box = (`+browser.Find(target)+`).getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2]
	}`)
	return at[0], at[1]
}

func countGames(s *testserver.Server) int {
	s.Helper()
	return len(testserver.Decode[map[string][]bridge.Summary](s.Call(s.Key, "GET", "/api/v1/games", "").Is(200))["games"])
}

func TestThreeAndThreeIsAPairButTheLastDieIsNotAlsoTheDefenders(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.Spellbook)
	g.Tokens["south"] = g.Sit("south", "")
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as North").Sees("Your roll for a spell")
	p.TapDice(3).TapAgain().Tap("Fight", "Fight!").Sees("Your roll to attack").TapDice(5).Sees("roll, not yours")
	recordToasts(p).TapAgain().TapDice(2).Sees("5 to 2").Assert(`toasts.join("") === ""`, "a double tap was complained of")
	g.HasMoves("roll 3 3", "fight 1 v 1", "roll 5", "roll 2")
}

func TestATapOnWhatAnotherPlayersMoveHasJustChangedIsStoppedAndExplained(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(samplegames.Spellbook)
	g.Tokens["south"] = g.Sit("south", "")
	p := browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as North").TapDice(3, 3).Tap("Fight", "Fight!").Sees("Your roll to attack")
	// A page that has only just opened takes no tap at all.
	p.Looks()
	g.PlayAs("south", "roll 6")
	recordToasts(p.Sees("roll, not yours")).TapTooSoon(middleOf(p, `.pad [value="4"]`)).Until(`toasts.join().includes("that tap did nothing")`).CheckScreen("tap-too-soon")
	// What the move left where it was can be tapped at once.
	p.TapTooSoon(middleOf(p, "Log")).Until(`document.body.dataset.tab === "log"`).Tap("Play").TapDice(2).Sees("6 to 2")
	g.HasMoves("roll 3 3", "fight 1 v 1", "roll 6", "roll 2")
}

func TestTapsThatAwaitASlowNetworkAreOneThrow(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := holdRequests(browser.Join(t, s, "/dice").Tap("Enter a throw by hand"))
	p.TapDice(4, 4, 4, 4, 4).Assert(`asked === 1 && document.querySelector("form[aria-busy] .pad")`, "the pad did not wait for its answer")
	p.Until("release(), answered === 1").Sees("Fireball").Sees("0 of 2 dice")
	s.HasRolls("typed [4 4]")
}

func TestATapBetweenTheAnswerAndTheUpdateActsOnce(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := holdRequests(browser.Join(t, s, "/dice").SetVisible(false))
	p.Tap("Roll two dice").Until("release(), answered === 1").Tap("Roll two dice").Until("answered === 2")
	if rolls := s.Rolls(); len(rolls) != 1 {
		t.Fatalf("a page that showed no roll made %d", len(rolls))
	}
	p.SetVisible(true).Sees("1 roll by the app").Tap("Roll two dice").Sees("2 rolls by the app")
}

func TestQuickTapsOnPlusAllCountOnASlowNetwork(t *testing.T) {
	t.Parallel()
	g := testserver.StartInProcess(t).Create(`{"game": "goodvsbad"}`)
	p := holdRequests(browser.Join(t, g.Server, "/games/"+g.ID).Tap("Play as Sun").Sees("keep 10 Items"))
	p.Tap("More Might").TapAgain().TapAgain().Until("release(), answered === 3").Sees("keep 7 Items")
}

func TestStartingTwiceOnASlowNetworkMakesOneGame(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/new/sixgods").Until("true")
	// The first form's answer is lost on its way back.
	browser.Evaluate[bool](p, `{ const usual = fetch; window.fetch = async (address, options) => {
		if (options?.method !== "POST") return usual(address, options);
		window.fetch = usual;
		await usual(address, options);
		throw new Error("lost");
	}; true }`)
	p.Tap("Start the game").Sees("did not answer").DismissToast().Tap("Start the game").Sees("The coin toss")
	p.TapOnArrival(middleOf(p, "Rules")).Assert(`location.hash === ""`, "a tap for the form landed on the game")
	if games := countGames(s); games != 1 {
		t.Errorf("there are %d games", games)
	}
}

func TestWithNoScriptAFormSentTwiceFromOnePageActsOnce(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	// Its stream would otherwise show the roll before the next page does.
	p := browser.Join(t, s, "/dice").Until("true").SetVisible(false)
	// A browser that is tapped again drops its first request's answer, and so never loads the page that it leads to.
	const sendAndDrop = `fetch("/dice", {method: "POST", redirect: "manual", headers: {Accept: "text/html"}, body: new URLSearchParams(new FormData(document.getElementById("app-roll"), document.querySelector("#app-roll button")))}).then(() => true)`
	browser.Evaluate[bool](p, sendAndDrop)
	p.DisableScript().Tap("Roll two dice").Sees("1 roll by the app").Tap("Roll two dice").Sees("2 rolls by the app")
	if rolls := s.Rolls(); len(rolls) != 2 {
		t.Errorf("two pages made %d rolls", len(rolls))
	}
}

func TestWithNoScriptANewPageTakesNoTapAtFirst(t *testing.T) {
	t.Parallel()
	p := browser.Join(t, testserver.StartInProcess(t), "/dice").DisableScript()
	// With the clock of animations stopped, the page stays at its first moment.
	_, err := chromedp.Call(p.Tab, animation.SetPlaybackRate, animation.SetPlaybackRateParams{PlaybackRate: 0})
	expect.NoError(t, err)
	const isCovered = `document.elementFromPoint(22, 22) === document.documentElement`
	p.Open("/games").Assert(isCovered, "a new page takes taps at once")
	_, err = chromedp.Call(p.Tab, animation.SetPlaybackRate, animation.SetPlaybackRateParams{PlaybackRate: 1})
	expect.NoError(t, err)
	p.Until("!(" + isCovered + ")")
}
