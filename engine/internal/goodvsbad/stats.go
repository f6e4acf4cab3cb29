package goodvsbad

import (
	"fmt"
	"slices"
)

// minSavingFace is the lowest on which a Shield works, or a figure gets away (GB-17, GB-22).
const minSavingFace = 5

// statOptions offers one move for each of some stats. Its label is what the move does, and to which stat.
func (s *state) statOptions(verb, does string, f id, stats statSet, do func(*play, stat)) (options []option) {
	for _, t := range stats.list() {
		o := offer(verb+" "+t.String(), fmt.Sprintf("%s %s (now %d)", does, s.statTitle(t), s.figures[f].stats[t]), func(m *play) { do(m, t) })
		o.Figure, o.Stat = f.String(), t.String()
		options = append(options, o)
	}
	return options
}

func (m *play) gain(f id, t stat, ruling string) {
	m.figures[f].stats[t]++
	m.tell("power", ruling, "%s gains 1 point in %s, and now has %d.", f, m.statPhrase(t), m.figures[f].stats[t])
}

func (s *state) askRaise(t task) question {
	return choosing("GB-6", "The "+kindTitles[t.figure.side()]+" has earned a point. Choose the stat that goes up by 1.",
		s.statOptions("raise", "Add to", t.figure, allCommon, func(m *play, raised stat) { m.gain(t.figure, raised, "GB-6") })...)
}

func (s *state) damaged(f id) statSet {
	return s.statsOf(f, func(t stat, value int) bool { return value < s.atCreation(f.owner(), t) })
}

func (s *state) askHeal(t task) question {
	options := s.statOptions("heal", "Heal", t.figure, s.damaged(t.figure), func(m *play, healed stat) {
		if m.gain(t.figure, healed, "GB-6"); t.count > 1 {
			m.push(t.counting(t.count - 1))
		}
	})
	if len(options) == 0 {
		return telling("GB-12", "It has no damage left to heal.")
	}
	return choosing("GB-12", "This Good space lets the "+kindTitles[t.figure.side()]+" heal. Choose the stat that gets 1 point back.",
		append(options, declining(t.figure, "Do not heal", "%s does not heal."))...)
}

func damage(f id, stats statSet, amount int) task {
	t := f.task(shieldStep).counting(amount)
	t.stats = stats
	return t
}

// askHurt picks the stat that a Bad space damages. There is nothing to pick if Armour would stop it (GB-13).
func (s *state) askHurt(t task) question {
	f := t.figure
	hurt := func(m *play, hit stat) {
		m.chose("GB-13", "%s will take the damage in %s.", f, m.statPhrase(hit))
		m.push(damage(f, hit.alone(), 1))
	}
	options := s.statOptions("hurt", "Lower", f, s.aboveZero(f)&allCommon, hurt)
	if s.power(f, armourSlot) > 0 {
		options = options[:min(len(options), 1)]
	}
	return choosing("GB-13", "This Bad space damages the "+kindTitles[f.side()]+". Choose the stat that goes down by 1.", options...)
}

// askDrain adds the highest Special to the damage that is due (GB-20).
func (s *state) askDrain(t task) question {
	f := t.figure
	best := int(slices.Max(s.figures[f].stats[commonStats:]))
	if best == 0 {
		return s.askShield(t)
	}
	highest := s.statsOf(f, func(special stat, value int) bool { return special >= commonStats && value == best })
	return choosing("GB-20", "The card's Drain damages the "+kindTitles[f.side()]+"'s highest Special. Several are equal, so choose one.", s.statOptions("hurt", "Lower", f, highest, func(m *play, hit stat) {
		m.chose("GB-20", "The card's Drain will damage %s in %s.", f, m.statPhrase(hit))
		m.push(damage(f, t.stats|hit.alone(), t.count))
	})...)
}

// askShield deals damage. It asks for a die only if the figure has a Shield, and something is left for it to stop (GB-23).
func (s *state) askShield(t task) question {
	f, dice := t.figure, 0
	amount, hit := t.count-s.power(f, armourSlot), t.stats&s.aboveZero(f)
	if amount > 0 && hit != 0 {
		dice = min(s.power(f, shieldSlot), 1)
	}
	return rolling(t.seat, dice, "GB-23", "for the "+kindTitles[f.side()]+"'s Shield", func(m *play, face int) {
		through, guard := amount, armourSlot
		if face >= minSavingFace {
			through, guard = amount-m.power(f, shieldSlot), shieldSlot
		}
		if through <= 0 {
			m.tell("power", "GB-23", "Thanks to its %s, %s takes no damage.", m.cards[m.figures[f].gear[guard]].name, f)
			return
		}
		if through < t.count && hit != 0 {
			m.say("GB-23", "The Items that %s carries stop %d of the %d damage.", f, t.count-through, t.count)
		}
		for _, lowered := range hit.list() {
			value := &m.figures[f].stats[lowered]
			*value = max(*value-int16(through), 0)
			m.tell("loss", "GB-6", "%s takes damage in %s, which drops to %d.", f, m.statPhrase(lowered), *value)
		}
	}).explained("On a 5 or 6 it takes less damage.")
}

func (s *state) askBreak(t task) question {
	var options []option
	for slot, c := range s.figures[t.figure].gear {
		if c != noCard {
			options = append(options, offer("break "+s.cards[c].word, "Give up "+s.cards[c].name, func(m *play) {
				m.figures[t.figure].gear[slot] = noCard
				m.discard(c)
				m.tell("loss", "GB-20", "Because the card has Break, %s loses its %s.", t.figure, m.cards[c].name)
			}))
		}
	}
	return choosing("GB-20", "Losing this Encounter costs the "+kindTitles[t.figure.side()]+" an Item. Choose which to give up.", options...)
}
