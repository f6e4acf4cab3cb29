package engine

import (
	"fmt"
	"slices"
	"strings"
)

// A step costs a hundred times its line, and the largest record has over half a million. So the early
// moves of a long record are kept as text, with a step now and then to replay them from.
const (
	foldLength = 256
	// openFolds leaves so much unfolded that a real game has no fold at all.
	openFolds = 16
)

// fold stands for the steps between a step and the one that it is linked to.
type fold struct {
	from  *Game
	lines string
}

// previous returns the step before, or nil for the first.
func (s *step) previous() *step {
	if s.fold == nil {
		return s.link
	}
	game := s.fold.from
	for line := range strings.SplitSeq(s.fold.lines, "\n") {
		var err error
		if game, err = game.Play(Referee, line); err != nil {
			panic(fmt.Sprintf("the rules wrote a move, and then refused it: %v", err))
		}
	}
	return game.step
}

func (s *step) markOfNext() *step {
	if s.number%foldLength == 0 {
		return s
	}
	return s.mark
}

// latest returns the latest step up to this one that is early enough, or else the first step. It
// unfolds only the fold that has the answer, so early must hold of every step before one that it holds of.
func (s *step) latest(early func(*step) bool) *step {
	for s.link != nil && !early(s) {
		if early(s.mark) {
			s = s.previous()
		} else {
			s = s.mark
		}
	}
	return s
}

// lastWhere returns the latest step up to this one that is wanted, or else the first step. count must give the
// number of wanted steps up to any step, so that a fold which has none is passed over unopened.
func (s *step) lastWhere(wanted func(*step) bool, count func(*step) int) *step {
	for s.link != nil && !wanted(s) {
		if count(s.mark) == count(s) {
			s = s.mark
		} else {
			s = s.previous()
		}
	}
	return s
}

// linesAfter returns the moves since an earlier step, or all of them for nil, a line each.
func (s *step) linesAfter(earlier *step) string {
	var lines []string
	for ; s != earlier && s.link != nil; s = s.link {
		if lines = append(lines, s.line); s.fold != nil {
			lines = append(lines, s.fold.lines)
		}
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

// folder folds a game as it is read. That changes steps, so nobody else may have them yet.
type folder struct {
	// open is how many of the latest stretches are left unfolded.
	open  int
	marks []*Game
}

// pass must be given the game at its start, and after each move.
func (f *folder) pass(game *Game) {
	if game.Moves()%foldLength != 0 {
		return
	}
	if f.marks = append(f.marks, game); len(f.marks) > f.open+1 {
		from, to := f.marks[0], f.marks[1].step
		to.fold, to.link = &fold{from, to.link.linesAfter(from.step)}, from.step
		f.marks = f.marks[1:]
	}
}
