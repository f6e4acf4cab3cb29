package gemguardian

import (
	"slices"

	"github.com/pegwarden/pegwarden/engine/internal/spells"
)

// declare begins an attack, by weapon or by spell (GG-29).
func (m *play) declare(c choice) {
	m.reappear(c.attacker())
	if target := &m.pieces[c.target]; target.has(shield) {
		target.effects[shield] = timer{}
		m.say("power", spells.Shield.Ruling(), "Its Shield turns the attack aside, and is gone.")
		return
	}
	m.fight = new(m.matchUp(c))
	m.schedule(task{step: reactStep, side: m.sideOf(c.target), piece: c.target}, task{step: engageStep})
}

// engage calls for the dice, now that nothing has cancelled the attack.
func (m *play) engage() {
	f := m.fight
	attack := task{step: attackStep, side: m.sideOf(f.pieces[attacking]), piece: f.pieces[attacking]}
	defence := task{step: defenceStep, side: attack.side.other(), piece: f.target}
	m.schedule(attack, defence, rerollOf(attack), rerollOf(defence), task{step: verdictStep})
}

func rerollOf(roll task) task {
	roll.roll, roll.step = roll.step, rerollStep
	return roll
}

func (f *fight) rolled(roll step, faces []int) *fight {
	next := *f
	if roll == attackStep {
		next.faces[attacking] = faces
	} else {
		next.faces[defending] = faces
	}
	return &next
}

func (m *play) judgeFight() {
	f := m.fight
	attack, defence := slices.Max(f.faces[attacking]), slices.Max(f.faces[defending])
	totals, winner := [2]int{attack + f.bonus[attacking], defence + f.bonus[defending]}, defending
	if m.attackerWins(f, attack, defence) {
		winner = attacking
	}
	if totals[attacking] == totals[defending] {
		m.say("power", "GG-20", "%s wins the fight: it is %d all, and ties go to the north.", f.pieces[winner], totals[winner])
	} else {
		m.say("power", "GG-20", "%s wins the fight, %d to %d.", f.pieces[winner], totals[winner], totals[1-winner])
	}
	switch attacker := f.pieces[attacking]; {
	case winner == attacking:
		m.strike(f.target, m.sideOf(attacker))
	case m.lossDamages(f):
		m.schedule(task{step: damageStep, side: m.sideOf(attacker), piece: attacker})
	default:
		m.say("effect", "GG-51", "The %s is too large for it to hurt.", m.title(attacker))
	}
}

// strike does to a piece what the fight's attack does when it wins, or is deflected (GG-28, GG-43).
func (m *play) strike(victim id, chooser side) {
	switch f := m.fight; {
	case m.winDamages(f):
		m.schedule(task{step: damageStep, side: m.sideOf(victim), piece: victim, damageBonus: m.damageBonusOf(f)})
	case f.casts(spells.Control):
		m.controlled = victim
		m.say("power", spells.Control.Ruling(), "%s takes control of the %s.", chooser, m.title(victim))
		m.schedule(task{step: commandStep, side: chooser, piece: victim}, task{step: releaseStep, piece: victim})
	case f.casts(spells.Transportation):
		m.schedule(task{step: transportStep, side: chooser, piece: victim})
	default:
		m.freeze(victim)
	}
}

func (m *play) release(p id) {
	if m.controlled == p {
		m.controlled = nobody
		m.say("effect", spells.Control.Ruling(), "%s is itself again.", p)
	}
}

func (m *play) freeze(p id) {
	m.begin(p, frozen)
	m.say("loss", "GG-23", "%s is frozen for %d rounds.", p, effects[frozen].rounds)
}

func (m *play) damage(p id, face int, b damageBonus) {
	if b.extra > 0 {
		m.say("effect", spells.Fireball.Ruling(), "The fire makes it %d.", face+b.extra)
	}
	switch victim := &m.pieces[p]; {
	case victim.diesOf(face + b.extra):
		m.kill(p)
		return
	case face+b.extra >= woundsFrom:
		victim.wounded = true
		m.say("loss", "GG-22", "%s is wounded.", p)
	default:
		m.say("effect", "GG-22", "It is only a scratch.")
	}
	if b.freezes {
		m.freeze(p)
	}
}

func (m *play) kill(p id) {
	dead := m.pieces[p]
	m.say("loss", "GG-22", "%s dies.", p)
	m.pieces[p] = newPiece(dead.kind, nowhere)
	m.pieces[p].acted = dead.acted
	if m.controlled == p {
		m.controlled = nobody
	}
	if m.acting == p {
		m.acting = nobody
	}
	if dead.kind == gorgon {
		m.blood = append(slices.Clip(m.blood), pool{dead.at, m.timer(bloodRounds)})
		m.say("loss", spells.Gorgon.Ruling(), "Her blood poisons the ground round %s for %d rounds.", dead.at, bloodRounds)
	}
	// Every hero's death takes the same steps, so that they do not show which is the guardian (GG-13).
	if p.isHero() {
		m.schedule(task{step: resurrectStep, side: p.owner(), piece: p}, task{step: searchStep, piece: p})
	}
}
