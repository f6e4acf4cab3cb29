package gemguardian

import (
	"fmt"
	"slices"

	rules "github.com/pegwarden/pegwarden/engine/gemguardian"
)

const (
	// printedSquare is in millimetres. So many of them fit both A4 and Letter.
	printedSquare        = 25
	mostAcross, mostDown = 7, 9
)

// tile is one printed page of the map, in squares.
type tile struct{ corner, size point }

// tilesOf cuts a map into as few pages as it can, as evenly as it can.
func tilesOf(m rules.Map) (tiles []tile) {
	whole := point{len(m.Rows[0]), len(m.Rows)}
	pages := point{(whole.x + mostAcross - 1) / mostAcross, (whole.y + mostDown - 1) / mostDown}
	cut := func(x, y int) point { return point{x * whole.x / pages.x, y * whole.y / pages.y} }
	for y := range pages.y {
		for x := range pages.x {
			from, to := cut(x, y), cut(x+1, y+1)
			tiles = append(tiles, tile{from, point{to.x - from.x, to.y - from.y}})
		}
	}
	return tiles
}

func (t tile) viewBox() string {
	return fmt.Sprint(t.corner.x*unit, t.corner.y*unit, t.size.x*unit, t.size.y*unit)
}

func (t tile) caption(m rules.Map) string {
	return m.Square(t.corner.x, t.corner.y) + " to " + m.Square(t.corner.x+t.size.x-1, t.corner.y+t.size.y-1)
}

func millimetres(squares int) string { return fmt.Sprint(squares*printedSquare, "mm") }

// countersOf lists every piece that a side can have.
func countersOf(start rules.View, side string) []rules.Piece {
	counters := slices.DeleteFunc(slices.Clone(start.Pieces), func(piece rules.Piece) bool { return piece.Side != side })
	for _, beast := range []string{"red dragon", "blue dragon", "gorgon", "giant"} {
		counters = append(counters, rules.Piece{ID: beast, Side: side, Kind: beast})
	}
	for _, animal := range []string{"eagle", "bear", "otter"} {
		counters = append(counters, rules.Piece{ID: animal, Side: side, Kind: animal, Hero: true})
	}
	return append(counters, rules.Piece{ID: "twin", Side: side, Kind: "twin", Hero: true})
}

// markers go beside a piece, or under it.
var markers = []struct {
	mark
	copies int
}{
	{mark{"Gem", "gg-gem", "gem"}, 1},
	{mark{"No gem", "gg-close", ""}, 5},
	{mark{"Wounded", "gg-wound", "ill"}, 6},
	{mark{"Poisoned", "gg-poison", "ill"}, 3},
	{mark{"Frozen", iconOf("freezing"), "ill"}, 3},
	{mark{"Water", "gg-water", "wet"}, 8},
	{mark{"Speed", iconOf("speed"), ""}, 2},
	{mark{"Flying", iconOf("flying"), ""}, 3},
	{mark{"Shield", iconOf("shield"), ""}, 3},
	{mark{"Strength", iconOf("strength"), ""}, 3},
	{mark{"Army", iconOf("multiplication"), ""}, 2},
	{mark{"Lamp", iconOf("genie"), ""}, 2},
}
