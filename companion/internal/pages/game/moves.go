package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
)

const (
	// maxInlineMoves is the most legal moves that the Play tab lists. More have a page of their own.
	maxInlineMoves = 80
	// minGroupSize is how many moves must differ only in their last word to be folded together.
	minGroupSize = 4
)

func (h handlers) allMoves(c echo.Context, table *bridge.Table) error {
	return h.ShowGame(c, "game", table, allMovesPage)
}

// stemOf returns a move without its last word.
func stemOf(move string) string { return move[:max(strings.LastIndex(move, " "), 0)] }

// outsideRanges returns the legal moves that none of a view's ranges stands for.
func outsideRanges(view engine.View) []string {
	if len(view.Ranges) == 0 {
		return view.Legal
	}
	return slices.DeleteFunc(slices.Clone(view.Legal), func(move string) bool {
		return slices.ContainsFunc(view.Ranges, func(numbers engine.MoveRange) bool { return numbers.Move == stemOf(move) })
	})
}

func countMoves(view engine.View) int {
	count := len(outsideRanges(view))
	for _, numbers := range view.Ranges {
		count += numbers.Most - numbers.Least + 1
	}
	return count
}

// rangeID changes with the range, so that a number half typed outlasts an update but not a move.
func rangeID(numbers engine.MoveRange) string {
	return fmt.Sprintf("%s-%d-%d", strings.ReplaceAll(numbers.Move, " ", "-"), numbers.Least, numbers.Most)
}

// moveGroup is the moves that share all but their last word.
type moveGroup []string

func groupMoves(legal []string) (groups []moveGroup, others []string) {
	var stems []string
	byStem := map[string][]string{}
	for _, move := range legal {
		stem := stemOf(move)
		if byStem[stem] = append(byStem[stem], move); len(byStem[stem]) == 1 {
			stems = append(stems, stem)
		}
	}
	for _, stem := range stems {
		if stem != "" && len(byStem[stem]) >= minGroupSize {
			groups = append(groups, byStem[stem])
		} else {
			others = append(others, byStem[stem]...)
		}
	}
	return groups, others
}

// groupTitle names a group by what its moves' sentences have in common.
func groupTitle(s ui.Scene, group moveGroup) string {
	return fmt.Sprintf("%s (%d\u00a0choices)", sharedWords(s, group...), len(group))
}

// rangeTitle names a range by what the sentences of its least and its greatest move have in common.
func rangeTitle(s ui.Scene, numbers engine.MoveRange) string {
	return sharedWords(s, fmt.Sprint(numbers.Move, " ", numbers.Least), fmt.Sprint(numbers.Move, " ", numbers.Most))
}

// sharedWords returns the words with which the sentences of some moves all begin and all end, and "…" for those that differ.
func sharedWords(s ui.Scene, moves ...string) string {
	var start, end []string
	for i, move := range moves {
		events, _ := s.Preview(move)
		words := strings.Fields(ui.MoveSentence(events))
		if i == 0 {
			start, end = words, words
			continue
		}
		for len(start) > len(words) || !slices.Equal(start, words[:len(start)]) {
			start = start[:len(start)-1]
		}
		for len(start)+len(end) > len(words) || !slices.Equal(end, words[len(words)-len(end):]) {
			end = end[1:]
		}
	}
	return strings.Join(slices.Concat(start, []string{"…"}, end), " ")
}

// whyNoMoves says why a phone that need not choose has no moves to list.
func whyNoMoves(s ui.Scene) string {
	switch {
	case s.ToMove == nil:
		return "The game is over, so there are no moves to list."
	case s.Cover != "":
		return "The moves could show secrets. Go back to the game, and show the secrets of " + s.Name(s.Cover) + " first."
	case s.Dice != nil:
		return "The game needs a roll of the dice first, so there are no moves to list."
	default:
		return "It is not your move just now, so there are no moves to list."
	}
}
