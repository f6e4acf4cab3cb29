package doctor

import (
	"fmt"
	"math"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/sense"
	"github.com/pegwarden/pegwarden/internal/circuit"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// shortCounts is about 600 Ω: the multiplexer alone, and well under the lowest resistor.
const shortCounts = 60

func (r *Readings) count(hole int) uint16 {
	return r.domains[pegs.DomainOf(hole)][hole%pegs.HolesPerDomain]
}

func pieceOf(letter byte) pegs.Piece {
	spot, _ := pegs.Holes([]byte{letter}).At(0)
	return spot.Piece
}

func readHole(count uint16) (reading string, margin int) {
	switch letter, margin := circuit.Classify(count); {
	case letter == pegs.EmptyHole:
		return "empty", margin
	case letter != pegs.UnreadableHole:
		return pieceOf(letter).Title(), margin
	case count < shortCounts:
		return "shorted", margin
	default:
		return formatOhms(circuit.Ohms(count)), margin
	}
}

func (r *Readings) examineBoard() (groups []Group, faults []string) {
	for god := range pegs.God(pegs.Gods) {
		groups = append(groups, domainGroup(god, r.domains[god]))
	}
	faults = r.failedDomains(": ")
	for hole := range pegs.HoleCount {
		if fault := holeFault(hole, r.count(hole)); fault != "" && groups[pegs.DomainOf(hole)].Sound {
			faults = append(faults, fault)
		}
	}
	return groups, faults
}

// failedDomains gives domains that fail alike one sentence, as they probably share a cause.
func (r *Readings) failedDomains(joint string) (faults []string) {
	var causes []string
	failed := map[string][]string{}
	for god := range pegs.God(pegs.Gods) {
		if cause := selfTestFault(r.domains[god]); cause != "" {
			if failed[cause] == nil {
				causes = append(causes, cause)
			}
			failed[cause] = append(failed[cause], god.Title())
		}
	}
	for _, cause := range causes {
		faults = append(faults, prose.Listed(failed[cause], "and")+joint+cause)
	}
	return faults
}

func domainGroup(god pegs.God, counts [circuit.Channels]uint16) Group {
	group := Group{Name: god.Title(), Verdict: "fails its self-test", Sound: sense.PassesSelfTest(counts)}
	if group.Sound {
		group.Verdict = "passes its self-test"
	}
	for channel, count := range counts {
		point := Point{Name: fmt.Sprint("Hole ", channel+1), Raw: int(count)}
		point.Reading, point.Margin = readHole(count)
		point.Filled = channel < pegs.HolesPerDomain && point.Margin >= 0 && !circuit.EmptyWindow.Holds(count)
		if reference := channel - pegs.HolesPerDomain; reference >= 0 {
			point.Name = formatOhms(circuit.Design.Board.ReferenceOhms[reference])
			if point.Reading, point.Margin = "right", circuit.ReferenceWindows[reference].Margin(count); point.Margin < 0 {
				point.Reading = "wrong"
			}
		}
		group.Points = append(group.Points, point)
	}
	return group
}

func holeFault(hole int, count uint16) string {
	switch letter, _ := circuit.Classify(count); {
	case letter != pegs.UnreadableHole:
		return ""
	case count < shortCounts:
		return pegs.HoleTitle(hole) + " is shorted. If a peg is in it, push it all the way in, or look for lugs that touch inside it. If not, look for a solder bridge across the jack."
	default:
		return fmt.Sprintf("%s reads about %s, which matches no kind of peg. Push the peg all the way in. If it is in, it has the wrong resistor, or a poor joint.",
			pegs.HoleTitle(hole), formatOhms(circuit.Ohms(count)))
	}
}

// selfTestFault returns the likeliest cause of a failed self-test, or "" for a domain that passes.
func selfTestFault(counts [circuit.Channels]uint16) string {
	design := circuit.Design.Board
	low, high := counts[pegs.HolesPerDomain], counts[pegs.HolesPerDomain+1]
	lowIsRight, highIsRight := circuit.ReferenceWindows[0].Holds(low), circuit.ReferenceWindows[1].Holds(high)
	// A wrong pull-up scales both references alike. The multiplexer's own resistance blurs the low one.
	scale := circuit.Ohms(high) / design.ReferenceOhms[1]
	scaledAlike := math.Abs(math.Log(circuit.Ohms(low)/design.ReferenceOhms[0]/scale)) < math.Log(1.6)
	switch {
	case sense.PassesSelfTest(counts):
		return ""
	case circuit.EmptyWindow.Holds(slices.Min(counts[:])):
		return "the multiplexer is dead, as even the reference resistors read as an open circuit. Check that the 74HC4051 is in, the right way round, with power on pin 16 and ground on pins 6 to 8. " +
			"If every domain reads so, suspect what they share: the supply, or S1 or S2 stuck low."
	case slices.Max(counts[:]) < shortCounts:
		return "every channel reads as a short. Look for a bridge from the multiplexer's pin 3 to ground, or a missing " + formatOhms(design.PullUpOhms) + " pull-up."
	case sense.Echo(counts) >= 0:
		return fmt.Sprintf("some holes read the same as the reference resistors, so select line %s is stuck high. Follow it from the multiplexer to the head.", map[int]string{4: "S1", 2: "S2", 0: "S1 or S2"}[sense.Echo(counts)])
	case max(low, high)-min(low, high) < shortCounts:
		return "both references read alike, so a select line is stuck, or neither is fitted. Follow S0, S1 and S2 from the multiplexer to the head."
	case !highIsRight && scaledAlike:
		return fmt.Sprintf("the pull-up seems to be about %s, and should be %s. Replace it.", formatOhms(design.PullUpOhms/scale), formatOhms(design.PullUpOhms))
	case lowIsRight:
		return referenceFault(1, high)
	default:
		return referenceFault(0, low)
	}
}

func referenceFault(reference int, count uint16) string {
	reads := "about " + formatOhms(circuit.Ohms(count))
	if circuit.EmptyWindow.Holds(count) {
		reads = "open"
	}
	return fmt.Sprintf("the %s reference reads %s. Check that resistor's bands and joints.", formatOhms(circuit.Design.Board.ReferenceOhms[reference]), reads)
}
