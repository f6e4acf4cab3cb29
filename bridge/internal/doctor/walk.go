package doctor

import (
	"fmt"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// skip is the label for going on from a step that should end by itself.
const skip = "Skip this step"

// Progress is where a walk has got to.
type Progress struct {
	// Step counts from 1. Once the walk is Done it is one more than Steps.
	Step, Steps int
	Done        bool
	// Ask says what to do, or at the end how it went. Hint says what is seen instead, if anything is.
	Ask, Hint string
	// Next is the label for going on from this step. It is empty while that would do nothing.
	Next string
	// Findings are the faults so far, each with its cure.
	Findings []string
}

// Walk leads a builder through a test, a step at a time.
type Walk interface {
	// See takes each full set of readings, and returns any calibration that should be sent to the device.
	See(*Readings) []wire.Levels
	// Hear takes each press or roll, once.
	Hear(event wire.Message)
	// Next is the builder's going on.
	Next()
	Progress() Progress
	// Lights is what the board should show.
	Lights() string
}

// NewWalk starts the walk for a kind of device.
func NewWalk(kind string) Walk {
	if kind == wire.Board {
		return &boardTest{}
	}
	return &calibration{}
}

// Abandon returns a walk that is over, and that has what another had found when its builder left it.
func Abandon(walk Walk) Walk {
	left := walk.Progress()
	unfinished := fmt.Sprintf("It had got to step %d of %d. To finish it, close this and start again.", left.Step, left.Steps)
	return abandoned{Progress{
		Step: left.Steps + 1, Steps: left.Steps, Done: true,
		Ask: "The test was left unfinished, so it has ended by itself.", Findings: append(left.Findings, unfinished),
	}}
}

type abandoned struct{ result Progress }

func (abandoned) See(*Readings) []wire.Levels { return nil }
func (abandoned) Hear(wire.Message)           {}
func (abandoned) Next()                       {}
func (a abandoned) Progress() Progress        { return a.result }
func (abandoned) Lights() string              { return "" }
