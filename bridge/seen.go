package bridge

import (
	"errors"
	"image"

	"github.com/pegwarden/pegwarden/bridge/internal/journal"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/handful"
)

// seenThrow is a throw that a watching camera saw.
type seenThrow struct {
	frame image.Image
	// dice are only those that were thrown, in frame's pixels.
	dice []seedice.Die
	// doubt is a sentence for players. It is empty if the camera is sure.
	doubt string
}

var errTooManyDice = errors.New("too many dice")

// takeSeen logs a throw that the camera is sure of, in one transaction. table is nil if the camera serves no game.
// The frame is not used after it has returned.
func (b *Bridge) takeSeen(table *Table, seen seenThrow) error {
	if seen.doubt != "" || len(seen.dice) == 0 {
		return nil
	}
	dice := make([]handful.Die, len(seen.dice))
	for i, die := range seen.dice {
		dice[i] = handful.Die{Face: die.Face, Black: die.Black}
	}
	if table == nil {
		var change journal.Change
		for _, roll := range b.cameraRolls(dice) {
			change.Rolls = append(change.Rolls, roll.row(0))
		}
		defer b.announce()
		return storageFailure(b.journal.Save(change))
	}
	return table.update(func(d *draft) error {
		counted, plain := d.need(d.game.View(engine.Spectator).Dice).Counted(dice)
		if !plain {
			return errTooManyDice
		}
		for _, roll := range b.cameraRolls(dice) {
			if counted -= len(roll.Faces); counted < 0 || d.Amending != nil {
				d.setAside(roll)
			} else if err := d.throw(roll); err != nil {
				return err
			}
		}
		return nil
	})
}

func (b *Bridge) cameraRolls(dice []handful.Die) (rolls []Roll) {
	for _, throw := range handful.Split(dice) {
		var faces []int
		for _, at := range throw {
			faces = append(faces, dice[at].Face)
		}
		rolls = append(rolls, b.newRoll(cameraRoll, map[int]string{1: white, 2: black}[len(faces)], faces))
	}
	return rolls
}
