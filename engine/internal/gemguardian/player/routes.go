package player

import (
	"slices"
	"strings"
	"sync/atomic"

	public "github.com/pegwarden/pegwarden/engine/gemguardian"
)

const (
	// stepTurns is the part of a turn that a plain square takes, at an average roll.
	stepTurns = 1 / 3.5
	noRoute   = 50
)

// routes gives the turns that a northern hero needs from each square to the southern fortress.
type routes struct {
	public.Map
	// dry is for a hero with no water, and watered for one with.
	dry, watered [][]float64
}

// latestRoutes spares each move of a game from working them out again.
var latestRoutes atomic.Pointer[routes]

func routesOf(m public.Map) *routes {
	if r := latestRoutes.Load(); r != nil && slices.Equal(r.Rows, m.Rows) {
		return r
	}
	r := &routes{Map: m}
	r.watered = r.solve(true)
	r.dry = r.solve(false)
	latestRoutes.Store(r)
	return r
}

// turns supposes that the hero has ended a move on the square.
func (r *routes) turns(p public.Piece, square string) float64 {
	x, y := r.Locate(square)
	if square != p.Square {
		x, y = r.exit(x, y)
	}
	if p.Water || square != p.Square && r.besideWater(x, y) {
		return r.watered[y][x]
	}
	return r.dry[y][x]
}

// exit is where a move that ends on a square leaves the piece.
func (r *routes) exit(x, y int) (int, int) {
	if r.Rows[y][x] != 'P' {
		return x, y
	}
	for otherY, row := range r.Rows {
		for otherX := range row {
			if row[otherX] == 'P' && (otherX != x || otherY != y) {
				return otherX, otherY
			}
		}
	}
	return x, y
}

func (r *routes) around(x, y int) func(func(int, int) bool) {
	return func(yield func(int, int) bool) {
		for nextY := max(y-1, 0); nextY <= min(y+1, len(r.Rows)-1); nextY++ {
			for nextX := max(x-1, 0); nextX <= min(x+1, len(r.Rows[0])-1); nextX++ {
				if !yield(nextX, nextY) {
					return
				}
			}
		}
	}
}

func (r *routes) besideWater(x, y int) bool {
	for nextX, nextY := range r.around(x, y) {
		if r.Rows[nextY][nextX] == 'O' {
			return true
		}
	}
	return false
}

// solve improves every square from its neighbours until none gets better.
func (r *routes) solve(water bool) [][]float64 {
	turns := make([][]float64, len(r.Rows))
	for y, row := range r.Rows {
		turns[y] = slices.Repeat([]float64{noRoute}, len(row))
	}
	for improved := true; improved; {
		improved = false
		for y, row := range r.Rows {
			for x := range row {
				if best := r.bestFrom(turns, x, y, water); best < turns[y][x] {
					turns[y][x], improved = best, true
				}
			}
		}
	}
	return turns
}

func (r *routes) bestFrom(turns [][]float64, x, y int, water bool) float64 {
	if r.Rows[y][x] == 'S' {
		return 0
	}
	// Ending a move early wastes about half of it.
	const halt = 0.4
	best := float64(noRoute)
	for nextX, nextY := range r.around(x, y) {
		terrain, cost := r.Rows[nextY][nextX], stepTurns
		switch {
		case terrain == '#' || terrain == 'd' && !water:
			continue
		case terrain == 'P' && nextX == x && nextY == y:
			// A piece that stands on a portal must step off it to use it.
			continue
		case terrain == '=' || terrain == 'S':
			cost = 1
		case strings.IndexByte("s~", terrain) >= 0:
			cost *= 2
		case strings.IndexByte("P!", terrain) >= 0:
			cost += halt
		}
		endX, endY := r.exit(nextX, nextY)
		best = min(best, cost+turns[endY][endX])
		if !water && r.besideWater(nextX, nextY) {
			best = min(best, cost+halt+r.watered[endY][endX])
		}
	}
	return best
}
