package storetest

import (
	"fmt"
	"math"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

func rollsAreListed(t *testing.T, s store.Store) {
	var rolls []store.Roll
	for _, entry := range []int{2, 1, 0, 2, 3} {
		roll := newRoll(s.NumberRoll())
		roll.Game, roll.Entry = "a", entry
		rolls = append(rolls, roll)
	}
	// Two tables may save their rolls in another order than they numbered them.
	save(t, s, store.Change{Game: newGame("a"), Rolls: rolls[3:]})
	save(t, s, store.Change{Rolls: rolls[:3]})
	got(s.RollsAfter(0, 9)).want(t, rolls)
	got(s.RollsAfter(2, 2)).want(t, rolls[2:4])
	got(s.RollsBefore(4, 2)).want(t, []store.Roll{rolls[2], rolls[1]})
	got(s.RollsOfEntries("a", 0, 2)).want(t, []store.Roll{rolls[1], rolls[0], rolls[3]})
	got(s.RollsOfEntries("b", 0, 9)).want(t, nil)
}

func talliesFollowCorrections(t *testing.T, s store.Store) {
	tally := func(faces string, count int) store.Tally {
		return store.Tally{Source: "camera", Colour: "white", Faces: faces, Count: count}
	}
	corrected, disowned := newRoll(1), newRoll(2)
	save(t, s, store.Change{Rolls: []store.Roll{corrected, disowned}})
	got(s.Tallies()).want(t, []store.Tally{tally("3", 2)})
	corrected.Faces, corrected.Misread = "2", "3"
	save(t, s, store.Change{Rolls: []store.Roll{corrected}})
	got(s.Tallies()).want(t, []store.Tally{tally("2", 1), tally("3", 1)})
	disowned.Disowned = true
	save(t, s, store.Change{Rolls: []store.Roll{disowned}})
	got(s.Tallies()).want(t, []store.Tally{tally("2", 1)})
	got(s.RollsAfter(0, 9)).want(t, []store.Roll{corrected, disowned})
}

func oldestPicturesGoFirst(t *testing.T, s store.Store) {
	pictureOf := func(roll int64) store.Picture {
		return store.Picture{Roll: roll, JPEG: fmt.Append(nil, "picture ", roll)}
	}
	change := store.Change{Rolls: []store.Roll{newRoll(1), newRoll(2), newRoll(3), newRoll(4)}}
	// The first roll's picture is replaced, which makes it newer than the second's. Replacements count towards the limit.
	change.Pictures = []store.Picture{pictureOf(1), pictureOf(2), pictureOf(1), pictureOf(3)}
	for len(change.Pictures) < store.MaxPictures+2 {
		change.Pictures = append(change.Pictures, pictureOf(4))
	}
	save(t, s, change)
	for i := range change.Rolls {
		change.Rolls[i].Pictured = i != 1
	}
	got(s.RollsBefore(math.MaxInt64, 1)).want(t, change.Rolls[3:])
	got(s.RollsAfter(0, 9)).want(t, change.Rolls)
	got(s.Picture(1)).want(t, pictureOf(1).JPEG)
	got(s.Picture(2)).want(t, nil)
}

func newSighting(id, game string) *store.Sighting {
	return &store.Sighting{ID: id, Game: game, Facts: "{}", Picture: []byte("dice")}
}

func gameHasOneSighting(t *testing.T, s store.Store) {
	for _, sighting := range []*store.Sighting{newSighting("old", "a"), newSighting("loose", ""), newSighting("new", "a")} {
		save(t, s, store.Change{Sighting: sighting})
	}
	got(s.Sighting("old")).want(t, nil)
	got(s.Sighting("new")).want(t, newSighting("new", "a"))
	got(s.Sighting("")).want(t, newSighting("loose", ""))
	save(t, s, store.Change{Settled: "loose"})
	got(s.Sighting("")).want(t, nil)
}

func latestSightingsKeepPictures(t *testing.T, s store.Store) {
	for i := range store.MaxSightingPictures + 1 {
		save(t, s, store.Change{Sighting: newSighting(fmt.Sprint(i), fmt.Sprint("game ", i))})
	}
	got(s.Sighting("0")).want(t, &store.Sighting{ID: "0", Game: "game 0", Facts: "{}"})
	got(s.Sighting("1")).want(t, newSighting("1", "game 1"))
}
