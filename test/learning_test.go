package test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/puzzles"
)

// fitsTask demands that the task, the whole board and the next step are on the first screen.
func (p *phone) fitsTask(goal string) *phone {
	p.Helper()
	p.until(fmt.Sprintf(`document.querySelector(".task h2")?.textContent === %q`, goal))
	p.holds(`scrollY === 0 && document.getElementById("next-steps").getBoundingClientRect().bottom <= innerHeight`, goal+": the next step is not on the first screen")
	return p
}

// plays taps a move on the board and confirms it.
func (p *phone) plays(text string) *phone {
	p.Helper()
	move := pegs.MustMove(text)
	evaluate[bool](p, `window.answered = false; document.addEventListener("sent", () => { answered = true; }, {once: true}); true`)
	if move.Verb != pegs.Accept && move.Verb != pegs.Decline {
		p.tap(move.Domain.Title() + ":")
	}
	if peg := fmt.Sprintf(`.peg-choices [aria-label=%q]`, move.Title()); evaluate[bool](p, "Boolean("+finder(peg)+")") {
		p.tap(peg)
	}
	return p.tap(fmt.Sprintf(`#choices [name=move][value=%q]`, text)).until("answered")
}

func (s *server) hasNoGames() {
	s.Helper()
	if games := decode[map[string][]any](s.call(s.key, "GET", "/api/v1/games", "").is(200))["games"]; len(games) > 0 {
		s.Errorf("it has stored %v", games)
	}
}

func TestANewcomerGoesFromTheHomePageThroughEveryLessonToTheCoach(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := joined(t, s, "/").tap("Learn to play").sees("a minute a lesson").tap("Start")
	p.fitsTask("Place a peg in Grenth").plays("place light grenth").fitsTask("Get a second peg on the board")
	p.tap("Grenth:").sees("may not place there twice running").tap("OK")
	p.tap("Melandru:").sees("Opposing Gods: Light loses").look("lesson-preview").tap("Cancel")
	p.plays("place light melandru").fitsTask("Not that way").sees("Both your pegs are gone").look("lesson-wrong").tap("Try again")
	p.fitsTask("Get a second peg on the board").plays("place light dwayna").fitsTask("That is a turn")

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
		for p.tap("Next lesson"); len(lesson) > 1; lesson = lesson[2:] {
			p.fitsTask(lesson[0]).plays(lesson[1])
		}
		p.fitsTask(lesson[0])
	}
	p.sees("Take out").sees("4 dark Kormir").look("lesson-lights").tap("Play the coach").until(`location.pathname + location.search === "/new/sixgods?coach=gentle"`)
	p.open("/learn").sees("All done").look("lessons")
	s.hasNoGames()
}

func TestAPuzzleRefutesAWrongMoveShowsTheRightOneAndKeepsItsTick(t *testing.T) {
	t.Parallel()
	s := serve(t)
	number := len(puzzles.All()) - 1
	for len(puzzles.All()[number-1].Tries) == 1 {
		number--
	}
	tries := puzzles.All()[number-1].Tries
	p := joined(t, s, "/").tap("Puzzles", fmt.Sprint(number)).fitsTask("Win in three turns")
	p.plays(tries[1].Move).fitsTask("Not that way").sees("Dark has an answer").look("puzzle-refuted").tap("Try again").fitsTask("Win in three turns")
	p.plays(tries[0].Move)
	// The keyboard, since the second of two quick taps on one spot does nothing.
	evaluate[bool](p, finder("Show me")+`.focus(); true`)
	p.do(chromedp.KeyEvent("\r"))
	p.sees(pegs.MustMove(tries[0].Next[0].Move).Title()).look("puzzle-shown").holds(`document.activeElement.name === "move"`, "the focus has left the move that was shown")
	for tries = tries[0].Next; len(tries) > 0; tries = tries[0].Next {
		p.plays(tries[0].Move)
	}
	p.fitsTask("Solved!").sees("and wins!").tap("Next puzzle").sees(fmt.Sprint("Puzzle ", number+1))
	p.tap("A hint").sees(puzzles.All()[number].Theme)
	p.tap("Back").sees("Win in two turns").look("puzzles").
		holds(fmt.Sprintf(`[...document.querySelectorAll(".step.solved")].map((e) => e.textContent.trim()).join() === "%d, solved"`, number), "just that one should have a tick")
	s.hasNoGames()
}

func TestALessonCanBePlayedWithNoScript(t *testing.T) {
	t.Parallel()
	p := joined(t, serve(t), "/learn")
	_, err := chromedp.Call(p.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	check(t, err)
	p.open("/learn/4")
	for _, step := range [][2]string{{"place light dwayna", "#played input"}, {"place light grenth", ".task.solved"}} {
		p.do(chromedp.Click(chromedp.CSS("#legal summary")), chromedp.Click(chromedp.CSS(fmt.Sprintf(`#legal [value=%q]`, step[0]))), chromedp.WaitReady(chromedp.CSS(step[1])))
	}
}

func TestLessonsAndPuzzlesRefuseWhatTheirPagesWouldNotSend(t *testing.T) {
	t.Parallel()
	s := serve(t)
	post := func(path string, form url.Values) reply {
		return s.call(s.key, "POST", path, form.Encode(), "Content-Type", "application/x-www-form-urlencoded")
	}
	for _, path := range []string{"/learn/0", "/learn/11", "/puzzles/-1", "/puzzles/first"} {
		s.call(s.key, "GET", path, "").is(404, "they go from 1 to")
	}
	s.call("", "GET", "/puzzles/1", "").is(401)
	s.call(s.key, "GET", "/learn", "", "Cookie", "pegwarden_learn="+strings.Repeat("f", 40)).is(200, ">Start<")
	post("/learn/1", url.Values{"move": {"abandon"}}).is(422, "is not a move")
	post("/learn/1", url.Values{"played": {"place light grenth"}, "move": {"place light grenth"}}).is(422, "SG-6")
	post("/learn/2", url.Values{"played": {"place light melandru"}, "move": {"place light grenth"}}).is(422, "has ended")
	post("/learn/2", url.Values{"back": {"true"}}).is(200, "Win the game")
	post("/learn/2", url.Values{"played": {"place light grenth"}, "show": {"true"}}).is(200, "Try again")
}
