package goodvsbad

import (
	"fmt"
	"slices"
)

// minSavingFace is the lowest on which a Shield works, or a figure gets away (GB-17, GB-22).
const minSavingFace = 5

// statOptions offers one move for each of some stats.
func (s *state) statOptions(verb string, f id, stats statSet, do func(*play, stat)) (options []option) {
	for _, t := range stats.list() {
		o := offer(verb+" "+t.String(), fmt.Sprint(s.statTitle(t), " ", s.figures[f].stats[t]), func(m *play) { do(m, t) })
		o.Figure, o.Stat = f.String(), t.String()
		options = append(options, o)
	}
	return options
}

func (m *play) gain(f id, t stat, ruling string) {
	m.figures[f].stats[t]++
	m.tell("power", ruling, "%s now has %s %d.", f, m.statTitle(t), m.figures[f].stats[t])
}

func (s *state) askRaise(t task) question {
	return choosing("GB-6", "Raise one of the "+kindTitles[t.figure.side()]+"'s stats.",
		s.statOptions("raise", t.figure, allCommon, func(m *play, raised stat) { m.gain(t.figure, raised, "GB-6") })...)
}

func (s *state) damaged(f id) statSet {
	return s.statsOf(f, func(t stat, value int) bool { return value < s.atCreation(f.owner(), t) })
}

func (s *state) askHeal(t task) question {
	options := s.statOptions("heal", t.figure, s.damaged(t.figure), func(m *play, healed stat) {
		if m.gain(t.figure, healed, "GB-6"); t.count > 1 {
			m.push(t.counting(t.count - 1))
		}
	})
	return choosing("GB-12", "The "+kindTitles[t.figure.side()]+" may heal a stat.", append(options, declining(t.figure, "Do not heal"))...)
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
		m.chose("GB-13", "%s takes it in %s.", f, m.statTitle(hit))
		m.push(damage(f, hit.alone(), 1))
	}
	options := s.statOptions("hurt", f, s.aboveZero(f)&allCommon, hurt)
	if s.power(f, armourSlot) > 0 {
		options = options[:min(len(options), 1)]
	}
	return choosing("GB-13", "Pick the stat that the "+kindTitles[f.side()]+" is damaged in.", options...)
}

// askDrain adds the highest Special to the damage that is due (GB-20).
func (s *state) askDrain(t task) question {
	f := t.figure
	best := int(slices.Max(s.figures[f].stats[commonStats:]))
	if best == 0 {
		return s.askShield(t)
	}
	highest := s.statsOf(f, func(special stat, value int) bool { return special >= commonStats && value == best })
	return choosing("GB-20", "Pick the Special that is drained.", s.statOptions("hurt", f, highest, func(m *play, hit stat) {
		m.chose("GB-20", "%s is drained of %s.", f, m.statTitle(hit))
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
			m.tell("power", "GB-23", "%s is unharmed, thanks to its %s.", f, m.cards[m.figures[f].gear[guard]].name)
			return
		}
		for _, lowered := range hit.list() {
			value := &m.figures[f].stats[lowered]
			*value = max(*value-int16(through), 0)
			m.tell("loss", "GB-6", "%s drops to %s %d.", f, m.statTitle(lowered), *value)
		}
	})
}

func (s *state) askBreak(t task) question {
	var options []option
	for slot, c := range s.figures[t.figure].gear {
		if c != noCard {
			options = append(options, offer("break "+s.cards[c].word, s.cards[c].name, func(m *play) {
				m.figures[t.figure].gear[slot] = noCard
				m.discard(c)
				m.tell("loss", "GB-20", "%s loses its %s.", t.figure, m.cards[c].name)
			}))
		}
	}
	return choosing("GB-20", "Pick the Item that breaks.", options...)
}
