package doctor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/bridge/internal/sense"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/circuit"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// The board test's steps, after the first, which is to empty the board.
const (
	firstHole = 1
	firstPeg  = firstHole + pegs.HoleCount
	yesStep   = firstPeg + pegs.Kinds
	noStep    = yesStep + 1
	clearStep = noStep + 1
	tourSteps = clearStep + 1
)

// boardTest tests every hole, kind of peg and button. A step ends by itself when it is done right, so a
// slip of the hand is only a hint. Skipping a step makes a finding of what was seen instead.
type boardTest struct {
	step     int
	findings []string
	// broken marks the holes that the first step found wrong. They are left out of the rest.
	broken [pegs.HoleCount]bool
	// latest is the last sight of the board, steady the last that came twice running, and before that which the step began with.
	latest, steady, before pegs.Holes
	readings               Readings
}

func (t *boardTest) See(readings *Readings) []wire.Levels {
	var letters [pegs.HoleCount]byte
	for hole := range letters {
		letters[hole], _ = circuit.Classify(readings.count(hole))
		if t.broken[hole] || !sense.PassesSelfTest(readings.domains[pegs.DomainOf(hole)]) {
			letters[hole] = pegs.EmptyHole
		}
	}
	sight := pegs.Holes(letters[:])
	if sight == t.latest {
		t.steady, t.readings = sight, *readings
		if t.step < tourSteps && t.problem() == "" {
			t.advance()
		}
	}
	t.latest = sight
	return nil
}

func (t *boardTest) Hear(event wire.Message) {
	switch press, isPress := event.(wire.Press); {
	case !isPress || t.button() == "":
	case press.Yes == (t.step == yesStep):
		t.advance()
	default:
		t.findings = append(t.findings, "The test asked for the "+t.button()+" button, and the other one answered. If you pressed the right one, their wires are crossed.")
		t.advance()
	}
}

func (t *boardTest) Next() {
	if t.steady != "" && t.step < tourSteps {
		if problem := t.problem(); problem != "" {
			t.findings = append(t.findings, problem)
		}
		t.advance()
	}
}

func (t *boardTest) advance() {
	if t.step == 0 {
		t.markBrokenHoles()
	}
	t.step, t.before = t.step+1, t.steady
	for t.step >= firstHole && t.step < firstPeg && t.broken[t.step-firstHole] {
		t.step++
	}
}

func (t *boardTest) markBrokenHoles() {
	for hole := range t.broken {
		t.broken[hole] = t.steady[hole] != pegs.EmptyHole || !sense.PassesSelfTest(t.readings.domains[pegs.DomainOf(hole)])
	}
	t.findings = append(t.findings, t.readings.failedDomains(": not tested, because ")...)
	t.steady = pegs.NoPegs
}

func (t *boardTest) button() string { return map[int]string{yesStep: "Yes", noStep: "No"}[t.step] }

// problem says what keeps the step from being done, or returns "" if it is.
func (t *boardTest) problem() string {
	var filled []int
	var names []string
	for hole := range pegs.HoleCount {
		if t.steady[hole] != pegs.EmptyHole {
			filled, names = append(filled, hole), append(names, pegs.HoleTitle(hole))
		}
	}
	switch {
	case t.button() != "":
		return "The " + t.button() + " button does nothing. Check its joints, and that it is not held down."
	case (t.step == 0 || t.step == clearStep) && filled == nil:
		return ""
	case t.step == 0 || t.step == clearStep:
		return "Something shows in " + prose.Listed(names, "and") + ". If no peg is there, look for a solder bridge or flux across the jack."
	case len(filled) > 1:
		return "A peg shows in " + prose.Listed(names, "and") + ". If only one is in, a solder bridge joins those holes, or a select line is stuck."
	case t.step < firstPeg:
		return t.holeProblem(t.step-firstHole, filled)
	default:
		return t.pegProblem(pegs.Piece(t.step-firstPeg), filled)
	}
}

func (t *boardTest) holeProblem(hole int, filled []int) string {
	switch {
	case slices.Equal(filled, []int{hole}):
		return holeFault(hole, t.readings.count(hole))
	case filled == nil || t.steady == t.before:
		return "No peg shows in " + pegs.HoleTitle(hole) + ". Resolder the jack, and follow its track to the multiplexer."
	default:
		return "A peg meant for " + pegs.HoleTitle(hole) + " shows in " + pegs.HoleTitle(filled[0]) + ". If it is in the right hole, their wires are crossed."
	}
}

func (t *boardTest) pegProblem(piece pegs.Piece, filled []int) string {
	right := formatOhms(circuit.PegOhms(piece))
	switch {
	case filled != nil && t.steady[filled[0]] == piece.Letter():
		return ""
	case filled == nil || t.steady == t.before:
		return fmt.Sprintf("No %s peg shows. Check the joints of its %s resistor.", piece.Title(), right)
	default:
		reading, _ := readHole(t.readings.count(filled[0]))
		return fmt.Sprintf("The %s peg reads as %s. If it is the right peg, and it is all the way in, it has the wrong resistor: it needs %s.", piece.Title(), reading, right)
	}
}

func (t *boardTest) ask() string {
	switch {
	case t.step == 0 || t.step == clearStep:
		return "Take every peg out of the board."
	case t.step < firstPeg:
		return "Put one peg, and no other, in " + pegs.HoleTitle(t.step-firstHole) + ". Its light should be green."
	case t.step < yesStep:
		return "Put a " + pegs.Piece(t.step-firstPeg).Title() + " peg, and no other, in any hole."
	case t.step < clearStep:
		return "Press the board's " + t.button() + " button."
	case t.findings == nil:
		return "All 36 holes, all 12 kinds of peg and both buttons work."
	default:
		return "The test is over. It found something to mend, which is listed below."
	}
}

func (t *boardTest) Progress() Progress {
	progress := Progress{Step: t.step + 1, Steps: tourSteps, Done: t.step == tourSteps, Ask: t.ask(), Findings: slices.Clone(t.findings)}
	if !progress.Done && t.steady != "" {
		progress.Next = skip
		if t.steady != t.before && t.steady != pegs.NoPegs && t.button() == "" {
			progress.Hint = t.problem()
		}
	}
	return progress
}

func (t *boardTest) Lights() string {
	lights := []byte(strings.Repeat(".", pegs.HoleCount))
	for hole := range t.steady {
		if t.steady[hole] != pegs.EmptyHole && t.step < tourSteps {
			lights[hole] = 't'
		}
	}
	if t.step >= firstHole && t.step < firstPeg {
		lights[t.step-firstHole] = 'a'
	}
	return string(lights)
}
