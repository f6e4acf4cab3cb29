package gemguardian

import (
	"slices"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/engine/internal/spells"
)

// offer is a choice that is allowed, with the squares that it may end with.
type offer struct {
	choice
	squares []square
}

func (s *state) Legal(seat rules.Seat) (moves []string) {
	for _, o := range s.knownTo(seat).offers() {
		text := s.write(o.choice)
		if !o.needsSquare() {
			moves = append(moves, text)
		}
		for _, at := range o.squares {
			moves = append(moves, text+" "+s.realm.names[at])
		}
	}
	return moves
}

// offers are the candidates that pass their checks. Apply uses the same checks, so the two cannot differ.
func (s *state) offers() (offers []offer) {
	for _, c := range s.candidates() {
		if s.check(c) != nil {
			continue
		}
		if squares := s.squaresFor(c); len(squares) > 0 || !c.needsSquare() {
			offers = append(offers, offer{c, squares})
		}
	}
	return offers
}

// candidates are the moves that make sense for the next task, whether or not they are allowed.
func (s *state) candidates() (all []choice) {
	t := s.next()
	switch t.step {
	case hideStep:
		for hero := range heroCount {
			all = append(all, plain(hideVerb).by(north.piece(hero)))
		}
	case discardStep:
		for _, spell := range s.spellsOverLimit(t.side) {
			all = append(all, plain(discardVerb).of(spell))
		}
	case actStep:
		for slot := range perSide {
			all = s.addActions(all, t.side.piece(slot))
		}
		all = append(s.addMagic(all, t.side), plain(endVerb))
	case commandStep:
		all = append(s.addActions(all, t.piece), plain(doneVerb))
	case reactStep:
		all = s.reactions(t.side, spells.Shield, spells.Deflection)
	case rerollStep:
		all = s.reactions(t.side, spells.TimeReversal)
	case resurrectStep:
		all = s.reactions(t.side, spells.Resurrection)
	case transportStep, twinStep, mineStep, returnStep:
		all = []choice{plain(placeVerb)}
		if t.step == mineStep || len(s.squaresFor(all[0])) == 0 {
			all = append(all, plain(doneVerb))
		}
	default:
	}
	return all
}

// exists is false for a beast or twin that is not in play, which has no name to be refused by.
func (s *state) exists(p id) bool { return p.isHero() || s.pieces[p].inPlay() }

func (s *state) addActions(all []choice, p id) []choice {
	if !s.exists(p) {
		return all
	}
	all = append(all, plain(moveVerb).by(p))
	for slot := range perSide {
		if target := s.sideOf(p).other().piece(slot); target != p && s.exists(target) {
			all = append(all, plain(attackVerb).by(p).on(target))
		}
	}
	return all
}

func (s *state) check(c choice) *rules.Refusal {
	switch {
	case c.verb == moveVerb:
		return s.checkAction(c)
	case c.verb == attackVerb:
		if why := s.checkAction(c); why != nil {
			return why
		}
		return s.checkAttack(c)
	case c.isReaction():
		return s.checkReaction(c)
	case c.verb == castVerb || c.verb == wishVerb:
		return s.checkMagic(c)
	default:
		return nil
	}
}

var (
	errDead       = rules.Refuse("GG-22", "The {piece} is dead.")
	errFrozen     = rules.Refuse("GG-23", "The {piece} is frozen, so it cannot move or attack.")
	errActed      = rules.Refuse("GG-15", "The {piece} has had its action this turn. It can act again in your next turn.")
	errNoActions  = rules.Refuse("GG-15", "Only %d pieces can act in a turn, and you have used them all.", actionsPerTurn)
	errMovedTwice = rules.Refuse("GG-30", "A piece under Control moves only once, and the {piece} has moved.")
)

func (s *state) checkAction(c choice) *rules.Refusal {
	switch p, t := &s.pieces[c.piece], s.next(); {
	case !p.inPlay():
		return errDead
	case p.has(frozen):
		return errFrozen
	case t.step == commandStep && t.again && c.verb == moveVerb:
		return errMovedTwice
	case t.step == commandStep || c.verb == attackVerb && c.piece == s.acting:
		return nil
	case p.acted:
		return errActed
	case s.actions >= actionsPerTurn:
		return errNoActions
	default:
		return nil
	}
}

func (s *state) squaresFor(c choice) []square {
	switch t := s.next(); {
	case !c.needsSquare():
		return nil
	case c.verb == moveVerb && t.step == commandStep:
		return slices.DeleteFunc(s.reach(c.piece), func(at square) bool { return !s.safeGround(at) })
	case c.verb == moveVerb:
		return s.reach(c.piece)
	case c.verb == castVerb:
		return s.openNear(c.piece)
	case t.step == transportStep:
		return s.transportSquares(t.piece)
	case t.step == returnStep:
		return s.homeSquares(t.piece.owner())
	case t.step == mineStep && len(s.camps[t.side].mines) >= maxMines:
		return nil
	default:
		return s.openNear(t.caster)
	}
}

// checkWhole checks a choice together with the name of its square, which may be empty.
func (s *state) checkWhole(c choice, place string) (square, *rules.Refusal) {
	at := s.realm.named(place)
	switch why := s.check(c); {
	case why != nil:
		return at, why
	case !c.needsSquare() && place != "":
		return at, rules.Refuse("", "That move does not need a square, so leave %.10s out.", place)
	case !c.needsSquare() || slices.Contains(s.squaresFor(c), at):
		return at, nil
	default:
		return at, s.explainSquare(c, place)
	}
}
