package bridge

import (
	"fmt"
	"image"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/dicepicture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/handful"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// seenThrow is a throw that a camera saw.
type seenThrow struct {
	frame image.Image
	// dice are only those that were thrown, in frame's pixels. One that a player has added has no Size.
	dice []seedice.Die
	// doubt is a sentence for players. It is empty if the camera is sure.
	doubt string
}

// takeSeen logs a throw that a watching camera is sure of, in one transaction, and asks the players about any other.
// table is nil if the camera serves no game. The frame is not used after it has returned.
func (b *Bridge) takeSeen(table *Table, seen seenThrow) error {
	if seen.doubt == "" && len(seen.dice) == 0 {
		seen.doubt = seedice.NoDice.Advice()
	}
	if seen.doubt != "" {
		return b.askAbout(table, seen)
	}
	throws := seen.throws()
	if table == nil {
		return b.logLooseThrows(throws)
	}
	err := table.update(func(d *draft) error {
		counted, plain := d.need(d.public().Dice).Counted(seen.handful())
		if !plain {
			seen.doubt = d.tooMany(len(seen.dice))
			return errUnchanged
		}
		// Dice are soon thrown again, and that must not turn down a correction that awaits consent.
		if d.Amending != nil {
			return d.throwTogether(throws, 0)
		}
		if counted == 0 || !d.mayHaveMissedAThrow() {
			return d.throwTogether(throws, counted)
		}
		err := d.throwTogether(throws, 0)
		for i := max(len(d.Dice.Early)-len(throws), 0); i < len(d.Dice.Early); i++ {
			d.Dice.Early[i].AfterUnsure = true
		}
		return err
	})
	if seen.doubt != "" {
		return b.askAbout(table, seen)
	}
	return err
}

// mayHaveMissedAThrow is true while dice that could be the awaited roll's are unsettled. The next throw could then be
// made in their place, or be somebody else's. A spell's pair is never followed by another, so there it is the former.
func (s *snapshot) mayHaveMissedAThrow() bool {
	offer, offered := s.earlyRollOnOffer()
	asked := s.Dice.Unsure != nil && len(s.Dice.Unsure.Dice) > 0
	return !s.need(s.public().Dice).Pair && (asked || offered && offer.AfterUnsure)
}

func (s seenThrow) handful() []handful.Die {
	dice := make([]handful.Die, len(s.dice))
	for i, die := range s.dice {
		dice[i] = handful.Die{Face: die.Face, Black: die.Black}
	}
	return dice
}

// picturedThrow is one or two dice, which are to be a Roll.
type picturedThrow struct {
	faces   []int
	picture []byte
}

// throws does the slow work of logging a throw, so that no lock is held over it.
func (s seenThrow) throws() (throws []picturedThrow) {
	for _, places := range handful.Split(s.handful()) {
		var throw picturedThrow
		var dice []seedice.Die
		for _, at := range places {
			throw.faces, dice = append(throw.faces, s.dice[at].Face), append(dice, s.dice[at])
		}
		if s.frame != nil {
			throw.picture = dicepicture.Tiles(s.frame, slices.DeleteFunc(dice, func(die seedice.Die) bool { return die.Size == 0 }))
		}
		throws = append(throws, throw)
	}
	return throws
}

// cameraRolls numbers the throws of one handful, which share their time, and returns their pictures by those numbers.
func (b *Bridge) cameraRolls(throws []picturedThrow) (rolls []Roll, pictures []store.Picture) {
	for _, throw := range throws {
		roll := b.newRoll(cameraRoll, map[int]string{1: white, 2: black}[len(throw.faces)], throw.faces)
		if len(rolls) > 0 {
			roll.At = rolls[0].At
		}
		if roll.Picture = throw.picture != nil; roll.Picture {
			pictures = append(pictures, store.Picture{Roll: roll.Number, JPEG: throw.picture})
		}
		rolls = append(rolls, roll)
	}
	return rolls, pictures
}

func (b *Bridge) logLooseThrows(throws []picturedThrow) error {
	rolls, pictures := b.cameraRolls(throws)
	return b.logLoose(store.Change{Pictures: pictures}, rolls...)
}

func (s *snapshot) tooMany(dice int) string {
	awaited := s.public().Dice
	return fmt.Sprintf("There are %d dice, but the roll %s is waiting for only %s.", dice, awaited.Why, prose.Counted(s.need(awaited).Dice, "die", "dice"))
}

// throwTogether logs the throws of one handful, of which the first dice count towards the awaited roll.
func (d *draft) throwTogether(throws []picturedThrow, counted int) error {
	rolls, pictures := d.table.bridge.cameraRolls(throws)
	d.change.Pictures = pictures
	first := d.public().Dice
	for _, roll := range rolls {
		// The white die that is thrown with a spell's pair may be that same player's next roll, but never somebody else's.
		next := d.game.View(engine.Spectator).Dice
		follows := d.game != d.before.game && next != nil && next.Seat == first.Seat && next.Count == len(roll.Faces)
		if counted <= 0 && !follows {
			d.setAside(roll)
		} else if err := d.throw(roll); err != nil {
			return err
		}
		counted -= len(roll.Faces)
	}
	return nil
}
