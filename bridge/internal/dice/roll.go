package dice

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// Where a throw came from. They are stored, so they never change.
const (
	FromCauldron = "cauldron"
	FromCamera   = history.FromCamera
	FromTyping   = "typed"
	FromApp      = "app"
)

// The colours of dice.
const (
	Black = "black"
	White = "white"
	// anyColour is that of a roll which takes both.
	anyColour = "any"
)

const dieFaces = 6

// diceIn returns the number of dice in one throw of a colour, or 0 if that is not the colour of any.
func diceIn(colour string) int { return map[string]int{Black: 2, White: 1}[colour] }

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

func (r Roll) is(other Roll) bool { return r.Number == other.Number }

// FacesOf lists the faces of some throws, in order.
func FacesOf(rolls []Roll) (faces []int) {
	for _, roll := range rolls {
		faces = append(faces, roll.Faces...)
	}
	return faces
}

// Row returns a throw as it is stored. entry is the journal entry that uses it, or 0.
func Row(r Roll, entry int) store.Roll {
	return store.Roll{
		Number: r.Number, At: r.At, Source: r.Source, Colour: r.Colour, Faces: digitsOf(r.Faces), Misread: digitsOf(r.Misread),
		Disowned: r.Disowned, Game: r.Game, Entry: entry,
	}
}

// FromRows returns stored throws.
func FromRows(rows []store.Roll) []Roll {
	rolls := make([]Roll, len(rows))
	for i, row := range rows {
		rolls[i] = Roll{
			Number: row.Number, At: row.At, Source: row.Source, Colour: row.Colour, Faces: ParseFaces(row.Faces), Misread: ParseFaces(row.Misread),
			Disowned: row.Disowned, Game: row.Game, Picture: row.Pictured, entry: row.Entry,
		}
	}
	return rolls
}

func digitsOf(faces []int) (digits string) {
	for _, face := range faces {
		digits += string(rune('0' + face))
	}
	return digits
}

// ParseFaces reads faces as they are stored, with a digit for each die.
func ParseFaces(digits string) (faces []int) {
	for _, digit := range digits {
		faces = append(faces, int(digit-'0'))
	}
	return faces
}

func checkThrow(colour string, faces []int) error {
	switch {
	case diceIn(colour) == 0:
		return refusal.Invalid("The dice are black or white, not %.20q.", colour)
	case len(faces) != diceIn(colour):
		return refusal.Invalid("A throw is the two black dice or the one white die, so a %s throw cannot have %d.", colour, len(faces))
	default:
		return CheckFaces(faces)
	}
}

// CheckFaces refuses a face that no die has.
func CheckFaces(faces []int) error {
	if slices.ContainsFunc(faces, func(face int) bool { return face < 1 || face > dieFaces }) {
		return refusal.Invalid("Dice cannot show %s. Their faces are 1 to %d.", history.FacesInWords(faces), dieFaces)
	}
	return nil
}

// Roller makes new throws. It is handed in, and is all that this package has of a store, a clock and chance.
type Roller struct {
	Number func() int64
	Now    func() time.Time
	Chance *rand.Rand
}

// New returns a throw that has just been made.
func (r Roller) New(source, colour string, faces []int) Roll {
	return Roll{Number: r.Number(), At: r.Now().UTC().Truncate(time.Millisecond), Source: source, Colour: colour, Faces: faces}
}

// Enter returns a throw that somebody has typed or, if faces is nil, one that the app throws.
func (r Roller) Enter(colour string, faces []int) (Roll, error) {
	source := FromTyping
	if faces == nil {
		source = FromApp
		for range diceIn(colour) {
			faces = append(faces, 1+r.Chance.IntN(dieFaces))
		}
	}
	if err := checkThrow(colour, faces); err != nil {
		return Roll{}, err
	}
	return r.New(source, colour, slices.Clone(faces)), nil
}
