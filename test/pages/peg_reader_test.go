package pages_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestPlayersSayWhatIsReallyInAMisreadHole(t *testing.T) {
	t.Parallel()
	board := fakedevice.NewBoard(t)
	s := testserver.StartBinary(t, "--serial", board.Path)
	p := browser.Join(t, s, "/").Tap("Start a game").Tap("[name=first][value=light]").Tap("Start the game").Sees("Your move")
	g := p.CurrentGame(s)
	g.Until("the board", testserver.BoardIsRead)

	board.ShowPegs("G")
	p.Sees("Is the board misreading Grenth hole 1?").Tap("Grenth").Tap("Place light Grenth")
	p.Sees("The board reads a dark Grenth peg where the game has a light Grenth peg").Lacks("light's turn").InView("#suspect").CheckScreen("misread-likely")
	p.Tap("The board has misread it: Grenth hole 1 really holds a light Grenth peg").Until(`!document.querySelector("#warning, #chores, #suspect")`)

	board.ShowPegs("G..... B")
	p.Tap("Is the board misreading Kormir hole 1?").Sees("The board reads a dark Balthazar peg here").Sees("Hole 1 is the one nearest the centre").CheckScreen("misread-hole")
	p.Tap("Dark Kormir").Sees("Should it count as this move?")
	g.HasMoves("place light grenth")
	p.Tap("Place dark Kormir").Sees("Your move").Tap("Menu").Tap("Correct a misread peg")
	p.Sees("A player has said that it holds a dark Kormir peg").CheckScreen("misread-holes")
	g.HasMoves("place light grenth", "place dark kormir")
}

func TestAPegThatWaitsForTheNextIsShownWithNothingToAnswer(t *testing.T) {
	t.Parallel()
	g, board := fakedevice.GameWithBoard(t, `{"game": "sixgods", "hardware": true, "options": {"first": "light", "setup": "light balthazar 1"}}`)
	h := &fakedevice.PegMover{Device: board, Holes: pegs.NoPegs, Barrier: board.Press("no")}
	p := browser.Join(t, g.Server, "/games/"+g.View().ID)
	h.Move("place light balthazar", "place light balthazar", "remove light balthazar")
	p.Sees("Pegwarden is waiting for the next peg").InView("#pending").Lacks("Put in").CheckScreen("play-pending")
	h.Move("place dark kormir")
	p.Until(`!document.querySelector("#pending, .question")`)
	g.HasMoves("place light balthazar", "remove light balthazar", "place dark kormir")
}
