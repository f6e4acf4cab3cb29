package gemguardian

import (
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	rules "github.com/pegwarden/pegwarden/engine/gemguardian"
)

func sampleMaps(t *testing.T) []rules.Map {
	t.Helper()
	game, err := engine.Start(gameID, nil)
	if err != nil {
		t.Fatal(err)
	}
	widest := slices.Concat([]string{strings.Repeat("N", 20)}, slices.Repeat([]string{"ssssmmmm~~~~ffffcccc"}, 28), []string{strings.Repeat("S", 20)})
	return []rules.Map{stateOf(game.View(engine.Spectator)).Map, {Rows: widest}, {Rows: []string{"....", "NNNN", "NN..", "~~~~", "SSSS", "SSS.", "...."}}}
}

func TestNoSeamOfThePrintedMapCutsAName(t *testing.T) {
	for _, m := range sampleMaps(t) {
		for _, r := range regions {
			at, found := r.label(m, tilesOf(m))
			half := map[bool]point{true: {plaqueWidth / 2, 5}, false: {nameWidth / 2, unit / 2}}[r.isFortress()]
			holds := func(part tile) bool {
				b := part.shown(m)
				return at.x-half.x >= b.corner.x && at.x+half.x <= b.corner.x+b.size.x && at.y-half.y >= b.corner.y && at.y+half.y <= b.corner.y+b.size.y
			}
			if found != (r.names != nil && len(r.cells(m)) > 0) || found && !slices.ContainsFunc(tilesOf(m), holds) {
				t.Errorf("on a map of %d rows, the name of the %s is missing, or is cut at %v", len(m.Rows), r.class, at)
			}
		}
	}
}

func TestAFortressIsNamedClearOfItsHeroes(t *testing.T) {
	for _, m := range sampleMaps(t) {
		for _, r := range slices.DeleteFunc(slices.Clone(regions), func(r region) bool { return !r.isFortress() }) {
			at, found := r.label(m, []tile{wholeOf(m)})
			covers := func(cell point) bool { return at.y+5 > cell.y*unit && at.y-5 < (cell.y+1)*unit }
			if !found || slices.ContainsFunc(r.cells(m), covers) {
				t.Errorf("on a map of %d rows, the name of the %s is missing, or is in it at %v", len(m.Rows), r.class, at)
			}
		}
	}
}

func TestAPartOfThePrintedMapHasAFlapWhereverAnotherFollows(t *testing.T) {
	m := sampleMaps(t)[0]
	var flaps []point
	for _, part := range tilesOf(m) {
		flaps = append(flaps, point{part.printed(m).size.x - part.shown(m).size.x, part.printed(m).size.y - part.shown(m).size.y})
	}
	if want := []point{{flap, flap}, {0, flap}, {flap, 0}, {0, 0}}; !slices.Equal(flaps, want) {
		t.Errorf("the flaps are %v, want %v", flaps, want)
	}
}
