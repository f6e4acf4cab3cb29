package sixgods

import (
	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// eventLog puts what a move does into words. Sentences are in the present tense, so that they serve
// a preview as well as the log. A nil eventLog says nothing and costs nothing, which is how a search plays.
type eventLog struct {
	events  []rules.Event
	refills []string
}

func (s *eventLog) say(kind, ruling, format string, args ...any) {
	s.events = append(s.events, rules.Event{Kind: kind, Ruling: ruling, Format: format, Args: args})
}

// sayOf starts the sentence with the name of a power.
func (s *eventLog) sayOf(w power, kind, format string, args ...any) {
	s.say(kind, w.ruling(), w.title()+": "+format, args...)
}

func seat(side pegs.Side) rules.Seat { return rules.Seat(side.String()) }

func (s *eventLog) chose(t task, move pegs.Move) {
	if s == nil {
		return
	}
	who, domain := seat(t.side), move.Domain.Title()
	switch {
	case t.power == turnPlacements:
		s.say("move", "SG-5", "%s places in %s.", who, domain)
	case move.Verb == pegs.Place:
		s.sayOf(t.power, "move", "%s places a %s.", who, move.Spot.Title())
	case move.Verb == pegs.Remove:
		s.sayOf(t.power, "move", "%s removes a %s.", who, move.Spot.Title())
	case move.Verb == pegs.Clear:
		s.sayOf(t.power, "move", "%s empties %s.", who, domain)
	case move.Verb == pegs.Bar:
		s.sayOf(t.power, "move", "%s bars %s to %s for two turns.", who, domain, seat(t.side.Other()))
	case move.Verb == pegs.Decline:
		s.say("move", t.power.ruling(), "%s declines %s.", who, t.power.title())
	case t.power == mercy:
		s.say("move", t.power.ruling(), "%s grants Mercy.", who)
	default:
		s.sayOf(t.power, "move", "%s shelters the two pegs in Melandru.", who)
	}
}

func (s *eventLog) triggered(t task) {
	if s != nil {
		s.say("power", t.power.ruling(), "%s holds %s with %s and wakes %s.",
			seat(t.side), t.power.god().Title(), numbers[t.power.pieces()], t.power.title())
	}
}

func (s *eventLog) gripped(t task) {
	if s != nil {
		s.sayOf(t.power, "effect", "%s will miss a turn.", seat(t.side.Other()))
	}
}

func (s *eventLog) laughed(t task) {
	if s != nil {
		s.sayOf(t.power, "effect", "all four pegs were %s, so %s will miss a turn.", t.side.Other().String(), seat(t.side.Other()))
	}
}

func (s *eventLog) grew(t task) {
	if s != nil {
		s.sayOf(t.power, "effect", "%s places one more next turn.", seat(t.side))
	}
}

func (s *eventLog) judged(t task) {
	if s != nil {
		s.sayOf(t.power, "effect", "every domain with four or more is reduced.")
	}
}

func (s *eventLog) reduced(refill pegs.Spot, left int8, changed bool) {
	if s == nil {
		return
	}
	if left == 1 {
		s.refills = append(s.refills, refill.Piece.String())
	}
	switch domain := refill.Domain.Title(); {
	case !changed:
	case left == 1:
		s.say("loss", "SG-26", "%s goes down to one %s peg.", domain, refill.Piece.Side().String())
	case left == 0:
		s.say("loss", "SG-26", "%s is left empty, as its claimant has no peg for it.", domain)
	default:
		s.say("loss", "SG-27", "%s keeps only its sheltered pegs.", domain)
	}
}

func (s *eventLog) lapsed(t task) {
	switch {
	case s == nil:
	case t.power == turnPlacements:
		s.say("effect", "SG-7", "%s has nowhere to place.", seat(t.side))
	case t.power.sequence():
		s.sayOf(t.power, "effect", "%s has nowhere to place, and loses the rest.", seat(t.side))
	default:
		s.say("effect", "SG-13", "%s has nothing to act on.", t.power.title())
	}
}

func (s *eventLog) won(side pegs.Side, domain pegs.God) {
	if s != nil {
		s.say("win", "SG-8", "%s fills %s and wins!", seat(side), domain.Title())
	}
}

func (s *eventLog) reset(domain pegs.God, shelterStays bool) {
	switch {
	case s == nil:
	case shelterStays:
		s.say("loss", "SG-27", "%s is full and mixed, so all but its sheltered pegs come out.", domain.Title())
	default:
		s.say("loss", "SG-9", "%s is full and mixed, so it is emptied.", domain.Title())
	}
}

func (s *eventLog) cancelled(side pegs.Side, domain pegs.God, here, opposite int8) {
	switch {
	case s == nil:
	case opposite == 0:
		s.say("loss", "SG-10", "Opposing Gods: %s loses %s in %s; the sheltered pair stays.", seat(side), numbers[here], domain.Title())
	default:
		s.say("loss", "SG-10", "Opposing Gods: %s loses %s in %s and %s in %s.",
			seat(side), numbers[here], domain.Title(), numbers[opposite], domain.Opposite().Title())
	}
}

func (s *eventLog) skipped(side pegs.Side, growthLost bool) {
	switch {
	case s == nil:
	case growthLost:
		s.say("effect", "SG-28", "%s misses a turn, and Wild Growth with it.", seat(side))
	default:
		s.say("effect", "SG-28", "%s misses a turn.", seat(side))
	}
}

func (s *eventLog) deadlocked() {
	if s != nil {
		s.say("end", "SG-30", "Neither side can ever place again, so the game stops with no winner.")
	}
}

var numbers = [...]string{"none", "one", "two", "three", "four", "five", "six"}
