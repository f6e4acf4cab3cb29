package store

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
)

// memoryRolls is the dice log of a Memory.
type memoryRolls struct {
	// log is in order of Number.
	log []Roll
	// pictures are by roll. pictureOrder has the rolls of the last MaxPictures that were saved, oldest first.
	pictures      map[int64]memoryPicture
	pictureOrder  []int64
	picturesSaved int
}

type memoryPicture struct {
	// sequence counts the pictures saved, so that one which was replaced does not take its replacement with it when it expires.
	sequence int
	jpeg     []byte
}

// find returns where a roll is or belongs, and whether it is there.
func (r *memoryRolls) find(number int64) (int, bool) {
	return slices.BinarySearchFunc(r.log, number, func(roll Roll, number int64) int { return cmp.Compare(roll.Number, number) })
}

// save adds a roll, or amends one. When, how and for which game it was thrown never change.
func (r *memoryRolls) save(roll Roll) {
	at, found := r.find(roll.Number)
	if !found {
		roll.At = storedTime(roll.At)
		r.log = slices.Insert(r.log, at, roll)
		return
	}
	stored := &r.log[at]
	stored.Faces, stored.Misread, stored.Disowned, stored.Entry = roll.Faces, roll.Misread, roll.Disowned, roll.Entry
}

// checkPictures refuses a picture that is missing, or whose roll is neither stored nor being added.
func (r *memoryRolls) checkPictures(pictures []Picture, adding []Roll) error {
	added := map[int64]bool{}
	for _, roll := range adding {
		added[roll.Number] = true
	}
	for _, picture := range pictures {
		if _, found := r.find(picture.Roll); !found && !added[picture.Roll] {
			return fmt.Errorf("there is no roll %d to keep a picture of", picture.Roll)
		}
		if picture.JPEG == nil {
			return fmt.Errorf("the picture of roll %d is missing", picture.Roll)
		}
	}
	return nil
}

func (r *memoryRolls) savePicture(picture Picture) {
	r.picturesSaved++
	r.pictures[picture.Roll] = memoryPicture{r.picturesSaved, slices.Clone(picture.JPEG)}
	if r.pictureOrder = append(r.pictureOrder, picture.Roll); len(r.pictureOrder) > MaxPictures {
		if oldest := r.pictureOrder[0]; r.pictures[oldest].sequence == r.picturesSaved-MaxPictures {
			delete(r.pictures, oldest)
		}
		r.pictureOrder = r.pictureOrder[1:]
	}
}

// list returns copies of the first rolls that match, up to a limit. A negative limit is none.
func (r *memoryRolls) list(rolls iter.Seq2[int, Roll], limit int, matches func(Roll) bool) (found []Roll) {
	for _, roll := range rolls {
		if len(found) == limit {
			break
		}
		if matches(roll) {
			_, roll.Pictured = r.pictures[roll.Number]
			found = append(found, roll)
		}
	}
	return found
}

// NumberRoll returns the Number for a new roll, so that a game's state can refer to it before it is saved.
func (m *Memory) NumberRoll() int64 { return m.lastRoll.Add(1) }

// RollsAfter lists the rolls after a number, oldest first.
func (m *Memory) RollsAfter(number int64, limit int) ([]Roll, error) {
	return read(m, func() []Roll {
		return m.rolls.list(slices.All(m.rolls.log), limit, func(roll Roll) bool { return roll.Number > number })
	})
}

// RollsBefore lists the rolls before a number, newest first.
func (m *Memory) RollsBefore(number int64, limit int) ([]Roll, error) {
	return read(m, func() []Roll {
		return m.rolls.list(slices.Backward(m.rolls.log), limit, func(roll Roll) bool { return roll.Number < number })
	})
}

// RollsOfEntries lists the throws that a game's entries from first to last were gathered from, by entry and then by number.
func (m *Memory) RollsOfEntries(game string, first, last int) ([]Roll, error) {
	return read(m, func() []Roll {
		if m.games.byID[game] == nil {
			return nil
		}
		rolls := m.rolls.list(slices.All(m.rolls.log), -1, func(roll Roll) bool {
			return roll.Game == game && roll.Entry >= max(first, 1) && roll.Entry <= last
		})
		slices.SortStableFunc(rolls, func(a, b Roll) int { return cmp.Compare(a.Entry, b.Entry) })
		return rolls
	})
}

// Tallies counts the whole log, by source, colour and faces.
func (m *Memory) Tallies() ([]Tally, error) {
	return read(m, func() []Tally {
		counts := map[Tally]int{}
		for _, roll := range m.rolls.log {
			if !roll.Disowned {
				counts[Tally{Source: roll.Source, Colour: roll.Colour, Faces: roll.Faces}]++
			}
		}
		tallies := slices.SortedFunc(maps.Keys(counts), func(a, b Tally) int {
			return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Colour, b.Colour), cmp.Compare(a.Faces, b.Faces))
		})
		for i, kind := range tallies {
			tallies[i].Count = counts[kind]
		}
		return tallies
	})
}

// Picture returns a roll's picture, or nil.
func (m *Memory) Picture(roll int64) ([]byte, error) {
	return read(m, func() []byte { return slices.Clone(m.rolls.pictures[roll].jpeg) })
}
