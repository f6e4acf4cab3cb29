package gemguardian

import (
	"fmt"
	"slices"
	"strings"

	rules "github.com/pegwarden/pegwarden/engine/gemguardian"
)

// unit is the side of a square in the picture.
const unit = 24

type point struct{ x, y int }

func (p point) plus(other point) point { return point{p.x + other.x, p.y + other.y} }

// region is a kind of country, drawn as one shape.
type region struct {
	class string
	// terrains are its characters in a map.
	terrains string
	// names are the lines of its label.
	names []string
	// built is true if it has straight edges.
	built bool
}

var regions = []region{
	{class: "swamp", terrains: "s", names: []string{"Swamps of", "Sadness"}},
	{class: "desert", terrains: "d", names: []string{"Desert", "of Doom"}},
	{class: "forest", terrains: "fW", names: []string{"Forest", "of Fear"}},
	{class: "canyon", terrains: "cC", names: []string{"Canyons", "of Chaos"}},
	{class: "mountain", terrains: "m!", names: []string{"Mountains", "of Misery"}},
	{class: "lake", terrains: "~", names: []string{"Lake of", "the Lost"}},
	{class: "ward", terrains: "=", names: []string{"The Ward"}, built: true},
	{class: "keep-north", terrains: "N", names: []string{"Fortress of the North"}, built: true},
	{class: "keep-south", terrains: "S", names: []string{"Fortress of the South"}, built: true},
	{class: "rock", terrains: "#"},
}

// landmarks are the squares that have a symbol of their own.
var landmarks = map[rune]string{'P': "portal", 'O': "oasis", 'W': "well", 'C': "cave", '!': "ledge"}

func sizeOf(m rules.Map) point { return point{len(m.Rows[0]) * unit, len(m.Rows) * unit} }

// cornerOf is the top left of a square in the picture.
func cornerOf(m rules.Map, square string) point {
	x, y := m.Locate(square)
	return point{x * unit, y * unit}
}

func centreOf(m rules.Map, square string) point {
	return cornerOf(m, square).plus(point{unit / 2, unit / 2})
}

// String is the point as an attribute has it.
func (p point) String() string { return fmt.Sprint(p.x, p.y) }

func (p point) translate() string { return fmt.Sprintf("translate(%d %d)", p.x, p.y) }

func (r region) isFortress() bool { return strings.HasPrefix(r.class, "keep") }

func (r region) cells(m rules.Map) (cells []point) {
	for y, row := range m.Rows {
		for x := range row {
			if strings.IndexByte(r.terrains, row[x]) >= 0 {
				cells = append(cells, point{x, y})
			}
		}
	}
	return cells
}

// outlines traces the edges of some cells, clockwise, as lists of the grid's corners.
func outlines(cells []point) (all [][]point) {
	type edge struct{ from, to point }
	corners := [...]point{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}
	across := [...]point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}
	inside := map[point]bool{}
	for _, cell := range cells {
		inside[cell] = true
	}
	var edges []edge
	for _, cell := range cells {
		for side, step := range across {
			if !inside[cell.plus(step)] {
				edges = append(edges, edge{cell.plus(corners[side]), cell.plus(corners[side+1])})
			}
		}
	}
	for len(edges) > 0 {
		var loop []point
		for i := 0; i >= 0; {
			taken := edges[i]
			loop, edges = append(loop, taken.from), slices.Delete(edges, i, i+1)
			i = slices.IndexFunc(edges, func(e edge) bool { return e.from == taken.to })
		}
		all = append(all, loop)
	}
	return all
}

// squarePath outlines some cells exactly.
func squarePath(cells []point) string {
	var path strings.Builder
	for _, loop := range outlines(cells) {
		fmt.Fprintf(&path, "M%d %d", loop[0].x*unit, loop[0].y*unit)
		for i := 1; i < len(loop); i++ {
			before, at, after := loop[i-1], loop[i], loop[(i+1)%len(loop)]
			if before.y == at.y && at.y != after.y {
				fmt.Fprint(&path, "H", at.x*unit)
			} else if before.x == at.x && at.x != after.x {
				fmt.Fprint(&path, "V", at.y*unit)
			}
		}
		path.WriteString("z")
	}
	return path.String()
}

// towers is a dot at each corner of the region.
func (r region) towers(m rules.Map) string {
	var path strings.Builder
	for _, loop := range outlines(r.cells(m)) {
		for i, at := range loop {
			if before, after := loop[(i+len(loop)-1)%len(loop)], loop[(i+1)%len(loop)]; before.x != after.x && before.y != after.y {
				fmt.Fprintf(&path, "M%d %dh0", at.x*unit, at.y*unit)
			}
		}
	}
	return path.String()
}

// path outlines the region. Natural borders are rounded and wander a little, by an amount that
// depends only on the corner, so that neighbours still meet.
func (r region) path(m rules.Map) string {
	if r.built {
		return squarePath(r.cells(m))
	}
	var path strings.Builder
	for _, loop := range outlines(r.cells(m)) {
		middle := func(i int) point {
			sum := loop[i%len(loop)].plus(loop[(i+1)%len(loop)])
			return point{sum.x * unit / 2, sum.y * unit / 2}
		}
		fmt.Fprintf(&path, "M%d %d", middle(0).x, middle(0).y)
		for i := range loop {
			corner, from, to := loop[(i+1)%len(loop)], middle(i), middle(i+1)
			pull := point{jitter(corner.x, len(m.Rows[0]), corner.x*7+corner.y*5), jitter(corner.y, len(m.Rows), corner.x*5+corner.y*corner.y)}
			fmt.Fprintf(&path, "q%d %d %d %d", pull.x-from.x, pull.y-from.y, to.x-from.x, to.y-from.y)
		}
	}
	return strings.ReplaceAll(path.String(), " -", "-")
}

// jitter shifts one coordinate of a corner. At the map's edge it goes outwards, so that no gap shows there.
func jitter(line, last, seed int) int {
	switch line {
	case 0:
		return -unit / 4
	case last:
		return last*unit + unit/4
	default:
		return line*unit + (seed%3-1)*2
	}
}

func cellsOf(m rules.Map, squares []string) []point {
	cells := make([]point, len(squares))
	for i, square := range squares {
		cells[i].x, cells[i].y = m.Locate(square)
	}
	return cells
}

// boundingBox returns the part of the picture that some squares take up, with a margin, as data-close-up has it.
func boundingBox(m rules.Map, squares []string) string {
	const border = unit / 4
	low, high := sizeOf(m), point{}
	for _, square := range squares {
		at := cornerOf(m, square)
		low, high = point{min(low.x, at.x), min(low.y, at.y)}, point{max(high.x, at.x+unit), max(high.y, at.y+unit)}
	}
	return fmt.Sprint(low.x-border, low.y-border, high.x-low.x+2*border, high.y-low.y+2*border)
}

// shadeAround covers the map, but for some areas.
func shadeAround(m rules.Map, areas []area) string {
	path := fmt.Sprintf("M0 0h%dv%dH0z", sizeOf(m).x, sizeOf(m).y)
	for _, a := range areas {
		path += squarePath(cellsOf(m, a.direct)) + squarePath(cellsOf(m, a.confirmed))
	}
	return path
}

// openingsPath outlines the squares from which a piece could attack.
func openingsPath(m rules.Map, openings []rules.Opening) string {
	squares := make([]string, len(openings))
	for i, opening := range openings {
		squares[i] = opening.Square
	}
	return squarePath(cellsOf(m, squares))
}
