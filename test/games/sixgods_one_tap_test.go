package games_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestOneTapPlacesAPegAndForAMomentAButtonTakesItBack(t *testing.T) {
	t.Parallel()
	const (
		names      = "game: sixgods\nlight-name: Ada\ndark-name: Ben\n"
		offersNone = `!document.getElementById("take-back").checkVisibility()`
	)
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/")
	// open makes the button's six seconds last until the test calls runOut, so that a slow machine does not miss them.
	open := func(g *testserver.Game) *browser.Phone {
		browser.Evaluate[bool](p.Open("/games/"+g.ID), `{
			const usual = setTimeout;
			window.setTimeout = (act, wait, ...rest) => wait === 6000 ? void (window.runOut = act) : usual(act, wait, ...rest);
		} true`)
		return p
	}
	// sit starts a game with the phone in Ada's seat, and another player in Ben's.
	sit := func(game string) *testserver.Game {
		g := s.Create(game)
		open(g).Tap("Play as Ada").Sees("Your move")
		g.Tokens["dark"] = g.Sit("dark", "")
		p.Until(`!document.body.innerText.includes("Invite a player")`)
		return g
	}

	// The setting is off at first, and lasts once it has been turned on.
	g := sit(names)
	p.Tap("Lyssa").Sees("Place light Lyssa").Tap("Cancel", "Place pegs with one tap", "Place the peg").Sees("will not be asked to confirm").CheckScreen("one-tap-setting")
	g.HasMoves()
	open(g).Tap("Lyssa").InView("Take back the peg in Lyssa").SavePicture("one-tap-offer")
	g.HasMoves("place light lyssa")
	p.Tap("Take back the peg in Lyssa").Sees("Your move").TapAgain().Assert(offersNone, "the button outlasts its move")
	g.HasMoves()

	p.Tap("Grenth").Sees("Take back the peg in Grenth")
	g.PlayAs("dark", "place kormir")
	p.Sees("Ben has moved since").Lacks("Take back the peg").SavePicture("one-tap-too-late")
	p.Tap("Grenth").Sees("may not place there twice running").Tap("OK")

	// A keyboard plays in one press too. The button waits for as long as it has the focus, and then hands that back.
	browser.Evaluate[bool](p, browser.Find("Melandru")+".focus(); true")
	p.Assert(`document.getElementById(document.activeElement.getAttribute("aria-describedby")).textContent.includes("at once")`, "a screen reader is not warned")
	p.Press("Enter").Sees("The button after the board can undo that")
	browser.Evaluate[bool](p, browser.Find("Take back")+".focus(); true")
	browser.Evaluate[bool](p, "runOut(); true")
	p.InView("Take back the peg in Melandru", "#chores p").CheckScreen("one-tap-chores")
	p.Press("Enter").Sees("Your move").Assert(`document.activeElement.ariaLabel.startsWith("Melandru")`, "the focus is lost")
	g.HasMoves("place light grenth", "place dark kormir")

	// On a shared phone, neither a double tap nor a slow one makes the opponent's move.
	g = s.Create(names)
	open(g).Tap("Play as Ada").Sees("Your move")
	browser.Evaluate[bool](p, `fetch(location.pathname + "/sit", {method: "POST", body: new URLSearchParams({seat: "dark"})}).then(() => true)`)
	browser.Evaluate[bool](p, `addEventListener("pointerup", (event) => { window.tappedAt = event.timeStamp; }); true`)
	p.Sees("Ada to move").Tap("Lyssa").Sees("Ben to move").TapAgain().Sees("Take back the peg in Lyssa").Lacks("Place dark Lyssa")
	// A touch in a test cannot be given a longer gap, so this click is given the time of the last one, and 600 ms more.
	p.Until(`!document.querySelector("[aria-busy]")`)
	browser.Evaluate[bool](p, `tapped.dispatchEvent(Object.defineProperty(new MouseEvent("click", {bubbles: true}), "timeStamp", {value: tappedAt + 600})); true`)
	p.Sees("Place dark Lyssa").Tap("Cancel")
	browser.Evaluate[bool](p, "runOut(); true")
	p.Assert(offersNone, "the button outlasts its time")
	g.HasMoves("place light lyssa")
	p.Tap("Dwayna", "Take back the peg in Dwayna").Sees("Ben to move")
	g.HasMoves("place light lyssa")

	// A choice of pegs opens the panel, and so does a bar.
	g = sit(names + "setup: light lyssa 3")
	p.Tap("Lyssa").Sees("Echoing Laughter: place peg 1").Tap("Grenth").Sees("Choose which peg")
	g.HasMoves("place light lyssa")
	g = sit(`{"game": "sixgods", "consent": true, "options": {"setup": "light dwayna 3"}, "names": {"light": "Ada", "dark": "Ben"}}`)
	p.Tap("Dwayna").Sees("Shining Bulwark: bar").Tap("Grenth").Sees("Bar Grenth for two turns").Tap("Cancel")

	// That game needs consent for an undo.
	p.Tap("Take back the peg in Dwayna").Sees("your peg stays until the other player agrees").SavePicture("one-tap-consent")
	g.HasMoves("place light dwayna")
	g.Post("dark", "consent", `{"agree": true}`).Is(200)
	p.Until(offersNone)
	g.HasMoves()

	// A trap opens the panel, and a safe move does not. Even a winning peg can be taken back.
	g = sit(names + "setup: light lyssa 5, dark dwayna 5")
	p.Tap("Ask the coach for a hint").Sees("to agree to hints")
	g.Call(g.Tokens["dark"], "PUT", g.Path+"/hints/consent", `{"agree": true}`).Is(200)
	p.Sees("moves would lose").Tap("Grenth").Sees("The coach warns").Tap("Cancel", "Lyssa").Sees("Ada wins!").SavePicture("one-tap-won")
	p.Tap("Take back the peg in Lyssa").Sees("Your move")
	g.HasMoves()

	// With hints on and no trap to warn of, one tap works as soon as the coach has looked.
	g = sit(names)
	p.Tap("Ask the coach for a hint").Sees("to agree to hints")
	g.Call(g.Tokens["dark"], "PUT", g.Path+"/hints/consent", `{"agree": true}`).Is(200)
	p.Sees("The coach suggests").Until(`document.querySelector("[data-one-tap]")`).Tap("Kormir").Sees("Take back the peg in Kormir")

	g = s.Create(`{"game": "sixgods", "coach": {"dark": "gentle"}, "names": {"light": "Ada"}}`)
	open(g).Tap("Play as Ada").Sees("Your move").Tap("Lyssa")
	g.Until("the coach's answer", func(view bridge.View) bool { return view.Version > 1 })
	p.Sees("has answered").InView("#chores p").SavePicture("one-tap-coach")

	p.Tap("Place pegs with one tap", "Ask me first", "Kormir").Sees("Place light Kormir")
}

func TestOnlyASeatedPhoneInAGameWithNoBoardDeviceIsOfferedOneTap(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	page := func(token, path string) testserver.Reply { return s.Call(token, "GET", path, "").Is(200) }
	g := s.Create("game: sixgods\nsetup: light lyssa 5").Seated()
	page(g.Tokens["light"], "/games/"+g.ID).Is(200, "data-one-tap", `id="one-tap"`)
	page(g.Tokens["dark"], "/games/"+g.ID).Is(200, `id="one-tap"`).Lacks("data-one-tap")
	onScreen := s.Create(`{"game": "sixgods", "virtual": true}`).Seated()
	for path, token := range map[string]string{"/games/" + g.ID: s.Key, "/games/" + onScreen.ID: onScreen.Tokens["light"], "/learn/1": s.Key, "/puzzles/1": s.Key} {
		page(token, path).Is(200, `class="target"`).Lacks("data-one-tap", `id="one-tap"`, `id="take-back"`)
	}

	g.Play("place lyssa")
	page(g.Tokens["light"], "/games/"+g.ID).Is(200, "Take back the peg in Lyssa")
	g.Post("dark", "rematch", "").Is(201)
	page(g.Tokens["light"], "/games/"+g.ID).Is(200, "too late to take your peg back").Lacks("Take back the peg")
}
