package dice

import (
	"fmt"
	"net/url"
	"strconv"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
)

// pad is a row of the six faces, on which each tap is one die.
type pad struct {
	id, title string
	// othersRoll is true if the dice belong to somebody at another phone.
	othersRoll bool
	// colour is how the dice are drawn.
	colour string
	count  int
	// pairs is true if each tap is both of two dice instead.
	pairs bool
	// gathered is the dice so far that the table knows of.
	gathered []int
	// action is where the faces are posted. Its query says what they are for, so taps do not outlast it.
	action string
	// photo is the query that a photograph is posted with. If it is empty, the pad has no button for one.
	photo string
}

// ShowsPad reports whether a phone is offered the pad for the roll that its game awaits.
func ShowsPad(s ui.Scene) bool {
	return s.Dice != nil && s.Question == nil && !s.Coached(s.Dice.Seat) && !s.IsFarAway(s.Dice.Seat) && len(s.Playing()) > 0
}

// padFor returns the pad of the roll that a game awaits.
func padFor(s ui.Scene) pad {
	p := pad{id: "pad-awaited", colour: s.Dice.Colour, count: s.Dice.Count, pairs: ShowsPairs(s), gathered: s.Gathered}
	switch name := s.Name(s.Dice.Seat); {
	case !s.Holds(s.Dice.Seat):
		p.title, p.othersRoll = fmt.Sprintf("%s's roll, not yours", name), true
	case len(s.Held()) == 1:
		p.title = "Your roll " + s.Dice.Why
	default:
		p.title = fmt.Sprintf("%s's roll %s", name, s.Dice.Why)
	}
	query := url.Values{"game": {s.ID}, "version": {strconv.Itoa(s.Version)}, "after": {"0"}}
	if s.LastRoll != nil {
		query.Set("after", strconv.FormatInt(s.LastRoll.Number, 10))
	}
	p.action, p.photo = "/dice?colour=any&"+query.Encode(), query.Encode()
	if s.Guide != nil {
		// A guided game's dice are part of its story, and so stay out of the dice log.
		p.action, p.photo = s.Path("dice"), ""
	}
	return p
}

// instruction is short, since a map may leave room for nothing else about the roll.
func (p pad) instruction() string {
	switch {
	case p.othersRoll:
		return "Anyone may enter it."
	case p.pairs:
		return "Tap the pair, lower die first."
	case p.count == 1:
		return "Tap the face it shows."
	default:
		return "Tap each die's face."
	}
}

// whyNotCounted explains the game's latest throw, which is an early one.
func whyNotCounted(s ui.Scene) string {
	switch {
	case s.Dice == nil:
		return "The game did not need a roll then, so that throw does not count. If it needs one soon, you will be asked whether to use it."
	case s.Coached(s.Dice.Seat):
		return "The app is rolling for the coach, so that throw does not count. If the game needs your roll soon, you will be asked whether to use it."
	case s.IsFarAway(s.Dice.Seat):
		return s.Name(s.Dice.Seat) + " makes this roll on their own phone, so that throw does not count."
	case s.Dice.Colour == "black":
		return "This roll needs two dice thrown together, so that throw does not count."
	default:
		return "This roll needs one die at a time, so that throw does not count."
	}
}

// nextThrow is the colour of the dice that a cauldron should throw. Where either will do, an odd die is white.
func nextThrow(s ui.Scene) string {
	if s.Dice.Colour == "white" || s.Dice.Colour != "black" && s.Dice.Count-len(s.Gathered) == 1 {
		return "white"
	}
	return "black"
}

// howToRoll words the ways that a game has of entering the awaited roll, other than by a camera.
func howToRoll(s ui.Scene) string {
	tap := "tap the face that each die shows"
	if s.Dice.Count-len(s.Gathered) == 1 {
		tap = "tap the face that the die shows"
	} else if ShowsPairs(s) {
		tap = "tap the pair that they show"
	}
	switch cauldron := s.Device("cauldron"); {
	case s.Guide != nil:
		return "Throw your own dice, and " + tap + "."
	case cauldron != nil && !IsReader(*cauldron):
		return "Throw the on-screen dice with the buttons. Or throw real dice, and " + tap + "."
	case (cauldron == nil || !cauldron.Connected) && !s.Holds(s.Dice.Seat):
		return s.Name(s.Dice.Seat) + " throws the dice. Any player can then " + tap + ", or take a photo of the throw."
	case cauldron == nil || !cauldron.Connected:
		return "Throw your own dice, and " + tap + ", or take a photo of the throw. With no dice, let the app roll."
	case nextThrow(s) == "black":
		return "Shake the cauldron. Or throw ordinary dice, and " + tap + "."
	default:
		return "Drop the white die down the cauldron's chute. Or throw ordinary dice, and " + tap + "."
	}
}
