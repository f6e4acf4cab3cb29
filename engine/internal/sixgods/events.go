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
		s.say("move", "SG-5", "%s places a peg in %s.", who, domain)
	case move.Verb == pegs.Place && move.Stray():
		s.sayOf(t.power, "move", "%s places a %s peg in %s, where it is a stray.", who, move.Piece.Title(), domain)
	case move.Verb == pegs.Place:
		s.sayOf(t.power, "move", "%s places a %s peg in %s.", who, move.Piece.Side().String(), domain)
	case move.Verb == pegs.Remove && move.Stray():
		s.sayOf(t.power, "move", "%s removes a stray %s peg from %s.", who, move.Piece.Title(), domain)
	case move.Verb == pegs.Remove:
		s.sayOf(t.power, "move", "%s removes a %s peg from %s.", who, move.Piece.Side().String(), domain)
	case move.Verb == pegs.Clear:
		s.sayOf(t.power, "move", "%s empties %s.", who, domain)
	case move.Verb == pegs.Bar:
		s.sayOf(t.power, "move", "%s bars %s, so %s may not place there for two turns.", who, domain, seat(t.side.Other()))
	case move.Verb == pegs.Decline:
		s.say("move", t.power.ruling(), "%s chooses not to use %s.", who, t.power.title())
	case t.power == mercy:
		s.say("move", t.power.ruling(), "%s uses Mercy, which reduces every domain with one or two pegs, except Kormir.", who)
	default:
		s.sayOf(t.power, "move", "%s shelters the two pegs in Melandru.", who)
	}
}

func (s *eventLog) triggered(t task) {
	if s != nil {
		s.say("power", t.power.ruling(), "%s holds %s with %s pegs, which wakes %s.",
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
		s.sayOf(t.power, "effect", "%s will place one extra peg next turn.", seat(t.side))
	}
}

func (s *eventLog) judged(t task) {
	if s != nil {
		s.sayOf(t.power, "effect", "every domain with four or more pegs is reduced.")
	}
}

func (s *eventLog) reduced(refill pegs.Spot, left int8, changed bool) {
	if s == nil {
		return
	}
	if left == 1 {
		s.refills = append(s.refills, refill.Piece.String())
	}
	switch domain, claimant := refill.Domain.Title(), refill.Piece.Side(); {
	case !changed:
	case left == 1:
		s.say("loss", "SG-26", "%s goes down to one %s peg, because %s has the claim there.", domain, claimant.String(), seat(claimant))
	case left == 0:
		s.say("loss", "SG-26", "%s is left empty. %s has the claim there, but has no spare peg of its colour.", domain, seat(claimant))
	default:
		s.say("loss", "SG-27", "%s keeps only its two sheltered pegs.", domain)
	}
}

// lapsed says why a task is lost. sheltered is true if its side has sheltered pieces.
func (s *eventLog) lapsed(t task, sheltered bool) {
	if s == nil {
		return
	}
	doesNothing := func(because string, args ...any) {
		s.say("effect", "SG-13", t.power.title()+" does nothing, because "+because, args...)
	}
	switch who := seat(t.side); {
	case t.power == turnPlacements:
		s.say("effect", "SG-7", "%s has nowhere to place a peg, and so places none.", who)
	case t.power.sequence():
		s.sayOf(t.power, "effect", "%s has nowhere to place the next peg, so the power ends.", who)
	case t.power == mercy:
		doesNothing("reducing would not change any domain.")
	case t.power == judgment:
		doesNothing("no domain has four or more pegs now.")
	case t.power == earlyGrave:
		doesNothing("the board is empty.")
	case t.power == furiousHammer:
		doesNothing("there is no peg that it could remove.")
	case t.power == shelteredRoots && sheltered:
		doesNothing("%s already has two sheltered pegs.", who)
	case t.power == shelteredRoots:
		doesNothing("%s no longer holds Melandru with exactly two pegs.", who)
	default:
		doesNothing("%s has nowhere to place a peg.", who)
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
		s.say("loss", "SG-27", "%s is full, with both light and dark pegs, so it is reset: all but its two sheltered pegs come out.", domain.Title())
	default:
		s.say("loss", "SG-9", "%s is full, with both light and dark pegs, so it is reset: all six come out.", domain.Title())
	}
}

// cancelled takes the numbers of pieces that came out. Fewer leave the opposite domain only if it is Melandru, with its shelter.
func (s *eventLog) cancelled(side pegs.Side, domain pegs.God, here, opposite int8) {
	if s == nil {
		return
	}
	noun, lost := "pegs", "them all"
	if here == 1 {
		noun, lost = "peg", "both"
	} else if opposite < here {
		lost = "all but the two that are sheltered"
	}
	s.say("loss", "SG-10", "Opposing Gods: %s has %s %s in %s and %s in %s, which faces it, and so loses %s.",
		seat(side), numbers[here], noun, domain.Title(), numbers[here], domain.Opposite().Title(), lost)
}

func (s *eventLog) skipped(side pegs.Side, growthLost bool) {
	switch {
	case s == nil:
	case growthLost:
		s.say("effect", "SG-28", "%s misses a turn, and so loses the extra peg from Wild Growth.", seat(side))
	default:
		s.say("effect", "SG-28", "%s misses a turn.", seat(side))
	}
}

func (s *eventLog) deadlocked() {
	if s != nil {
		s.say("end", "SG-30", "Neither side can ever place a peg again, so the game stops with no winner.")
	}
}

var numbers = [...]string{"none", "one", "two", "three", "four", "five", "six"}
