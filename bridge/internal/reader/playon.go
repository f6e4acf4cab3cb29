package reader

import (
	"slices"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Some pegs that are legal moves could also be something else: a change of mind, say. The two readings
// usually give the turn to different sides, so the next peg tells them apart and nobody need be asked.

// maxPegsAwaited is how many more pegs a question may wait for. A turn of two placements needs both.
const maxPegsAwaited = 2

// playOnCanSettle reports whether the first held change is one peg that is a legal move, and later pegs may show whether it was one.
func (r *reading) playOnCanSettle(d doubt) bool {
	switch {
	case r.Held[0].Size() != 1 || r.Blind || d.reseated || r.now.needsExplicitAnswer():
		return false
	case d.takeback && len(r.Last.Reread)+len(r.Last.RuledOut) > 0:
		// The peg that settled an earlier doubt is out again, so there are two things to ask about.
		return false
	default:
		return len(d.plain) > 0 && !slices.ContainsFunc(d.plain, func(e explanation) bool { return len(e.Moves) == 0 })
	}
}

// settleByPlay records the first held change if the pegs that went in after it are plain play for one reading of it, and fit no other.
func (r *reading) settleByPlay(d doubt) bool {
	if !r.playOnCanSettle(d) {
		return false
	}
	for count := 1; count <= min(maxPegsAwaited, len(r.Held)-1); count++ {
		for i, line := range d.plain {
			trial, playedOn := r.playOn(d, line, count)
			if !playedOn || len(r.followed(r.alternatives(d, i), count)) > 0 || !trial.wouldNoticeReversal() {
				continue
			}
			for _, e := range r.followed(r.alternatives(d, i), count-1) {
				trial.Last.RuledOut = append(trial.Last.RuledOut, e.Line)
			}
			*r = *trial
			return true
		}
	}
	return false
}

// canAwaitPlay reports whether a question may wait for the next peg. It may not if the players would
// meanwhile be kept from something that the table has to tell them: a chore, a power, or the end.
func (r *reading) canAwaitPlay(d doubt) bool {
	if r.Virtual || len(r.Held) > maxPegsAwaited || !r.playOnCanSettle(d) || r.needsNaming(d.plain) || d.takeback && r.hammerHadAChoice() {
		return false
	}
	awaits := false
	for _, line := range d.plain {
		if trial, playedOn := r.playOn(d, line, len(r.Held)-1); playedOn {
			now := trial.now
			if now.position != r.Holes.Board() || now.state.Power != "" || now.game.Over() || now.awaitsAbsent() {
				return false
			}
			awaits = true
		}
	}
	return awaits
}

// playOn returns what the reading would be if the first held change were a line, and if each of the next count put in one peg as a plain move.
func (r *reading) playOn(d doubt, line explanation, count int) (_ *reading, playedOn bool) {
	trial := &reading{State: r.clone(), now: r.now, steps: slices.Clip(r.steps), askedAbout: r.askedAbout}
	trial.accept(d, line)
	for range count {
		if change := trial.Held[0]; change.Size() != 1 || onlyRemovals(change) || trial.now.game.Over() {
			return nil, false
		}
		next := trial.interpretHeld()
		if !next.certain() || len(next.plain[0].Moves) == 0 {
			return nil, false
		}
		trial.accept(next, next.plain[0])
	}
	return trial, true
}

// wouldNoticeReversal reports whether pulling the latest peg would raise a question. If it would pass for a
// chore, that peg may be a slip that is about to be put right, and so it proves nothing.
func (r *reading) wouldNoticeReversal() bool {
	hands := r.settled()
	return !r.now.game.Over() && r.looksLikeTakeback(hands, hands.Minus(r.Previous))
}

// alternatives returns every reading of the first held change but one of the plain ones.
func (r *reading) alternatives(d doubt, plain int) []explanation {
	return slices.Concat(d.plain[:plain], d.plain[plain+1:], d.others, r.takebackLines(d))
}

// takebackLines returns the readings of the first held change in which the latest move was taken back.
func (r *reading) takebackLines(d doubt) (lines []explanation) {
	if !d.takeback {
		return nil
	}
	hands := r.settled()
	for _, line := range append([]Line{{Keep: r.Last.Keep}}, r.Last.Rivals...) {
		if end, err := r.now.follow(line); err == nil {
			lines = append(lines, explain(line, end, hands, hands.Plus(r.Held[0]), pegs.Board{}, 0)...)
		}
	}
	return lines
}

// rivalsBorneOut returns the other games that the pegs after a doubtful one fit. If one of those was played, neither a takeback nor a plain move is the answer.
func (r *reading) rivalsBorneOut(d doubt) []explanation {
	if len(r.Held) < 2 || len(d.plain) == 0 || d.contested {
		return nil
	}
	board := r.settled().Plus(r.Held[0])
	return slices.DeleteFunc(distinct(slices.Clone(d.others), r.now.game), func(e explanation) bool { return !explainsAll(e, board, r.Held[1:]) })
}

// followed returns the ways in which readings of the first held change go on through the next count.
func (r *reading) followed(lines []explanation, count int) []explanation {
	hands := r.settled().Plus(r.Held[0])
	for _, change := range r.Held[1 : count+1] {
		lines, hands = extendAll(lines, hands, change), hands.Plus(change)
	}
	return lines
}
