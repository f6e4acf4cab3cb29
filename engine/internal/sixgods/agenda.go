package sixgods

import "github.com/pegwarden/pegwarden/internal/pegs"

// agenda is what remains of a turn, in the order of SG-12. Each power triggers once a turn for each
// side, which bounds the arrays. Unused slots are kept zero, so that equal agendas compare equal.
type agenda struct {
	instants      [2 * 10]task // a stack
	instantCount  int8
	sequences     [1 + 2*2]task // a queue, with the running sequence first
	sequenceCount int8
	// quota is the number of placements that this turn has.
	quota int8
	// placed counts the running sequence's pieces by shade, and visited lists their domains.
	placed  [pegs.Sides]int8
	visited domainSet
}

func (a *agenda) done() bool { return a.instantCount == 0 && a.sequenceCount == 0 }

func (a *agenda) current() task {
	if a.instantCount > 0 {
		return a.instants[a.instantCount-1]
	}
	return a.sequences[0]
}

// finish drops the current task.
func (a *agenda) finish() {
	if a.instantCount > 0 {
		a.instantCount--
		a.instants[a.instantCount] = task{}
		return
	}
	copy(a.sequences[:], a.sequences[1:])
	a.sequences[len(a.sequences)-1] = task{}
	a.sequenceCount--
	a.placed, a.visited = [pegs.Sides]int8{}, 0
}

// add schedules the powers of one change, which are given in the order that they resolve.
func (a *agenda) add(tasks ...task) {
	for i := range tasks {
		if t := tasks[i]; t.power.sequence() {
			a.sequences[a.sequenceCount] = t
			a.sequenceCount++
		}
		if t := tasks[len(tasks)-1-i]; !t.power.sequence() {
			a.instants[a.instantCount] = t
			a.instantCount++
		}
	}
}

// progress returns the running sequence's placements so far, and its length.
func (a *agenda) progress() (made, length int8) {
	made = a.placed[pegs.Light] + a.placed[pegs.Dark]
	switch a.sequences[0].power {
	case mirrorMask:
		return made, pegs.Sides
	case echoingLaughter:
		return made, laughterPieces
	default:
		return made, a.quota
	}
}
