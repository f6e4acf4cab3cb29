package sightings

import (
	"crypto/rand"
	"image"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/dicepicture"
	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/internal/handful"
)

// seenThrow is a throw in a picture.
type seenThrow struct {
	// frame is nil if the picture has been lost.
	frame image.Image
	// dice are only those that were thrown, in frame's pixels. One that a player has added has no Size.
	dice []seedice.Die
	// doubt is a sentence for players. It is empty if the reading is sure.
	doubt string
}

// shrunk returns the throw in a picture that is small enough for a phone.
func (s seenThrow) shrunk() seenThrow {
	s.frame, s.dice = dicepicture.Shrink(s.frame, s.dice)
	return s
}

func (s seenThrow) newSighting(game string) dice.Sighting {
	sighting := Describe(s.frame.Bounds().Size(), s.dice, s.doubt)
	sighting.ID, sighting.Game = rand.Text(), game
	return sighting
}

// Describe returns dice in a picture of some size as a sighting that has no ID.
func Describe(size image.Point, found []seedice.Die, doubt string) dice.Sighting {
	sighting := dice.Sighting{Doubt: doubt, Width: size.X, Height: size.Y}
	for _, die := range found {
		sighting.Dice = append(sighting.Dice, dice.SeenDie{Face: die.Face, Black: die.Black, Sure: die.Sure, X: die.X, Y: die.Y, Size: die.Size})
	}
	return sighting
}

// handful cuts out the pictures for the dice log. That is slow, so it is done before any game is locked.
func (s seenThrow) handful() (seen dice.Handful) {
	for _, die := range s.dice {
		seen.Dice = append(seen.Dice, handful.Die{Face: die.Face, Black: die.Black})
	}
	if s.frame == nil {
		return seen
	}
	for _, places := range handful.Split(seen.Dice) {
		var pictured []seedice.Die
		for _, at := range places {
			if s.dice[at].Size > 0 {
				pictured = append(pictured, s.dice[at])
			}
		}
		seen.Pictures = append(seen.Pictures, dicepicture.Tiles(s.frame, pictured))
	}
	return seen
}

// showing returns the throw that a player says a sighting was. faces has one for each of its dice, with 0 for any to leave out, and then any more.
func (w waiting) showing(faces []int) (seen seenThrow, err error) {
	for i, face := range faces {
		die := seedice.Die{Face: face}
		if i < len(w.Dice) {
			was := w.Dice[i]
			die.Black, die.X, die.Y, die.Size = was.Black, was.X, was.Y, was.Size
		}
		if face != 0 {
			seen.dice = append(seen.dice, die)
		}
	}
	if len(seen.dice) > seedice.MaxDice {
		return seen, refusal.Invalid("One throw can have %d dice at most, not %d.", seedice.MaxDice, len(seen.dice))
	}
	if err := dice.CheckFaces(slices.DeleteFunc(slices.Clone(faces), func(face int) bool { return face == 0 })); err != nil {
		return seen, err
	}
	if len(seen.dice) > 0 && len(w.jpeg) > 0 {
		// A throw is worth logging even if its picture has been damaged.
		seen.frame, _ = picture.Decode(w.jpeg)
	}
	return seen, nil
}
