package dice

import (
	"slices"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/handful"
)

// Game is a State at one moment of its game.
type Game struct {
	State
	ID    string
	Seats seating.Seats
	// CorrectionWaits is true while a change to a throw awaits consent. Dice are soon thrown again, and that must not turn it down.
	CorrectionWaits bool
	Roller          Roller
	// Absent is the seat, if any, whose dice are thrown far away, so that no throw here is theirs.
	Absent string
}

// Result is what a change comes to.
type Result struct {
	// State is as it stands after the Steps.
	State State
	Steps []history.Step
	// Rolls and Pictures are for the dice log.
	Rolls    []store.Roll
	Pictures []store.Picture
}

// change is one call's work in progress. It plays its steps on its own copy of the log, to see what the game awaits next.
type change struct {
	Game
	made Result
}

func (g Game) change(edit func(*change) error) (Result, error) {
	c := &change{Game: g}
	if err := edit(c); err != nil {
		return Result{}, err
	}
	c.made.State = c.State
	return c.made, nil
}

func (c *change) record(steps ...history.Step) error {
	for _, step := range steps {
		next, _, err := c.Seats.Log.Add(step, time.Time{})
		if err != nil {
			return err
		}
		c.State, c.Seats.Log = c.After(step, c.Seats.Log, next), next
		c.made.Steps = append(c.made.Steps, step)
	}
	return nil
}

// awaited returns the roll that the game is waiting for, or nil.
func (g Game) awaited() *engine.Dice { return g.Seats.Log.Game().Dice() }

// awaits reports whether a throw counts towards the awaited roll. A game that names neither colour takes
// both. Only the app throws for the coach, so a person's throw meanwhile is an early one.
func (g Game) awaits(roll Roll) bool {
	switch awaited := g.awaited(); {
	case awaited == nil || awaited.Seat == g.Absent:
		return false
	case roll.Source == FromCamera:
		return g.need().Takes(len(roll.Faces))
	default:
		return (awaited.Colour == roll.Colour || diceIn(awaited.Colour) == 0) && (roll.Source == FromApp || !g.Seats.IsCoached(awaited.Seat))
	}
}

// need returns what people have still to throw for the awaited roll, with dice of any colour.
func (g Game) need() handful.Need {
	awaited := g.awaited()
	if awaited == nil || g.Seats.IsCoached(awaited.Seat) || awaited.Seat == g.Absent {
		return handful.Need{}
	}
	return handful.Need{Dice: awaited.Count - len(FacesOf(g.Gathered)), Pair: awaited.Colour == Black}
}

// moveFrom returns the move that some throws make, or "" if they are too few. A surplus die is ignored.
func moveFrom(awaited engine.Dice, rolls []Roll) string {
	if faces := FacesOf(rolls); len(faces) >= awaited.Count {
		return engine.Notation{Kind: engine.MoveRoll, Faces: faces[:awaited.Count]}.String()
	}
	return ""
}

// Throw logs a throw, and counts it if the game awaits it.
func (g Game) Throw(roll Roll) (Result, error) {
	return g.change(func(c *change) error { return c.throw(roll) })
}

func (c *change) throw(roll Roll) error {
	if !c.awaits(roll) || c.CorrectionWaits && roll.Source == FromCauldron {
		c.setAside(roll)
		return nil
	}
	return c.count(roll)
}

// count adds throws to the awaited roll, which must need each of them. They come together, as gathering stores every throw so far.
func (c *change) count(rolls ...Roll) error {
	isCoachs := c.Seats.IsCoached(c.awaited().Seat)
	for i, roll := range rolls {
		rolls[i] = c.noteLatest(roll, isCoachs)
	}
	// Throwing afresh turns down the early throws that were on offer.
	c.dropEarly(c.awaits)
	return c.gather(slices.Concat(c.Gathered, rolls))
}

// noteLatest makes a throw the game's latest. A person's stands in for any that the camera is asking about.
func (c *change) noteLatest(roll Roll, isCoachs bool) Roll {
	roll.Game = c.ID
	c.Last, c.LastEntry = &roll, 0
	if !isCoachs {
		c.State = c.Asking(nil)
	}
	return roll
}

// setAside logs a throw without counting it, and keeps it as an early one.
func (c *change) setAside(roll Roll) {
	roll = c.noteLatest(roll, false)
	c.keepEarly(roll)
	c.made.Rolls = append(c.made.Rolls, Row(roll, 0))
}

// gather takes all the throws so far for the awaited roll, and makes the move if they are enough.
func (c *change) gather(rolls []Roll) error {
	c.Gathered = rolls
	entry := 0
	if move := moveFrom(*c.awaited(), rolls); move != "" {
		source := rolls[len(rolls)-1].Source
		// The log looks for pictures only where a camera had a part.
		if slices.ContainsFunc(rolls, func(roll Roll) bool { return roll.Source == FromCamera }) {
			source = FromCamera
		}
		if err := c.record(history.Move(move, source)); err != nil {
			return err
		}
		entry = c.Seats.Log.Entries()
	}
	for _, roll := range rolls {
		c.made.Rolls = append(c.made.Rolls, Row(roll, entry))
		if c.Last != nil && c.Last.is(roll) {
			c.LastEntry = entry
		}
	}
	return nil
}

// colourFor picks the dice for the next throw, with so many faces still wanted. An odd die is white, if it may be.
func colourFor(awaited engine.Dice, wanted int) string {
	if awaited.Colour == White || awaited.Colour != Black && wanted == 1 {
		return White
	}
	return Black
}
