package gemguardian

import (
	"slices"
	"strings"

	public "github.com/pegwarden/pegwarden/engine/gemguardian"
)

// square counts along the rows from the north-west.
type square int16

const (
	nowhere square = -1
	// unseen is where an invisible piece is, to those who do not know.
	unseen square = -2
)

// The terrains that have rules, by their character in a map file (GG-1).
const (
	rock          = '#'
	northFortress = 'N'
	southFortress = 'S'
	ward          = '='
	swamp         = 's'
	lake          = '~'
	portal        = 'P'
	precarious    = '!'
	desert        = 'd'
	wateringHole  = 'O'
	forest        = 'f'
	well          = 'W'
	cave          = 'C'

	grounds  = ".smdf~c"
	terrains = grounds + "#NS=P!OWC"
)

var fortresses = [2]byte{northFortress, southFortress}

// realm is a map that has been checked. Every state of a game shares it.
type realm struct {
	public.Map
	width      int
	terrain    []byte
	names      []string
	points     []point
	neighbours [][]square
	starts     [2][heroCount]square
}

type point struct{ x, y int }

func newRealm(name string, rows []string) *realm {
	r := &realm{Map: public.Map{Name: name, Rows: rows}, width: len(rows[0]), terrain: []byte(strings.Join(rows, ""))}
	for i := range r.terrain {
		r.points = append(r.points, point{i % r.width, i / r.width})
		r.names = append(r.names, r.Square(i%r.width, i/r.width))
	}
	for at := range square(len(r.terrain)) {
		r.neighbours = append(r.neighbours, slices.DeleteFunc(r.within(at, 1), func(other square) bool { return other == at }))
	}
	return r
}

func (r *realm) named(name string) square { return square(slices.Index(r.names, name)) }

func (r *realm) isGround(at square) bool { return strings.IndexByte(grounds, r.terrain[at]) >= 0 }

func (r *realm) inOuterColumn(at square) bool {
	return r.points[at].x == 0 || r.points[at].x == r.width-1
}

// distance counts steps in eight directions.
func (r *realm) distance(from, to square) int {
	a, b := r.points[from], r.points[to]
	return max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y)
}

// direction returns the step that leads from one square to another along a row, a column or a diagonal.
func (r *realm) direction(from, to square) (step square, aligned bool) {
	a, b, steps := r.points[from], r.points[to], r.distance(from, to)
	if steps == 0 || (b.x-a.x)%steps != 0 || (b.y-a.y)%steps != 0 {
		return 0, false
	}
	return (to - from) / square(steps), true
}

func (r *realm) within(centre square, reach int) (squares []square) {
	at := r.points[centre]
	for y := max(at.y-reach, 0); y <= min(at.y+reach, len(r.Rows)-1); y++ {
		for x := max(at.x-reach, 0); x <= min(at.x+reach, r.width-1); x++ {
			squares = append(squares, square(y*r.width+x))
		}
	}
	return squares
}

func (r *realm) near(centre square, reach int, terrain byte) bool {
	return slices.ContainsFunc(r.within(centre, reach), func(at square) bool { return r.terrain[at] == terrain })
}

func (r *realm) all(terrain byte) (squares []square) {
	for at, found := range r.terrain {
		if found == terrain {
			squares = append(squares, square(at))
		}
	}
	return squares
}

func (r *realm) otherPortal(at square) square {
	portals := r.all(portal)
	return portals[0] + portals[1] - at
}

func (r *realm) nameAll(squares []square) []string {
	names := make([]string, len(squares))
	for i, at := range squares {
		names[i] = r.names[at]
	}
	return names
}
