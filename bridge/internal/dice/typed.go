package dice

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/prose"
)

var errCoachsRoll = refusal.Forbidden("That is the coach's roll, and the app rolls the dice for the coach.")

// TypeRoll logs a legal roll, such as "roll 3 5", as the throws that it stands for. If it begins with
// those already gathered they are not logged again. Otherwise it replaces them, if mayReplace allows that.
func (g Game) TypeRoll(move engine.Notation, mayReplace bool) (Result, error) {
	gathered := FacesOf(g.Gathered)
	switch {
	case g.Seats.IsCoached(g.awaited().Seat):
		return Result{}, errCoachsRoll
	case move.Summed:
		return g.typeTotal(move)
	case len(gathered) <= len(move.Faces) && slices.Equal(gathered, move.Faces[:len(gathered)]):
		return g.typeFaces(move.Faces[len(gathered):])
	case !mayReplace:
		return Result{}, refusal.Conflict("The dice thrown so far show %s. Enter a roll that begins with those. If they are wrong, tap Change beside the throw.", g.gatheredInWords())
	default:
		g.Gathered = nil
		return g.typeFaces(move.Faces)
	}
}

// typeTotal logs no throw, since nobody has said what the dice showed.
func (g Game) typeTotal(move engine.Notation) (Result, error) {
	if len(g.Gathered) > 0 {
		return Result{}, refusal.Conflict("The dice thrown so far show %s, so a total cannot be used. Enter the other dice one by one.", g.gatheredInWords())
	}
	return g.change(func(c *change) error {
		c.dropEarly(c.awaits)
		c.State = c.Asking(nil)
		return c.record(history.Move(move.String(), FromTyping))
	})
}

// Enter takes one throw from a phone, or has the app make it if faces is nil. With anyColour, faces are some or all of the dice that the
// awaited roll still needs. after is the LastNumber that the thrower saw, so that a die which two people type at once counts only once.
func (g Game) Enter(colour string, faces []int, after int64) (Result, error) {
	if after != seating.AnyVersion && g.Last != nil && g.Last.Number != after {
		return Result{}, refusal.Conflict("A throw of %s has just been entered. If yours was a different throw, enter it again.", history.FacesInWords(g.Last.Faces))
	}
	if colour == anyColour {
		return g.typeAwaited(slices.Clone(faces))
	}
	roll, err := g.Roller.Enter(colour, faces)
	if err != nil {
		return Result{}, err
	}
	return g.Throw(roll)
}

func (g Game) typeAwaited(faces []int) (Result, error) {
	switch awaited, need := g.awaited(), g.need(); {
	case awaited == nil:
		return Result{}, refusal.Conflict("The game does not need a roll now, so those dice were not entered.")
	case g.Seats.IsCoached(awaited.Seat):
		return Result{}, errCoachsRoll
	case !need.Takes(len(faces)):
		return Result{}, refusal.Invalid("The roll %s needs %s, not %d.", awaited.Why, prose.Counted(need.Dice, "die", "dice"), len(faces))
	}
	if err := CheckFaces(faces); err != nil {
		return Result{}, err
	}
	return g.typeFaces(faces)
}

func (g Game) typeFaces(faces []int) (Result, error) {
	awaited := *g.awaited()
	var rolls []Roll
	for thrown := range slices.Chunk(faces, diceIn(colourFor(awaited, len(faces)))) {
		rolls = append(rolls, g.Roller.New(FromTyping, colourFor(awaited, len(thrown)), thrown))
	}
	return g.change(func(c *change) error { return c.count(rolls...) })
}
