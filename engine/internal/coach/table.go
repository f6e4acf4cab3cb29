package coach

import (
	"github.com/pegwarden/pegwarden/engine/internal/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// entry is what a search of some depth found out about a position: its score is from low to high.
type entry struct {
	check     uint64
	low, high int16
	depth     int8
	best      pegs.Move
}

// table remembers positions. One half of a key picks the slot and the other must match, so two
// positions are confused about once in 2^64 lookups.
type table []entry

// slot returns the position's entry, or else an empty one that may be stored there.
func (t table) slot(key sixgods.Key) (slot *entry, found bool) {
	pair := t[key[0]%uint64(len(t))&^1:][:2]
	for i := range pair {
		if pair[i].check == key[1] {
			return &pair[i], true
		}
	}
	if pair[1].depth < pair[0].depth {
		return &pair[1], false
	}
	return &pair[0], false
}

// shift counts a win's turns from further up or down the line, as the table keeps them from the position itself.
func shift(score, turns int) int {
	switch {
	case score >= minWin:
		return score + turns
	case score <= -minWin:
		return score - turns
	default:
		return score
	}
}
