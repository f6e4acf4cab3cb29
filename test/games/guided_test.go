package games_test

import (
	"fmt"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func guidedPlace(place int) string {
	return fmt.Sprintf(`document.getElementById("guide")?.dataset.at === "%d"`, place)
}

// followGuide does just what the guide says, from a place to the win. It checks the screen at one place on the way, and at the end.
func followGuide(p *browser.Phone, game string, place, checked int) {
	p.Helper()
	for ; browser.Evaluate[bool](p.Until(guidedPlace(place)), `Boolean(document.getElementById("guide-on"))`); place++ {
		name := fmt.Sprintf("guided-%s-%02d", game, place)
		controls := browser.Evaluate[int](p, `document.querySelectorAll("#guide-ask [data-names]").length`)
		if controls == 0 {
			p.SavePicture(name).Tap("Next")
		}
		for number := range controls {
			p.UntilRinged().SavePicture(fmt.Sprint(name, "-", number)).TapRinged(number)
		}
		if place+1 == checked {
			p.Until(guidedPlace(checked)).CheckScreen("guided-" + game + "-checked")
			p.Open("/learn/" + game)
		}
	}
	p.Sees("have won!").CheckScreen("guided-" + game + "-won").Tap("Play the coach").Until(`location.pathname === "/new/` + game + `"`)
}

func TestGemGuardiansGuidedGameIsWonByDoingAsItSays(t *testing.T) {
	t.Parallel()
	p := browser.Join(t, testserver.StartInProcess(t), "/learn/gemguardian")
	// A double tap is one step on, and not two.
	p.Tap("Next").Until(guidedPlace(1)).TapAgain().Tap("Go back a step").Until(guidedPlace(0))
	p.Tap("Next").Until(guidedPlace(1)).Tap("Next").Until(guidedPlace(2))
	p.Tap("#key-north-bow", "Hide the gem in the Bow").Sees("it was not made").SavePicture("guided-wrong-move")
	p.Tap("Show me").Until(guidedPlace(3))
	p.Tap(`[data-tab="sheet"]`).Until(browser.Find("#search")).Tap(`[data-tab="log"]`).Until(browser.Find(".log")).SavePicture("guided-log")
	// A stream that has yet to send its old place is given up at the next step.
	browser.Evaluate[bool](p, `window.streams = []; window.EventSource = class extends EventTarget {
		constructor() { super(); streams.push(this); }
		close() { this.closed = true; }
	}; true`)
	p.Tap(`[data-tab="play"]`).Until("streams.length === 1").Tap("Show me").Until(guidedPlace(4))
	p.Assert("streams[0].closed && streams.length === 2", "the stream that was opened at the last step could still redraw it")
	p.Tap("Menu").Sees("Go to a chapter").CheckScreen("guided-menu").Tap("The gem")
	followGuide(p, "gemguardian", 0, 5)
}

func TestTheEyeOfTheWorldsGuidedGameIsWonByDoingAsItSays(t *testing.T) {
	t.Parallel()
	p := browser.Join(t, testserver.StartInProcess(t), "/learn/eyeoftheworld")
	followGuide(p.Sees("Spoilers ahead").SavePicture("guided-spoilers").Tap("Start the guided game"), "eyeoftheworld", 0, 8)
}

func TestGoodVsBadsGuidedGameIsWonByDoingAsItSays(t *testing.T) {
	t.Parallel()
	followGuide(browser.Join(t, testserver.StartInProcess(t), "/learn/goodvsbad"), "goodvsbad", 0, 11)
}
