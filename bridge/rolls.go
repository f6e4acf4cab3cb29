package bridge

import (
	"math"
	"slices"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// Where a roll came from, besides wire.Cauldron. These are stored.
const (
	typedRoll  = "typed"
	appRoll    = "app"
	cameraRoll = "camera"
)

const (
	black, white = "black", "white"
	// anyColour is that of a roll which takes both.
	anyColour = "any"
	dieFaces  = 6
)

// diceIn gives the number of dice in one throw of each colour.
var diceIn = map[string]int{black: 2, white: 1}

// Roll is one throw in the dice log: a pair of dice, which it calls black, or a single one, which it calls white.
type Roll struct {
	// Number orders the throws.
	Number int64     `json:"number"`
	At     time.Time `json:"at"`
	Faces  []int     `json:"faces"`
	// Colour is "black" or "white".
	Colour string `json:"colour"`
	// Source is "cauldron", "camera", "typed" or "app".
	Source string `json:"source"`
	// Game is the ID of the game that the dice served, whether or not it awaited them.
	Game string `json:"game,omitempty"`
	// Misread is the faces as they were first logged, if they have been corrected.
	Misread []int `json:"misread,omitempty"`
	// Disowned is true for a throw that the players say was an accident.
	Disowned bool `json:"disowned,omitempty"`
	// AwaitsConsent is true if Correct or Disown has only asked, and left the throw as it was.
	AwaitsConsent bool `json:"awaitsConsent,omitempty"`
	// Picture is true if RollPicture has the dice as a camera saw them.
	Picture bool `json:"picture,omitempty"`

	// entry is the game's journal entry that last used it, if it was read from the dice log.
	entry int
}

func digitsOf(faces []int) (digits string) {
	for _, face := range faces {
		digits += string(rune('0' + face))
	}
	return digits
}

func parseDigits(digits string) (faces []int) {
	for _, digit := range digits {
		faces = append(faces, int(digit-'0'))
	}
	return faces
}

func (r Roll) row(entry int) store.Roll {
	return store.Roll{
		Number: r.Number, At: r.At, Source: r.Source, Colour: r.Colour, Faces: digitsOf(r.Faces), Misread: digitsOf(r.Misread),
		Disowned: r.Disowned, Game: r.Game, Entry: entry,
	}
}

func rollsOf(rows []store.Roll, err error) ([]Roll, error) {
	rolls := make([]Roll, len(rows))
	for i, row := range rows {
		rolls[i] = Roll{
			Number: row.Number, At: row.At, Source: row.Source, Colour: row.Colour, Faces: parseDigits(row.Faces), Misread: parseDigits(row.Misread),
			Disowned: row.Disowned, Game: row.Game, Picture: row.Pictured, entry: row.Entry,
		}
	}
	return rolls, storageFailure(err)
}

// Rolls lists up to limit throws after a Number, oldest first.
func (b *Bridge) Rolls(after int64, limit int) ([]Roll, error) {
	return rollsOf(b.journal.RollsAfter(after, limit))
}

// LatestRolls lists up to limit throws, newest first. To go on from a page, pass its last Number as before; otherwise 0.
func (b *Bridge) LatestRolls(before int64, limit int) ([]Roll, error) {
	if before <= 0 {
		before = math.MaxInt64
	}
	return rollsOf(b.journal.RollsBefore(before, limit))
}

// RollPicture returns a small JPEG of a throw's dice, and of nothing else. The latest 4,000 that a camera saw have one.
func (b *Bridge) RollPicture(number int64) ([]byte, error) {
	picture, err := b.journal.Picture(number)
	if err == nil && picture == nil {
		return nil, refuse(ErrNotFound, "There is no picture of roll %d. Only the latest throws that a camera saw have one.", number)
	}
	return picture, storageFailure(err)
}

// Tally counts the throws of one kind in the dice log, as corrected, and without those disowned.
type Tally struct {
	Source, Colour string
	Faces          []int
	Count          int
}

// Tallies counts the whole dice log. It takes no longer for a long log.
func (b *Bridge) Tallies() ([]Tally, error) {
	rows, err := b.journal.Tallies()
	tallies := make([]Tally, len(rows))
	for i, row := range rows {
		tallies[i] = Tally{Source: row.Source, Colour: row.Colour, Faces: parseDigits(row.Faces), Count: row.Count}
	}
	return tallies, storageFailure(err)
}

func (b *Bridge) newRoll(source, colour string, faces []int) Roll {
	return Roll{Number: b.journal.NumberRoll(), At: time.Now().UTC().Truncate(time.Millisecond), Source: source, Colour: colour, Faces: faces}
}

func checkFaces(colour string, faces []int) error {
	switch {
	case diceIn[colour] == 0:
		return refuse(ErrInvalid, "The dice are black or white, not %.20q.", colour)
	case len(faces) != diceIn[colour]:
		return refuse(ErrInvalid, "A throw is the two black dice or the one white die, so a %s throw cannot have %d.", colour, len(faces))
	default:
		return checkPips(faces)
	}
}

func checkPips(faces []int) error {
	if slices.ContainsFunc(faces, func(face int) bool { return face < 1 || face > dieFaces }) {
		return refuse(ErrInvalid, "Dice cannot show %v; their faces are 1 to %d.", faces, dieFaces)
	}
	return nil
}

// rollFor gives a typed roll, or with no faces, one that the app throws.
func (b *Bridge) rollFor(colour string, faces []int) (Roll, error) {
	source := typedRoll
	if faces == nil {
		source = appRoll
		for range diceIn[colour] {
			faces = append(faces, 1+chance.IntN(dieFaces))
		}
	}
	if err := checkFaces(colour, faces); err != nil {
		return Roll{}, err
	}
	return b.newRoll(source, colour, slices.Clone(faces)), nil
}

// Throw logs a throw that belongs to no game. If faces is nil, the app throws the dice.
func (b *Bridge) Throw(colour string, faces []int) (Roll, error) {
	roll, err := b.rollFor(colour, faces)
	if err != nil {
		return Roll{}, err
	}
	return roll, b.logLoose(store.Change{}, roll)
}

// logLoose saves new throws that belong to no game. They end the question about any that a camera saw before them.
func (b *Bridge) logLoose(change store.Change, rolls ...Roll) error {
	asked, err := b.journal.Sighting("")
	if err != nil {
		return storageFailure(err)
	}
	if asked != nil && rolls[0].Source != appRoll {
		change.Settled = asked.ID
	}
	for _, roll := range rolls {
		change.Rolls = append(change.Rolls, roll.row(0))
	}
	return b.saveLoose(change)
}

func (b *Bridge) saveLoose(change store.Change) error {
	defer b.announce()
	return storageFailure(b.journal.Save(change))
}

func (r *rig) hearRoll(d *device, heard wire.Roll, event *store.DeviceEvent) error {
	roll, table := r.bridge.newRoll(wire.Cauldron, heard.Colour, heard.Faces), r.tableOf(d.Serial)
	if table == nil {
		return r.bridge.logLoose(store.Change{Event: event}, roll)
	}
	return table.update(func(d *draft) error {
		d.change.Event = event
		return d.throw(roll)
	})
}
