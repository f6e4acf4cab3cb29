package bridge

import (
	"io"

	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/dicelog"
	"github.com/pegwarden/pegwarden/bridge/internal/sightings"
	"github.com/pegwarden/pegwarden/bridge/internal/table"
)

type (
	// Roll is one throw in the dice log: a pair of dice, which it calls black, or a single one, which it calls white.
	Roll = dice.Roll
	// Tally counts the throws of one kind in the dice log, as corrected, and without those disowned.
	Tally = dicelog.Tally
	// Amendable says what Correct and Disown would do to the game of a throw.
	Amendable = table.Amendable
	// Sighting is dice in a picture, of which nothing is logged until a player settles it: a photograph, or a throw that a
	// watching camera is asking about.
	Sighting = dice.Sighting
	// SeenDie is one die of a Sighting.
	SeenDie = dice.SeenDie
)

// Throw gives a game one throw, just as its cauldron would: the two black dice, or the white one.
// If faces is nil, the app throws them. With the colour "any", faces are as many as are wished of the
// dice that the awaited roll still needs. after is the Number of the LastRoll that the thrower saw (0
// if there was none, or AnyVersion), so that a die which two people type at once counts only once.
func (t *Table) Throw(token, colour string, faces []int, after int64) (View, error) {
	return t.inner().Throw(token, colour, faces, after)
}

// Throw logs a throw that belongs to no game. If faces is nil, the app throws the dice.
func (b *Bridge) Throw(colour string, faces []int) (Roll, error) { return b.rolls.Throw(colour, faces) }

// Rolls lists up to limit throws after a Number, oldest first.
func (b *Bridge) Rolls(after int64, limit int) ([]Roll, error) { return b.rolls.After(after, limit) }

// LatestRolls lists up to limit throws, newest first. To go on from a page, pass its last Number as before; otherwise 0.
func (b *Bridge) LatestRolls(before int64, limit int) ([]Roll, error) {
	return b.rolls.Before(before, limit)
}

// RollPicture returns a small JPEG of a throw's dice, and of nothing else. The latest 4,000 that a camera saw have one.
func (b *Bridge) RollPicture(number int64) ([]byte, error) { return b.rolls.Picture(number) }

// Tallies counts the whole dice log. It takes no longer for a long log.
func (b *Bridge) Tallies() ([]Tally, error) { return b.rolls.Tallies() }

// Correct puts right the faces of a throw that was misread or mistyped. The log keeps both. If the
// throw made a game's latest move, the token must hold a seat there, and the move is made again: in
// a game with secrets, or one where every undo needs consent, only once another seat agrees.
// Correcting a disowned throw restores it to the log, though not to its game.
func (b *Bridge) Correct(token string, number int64, faces []int) (Roll, error) {
	return b.rolls.Correct(token, number, faces)
}

// Disown marks a throw as an accident. The log keeps it. If the throw made a game's latest move,
// the token must hold a seat there, and the move is taken back, with consent as for Correct.
func (b *Bridge) Disown(token string, number int64) (Roll, error) {
	return b.rolls.Disown(token, number)
}

// ReadPhoto finds the dice in a JPEG or PNG, for a game or, if its ID is empty, for none. It logs and stores nothing. The
// sighting is the token's alone, and is held in memory until it is settled or a dozen newer ones have come.
func (b *Bridge) ReadPhoto(token, game string, file []byte) (Sighting, error) {
	return b.sightings.ReadPhoto(token, game, file)
}

// Sighting returns one that has not been settled, with its picture as a JPEG, which may be nil. An empty ID asks for
// the throw that a camera which serves no game is asking about; a game's is in its View.
func (b *Bridge) Sighting(token, id string) (Sighting, []byte, error) {
	return b.sightings.Find(token, id)
}

// Settle logs a sighting as a throw, once. faces has one for each of its Dice, with 0 for any to leave out, and then
// those of any that it missed. If none is left, it was not a throw. In a game, the token must hold a seat, and version
// is that of the view in which the player saw what the dice would be used for.
func (b *Bridge) Settle(token, id string, faces []int, version int) error {
	return b.sightings.Settle(token, id, faces, version)
}

// SeeDice finds the dice in a JPEG or PNG, and needs no Bridge. The Sighting has no ID, and cannot be settled.
// Unless marked is nil, it is sent a JPEG of the picture with the dice marked. A file that is refused gives ErrInvalid.
func SeeDice(file io.Reader, marked io.Writer) (Sighting, error) {
	return sightings.ReadFile(file, marked)
}
