package dice

import (
	"fmt"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/internal/handful"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// Sighting is dice in a picture, of which nothing is logged until a player settles it: a photograph, or a throw that a
// watching camera is asking about. Its fields are stored.
type Sighting struct {
	ID string `json:"id"`
	// Game is the ID of the game that the dice were thrown for, if any.
	Game string `json:"game,omitempty"`
	// Doubt tells players why the reading may be wrong. It is empty if it is sure.
	Doubt string `json:"doubt,omitempty"`
	// Width and Height are the picture's, in pixels.
	Width  int       `json:"width,omitempty"`
	Height int       `json:"height,omitempty"`
	Dice   []SeenDie `json:"dice,omitempty"`
	// Photo is true for one from ReadPhoto.
	Photo bool `json:"photo,omitempty"`
}

// SeenDie is one die of a Sighting.
type SeenDie struct {
	Face  int  `json:"face"`
	Black bool `json:"black,omitempty"`
	// Sure is false if the face may be wrong, or if this may not be a die at all.
	Sure bool `json:"sure,omitempty"`
	// X and Y are the middle of the face, and Size is the length of its edge, in pixels from the picture's top left.
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Size float64 `json:"size"`
}

// ErrSettled is the error for a sighting that is no longer waiting.
var ErrSettled = refusal.NotFound("That picture has been dealt with already, so it is no longer waiting for an answer. Nothing more was recorded.")

// Handful is dice that a camera saw thrown together.
type Handful struct {
	Dice []handful.Die
	// Pictures has one for each of the throws that handful.Split makes of the Dice, or else none. Any of them may be nil.
	Pictures [][]byte
}

// Rolls numbers the throws of a handful, which share their time, and returns their pictures by those numbers.
func (h Handful) Rolls(roller Roller) (rolls []Roll, pictures []store.Picture) {
	for i, places := range handful.Split(h.Dice) {
		var faces []int
		for _, at := range places {
			faces = append(faces, h.Dice[at].Face)
		}
		roll := roller.New(FromCamera, map[int]string{1: White, 2: Black}[len(faces)], faces)
		if i > 0 {
			roll.At = rolls[0].At
		}
		if roll.Picture = i < len(h.Pictures) && h.Pictures[i] != nil; roll.Picture {
			pictures = append(pictures, store.Picture{Roll: roll.Number, JPEG: h.Pictures[i]})
		}
		rolls = append(rolls, roll)
	}
	return rolls, pictures
}

// TooMany returns a sentence for the players if a handful has more dice than the awaited roll can take, and nothing tells which were meant.
func (g Game) TooMany(seen Handful) string {
	if _, plain := g.need().Counted(seen.Dice); plain {
		return ""
	}
	return fmt.Sprintf("There are %d dice, but the roll %s needs only %s.", len(seen.Dice), g.awaited().Why, prose.Counted(g.need().Dice, "die", "dice"))
}

// See logs a handful that a watching camera is sure of. If there are TooMany dice, none of them counts.
func (g Game) See(seen Handful) (Result, error) {
	counted, _ := g.need().Counted(seen.Dice)
	if g.CorrectionWaits {
		counted = 0
	}
	if counted == 0 || !g.mayHaveMissedAThrow() {
		return g.throwTogether(seen, counted)
	}
	result, err := g.throwTogether(seen, 0)
	for i := max(len(result.State.Early)-len(result.Rolls), 0); i < len(result.State.Early); i++ {
		result.State.Early[i].AfterUnsure = true
	}
	return result, err
}

// mayHaveMissedAThrow is true while dice that could be the awaited roll's are unsettled. The next throw could then be
// made in their place, or be somebody else's. A spell's pair is never followed by another, so there it is the former.
func (g Game) mayHaveMissedAThrow() bool {
	offer, offered := g.Offer()
	asked := g.Unsure != nil && len(g.Unsure.Dice) > 0
	return !g.need().Pair && (asked || offered && offer.AfterUnsure)
}

// Settle logs what a player says a sighting showed. For a photograph, after is the LastNumber when it was taken.
func (g Game) Settle(sighting Sighting, after int64, seen Handful) (Result, error) {
	switch {
	case !sighting.Photo && (g.Unsure == nil || g.Unsure.ID != sighting.ID):
		return Result{}, ErrSettled
	case sighting.Photo && g.LastNumber() != after:
		return Result{}, refusal.Conflict("A throw of %s has been entered since that photo was taken, so the photo was not used.", history.FacesInWords(g.Last.Faces))
	case g.TooMany(seen) != "":
		return Result{}, refusal.Invalid("%s Leave out any that do not count.", g.TooMany(seen))
	}
	counted, _ := g.need().Counted(seen.Dice)
	g.State = g.Asking(nil)
	return g.throwTogether(seen, counted)
}

// throwTogether logs the throws of one handful, of which the first dice count towards the awaited roll.
func (g Game) throwTogether(seen Handful, counted int) (Result, error) {
	return g.change(func(c *change) error {
		var rolls []Roll
		rolls, c.made.Pictures = seen.Rolls(c.Roller)
		for _, roll := range rolls {
			// The white die that is thrown with a spell's pair may be that same player's next roll, but never somebody else's.
			next := c.awaited()
			follows := len(c.made.Steps) > 0 && next != nil && next.Seat == g.awaited().Seat && next.Count == len(roll.Faces)
			if counted <= 0 && !follows {
				c.setAside(roll)
			} else if err := c.throw(roll); err != nil {
				return err
			}
			counted -= len(roll.Faces)
		}
		return nil
	})
}
