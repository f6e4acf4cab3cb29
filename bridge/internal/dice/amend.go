package dice

import (
	"cmp"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/engine"
)

// Amendment is a change to a throw. It is stored as JSON while it awaits consent, so its fields are a storage format.
type Amendment struct {
	// Roll is the throw as it is to be, and Was the faces that it has now.
	Roll Roll  `json:"roll"`
	Was  []int `json:"was,omitempty"`
	// Worded is what the first release kept in place of Was: the change in finished English.
	Worded string `json:"note,omitempty"`
}

// Correct returns the amendment that gives a throw other faces, and restores it if it was disowned. It returns nil if that would change nothing.
func Correct(roll Roll, faces []int) (*Amendment, error) {
	same, was := slices.Equal(faces, roll.Faces), roll.Faces
	if err := checkThrow(roll.Colour, faces); err != nil || same && !roll.Disowned {
		return nil, err
	}
	if roll.Source == FromApp && !same {
		return nil, refusal.Conflict("The app rolled those dice itself, so they cannot have been misread.")
	}
	if roll.Misread == nil {
		roll.Misread = roll.Faces
	}
	if roll.Faces, roll.Disowned = slices.Clone(faces), false; slices.Equal(roll.Faces, roll.Misread) {
		roll.Misread = nil
	}
	return &Amendment{Roll: roll, Was: was}, nil
}

// Disown returns the amendment that marks a throw as an accident, or nil if it is marked already.
func Disown(roll Roll) *Amendment {
	if roll.Disowned {
		return nil
	}
	roll.Disowned = true
	return &Amendment{Roll: roll, Was: roll.Faces}
}

func (a Amendment) notice() history.Notice {
	if a.Roll.Disowned {
		return history.Notice{What: history.ThrowDisowned, Was: a.Was}
	}
	return history.Notice{What: history.ThrowCorrected, Was: a.Was, Faces: a.Roll.Faces}
}

// Sentence says what the amendment does.
func (a Amendment) Sentence() string { return cmp.Or(a.Worded, a.notice().Sentence()) }

// Part is the part that a throw has in a game as it stands.
type Part struct {
	// Counts is true if it is among the dice so far of the awaited roll, or went into the latest move. Thrower is the seat whose roll that is.
	Counts  bool
	Thrower string
	// UndoesCoach is true if the coach has moved since.
	UndoesCoach bool
	// Entry is the journal entry of the move that it went into, if that stands. In a game that is over, it may do so and not count.
	Entry int
}

// PartOf finds the part of the game's latest throw, or of one from the dice log. It refuses a throw that can no longer be changed.
func (g Game) PartOf(roll Roll) (Part, error) {
	if slices.ContainsFunc(g.Gathered, roll.is) {
		return Part{Counts: true, Thrower: g.awaited().Seat}, nil
	}
	entry, game := roll.entry, g.Seats.Log.Game()
	if g.Last != nil && g.Last.is(roll) && g.LastEntry > 0 {
		entry = g.LastEntry
	}
	made := g.Seats.Log.Standing(entry)
	if made == nil {
		return Part{}, nil
	}
	move := made.LastMove(engine.Spectator)
	switch playedOn := made.Moves() < g.Seats.BeforeCoach(engine.Spectator).BeforeDraws().Moves(); {
	case playedOn && game.Over():
		return Part{Entry: entry}, nil
	case playedOn:
		return Part{}, refusal.Conflict("Play has gone on since that roll, which was move %d. To change it, first undo the moves that came after it.", move.Number)
	default:
		undoesCoach := made.Moves() < game.LastPlayed(engine.Spectator).BeforeDraws().Moves()
		return Part{Counts: true, Thrower: move.Seat, UndoesCoach: undoesCoach, Entry: entry}, nil
	}
}

// Amend brings the game into line with a throw that has changed. logged is that throw as the dice log
// has it now, and sameMove is all the throws of its Part's Entry.
func (g Game) Amend(amendment Amendment, logged Roll, sameMove []Roll) (Result, error) {
	part, err := g.PartOf(logged)
	if err != nil {
		return Result{}, err
	}
	if amendment.Was == nil {
		amendment.Was = logged.Faces
	}
	return g.change(func(c *change) error {
		c.State = c.amended(amendment.Roll)
		if !part.Counts {
			c.made.Rolls = append(c.made.Rolls, Row(amendment.Roll, part.Entry))
			return nil
		}
		c.made.Rolls = append(c.made.Rolls, Row(amendment.Roll, 0))
		if part.Entry == 0 {
			return c.record(amendment.notice().Step())
		}
		return c.rollAgain(part.Entry, amendment, sameMove)
	})
}

// rollAgain takes back the roll that is a journal entry, and gathers its throws afresh.
func (c *change) rollAgain(entry int, amendment Amendment, throws []Roll) error {
	later, log := c.State, c.Seats.Log
	keep := log.Standing(entry).Moves() - 1
	if err := c.Seats.CheckTakeBack(keep); err != nil {
		return err
	}
	if err := c.record(append(log.TakeBack("", keep), amendment.notice().Step())...); err != nil {
		return err
	}
	if err := c.gather(withAmended(throws, amendment.Roll)); err != nil {
		return err
	}
	// What they were thrown for may have changed, so the throws that came after are offered again.
	c.Early, c.Unsure, c.UnsureAge = later.Early, later.Unsure, later.UnsureAge
	c.keepEarly(later.Gathered...)
	return nil
}

// withAmended returns some throws with one of them corrected, or gone if it is disowned.
func withAmended(rolls []Roll, amended Roll) (kept []Roll) {
	for _, roll := range rolls {
		if roll.is(amended) {
			roll = amended
		}
		if !roll.Disowned {
			kept = append(kept, roll)
		}
	}
	return kept
}

func (s State) amended(roll Roll) State {
	next := s
	next.Gathered, next.Early = withAmended(s.Gathered, roll), nil
	if s.Last != nil && s.Last.is(roll) {
		next.Last = &roll
	}
	for _, early := range s.Early {
		for _, kept := range withAmended([]Roll{early.Roll}, roll) {
			early.Roll = kept
			next.Early = append(next.Early, early)
		}
	}
	return next
}
