package gemguardian

import (
	"strings"

	rules "github.com/pegwarden/pegwarden/engine/gemguardian"
)

const (
	// margin is the room above and below the squares, where a fortress's name stands clear of its heroes.
	margin = 11
	// plaqueWidth is that of a fortress's name, which fits the narrowest map. No other name is wider than nameWidth.
	plaqueWidth, nameWidth = 92, 52
)

// label returns the middle of the region's name, which lies wholly within one part of the map, so that no seam cuts it.
// That is on the longest run of the region's plain squares in a row, nearest to its middle. A fortress's is just outside it.
func (r region) label(m rules.Map, parts []tile) (at point, found bool) {
	cells := r.cells(m)
	if len(cells) == 0 || r.names == nil {
		return at, false
	}
	top, bottom, best := cells[0].y, cells[len(cells)-1].y, 0
	width, shortest := nameWidth, 2
	if r.isFortress() {
		width, shortest = plaqueWidth, 1
	}
	for _, part := range parts {
		end := part.corner.plus(part.size)
		for _, cell := range cells {
			if cell.x < part.corner.x || cell.x >= end.x || cell.y < part.corner.y || cell.y >= end.y {
				continue
			}
			row := m.Rows[cell.y][cell.x:end.x]
			run := len(row) - len(strings.TrimLeft(row, r.terrains[:1]))
			if score := 100*run - max(2*cell.y-top-bottom, top+bottom-2*cell.y); run >= shortest && score > best {
				x := min(max(cell.x*unit+run*unit/2, part.corner.x*unit+width/2), end.x*unit-width/2)
				at, best = point{x, cell.y*unit + unit/2}, score
			}
		}
	}
	switch {
	case !r.isFortress():
	case bottom == len(m.Rows)-1 && (top > 0 || r.terrains == "S"):
		at.y = len(m.Rows)*unit + margin/2
	default:
		at.y = top*unit - margin/2
	}
	return at, best > 0
}
