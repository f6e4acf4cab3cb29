package bridge

import (
	"slices"

	"github.com/pegwarden/pegwarden/engine"
)

// Amendable says what Correct and Disown would do to the game of a throw.
type Amendable struct {
	// Refusal says why they should not be offered to a player: they would be refused, or the throw is the coach's.
	Refusal string
	// Counts is true if the game would change. Otherwise only the dice log would.
	Counts bool
	// UndoesCoach is true if the coach has moved since, and its moves would be taken back too.
	UndoesCoach bool
	// NeedsConsent is true if another seat would be asked first, and AwaitsConsent if one is being asked now.
	NeedsConsent, AwaitsConsent bool
}

// Amendable says what would come of the viewer's changing a throw: the LastRoll, or one of this game's from the dice log.
func (v View) Amendable(roll Roll) Amendable {
	s, entry := v.from, roll.entry
	if last := s.Dice.Last; last != nil && last.is(roll) && s.Dice.LastEntry > 0 {
		entry = s.Dice.LastEntry
	}
	part, err := s.partOf(roll, entry)
	if err == nil && part.counts() {
		err = s.mayAmend(v.token)
	}
	would := Amendable{AwaitsConsent: s.Amending != nil && s.Amending.Roll.is(roll)}
	switch {
	case err != nil:
		would.Refusal = err.Error()
	case part.counts() && roll.Source == appRoll && s.isCoached(part.thrower):
		would.Refusal = "That was the coach's roll, which the app threw, so it was no accident. To go back before it, use Undo."
	case part.counts():
		would.Counts, would.NeedsConsent = true, s.throwsNeedConsent(v.token)
		would.UndoesCoach = part.made != nil && part.made.game.Moves() < lastPlayed(s.game, engine.Spectator).BeforeDraws().Moves()
	}
	return would
}

func (s *snapshot) mayAmend(token string) error {
	switch {
	case len(s.seatsOf(token)) == 0:
		return errNoSeat
	case !s.stillPlays(token):
		return errLeft
	case s.game.Over() && s.Reseated:
		return errEndingStands
	default:
		return nil
	}
}

// throwsPart is the part that a throw has in a game as it stands.
type throwsPart struct {
	// gathered is true if it is among the dice so far of the awaited roll. made is the latest move, if it went into that.
	gathered bool
	made     *logNode
	// thrower is the seat whose roll that is.
	thrower string
	// keepsEntry is its move in a finished game, which stays as it was played.
	keepsEntry int
}

func (p throwsPart) counts() bool { return p.gathered || p.made != nil }

// partOf finds the part of a throw that last went into a journal entry, or into none. It refuses one that can no longer be changed.
func (s *snapshot) partOf(roll Roll, entry int) (throwsPart, error) {
	if slices.ContainsFunc(s.Dice.Gathered, roll.is) {
		return throwsPart{gathered: true, thrower: s.public().Dice.Seat}, nil
	}
	made := s.standingMove(entry)
	if made == nil {
		return throwsPart{}, nil
	}
	move := made.game.LastMove(engine.Spectator)
	switch playedOn := made.game.Moves() < s.beforeCoach(engine.Spectator).BeforeDraws().Moves(); {
	case playedOn && s.game.Over():
		return throwsPart{keepsEntry: entry}, nil
	case playedOn:
		return throwsPart{}, refuse(ErrConflict, "Play has gone on from that roll, which was move %d. Undo the moves after it first.", move.Number)
	default:
		return throwsPart{made: made, thrower: move.Seat}, nil
	}
}

// standingMove returns the move that is a journal entry, or nil if there is none or it has been taken back.
func (s *snapshot) standingMove(entry int) *logNode {
	if entry == 0 {
		return nil
	}
	for node, undone := range s.log.backwards {
		if node.Number == entry && !undone {
			return node
		} else if node.Number <= entry {
			break
		}
	}
	return nil
}
