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
	// flap is the width, in the picture's units, of the strip that the next tile is taped over.
	flap = 8
)

// tile is one printed page of the map, in squares.
type tile struct{ corner, size point }

func wholeOf(m rules.Map) tile { return tile{size: point{len(m.Rows[0]), len(m.Rows)}} }

// tilesOf cuts a map into as few pages as it can, as evenly as it can.
func tilesOf(m rules.Map) (tiles []tile) {
	whole := wholeOf(m).size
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

// box is a rectangle in the picture's units.
type box struct{ corner, size point }

func (b box) path() string {
	return fmt.Sprintf("M%vh%dv%dh%dz", b.corner, b.size.x, b.size.y, -b.size.x)
}

// shown is the tile's squares, with the map's margin if it is at the top or the bottom.
func (t tile) shown(m rules.Map) box {
	b := box{point{t.corner.x * unit, t.corner.y * unit}, point{t.size.x * unit, t.size.y * unit}}
	if t.corner.y == 0 {
		b.corner.y, b.size.y = -margin, b.size.y+margin
	}
	if t.corner.y+t.size.y == len(m.Rows) {
		b.size.y += margin
	}
	return b
}

// printed is shown, with a flap to the right and below wherever another tile follows.
func (t tile) printed(m rules.Map) box {
	b := t.shown(m)
	if t.corner.x+t.size.x < len(m.Rows[0]) {
		b.size.x += flap
	}
	if t.corner.y+t.size.y < len(m.Rows) {
		b.size.y += flap
	}
	return b
}

func (t tile) caption(m rules.Map) string {
	return m.Square(t.corner.x, t.corner.y) + " to " + m.Square(t.corner.x+t.size.x-1, t.corner.y+t.size.y-1)
}

func millimetres(units int) string { return fmt.Sprintf("%.2fmm", float64(units)*printedSquare/unit) }

// countersOf lists every piece that a side can have.
func countersOf(start rules.View, side string) []rules.Piece {
	counters := slices.DeleteFunc(slices.Clone(start.Pieces), func(piece rules.Piece) bool { return piece.Side != side })
	for _, beast := range []string{"red dragon", "blue dragon", "gorgon", "giant"} {
		counters = append(counters, rules.Piece{ID: beast, Side: side, Kind: beast})
	}
	for _, animal := range animalKinds {
		counters = append(counters, rules.Piece{ID: animal, Side: side, Kind: animal, Hero: true})
	}
	return append(counters, rules.Piece{ID: "twin", Side: side, Kind: "twin", Hero: true})
}

// markers go beside a piece, or under it.
var markers = []struct {
	mark
	copies int
	// onScreen is true of one that the app shows as a badge on a piece.
	onScreen bool
}{
	{mark{"Gem", "gg-gem", "gem"}, 1, false},
	{mark{"No gem", "gg-close", ""}, 5, false},
	{mark{"Wounded", "gg-wound", "ill"}, 8, true},
	{mark{"Poisoned", "gg-poison", "ill"}, 3, true},
	{mark{"Frozen", "freezing", "ill"}, 3, true},
	{mark{"Water", "gg-water", "wet"}, 12, true},
	{mark{"Speed", "speed", ""}, 2, true},
	{mark{"Flying", "flying", ""}, 3, true},
	{mark{"Shield", "shield", ""}, 3, true},
	{mark{"Strength", "strength", ""}, 3, true},
	{mark{"Army", "multiplication", ""}, 2, true},
	{mark{"Invisible", "invisibility", ""}, 2, false},
	{mark{"Lake walker", "gg-otter", ""}, 2, true},
	{mark{"Frozen lake", "freezing", "wet"}, 1, false},
	{mark{"Wish", "genie", ""}, 6, false},
}
