package gemguardian

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/engine/internal/spells"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// refused is a choice, with the check that it failed.
type refused struct {
	choice
	why *rules.Refusal
}

// word fills in the names in braces. Checks leave them blank, as a list of legal moves is made by failing hundreds of checks.
func (s *state) word(r refused) *rules.Refusal {
	blanks := map[string]func() string{
		"piece":      func() string { return s.title(s.orSubject(r.piece)) },
		"attacker":   func() string { return s.title(r.attacker()) },
		"target":     func() string { return s.title(s.orSubject(r.target)) },
		"distance":   func() string { return countSquares(s.gap(r.choice)) },
		"reach":      func() string { return countSquares(s.reachOf(r.choice)) },
		"place":      func() string { return places[s.terrainUnder(r.target)] },
		"ailment":    func() string { return s.pieces[r.attacker()].ailment() },
		"disability": func() string { return s.disability(r.piece) },
		"casters":    func() string { return s.describeCasters(s.disability) },
	}
	var reason strings.Builder
	for rest := r.why.Reason; rest != ""; {
		text, after, _ := strings.Cut(rest, "{")
		name, after, _ := strings.Cut(after, "}")
		reason.WriteString(text)
		if fill := blanks[name]; fill != nil {
			reason.WriteString(fill())
		}
		rest = after
	}
	return &rules.Refusal{Ruling: r.why.Ruling, Reason: reason.String()}
}

// orSubject stands the piece that the next task concerns in for one that a choice does not name.
func (s *state) orSubject(p id) id {
	if p == nobody {
		return s.next().piece
	}
	return p
}

func countSquares(count int) string { return prose.Counted(count, "square", "squares") }

// places say where a piece is, for each terrain that is not ground.
var places = map[byte]string{
	northFortress: "in the northern fortress", southFortress: "in the southern fortress", ward: "in the ward", portal: "on a portal",
	precarious: "on a precarious square", wateringHole: "on a watering hole", well: "on the well", cave: "in the cave", rock: "on rock",
}

// ailment names what keeps a piece from attacking. It needs a piece that needsHealing.
func (p *piece) ailment() string {
	switch {
	case p.has(frozen):
		return "frozen"
	case p.wounded:
		return "wounded"
	default:
		return "poisoned"
	}
}

// disability says what keeps a Wizard or an Apprentice from casting at all, or is empty.
func (s *state) disability(caster id) string {
	switch p := &s.pieces[caster]; {
	case !p.inPlay():
		return "dead"
	case p.has(frozen):
		return "frozen"
	case caster == s.controlled:
		return "under the enemy's Control"
	default:
		return animals[p.form]
	}
}

// hindrance is disability for a spell at an enemy, which is an attack too.
func (s *state) hindrance(caster id) string {
	switch {
	case s.disability(caster) != "":
		return s.disability(caster)
	case s.pieces[caster].needsHealing():
		return s.pieces[caster].ailment()
	default:
		return "still in the northern fortress"
	}
}

// describeCasters says one thing of each caster of the side that is choosing.
func (s *state) describeCasters(describe func(caster id) string) string {
	who := s.next().side
	one, other := describe(who.piece(int(wizard))), describe(who.piece(int(apprentice)))
	if one == other {
		return "your Wizard is " + one + ", and so is your Apprentice"
	}
	return "your Wizard is " + one + " and your Apprentice is " + other
}

// gap is the distance from whoever makes a choice to its target, or 0 if either is not on a known square.
func (s *state) gap(c choice) int {
	if c.piece == nobody || c.target == nobody || s.pieces[c.attacker()].at < 0 || s.pieces[c.target].at < 0 {
		return 0
	}
	return s.realm.distance(s.pieces[c.attacker()].at, s.pieces[c.target].at)
}

// hurdles are checks in the order that a spell meets them. Any other comes after them all.
var hurdles = []*rules.Refusal{
	errNoCaster, errNoLake, errTargetDead, errHealthy, errNotMoved, errAlive, errTargetUnseen, errHasWater, errNotOnGround,
	errCannotAttack, errFromSanctuary, errInSanctuary, errTooFar, errFarFriend,
}

// nearerMiss returns the choice that came closer to being allowed, as its refusal is the one that helps.
func (s *state) nearerMiss(one, other refused) refused {
	passed := func(r refused) int {
		if at := slices.Index(hurdles, r.why); at >= 0 {
			return at
		}
		return len(hurdles)
	}
	if one.why == nil || cmp.Or(passed(other)-passed(one), s.gap(one.choice)-s.gap(other.choice)) > 0 {
		return other
	}
	return one
}

// explainUnknown refuses a text that names none of the candidates.
func (s *state) explainUnknown(said string) *rules.Refusal {
	t := s.next()
	for spell := range spells.Spell(spells.Count) {
		switch name := "cast " + spell.String(); {
		case strings.HasPrefix(said, name) && s.camps[t.side].reserve[spell] == 0:
			return rules.Refuse("GG-27", "You do not have %s in your reserve.", spell.Title())
		case said == name && t.step == actStep:
			return s.explainMagic(plain(castVerb).of(spell))
		}
	}
	switch {
	case t.step != actStep:
		return rules.Refuse("", "%.60q is not a move that can be made now. %s", said, s.prompt(t))
	case strings.HasPrefix(said, wishVerb) && s.camps[t.side].wishes == 0:
		return rules.Refuse("GG-15", "You have no wishes. Casting the Genie spell gives you three.")
	case said == wishVerb:
		return s.explainMagic(plain(wishVerb))
	default:
		return rules.Refuse("GG-15", `%.60q is not a move that can be made now. Moves are written like "move sword e14", "attack bow with sword", "cast speed on axe by wizard" and "end".`, said)
	}
}

// explainMagic says why a spell or a wish, named with no target, cannot be used on any target.
func (s *state) explainMagic(magic choice) *rules.Refusal {
	if magic.casts(spells.Deflection) {
		return rules.Refuse(spells.Deflection.Ruling(), "Deflection is only an answer to an enemy's spell. You will be offered it when a spell is cast at one of your pieces.")
	}
	var best refused
	for _, c := range s.addMagic(nil, s.next().side) {
		if c.verb != magic.verb || c.spell != magic.spell {
			continue
		}
		why := s.check(c)
		if why == nil {
			return rules.Refuse("GG-15", "That move needs a target, as in %q.", s.write(c))
		}
		// A flier could drop a Fireball, but it is the caster that a player asks about.
		if c.flier == nobody {
			best = s.nearerMiss(best, refused{c, why})
		}
	}
	why := s.word(refused{best.choice, s.forEveryTarget(best)})
	if magic.casts(spells.Freezing) && best.why != errNoCaster && best.why != errHasCast && slices.Contains(s.realm.terrain, lake) {
		why.Reason += " The lake is too far away to freeze."
	}
	return why
}

// forEveryTarget turns the refusal of a spell's nearest miss into one of the spell as a whole.
func (s *state) forEveryTarget(best refused) *rules.Refusal {
	refuse := func(reason string) *rules.Refusal { return rules.Refuse(best.why.Ruling, "%s", reason) }
	switch best.why {
	case errNoCaster:
		return errNoCasters
	case errHealthy:
		return refuse("None of your heroes needs healing.")
	case errNotMoved:
		return refuse("None of your heroes has a move to take back.")
	case errAlive:
		return refuse("None of your heroes is dead.")
	case errNotOnGround:
		return refuse("None of your heroes can turn invisible where it stands. That takes ordinary ground, and your {target}, for one, is {place}.")
	case errCannotAttack:
		return refuse("This spell is an attack, and nobody can make it: " + s.describeCasters(s.hindrance) + ".")
	case errFromSanctuary:
		return refuse("This spell is an attack, and no piece can attack from the northern fortress: " + s.describeCasters(s.hindrance) + ".")
	case errInSanctuary:
		return refuse("Every enemy that you can see is in the northern fortress, where it cannot be attacked.")
	case errTooFar:
		return refuse("No enemy is near enough. This spell reaches {reach}, and the enemy {target} is {distance} from your {attacker}.")
	case errTargetDead:
		return refuse("There is no enemy left on the map to cast this spell at.")
	case errTargetUnseen:
		return refuse("Every piece that this could be used on is invisible, and magic cannot be aimed at an invisible piece.")
	default:
		return best.why
	}
}
