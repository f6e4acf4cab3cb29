package games_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestGemGuardiansGuidedGameIsWonByDoingAsItSays(t *testing.T) {
	t.Parallel()
	p := browser.Join(t, testserver.StartInProcess(t), "/learn/gemguardian")
	// A double tap is one step on, and not two.
	p.Tap("Next").Until(browser.GuidedPlace(1)).TapAgain().Tap("Go back a step").Until(browser.GuidedPlace(0))
	p.Tap("Next").Until(browser.GuidedPlace(1)).Tap("Next").Until(browser.GuidedPlace(2))
	p.Tap("#key-north-bow", "Hide the gem in the Bow").Sees("it was not made").SavePicture("guided-wrong-move")
	p.Tap("Show me").Until(browser.GuidedPlace(3))
	p.Tap(`[data-tab="sheet"]`).Until(browser.Find("#search")).Tap(`[data-tab="log"]`).Until(browser.Find(".log")).SavePicture("guided-log")
	// A stream that has yet to send its old place is given up at the next step.
	browser.Evaluate[bool](p, `window.streams = []; window.EventSource = class extends EventTarget {
		constructor() { super(); streams.push(this); }
		close() { this.closed = true; }
	}; true`)
	p.Tap(`[data-tab="play"]`).Until("streams.length === 1").Tap("Show me").Until(browser.GuidedPlace(4))
	p.Assert("streams[0].closed && streams.length === 2", "the stream that was opened at the last step could still redraw it")
	p.Tap("Menu").Sees("Go to a chapter").CheckScreen("guided-menu").Tap("The gem")
	p.FollowGuide("gemguardian", 0, 5)
}

func TestTheEyeOfTheWorldsGuidedGameIsWonByDoingAsItSays(t *testing.T) {
	t.Parallel()
	p := browser.Join(t, testserver.StartInProcess(t), "/learn/eyeoftheworld")
	p.Sees("Spoilers ahead").SavePicture("guided-spoilers").Tap("Start the guided game").FollowGuide("eyeoftheworld", 0, 8)
}

func TestGoodVsBadsGuidedGameIsWonByDoingAsItSays(t *testing.T) {
	t.Parallel()
	browser.Join(t, testserver.StartInProcess(t), "/learn/goodvsbad").FollowGuide("goodvsbad", 0, 11)
}
