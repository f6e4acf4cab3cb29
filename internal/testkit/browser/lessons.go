package browser

import (
	"fmt"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// FitsTask demands that the task, the whole board and the next step are on the first screen. While a power waits for a yes or a no, its buttons are that step.
func (p *Phone) FitsTask(goal string) *Phone {
	p.Helper()
	p.Until(fmt.Sprintf(`document.querySelector(".task h2")?.textContent === %q`, goal))
	p.Assert(`scrollY === 0 && document.querySelector("#choices [value=accept] + button, #next-steps").getBoundingClientRect().bottom <= innerHeight`, goal+": the next step is not on the first screen")
	return p
}

// PlayOnBoard taps a move on the board and confirms it.
func (p *Phone) PlayOnBoard(text string) *Phone {
	p.Helper()
	move := pegs.MustMove(text)
	if move.Verb != pegs.Accept && move.Verb != pegs.Decline {
		p.Tap(move.Domain.Title() + ":")
	}
	if peg := fmt.Sprintf(`.peg-choices [data-pick$="/%s"]`, text); Evaluate[bool](p, "Boolean("+Find(peg)+")") {
		p.Tap(peg)
	}
	// Until the button is there, this may still be the page before.
	confirm := fmt.Sprintf(`#choices [name=move][value=%q]`, text)
	Evaluate[bool](p.Until(Find(confirm)), `window.answered = false; document.addEventListener("sent", () => { answered = true; }, {once: true}); true`)
	return p.Tap(confirm).Until("answered")
}
