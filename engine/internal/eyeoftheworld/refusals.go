package eyeoftheworld

import "github.com/pegwarden/pegwarden/engine/internal/rules"

// explain says why a choice is not on offer. It decides nothing.
func (s *state) explain(c choice) *rules.Refusal {
	place := s.stage.regions[c.region].Name
	switch c.verb {
	case placeVerb:
		if s.heldBy(unclaimed) != 0 {
			return rules.Refuse("EW-9", "%s is taken. Claim an empty region while there is one.", place)
		}
		return rules.Refuse("EW-9", "%s is not yours.", place)
	case deployVerb:
		return rules.Refuse("EW-13", "%s is not yours.", place)
	case killVerb:
		return rules.Refuse("EW-31", "Only %s can be killed now.", s.stage.namesOf(s.triggeredCharacters(killEffect), "or"))
	case tradeVerb:
		return rules.Refuse("EW-14", "Your hand does not hold that set.")
	case keepVerb:
		return rules.Refuse("EW-15", "With five cards you must trade.")
	case drawVerb:
		return rules.Refuse("EW-15", "The deck has no such card left.")
	case attackVerb, planVerb:
		return s.explainAttack(c.origin, c.region)
	case diceVerb:
		return rules.Refuse("EW-17", "The dice limit is %d, and can be changed to another number from 1 to 3.", s.battle.Limit)
	case defendVerb:
		return rules.Refuse("EW-18", "Only %s can defend here.", s.stage.namesOf(s.guardsOf(s.battle.target), "or"))
	case gatherVerb:
		return rules.Refuse("EW-26", "No group can leave %s. It needs a region of yours, with a spare army or a free character, and another next to it.", place)
	case marchVerb:
		if s.committed == 0 && s.armies[s.origin] == 1 {
			return rules.Refuse("EW-26", "One army must stay behind, so the group needs a character.")
		}
		return rules.Refuse("EW-26", "No chain of your own regions leads from %s to %s.", s.stage.regions[s.origin].Name, place)
	default:
		return s.explainCharacter(c)
	}
}

func (s *state) explainAttack(origin, target region) *rules.Refusal {
	from, to := s.stage.regions[origin], s.stage.regions[target]
	switch {
	case s.holder[origin] != s.turn:
		return rules.Refuse("EW-16", "%s is not yours.", from.Name)
	case s.holder[target] == s.turn:
		return rules.Refuse("EW-16", "%s is yours already.", to.Name)
	case from.barred.has(target):
		return rules.Refuse("EW-4", "The border between %s and %s cannot be crossed.", from.Name, to.Name)
	case !from.neighbours.has(target):
		return rules.Refuse("EW-16", "%s is not next to %s.", to.Name, from.Name)
	case s.inTruce(target):
		return rules.Refuse("EW-21", "A truce protects %s until round %d is over.", to.Name, to.truce)
	default:
		return rules.Refuse("EW-17", "%s needs at least 2 armies to attack.", from.Name)
	}
}

func (s *state) explainCharacter(c choice) *rules.Refusal {
	if c.character == nobody {
		return rules.Refuse("EW-18", "No ability is chosen as it is.")
	}
	name, committed := s.stage.characters[c.character].Name, s.committed.has(c.character)
	switch status := s.statusOf(c.character); {
	case status == dead || status == captive:
		return rules.Refuse("EW-23", "%s is %s.", name, status)
	case !s.following(s.turn).has(c.character):
		return rules.Refuse("EW-24", "%s does not serve you.", name)
	case c.verb == sendVerb && committed:
		return rules.Refuse("EW-27", "%s has moved with the group already.", name)
	case c.verb == sendVerb:
		return rules.Refuse("EW-27", "%s can go one or two steps, entering only your own regions.", name)
	case c.verb == commitVerb && committed:
		return rules.Refuse("EW-18", "%s is committed already.", name)
	case c.verb == commitVerb:
		return rules.Refuse("EW-18", "%s is not in %s.", name, s.stage.regions[s.origin].Name)
	case !committed:
		return rules.Refuse("EW-18", "%s is not committed.", name)
	case c.character == s.battle.champion:
		return rules.Refuse("EW-18", "The ability of %s is chosen already.", name)
	default:
		return rules.Refuse("EW-6", "The ability of %s is only for defence.", name)
	}
}
