// Package seedice finds the top faces of pipped dice in a picture, and says when it is unsure.
// It is pure Go with no I/O, and is safe for concurrent use.
package seedice

// MaxDice is the most dice that a sure reading has.
const MaxDice = 20

// Reading is what one picture shows.
type Reading struct {
	// Dice is the best guess, from left to right, even when the reading is not sure.
	Dice []Die
	// Doubt is the chief reason not to trust Dice. It is empty if there is none.
	Doubt Doubt
}

// Sure reports whether Dice is every die in the picture, each with its right face. A picture with no dice is never sure.
func (r Reading) Sure() bool { return r.Doubt == "" }

// Die is one die's top face.
type Die struct {
	Face int
	// Black is true for a die that is darker than its pips, whatever its hue.
	Black bool
	// Sure is false if the face may be wrong, or if this may not be a die at all.
	Sure bool
	// X and Y are the middle of the face, and Size is the length of its edge, in pixels from the picture's top left.
	X, Y, Size float64
}

// Doubt is a reason to be unsure.
type Doubt string

// The reasons to be unsure.
const (
	NoDice   Doubt = "no-dice"
	TooDark  Doubt = "too-dark"
	TooSmall Doubt = "too-small"
	Oblique  Doubt = "oblique"
	CutOff   Doubt = "cut-off"
	TooMany  Doubt = "too-many"
	Unclear  Doubt = "unclear"
)

// Advice tells a player what is wrong, and what to do about it. It is empty if there is no doubt.
func (d Doubt) Advice() string {
	return map[Doubt]string{
		NoDice:   "No dice can be seen.",
		TooDark:  "The picture is too dark. Add some light.",
		TooSmall: "The dice are too small in the picture. Move closer.",
		Oblique:  "A die is tilted, or is seen from the side. Hold the camera straight above the dice.",
		CutOff:   "A die is partly outside the picture. Move back a little.",
		TooMany:  "There are more than 20 dice in the picture. Take some away.",
		Unclear:  "A face is hard to read, perhaps because of glare, blur or clutter.",
	}[d]
}
