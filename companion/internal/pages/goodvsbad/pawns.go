package goodvsbad

import (
	"fmt"
	"math"
	"slices"

	rules "github.com/pegwarden/pegwarden/engine/goodvsbad"
)

// pawnRadius is that of a figure, before it is scaled.
const pawnRadius = 10

// What it costs a figure to cover each of these, against 1 for standing a unit further from its space.
const (
	coveringTile, coveringBase, coveringPawn = 3, 6, 12
	// nearerAnother is for each other space that it would seem to stand beside.
	nearerAnother = 35
	offThePicture = 1000
)

// pawn is a figure in the picture. It stands beside its space, so that the space still shows, and points at it.
type pawn struct {
	name             string
	at, space        point
	resting, touring bool
}

// tail is like a speech bubble's, and ends inside the space, short of its number.
func (p pawn) tail(ring track) string {
	along, _ := p.at.towards(p.space)
	across := point{-along.y, along.x}
	return fmt.Sprint("M", p.at.plus(across, 6), "L", p.space.plus(along, -7*ring.scale), "L", p.at.plus(across, -6), "Z")
}

// obstacle is something round that a figure would rather not cover.
type obstacle struct {
	at           point
	radius, cost float64
}

func (t track) figureScale() float64 { return min(1.15, max(t.scale+0.2, 0.9)) }

func (t track) obstacles(spaces []rules.Space) []obstacle {
	all := make([]obstacle, len(spaces))
	for i, space := range spaces {
		all[i] = obstacle{t.spaces[i], tileSize / 2 * t.scale, coveringTile}
		if space.Kind == "base" {
			all[i].radius, all[i].cost = all[i].radius+3, coveringBase
		}
	}
	return all
}

// freeSpotBeside tries spots all round a space, and gives the one where a figure would cover least.
func (t track) freeSpotBeside(space point, taken []obstacle) (best point) {
	const bearings, rings = 16, 4
	radius, least := pawnRadius*t.figureScale(), math.Inf(1)
	beside := tileSize/2*t.scale + 1.2*radius
	for try := range bearings * rings {
		away := beside + radius*float64(try/bearings)
		sin, cos := math.Sincos(2 * math.Pi * float64(try) / bearings)
		spot, cost := space.plus(point{cos, sin}, away), away
		if edge := radius + 5; min(spot.x, spot.y, pictureWidth-spot.x, pictureHeight-spot.y) < edge {
			cost += offThePicture
		}
		for i, o := range taken {
			x, y, apart := spot.x-o.at.x, spot.y-o.at.y, radius+o.radius
			if x*x+y*y < apart*apart {
				cost += o.cost * (apart - math.Hypot(x, y))
			}
			if !t.crowded() && i < len(t.spaces) && o.at != space && x*x+y*y < 1.3*beside*beside {
				cost += nearerAnother
			}
		}
		if cost < least {
			best, least = spot, cost
		}
	}
	return best
}

func (t table) pawns(ring track) (all []pawn) {
	var figures []rules.Figure
	taken := ring.obstacles(t.Spaces)
	for _, p := range t.Players {
		if !p.Left {
			figures = append(figures, p.Figures[:]...)
			taken[t.indexOf(p.Figures[0].At)].cost, taken[t.indexOf(p.Figures[1].At)].cost = coveringPawn, coveringPawn
		}
	}
	for _, f := range figures {
		space := t.indexOf(f.At)
		// With no room beside the track, a figure there would seem to be on the wrong space.
		at := ring.spaces[space]
		if !ring.crowded() || t.Spaces[space].Kind == "base" || slices.ContainsFunc(all, func(other pawn) bool { return other.space == at }) {
			at = ring.freeSpotBeside(at, taken)
		}
		all = append(all, pawn{f.Name, at, ring.spaces[space], f.Rest > 0, f.Tour != nil})
		taken = append(taken, obstacle{at, pawnRadius * ring.figureScale(), coveringPawn})
	}
	return all
}

// figuresKey writes down all that pawns uses of the players, for ui.Reused.
func (t table) figuresKey() string {
	var key []byte
	for _, p := range t.Players {
		for _, f := range p.Figures {
			key = fmt.Appendf(key, "%s %s %t %t %t,", f.Name, f.At, f.Rest > 0, f.Tour != nil, p.Left)
		}
	}
	return string(key)
}
