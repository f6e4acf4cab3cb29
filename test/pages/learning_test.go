package pages_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/puzzles"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func assertNoGames(s *testserver.Server) {
	s.Helper()
	if games := testserver.Decode[map[string][]any](s.Call(s.Key, "GET", "/api/v1/games", "").Is(200))["games"]; len(games) > 0 {
		s.Errorf("it has stored %v", games)
	}
}

func TestANewcomerGoesFromTheHomePageThroughEveryLessonToTheCoach(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	p := browser.Join(t, s, "/").Tap(`[href="/learn"]`).Sees("takes about a minute").CheckScreen("lessons-start").Tap("Start the first lesson")
	p.FitsTask("Place a peg in Grenth").PlayOnBoard("place light grenth").FitsTask("Get a second peg on the board")
	p.Open("/learn/1").FitsTask("Get a second peg on the board")
	p.Tap("Grenth:").Sees("may not place there twice running").Lacks("SG-").Tap("OK")
	p.Tap("Melandru:").Sees("Opposing Gods: Light has one peg").CheckScreen("lesson-preview").Tap("Cancel")
	p.PlayOnBoard("place light melandru").FitsTask("That is not the right move").Sees("Both your pegs are gone").CheckScreen("lesson-wrong").Tap("Try another move")
	p.FitsTask("Get a second peg on the board").PlayOnBoard("place light dwayna").FitsTask("That is how turns work")

	// Each lesson is its goals and moves by turns, and then its praise.
	for _, lesson := range [][]string{
		{"Win the game", "place light melandru", "You win!"},
		{"Stop Dark holding Lyssa", "place light lyssa", "Get rid of Dark's five pegs", "place light grenth", "Grenth is reset"},
		{"Hold Dwayna with two pegs", "place light dwayna", "Wake a second power", "place light grenth", "Your first chain"},
		{"Wake Furious Hammer", "place light balthazar", "Hold Dwayna with four pegs", "remove dark dwayna", "Keep Dark from winning", "bar melandru", "Dark is barred from Melandru"},
		{"Make a mistake on purpose", "place light grenth", "All eight pegs are gone"},
		{"Wake a power", "place light melandru", "Right, but Dark struck back"},
		{"Wake Mirror Mask", "place light lyssa", "Make Dark lose eight pegs", "place dark dwayna", "Now place your own peg", "place light lyssa", "You used the rule against Dark"},
		{"Get the claim in Melandru", "place light melandru", "Wake Mercy", "place light kormir", "Use Mercy", "accept", "Two domains are reduced"},
		{"Wake Judgment", "place light kormir", "Three domains are reduced"},
		{"Wake Brimstone Effigy", "place light balthazar", "Put a dark stray in Lyssa", "place dark dwayna in lyssa", "Dark no longer holds Lyssa"},
		{"Wake Sheltered Roots", "place light melandru", "Shelter your two pegs", "accept", "The sheltered pegs stayed"},
		{
			"Hold Lyssa with four pegs", "place light lyssa", "Put a fifth peg in Melandru", "place light melandru",
			"Earn one more peg", "place light dwayna", "Win the game", "place light melandru", "You won with a chain!",
		},
		{"Reset Kormir", "place light kormir", "Make the board match"},
	} {
		for p.Tap("Next lesson"); len(lesson) > 1; lesson = lesson[2:] {
			if p.FitsTask(lesson[0]); lesson[0] == "Use Mercy" {
				p.CheckScreen("lesson-mercy").Tap(".task explained-text a").Sees("Mercy wakes when you hold Kormir with two pegs").Tap("Close")
			}
			p.PlayOnBoard(lesson[1])
		}
		p.FitsTask(lesson[0])
	}
	p.Sees("Take out").Sees("4 dark Kormir pegs").CheckScreen("lesson-lights").Tap("Play the coach").Until(`location.pathname + location.search === "/new/sixgods?coach=gentle"`)
	p.Open("/learn/10").FitsTask("Make the board match").Tap("Start this lesson again").Sees("Reset Kormir")
	p.Open("/learn").Sees("All done").CheckScreen("lessons")
	assertNoGames(s)
}

func TestAPuzzleRefutesAWrongMoveShowsTheRightOneAndKeepsItsTick(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	number := len(puzzles.All()) - 1
	for puzzles.All()[number-1].Power != "" || len(puzzles.All()[number-1].Tries) == 1 {
		number--
	}
	tries := puzzles.All()[number-1].Tries
	p := browser.Join(t, s, "/").Tap("Puzzles", fmt.Sprint("Puzzle ", number)).FitsTask("Win in three turns")
	p.PlayOnBoard(tries[1].Move).FitsTask("That is not the right move").Sees("Dark has an answer").CheckScreen("puzzle-refuted").Tap("Try another move").FitsTask("Win in three turns")
	p.PlayOnBoard(tries[0].Move).Open(fmt.Sprint("/puzzles/", number)).Until(`document.querySelectorAll("#played input").length === 1`)
	browser.Evaluate[bool](p, browser.Find("Show me")+`.focus(); true`)
	p.Press("Enter")
	p.Until(browser.Find(fmt.Sprintf("#next-steps [value=%q]", tries[0].Next[0].Move))).CheckScreen("puzzle-shown").Assert(`document.activeElement.name === "move"`, "the focus has left the move that was shown")
	for tries = tries[0].Next; len(tries) > 0; tries = tries[0].Next {
		p.PlayOnBoard(tries[0].Move)
	}
	p.FitsTask("Solved!").Sees("and wins!").Tap("Next puzzle").Sees(fmt.Sprint("Puzzle ", number+1))
	p.Tap("Give me a hint").Sees("makes use of " + strings.Split(puzzles.All()[number].Theme, ", ")[0])
	p.Tap("Back").Sees("Win with Mercy").Sees("Win with Judgment").CheckScreen("puzzles").
		Assert(fmt.Sprintf(`[...document.querySelectorAll(".step.solved")].map((e) => e.textContent.trim()).join() === "%d, solved"`, number), "just that one should have a tick")
	assertNoGames(s)
}

func TestALessonCanBePlayedWithNoScript(t *testing.T) {
	t.Parallel()
	p := browser.Join(t, testserver.StartInProcess(t), "/learn")
	p.DisableScript().Open("/learn/4")
	for _, step := range [][2]string{{"place light dwayna", "#played input"}, {"place light grenth", ".task.solved"}} {
		p.Tap("#legal summary", fmt.Sprintf(`#legal [value=%q]`, step[0])).Until(fmt.Sprintf("document.querySelector(%q)", step[1]))
	}
}
