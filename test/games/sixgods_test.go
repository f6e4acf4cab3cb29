package games_test

import (
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestTwoPhonesAndATableScreenFollowAWholeGameOnTheBoard(t *testing.T) {
	t.Parallel()
	board := fakedevice.NewBoard(t)
	s := testserver.StartBinary(t, "--serial", board.Path)
	h := &fakedevice.PegMover{Device: board, Holes: pegs.NoPegs, Barrier: board.Press("no")}
	air := newFlakyProxy(t, s.URL)
	ada, ben, screen := browser.NewPhone(t, s.URL), browser.NewPhone(t, air.url), browser.NewScreen(t, s.URL, 1280, 720)

	screen.Open("/screen?key=" + s.Key).Sees("will appear here").CheckScreen("screen-waiting")
	ben.Open("/").Sees("Join your friends").CheckScreen("join").TypeInto("[name=key]", "wrong\r").Sees("not the right key")
	ben.TypeInto("[name=key]", strings.ToUpper(strings.ReplaceAll(s.Key, "-", " "))+"\r").Sees("Practise alone")
	ada.Open("/?key="+s.Key).CheckScreen("home").Tap("Start a game").TypeInto("[name=name-light]", "Ada").Tap("[name=first][value=light]").CheckScreen("new-game")
	ada.Tap("Start the game").Sees("Your move").Sees("Invite a player")
	ben.Sees("A seat is free").CheckScreen("home-with-a-game").Tap("Ada v Dark").TypeInto("#sit [name=name]", "Ben").CheckScreen("take-a-seat")
	ben.Tap("Play as Dark").Sees("Ada to move")
	ada.Sees("Ada v Ben").InView("#headline", ".board").CheckScreen("play-first-move")
	screen.Sees("Ada to move").Tap("Read aloud").Sees("Stop reading aloud")

	h.Move("place light lyssa", "place dark grenth", "place light grenth")
	ben.Sees("Your move").Tap("Melandru").Sees("Opposing Gods: Ben has one peg in Grenth and one in Melandru, which faces it, and so loses both").
		InView("Place dark Melandru").CheckScreen("play-preview")
	ben.Tap("Grenth").Sees("may not place there twice running").Lacks("SG-").CheckScreen("play-why-not").Tap("OK")
	h.Move("place dark melandru")
	ada.Sees("Take out").Sees("1 dark Grenth").InView("#chores").CheckScreen("play-chores")
	screen.Until(`said.some((text) => text.includes("Opposing Gods: Ben has"))`)
	ada.Assert("said.length === 0", "only the chosen device may speak")
	h.Move("remove dark grenth", "remove dark melandru", "place dark kormir")
	ada.Sees("It is light's turn").InView("#warning").CheckScreen("play-warning")
	h.Move("remove dark kormir", "place light dwayna", "remove light dwayna")
	ada.Sees("Take the move back?").InView("No, keep the move").CheckScreen("play-question").Tap("Yes, take it back").Sees("Your move")

	// Ben's phone sleeps through Mirror Mask, and is up to date when it wakes.
	ben.SetVisible(false)
	h.Move("place light lyssa", "place light lyssa", "place dark kormir", "place dark dwayna")
	ada.Sees("Ben places a peg in Dwayna")
	ben.Assert(`!document.body.innerText.includes("Ben places a peg in Dwayna")`, "a hidden page must give up its stream")
	ben.SetVisible(true).Sees("Ben places a peg in Dwayna")

	// An update takes neither Ben's search, nor his focus, nor his place on the page.
	ben.Tap("Rules").Sees("Ada is one peg away").CheckScreen("sheet-live").TypeInto("#search", "peg")
	browser.Evaluate[bool](ben, "scrollTo(0, 300); true")
	h.Move("place light balthazar")
	ben.Sees("Your move").Assert(`document.activeElement.value === "peg" && scrollY > 250 && scrollY < 350`, "an update disturbed the page")
	ben.Tap("Play")

	// The bridge dies under them, and a move is made before it is back.
	s.Kill()
	board.Unplug()
	ada.Sees("No connection").CheckScreen("play-stale")
	ada.Assert(`document.querySelector("#stale").getBoundingClientRect().bottom <= document.querySelector("#headline").getBoundingClientRect().top`, "the notice covers whose move it is")
	h.Holes = h.Holes.With(11, 'K')
	board.ShowPegs(string(h.Holes))
	s.Start()
	ada.Sees("The board is not connected").CheckScreen("play-board-offline")
	board.Plug()
	ben.Sees("Mercy: reduce").Until(`document.getElementById("stale").hidden`).InView("Use Mercy", "Do not use Mercy").CheckScreen("play-mercy")

	// Ben's stream dies without a word, and only the silence tells.
	air.dropSilently()
	board.Press("no")
	ben.Sees("Ben chooses not to use Mercy")

	h.Move("place light lyssa")
	ada.Sees("Echoing Laughter: place peg 1 of 4").Tap("Lyssa").CheckScreen("play-either-shade")
	h.Move("place light grenth")
	ada.Sees("place peg 2 of 4").Tap(".confirm .primary").Sees("Put in").CheckScreen("play-phone-move")
	h.Move("place light lyssa", "place light kormir", "place dark melandru")
	screen.Sees("Grip of Entropy").CheckScreen("screen")
	ben.Tap("Log").Sees("wakes Echoing Laughter").CheckScreen("log").Tap("Play")
	h.Move("place light melandru", "place dark melandru", "place light lyssa")
	for _, p := range []*browser.Phone{ada, ben, screen} {
		p.Sees("Ada wins!")
	}
	board.AwaitLights("...... ...... ...... ...... wwwwww ......")
	ada.InView("Rematch").CheckScreen("play-won")
	screen.CheckScreen("screen-won")

	ben.Tap("Log", "Replay").Sees("Move ").Tap("To the start").Sees("Move 0 of").Tap("To the latest move", "Back one move").Sees("Ben places a peg in Melandru").CheckScreen("replay")
	ben.Open("/hardware").Sees("firmware is version 1.0.0").CheckScreen("hardware")
	ben.Open("/games").Sees("Ada won").CheckScreen("all-games").Tap("Ada v Ben")
	ada.Tap("Rematch").Sees("Ben to move")
	ben.Tap("Go to the rematch").Sees("Your move").Sees("Take out")
	screen.Sees("Ben to move")

	for word, answer := range map[string]string{"barred": "may not place any peg there", "mercy": "gets back one peg of the side that has the claim"} {
		ada.Open("/sheet/sixgods").TypeInto("#search", word).Until(`document.getElementById("best-answers").innerText.includes("` + answer + `")`)
	}
}
