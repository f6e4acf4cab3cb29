package pages_test

import (
	"fmt"
	"testing"

	"github.com/pegwarden/pegwarden/internal/pegs"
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
	p := browser.Join(t, s, "/").Tap("Learn to play").Sees("a minute a lesson").Tap("Start")
	p.FitsTask("Place a peg in Grenth").PlayOnBoard("place light grenth").FitsTask("Get a second peg on the board")
	p.Tap("Grenth:").Sees("may not place there twice running").Tap("OK")
	p.Tap("Melandru:").Sees("Opposing Gods: Light loses").CheckScreen("lesson-preview").Tap("Cancel")
	p.PlayOnBoard("place light melandru").FitsTask("Not that way").Sees("Both your pegs are gone").CheckScreen("lesson-wrong").Tap("Try again")
	p.FitsTask("Get a second peg on the board").PlayOnBoard("place light dwayna").FitsTask("That is a turn")

	// Each lesson is its goals and moves by turns, and then its praise.
	for _, lesson := range [][]string{
		{"Win the game", "place light melandru", "You win!"},
		{"Spoil Dark's hold on Lyssa", "place light lyssa", "Wipe out Dark's five", "place light grenth", "Grenth is reset"},
		{"Hold Dwayna with two", "place light dwayna", "Wake a second power", "place light grenth", "Your first chain"},
		{"Wake Furious Hammer", "place light balthazar", "Take back Dwayna", "remove dark dwayna", "Keep Dark from winning", "bar melandru", "Dark is barred"},
		{"Walk into the trap", "place light grenth", "All eight are gone"},
		{"Wake a power, and lose nothing", "place light melandru", "Right, but watch Dark"},
		{"Wake Mirror Mask", "place light lyssa", "Cost Dark eight pegs", "place dark dwayna", "Now place your own", "place light lyssa", "A gift that hurts"},
		{"Hold Lyssa with four", "place light lyssa", "Make five in Melandru", "place light melandru", "Find one more peg", "place light dwayna", "Win the game", "place light melandru", "Won by a chain!"},
		{"Reset Kormir", "place light kormir", "Follow the lights"},
	} {
		for p.Tap("Next lesson"); len(lesson) > 1; lesson = lesson[2:] {
			p.FitsTask(lesson[0]).PlayOnBoard(lesson[1])
		}
		p.FitsTask(lesson[0])
	}
	p.Sees("Take out").Sees("4 dark Kormir").CheckScreen("lesson-lights").Tap("Play the coach").Until(`location.pathname + location.search === "/new/sixgods?coach=gentle"`)
	p.Open("/learn").Sees("All done").CheckScreen("lessons")
	assertNoGames(s)
}

func TestAPuzzleRefutesAWrongMoveShowsTheRightOneAndKeepsItsTick(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	number := len(puzzles.All()) - 1
	for len(puzzles.All()[number-1].Tries) == 1 {
		number--
	}
	tries := puzzles.All()[number-1].Tries
	p := browser.Join(t, s, "/").Tap("Puzzles", fmt.Sprint(number)).FitsTask("Win in three turns")
	p.PlayOnBoard(tries[1].Move).FitsTask("Not that way").Sees("Dark has an answer").CheckScreen("puzzle-refuted").Tap("Try again").FitsTask("Win in three turns")
	p.PlayOnBoard(tries[0].Move)
	browser.Evaluate[bool](p, browser.Find("Show me")+`.focus(); true`)
	p.Press("Enter")
	p.Sees(pegs.MustMove(tries[0].Next[0].Move).Title()).CheckScreen("puzzle-shown").Assert(`document.activeElement.name === "move"`, "the focus has left the move that was shown")
	for tries = tries[0].Next; len(tries) > 0; tries = tries[0].Next {
		p.PlayOnBoard(tries[0].Move)
	}
	p.FitsTask("Solved!").Sees("and wins!").Tap("Next puzzle").Sees(fmt.Sprint("Puzzle ", number+1))
	p.Tap("A hint").Sees(puzzles.All()[number].Theme)
	p.Tap("Back").Sees("Win in two turns").CheckScreen("puzzles").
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
