package pocket_test

import (
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// A desktop's Chromium has no list of apps to share with, and a page that came by plain HTTP has no clipboard.
const (
	withShareSheet = `navigator.share = async ({url}) => { window.shared = url }; true`
	closesTheSheet = `navigator.share = async () => { window.closed_ = true; throw new DOMException("", "AbortError") }; true`
	withClipboard  = `navigator.clipboard = {writeText: async (text) => { window.copied = text }}; true`
)

func TestTwoFriendsPlayByLink(t *testing.T) {
	toolbox.SkipIfShort(t, "drives Chromium")
	adasApp, _ := servePocket(t, "/pegwarden/")
	beasApp, _ := servePocket(t, "/")
	ada, bea := browser.NewPhone(t, adasApp), browser.NewPhone(t, beasApp)

	ada.Open("/new/sixgods").TypeInto("[name=name-light]", "Ada").Tap("#choice-coach-link").Sees("Which side will you play?")
	ada.SavePicture("link-new-game").Tap("#choice-first-light", "Start the game").Sees("Your move")
	ada.PlayOnBoard("place light lyssa").Sees("Send your turn").InView("#send-link", "#turn-link").SavePicture("link-to-send")
	browser.Evaluate[bool](ada, closesTheSheet)
	ada.Tap("Send turn").Until("window.closed_").Lacks("Waiting for")
	browser.Evaluate[bool](ada, withShareSheet)
	link := browser.Evaluate[string](ada.Tap("Send turn").Sees("Waiting for Dark"), "window.shared")
	code, isOwnAddress := strings.CutPrefix(link, adasApp+"/#")
	if !isOwnAddress {
		t.Fatalf("the link is %q", link)
	}

	// Not Open, which would wait for Home to finish loading. Home may leave before it has.
	browser.Evaluate[bool](bea.Open("/link"), `location.href = "/#`+code+`"; true`)
	bea.Sees("Ada invites you to play Six Gods' Wrath.").CheckScreen("link-invitation")
	bea.Assert(`location.pathname + location.search + location.hash === "/link"`, "the link is in the page's address")
	bea.TypeInto("[name=name]", "Bea").Tap("Play as Dark").Sees("Your move").InView("#friends-turn").SavePicture("link-arrived")
	bea.PlayOnBoard("place dark grenth").Sees("Send your turn")
	bea.Tap("Send turn").Sees("press and hold on it").Lacks("Waiting for")
	browser.Evaluate[bool](bea, withClipboard)
	link = browser.Evaluate[string](bea.Tap("Send turn").Sees("Waiting for Ada").Sees("The link is copied.").InView("#link-status").SavePicture("link-copied"), "window.copied")

	ada.Open("/").Sees("Waiting for your friend's link").SavePicture("link-home")
	browser.Evaluate[bool](ada, `location.hash = "`+code+`"; true`)
	ada.Sees("That is your own link").Tap("Go to your game").Sees("Waiting for Dark").InView("#paste-link").CheckScreen("link-waiting")
	browser.Evaluate[bool](ada, `document.querySelector("#paste-link input").value = "your go `+link[:len(link)-9]+` `+link[len(link)-9:]+`!"; true`)
	ada.Tap("Open it").Sees("Ada v Bea").Sees("Bea places")
	ada.Assert(`document.querySelectorAll(".board .is-add").length === 1`, "the friend's peg is not marked on the board")
}
