package gemguardian

import (
	"maps"
	"slices"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

// explainSquare says why a choice that passes its checks cannot end with the name of a square, which may be empty.
func (s *state) explainSquare(c choice, place string) *rules.Refusal {
	switch at := s.realm.named(place); {
	case place == "" && len(s.squaresFor(c)) > 0:
		return rules.Refuse("", `That move must end with a square, such as "e14".`)
	case place == "" && c.verb == moveVerb:
		return rules.Refuse("GG-16", "Every square next to the {piece} is taken or closed to it, so it has nowhere to go with this roll.")
	case place == "":
		return errNoRoom
	case at == nowhere:
		return rules.Refuse("GG-1", "There is no square %.10s on this map.", place)
	case s.occupant(at) != nobody:
		return rules.Refuse("GG-16", "There is already a piece on %s.", place)
	case c.verb == moveVerb:
		return s.explainOutOfReach(c.piece, at)
	case s.next().step == returnStep:
		return rules.Refuse("GG-50", "A hero returns to life in its own fortress, and %s is not in it.", place)
	default:
		return s.explainNotOpen(c, at)
	}
}

// explainNotOpen says why a spell cannot put something on a vacant square.
func (s *state) explainNotOpen(c choice, at square) *rules.Refusal {
	t := s.next()
	centre, reach := t.caster, castingRange
	if c.verb == castVerb {
		centre = c.piece
	} else if t.step == transportStep {
		centre, reach = t.piece, transportRange
	}
	switch place, distance := s.realm.names[at], s.realm.distance(s.pieces[centre].at, at); {
	case !s.safeGround(at):
		return rules.Refuse("GG-1", "This spell needs an open square, and %s.", s.whyUnsafe(at))
	case distance > reach:
		return rules.Refuse("GG-1", "The square %s is %d squares from the %s, and this spell reaches only %d.", place, distance, s.title(centre), reach)
	default:
		return rules.Refuse("GG-1", "The {piece} has no water, so it cannot be sent into the desert.")
	}
}

// whyUnsafe needs a square that is not safeGround.
func (s *state) whyUnsafe(at square) string {
	switch place := s.realm.names[at]; {
	case !s.realm.isGround(at):
		return place + " is " + places[s.realm.terrain[at]]
	case s.bloody(at):
		return "there is Gorgon's blood on " + place
	default:
		return "there is a mine on " + place
	}
}

func (s *state) explainOutOfReach(p id, at square) *rules.Refusal {
	if why := s.checkEntry(p, at); why != nil {
		return why
	}
	dry, wet := s.moveRange(p)
	switch place, mover, distance := s.realm.names[at], &s.pieces[p], s.realm.distance(s.pieces[p].at, at); {
	case slices.Contains(s.reach(p), at):
		return rules.Refuse("GG-30", "A piece under Control must end its move on an open square, and %s.", s.whyUnsafe(at))
	case distance > dry && mover.hurt():
		return rules.Refuse("GG-16", "The square %s is %d squares away. The {piece} is {ailment}, so it can go only %d this turn.", place, distance, dry)
	case distance > dry:
		return rules.Refuse("GG-16", "The square %s is %d squares away, and the {piece} can go only %d this turn.", place, distance, dry)
	case distance > wet && (s.slows(mover, mover.at) || s.slows(mover, at)):
		return errSlowed(wet)
	}
	path := s.clearestPath(p, at, dry)
	if path == nil {
		return rules.Refuse("GG-16", "Rock is in the way, and the {piece} cannot get round it with a move of %s.", countSquares(dry))
	}
	for _, step := range path[:len(path)-1] {
		if why := s.obstacle(p, step); why != nil {
			return why
		}
	}
	return errSlowed(wet)
}

func errSlowed(wet int) *rules.Refusal {
	return rules.Refuse("GG-5", "A move through swamp or lake goes half as far, so the {piece} can go only %s that way.", countSquares(wet))
}

// obstacle says why a piece cannot pass through a square that is not rock, and carry on.
func (s *state) obstacle(p id, at square) *rules.Refusal {
	place, terrain, blocker := s.realm.names[at], s.realm.terrain[at], s.occupant(at)
	switch flies := s.pieces[p].flies(); {
	case (terrain == ward || terrain == southFortress) && s.stops(p, at):
		return rules.Refuse("GG-4", "North's heroes must stop on each square that they enter %s, so the {piece} cannot go past %s this turn.", places[terrain], place)
	case flies:
		return nil
	case blocker != nobody && s.sideOf(blocker) != s.sideOf(p) && s.pieces[blocker].inSight():
		return rules.Refuse("GG-16", "The enemy %s on %s is in the way.", s.title(blocker), place)
	case s.checkEntry(p, at) != nil:
		return rules.Refuse("GG-16", "The way there goes through %s. %s", place, s.checkEntry(p, at).Reason)
	case s.stops(p, at):
		return rules.Refuse("GG-16", "The {piece} would have to stop on the way, because %s.", s.whyUnsafe(at))
	default:
		return nil
	}
}

// clearestPath returns the squares of the path of at most so many steps that has the fewest obstacles. It is nil if rock bars them all.
func (s *state) clearestPath(p id, to square, steps int) []square {
	type route struct {
		squares   []square
		obstacles int
	}
	blocks := map[square]int{}
	for _, at := range s.realm.within(s.pieces[p].at, steps) {
		if at != to && s.obstacle(p, at) != nil {
			blocks[at] = 1
		}
	}
	best, frontier := map[square]route{s.pieces[p].at: {}}, []square{s.pieces[p].at}
	for range steps {
		longer := map[square]route{}
		for _, from := range frontier {
			for _, at := range s.realm.neighbours[from] {
				known, seen := longer[at]
				if !seen {
					known, seen = best[at]
				}
				obstacles := best[from].obstacles + blocks[at]
				if (s.realm.terrain[at] != rock || s.pieces[p].flies()) && (!seen || obstacles < known.obstacles) {
					longer[at] = route{append(slices.Clip(best[from].squares), at), obstacles}
				}
			}
		}
		maps.Copy(best, longer)
		frontier = slices.Sorted(maps.Keys(longer))
	}
	return best[to].squares
}
