package goodvsbad

import (
	"fmt"
	"slices"

	"github.com/pegwarden/pegwarden/internal/prose"
)

// land goes on with a landing: each duel in turn, and then the space (GB-9).
func (m *play) land(t task) {
	f := t.figure
	at := m.figures[f].at
	switch {
	case m.lander != f:
	case at.isBase():
		m.gain(f, at.connector().special(), "GB-10")
		m.push(drawing(t.seat, eventDeck))
	case len(m.defenders(f, at, m.fought)) > 0:
		m.push(f.task(defenderStep), t)
	case m.isEncounter(at):
		m.fight = fight{on: true, fighters: [2]id{f, nobody}}
		m.push(window(midTurn), f.task(stanceStep), f.task(encounterStep))
	case m.spaces[at].level == 0:
		sp := m.alter(at)
		sp.side, sp.level = f.side(), 1
		m.say("GB-11", "The space turns %s.", prose.Capital(sideNames[f.side()]))
	default:
		t.at, t.found = at, m.spaces[at]
		m.push(t.as(liftStep), t.as(obeyStep))
	}
}

func (s *state) askLift(t task) question {
	if t.found.side != t.figure.side() || t.found.level == topLevel {
		return choosing("GB-11", "")
	}
	return choosing("GB-11", "Lift this "+entries[t.found.rule()].Title+" space?",
		offer("lift", fmt.Sprint("Lift it to level ", t.found.level+1), func(m *play) { m.lift(t.seat, t.at) }),
		offer("decline", "Leave it", func(m *play) { m.say("GB-11", "%s leaves the space as it is.", t.seat) }))
}

// lift raises spaces of one side. by picks the tile of any that reaches the top (GB-6).
func (m *play) lift(by seat, places ...place) {
	m.spaces = slices.Clone(m.spaces)
	for _, at := range slices.Backward(places) {
		if m.spaces[at].level++; m.spaces[at].level == topLevel {
			m.push(task{step: tileStep, seat: by, at: at})
		}
	}
	if len(places) == 0 {
		return
	}
	if sp := m.spaces[places[0]]; len(places) == 1 {
		m.say("GB-6", "%s rises to %s %d.", prose.Capital(places[0].title()), prose.Capital(sideNames[sp.side]), sp.level)
	} else {
		m.say("GB-6", "%d %s spaces rise a level.", len(places), prose.Capital(sideNames[sp.side]))
	}
}

func (s *state) askTile(t task) question {
	var options []option
	for i, name := range tiles[s.spaces[t.at].side] {
		sp := s.spaces[t.at]
		sp.tile = uint8(i)
		options = append(options, offer("tile "+name, entries[sp.rule()].Text, func(m *play) {
			*m.alter(t.at) = sp
			m.say("GB-6", "%s gives %s its tile: %s", t.seat, t.at, entries[sp.rule()].Text)
		}))
	}
	return choosing("GB-6", "Pick the tile for "+t.at.title()+".", options...)
}

// applySpaceLevel follows the level that the figure found on arrival (GB-11, GB-12).
func (m *play) applySpaceLevel(t task) {
	f, rule := t.figure, t.found.rule()
	m.say("GB-12", "%s: %s", entries[rule].Title, entries[rule].Text)
	switch rule {
	case "good-1", "good-2", "bad-2", "bad-3":
		m.push(t.as(hopStep))
	case "good-3":
		m.push(t.as(healStep).counting(1))
	case "good-4":
		m.push(t.as(healStep).counting(2))
	case "good-5":
		m.push(t.as(againStep))
	case "good-item":
		m.push(drawing(t.seat, itemDeck))
	case "good-event", "bad-event":
		m.push(drawing(t.seat, eventDeck))
	case "good-cure":
		for _, hurt := range m.damaged(f).list() {
			m.figures[f].stats[hurt] = int16(m.atCreation(t.seat, hurt))
		}
	case "good-raise":
		m.push(t.as(raiseStep))
	case "bad-1":
		m.figures[f].jinxed = true
	case "bad-4", "bad-damage":
		m.push(t.as(hurtStep))
	case "bad-5":
		m.rest(f, 1)
	case "bad-rest":
		m.push(t.as(restStep))
	case "bad-home":
		m.place(f, t.seat.base())
		m.rest(f, 1)
	}
}

func declining(f id, label string) option {
	return offer("decline", label, func(m *play) { m.chose("GB-12", "%s declines.", f) })
}

// askHop is the short Move that a space gives. A Good one is offered once a turn, and a Bad one leads only to worse (GB-13).
func (s *state) askHop(t task) question {
	f, level := t.figure, int(t.found.level)
	hop := func(steps int) option {
		j := journey{f, steps}
		return s.journeyOption(fmt.Sprint("hop ", j.length(), " ", j.way()), j, func(m *play) {
			m.figures[f].hopped = m.figures[f].hopped || t.found.side == good
		})
	}
	if t.found.side == good && s.figures[f].hopped {
		return choosing("GB-13", "", offer("", "", spent))
	} else if t.found.side == good {
		return choosing("GB-12", fmt.Sprintf("The %s may move %d more.", kindTitles[f.side()], level), hop(level), hop(-level), declining(f, "Stay here"))
	}
	var options []option
	for _, steps := range []int{1, -1, 2, -2}[:2*(level-1)] {
		if there := s.spaces[s.from(t.at, steps)]; there.is(bad) && there.level > s.spaces[t.at].level {
			options = append(options, hop(steps))
		}
	}
	return choosing("GB-13", "The "+kindTitles[f.side()]+" must move to a worse space.", options...)
}

func spent(m *play) { m.say("GB-13", "But a Good space has moved it once this turn already.") }

func (s *state) askAgain(t task) question {
	f := t.figure
	if s.figures[f].hopped {
		return choosing("GB-13", "", offer("", "", spent))
	}
	return choosing("GB-12", "The "+kindTitles[f.side()]+" may roll again.", offer("again", "Roll again", func(m *play) {
		m.figures[f].hopped = true
		m.say("GB-13", "%s goes again.", f)
		m.push(window(midTurn), f.task(rollStep))
	}), declining(f, "Stay here"))
}

func (s *state) askRest(t task) question {
	return rolling(t.seat, 1, "GB-12", "for the turns missed", func(m *play, turns int) { m.rest(t.figure, turns) })
}

func (m *play) rest(f id, turns int) {
	m.figures[f].rest, m.figures[f].toMove = max(m.figures[f].rest, int8(turns)), false
	m.tell("loss", "GB-6", "%s must rest for %s.", f, prose.Counted(int(m.figures[f].rest), "turn", "turns"))
}
