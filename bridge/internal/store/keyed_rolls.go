package store

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
)

// roll returns a logged roll, and whether there is one.
func (tx *transaction) roll(number int64) (roll loggedRoll, found bool) {
	found = number <= tx.counts().lastRoll && tx.get(rollKeys.numbered(number), roll.fields()...)
	return roll, found
}

func (tx *transaction) putRoll(roll loggedRoll) {
	tx.put(rollKeys.numbered(roll.Number), roll.fields()...)
}

func (tx *transaction) saveRolls(rolls []Roll) {
	// A battle has many rolls, whose tallies are best read together.
	tallies := make([]string, len(rolls))
	for i, roll := range rolls {
		tallies[i] = tallyKey(roll)
	}
	slices.Sort(tallies)
	tx.values(slices.Compact(tallies)...)
	for _, roll := range rolls {
		tx.saveRoll(roll)
	}
}

// saveRoll adds a roll, or amends one. When, how and for which game it was thrown never change.
func (tx *transaction) saveRoll(roll Roll) {
	logged, isAmended := tx.roll(roll.Number)
	if isAmended {
		tx.tally(logged.Roll, -1)
	} else {
		logged.Roll = roll
		tx.count(func(c *counts) { c.lastRoll = max(c.lastRoll, roll.Number) })
	}
	if game := tx.lineOf(logged.Game); game == nil {
		logged.Game = ""
	} else {
		tx.remove(rollsOfEntry(game.Number, logged.Entry).numbered(roll.Number))
		tx.put(rollsOfEntry(game.Number, roll.Entry).numbered(roll.Number), &roll.Number)
		if roll.Entry > game.lastRolled {
			game.lastRolled = roll.Entry
			tx.putLine(game)
		}
	}
	logged.Faces, logged.Misread, logged.Disowned, logged.Entry = roll.Faces, roll.Misread, roll.Disowned, roll.Entry
	tx.tally(logged.Roll, +1)
	tx.putRoll(logged)
}

// tally keeps the counts of the rolls that stand, so that the charts never read the whole log.
func (tx *transaction) tally(roll Roll, change int) {
	if roll.Disowned {
		return
	}
	tally := Tally{Source: roll.Source, Colour: roll.Colour, Faces: roll.Faces}
	tx.get(tallyKey(roll), tallyFields(&tally)...)
	if tally.Count += change; tally.Count == 0 {
		tx.remove(tallyKey(roll))
	} else {
		tx.put(tallyKey(roll), tallyFields(&tally)...)
	}
}

func (tx *transaction) savePicture(picture Picture) {
	roll, found := tx.roll(picture.Roll)
	if !found {
		tx.fail(fmt.Errorf("there is no roll %d to keep a picture of", picture.Roll))
	} else if picture.JPEG == nil {
		tx.fail(fmt.Errorf("the picture of roll %d is missing", picture.Roll))
	}
	if roll.picture != 0 {
		tx.remove(pictureKeys.numbered(roll.picture))
	}
	roll.picture = tx.count(func(c *counts) { c.pictures++ }).pictures
	tx.put(pictureKeys.numbered(roll.picture), &roll.Number, &picture.JPEG)
	tx.putRoll(roll)
	if roll.picture > MaxPictures {
		tx.removePicture(pictureKeys.numbered(roll.picture - MaxPictures))
	}
}

func (tx *transaction) removePicture(key string) {
	var number int64
	if !tx.get(key, &number) {
		return
	}
	tx.remove(key)
	if roll, found := tx.roll(number); found {
		roll.picture = 0
		tx.putRoll(roll)
	}
}

func (tx *transaction) decodeRoll(value []byte) (roll loggedRoll) {
	tx.decode(value, roll.fields()...)
	roll.Pictured = roll.picture != 0
	return roll
}

// rollsListedIn returns the rolls in a range of gameRollKeys.
func (tx *transaction) rollsListedIn(within keyvalue.Range) (rolls []loggedRoll) {
	var listed []string
	for _, row := range tx.scan(within, keyvalue.Ascending, -1) {
		var number int64
		tx.decode(row.Value, &number)
		listed = append(listed, rollKeys.numbered(number))
	}
	for _, value := range tx.values(listed...) {
		rolls = append(rolls, tx.decodeRoll(value))
	}
	return rolls
}

func (k *Keyed) listRolls(within keyvalue.Range, order keyvalue.Order, limit int) ([]Roll, error) {
	return query(k, func(tx *transaction) (rolls []Roll) {
		for _, row := range tx.scan(within, order, limit) {
			rolls = append(rolls, tx.decodeRoll(row.Value).Roll)
		}
		return rolls
	})
}

// NumberRoll returns the Number for a new roll, so that a game's state can refer to it before it is saved.
func (k *Keyed) NumberRoll() int64 { return k.lastRoll.Add(1) }

// RollsAfter lists the rolls after a number, oldest first.
func (k *Keyed) RollsAfter(number int64, limit int) ([]Roll, error) {
	return k.listRolls(rollKeys.above(number), keyvalue.Ascending, limit)
}

// RollsBefore lists the rolls before a number, newest first.
func (k *Keyed) RollsBefore(number int64, limit int) ([]Roll, error) {
	return k.listRolls(rollKeys.below(number), keyvalue.Descending, limit)
}

// RollsOfEntries lists the throws that a game's entries from first to last were gathered from, by entry and then by number.
func (k *Keyed) RollsOfEntries(id string, first, last int) ([]Roll, error) {
	first = max(first, 1)
	return query(k, func(tx *transaction) (rolls []Roll) {
		// It is asked whenever a log is drawn, and a game with no dice need read nothing.
		game := tx.lineOf(id)
		if game == nil || first > game.lastRolled {
			return nil
		}
		for _, roll := range tx.rollsListedIn(keyvalue.Range{From: rollsOfEntry(game.Number, first).all().From, To: rollsOfEntry(game.Number, last).all().To}) {
			rolls = append(rolls, roll.Roll)
		}
		return rolls
	})
}

// Tallies counts the whole log, by source, colour and faces.
func (k *Keyed) Tallies() ([]Tally, error) {
	return query(k, func(tx *transaction) (tallies []Tally) {
		for _, row := range tx.all(tallyKeys) {
			var tally Tally
			tx.decode(row.Value, tallyFields(&tally)...)
			tallies = append(tallies, tally)
		}
		slices.SortFunc(tallies, func(a, b Tally) int {
			return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Colour, b.Colour), cmp.Compare(a.Faces, b.Faces))
		})
		return tallies
	})
}

// Picture returns a roll's picture, or nil.
func (k *Keyed) Picture(number int64) ([]byte, error) {
	return query(k, func(tx *transaction) (jpeg []byte) {
		if roll, _ := tx.roll(number); roll.picture != 0 {
			tx.get(pictureKeys.numbered(roll.picture), new(int64), &jpeg)
		}
		return jpeg
	})
}
