// Package seepaper finds Pegwarden's printed board in a picture, and reads the counters on it. It has no I/O and no clock.
//
// Package paperboard describes the page. A wrong answer is far worse than none, so each verdict needs its own evidence:
// a spot is empty if its flower can be seen, and has a counter if the flower is hidden by something small that looks like one side's counters.
package seepaper

import (
	"fmt"
	"image"

	"github.com/pegwarden/pegwarden/bridge/internal/plane"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// The reasons why a picture cannot be read at all.
var (
	ErrNoPage       = refuse("Pegwarden's printed board cannot be seen in this picture. The page must be in view and in focus, with its black squares uncovered.")
	ErrPartlyHidden = refuse("Too little of the printed board can be seen. At least three of its six black squares must be in view, uncovered and in focus.")
	ErrMirrored     = refuse("This picture is a mirror image of the printed board. Turn off mirroring in the camera's settings, or use the phone's back camera.")
	ErrNewerPage    = refuse("This board was printed by a newer Pegwarden. Update Pegwarden, or print the board again from this one.")
	ErrTwoPages     = refuse("There is more than one printed board in this picture. Take the others out of view.")
	ErrBlurred      = refuse("The printed board is too blurred in this picture. Hold the camera still, let it focus, or give it more light.")
	ErrTooSmall     = refuse("The printed board is too small in this picture, or is seen too much from the side. Bring the camera nearer, or raise it.")
)

func refuse(sentence string, args ...any) error { return fmt.Errorf(sentence, args...) }

// Verdict is what is on a spot.
type Verdict byte

// The verdicts, as they are written.
const (
	Light  Verdict = 'l'
	Dark   Verdict = 'd'
	Empty  Verdict = '.'
	Unsure Verdict = '?'
)

// Doubt is why a spot is unsure.
type Doubt string

// The doubts. The last three are about every counter in the picture, so they are also a Reading's Problem.
const (
	OutOfView Doubt = "This spot is outside the picture."
	Covered   Doubt = "Something is in the way, such as a hand or a sleeve."
	Unclear   Doubt = "This spot is hard to see, or its counter is far from the middle."
	Unlike    Doubt = "What is on this spot does not look clearly like either side's counters."
	OneKind   Doubt = "Only one kind of counter can be seen, so Pegwarden cannot tell yet whether it is the lighter kind or the darker."
	ManyKinds Doubt = "There seem to be more than two kinds of counter. Take anything else off the board, or light it more evenly."
	TooAlike  Doubt = "The counters look too much alike. Give one side counters that are clearly lighter than the other side's."
)

// Spot is the reading of one spot.
type Spot struct {
	Verdict Verdict
	// Confidence is 0 for Unsure, and otherwise from 0.5 to 1. It ranks verdicts by their margin, and is not a probability.
	Confidence float64
	Doubt      Doubt
	// X and Y are the spot's middle in the picture.
	X, Y float64
	// counter is set if there is one, even if its side is not known.
	counter *sighting
}

// Reading is what one picture shows.
type Reading struct {
	// Spots are in the order of the wired board's holes.
	Spots [pegs.HoleCount]Spot
	// Problem says why no counter's side could be told, or is empty.
	Problem   Doubt
	Alignment Alignment
}

// String has a verdict for each spot.
func (r Reading) String() string {
	var verdicts [pegs.HoleCount]byte
	for hole, spot := range r.Spots {
		verdicts[hole] = byte(spot.Verdict)
	}
	return string(verdicts[:])
}

// Hints are what earlier pictures showed. None is needed.
type Hints struct {
	Counters Counters
	// Last saves searching the picture, if the page is still about where it was.
	Last *Alignment
}

// Read finds the page in a picture and reads its spots. Its errors are sentences for players.
func Read(from image.Image, hints Hints) (Reading, error) {
	picture := plane.NewPicture(from)
	markers, err := findPage(picture, hints.Last)
	if err != nil {
		return Reading{}, err
	}
	page, err := align(picture, markers)
	if err != nil {
		return Reading{}, err
	}
	reading := Reading{Spots: page.examine(), Alignment: page.Alignment}
	hints.Counters.tellSides(&reading)
	return reading, nil
}

// confidence turns a margin, which is 0 for a verdict that only just holds and 1 for a plain one, into a Confidence.
func confidence(margin float64) float64 { return 0.5 + min(max(margin, 0), 1)/2 }
