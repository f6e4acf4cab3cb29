package game

import (
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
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

// moveGroup is the moves that share all but their last word.
type moveGroup struct {
	stem  string
	moves []string
}

func groupMoves(legal []string) (groups []moveGroup, others []string) {
	var stems []string
	byStem := map[string][]string{}
	for _, move := range legal {
		stem := move[:max(strings.LastIndex(move, " "), 0)]
		if byStem[stem] = append(byStem[stem], move); len(byStem[stem]) == 1 {
			stems = append(stems, stem)
		}
	}
	for _, stem := range stems {
		if stem != "" && len(byStem[stem]) >= minGroupSize {
			groups = append(groups, moveGroup{stem, byStem[stem]})
		} else {
			others = append(others, byStem[stem]...)
		}
	}
	return groups, others
}
