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
		m.say("GB-10", "Landing on a base earns a point of its owner's Special, and an Event card.")
		m.gain(f, at.connector().special(), "GB-10")
		m.push(drawing(t.seat, eventDeck))
	case len(m.defenders(f, at, m.fought)) > 0:
		m.push(f.task(defenderStep), t)
	case m.isEncounter(at):
		m.say("GB-17", "%s is an Encounter space, so %s must face an Encounter card.", at, f)
		m.fight = fight{on: true, fighters: [2]id{f, nobody}}
		m.push(window(midTurn), f.task(stanceStep), f.task(encounterStep))
	case m.spaces[at].level == 0:
		sp := m.alter(at)
		sp.side, sp.level = f.side(), 1
		m.say("GB-11", "That space was blank, so the %s turns it into a %s space.", kindTitles[f.side()], sideTitles[f.side()])
	default:
		t.at, t.found = at, m.spaces[at]
		m.push(t.as(liftStep), t.as(obeyStep))
	}
}

func (s *state) askLift(t task) question {
	if t.found.side != t.figure.side() || t.found.level == topLevel {
		return choosing("GB-11", "")
	}
	now, raised := entries[t.found.rule()].Title, t.found
	raised.level++
	then := "At level 6, the player chooses what it does."
	if raised.level < topLevel {
		then = "If it does, then on later landings: “" + spaceEffect(raised.rule()) + "”"
	}
	return choosing("GB-11", "The "+kindTitles[t.figure.side()]+" may raise this "+now+" space by a level.",
		offer("lift", fmt.Sprint("Raise it to ", sideTitles[raised.side], " ", raised.level), func(m *play) {
			m.say("GB-11", "%s raises the space by a level.", t.seat)
			m.lift(t.seat, t.at)
		}),
		offer("decline", "Leave it at "+now, func(m *play) { m.say("GB-11", "%s leaves the space at %s.", t.seat, now) })).explained(then)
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
		m.say("GB-6", "%s is now a %s %d space.", places[0], sideTitles[sp.side], sp.level)
	} else {
		m.say("GB-6", "%d %s spaces each go up a level.", len(places), sideTitles[sp.side])
	}
}

func (s *state) askTile(t task) question {
	var options []option
	for i, name := range tiles[s.spaces[t.at].side] {
		sp := s.spaces[t.at]
		sp.tile = uint8(i)
		options = append(options, offer("tile "+name, spaceEffect(sp.rule()), func(m *play) {
			*m.alter(t.at) = sp
			m.say("GB-6", "%s chooses what %s does from now on: “%s”", t.seat, t.at, spaceEffect(sp.rule()))
		}))
	}
	return choosing("GB-6", t.at.title()+" has reached level 6. Choose what it does to any figure that lands there.", options...)
}

// applySpaceLevel follows the level that the figure found on arrival (GB-11, GB-12).
func (m *play) applySpaceLevel(t task) {
	f, rule := t.figure, t.found.rule()
	m.say("GB-12", "%s landed on %s. %s", f, entries[rule].Title, spaceEffect(rule))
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

func declining(f id, label, deed string) option {
	return offer("decline", label, func(m *play) { m.chose("GB-12", deed, f) })
}

func stayingHere(f id) option {
	return declining(f, "Leave the "+kindTitles[f.side()]+" where it is", "%s stays where it is.")
}

const hoppedAlready = "But a figure gets only one extra move from Good spaces in a turn, and it has had that."

// askHop is the short Move that a space gives. A Good one is offered once a turn, and a Bad one leads only to worse (GB-13).
func (s *state) askHop(t task) question {
	f, level := t.figure, int(t.found.level)
	hop := func(steps int) option {
		j := journey{figure: f, steps: steps}
		return s.journeyOption(fmt.Sprint("hop ", j.length(), " ", j.way()), j, func(m *play) {
			m.figures[f].hopped = m.figures[f].hopped || t.found.side == good
		})
	}
	if t.found.side == good && s.figures[f].hopped {
		return telling("GB-13", hoppedAlready)
	} else if t.found.side == good {
		return choosing("GB-12", fmt.Sprintf("This Good space lets the %s move %s, either way.", kindTitles[f.side()], prose.Counted(level, "more space", "more spaces")), hop(level), hop(-level), stayingHere(f))
	}
	var options []option
	for _, steps := range []int{1, -1, 2, -2}[:2*(level-1)] {
		if there := s.spaces[s.from(t.at, steps)]; there.is(bad) && there.level > s.spaces[t.at].level {
			options = append(options, hop(steps))
		}
	}
	if len(options) == 0 {
		return telling("GB-13", "There is none, so it stays where it is.")
	}
	return choosing("GB-13", "This Bad space sends the "+kindTitles[f.side()]+" to a higher Bad space. Choose which.", options...)
}

func (s *state) askAgain(t task) question {
	f := t.figure
	if s.figures[f].hopped {
		return telling("GB-13", hoppedAlready)
	}
	return choosing("GB-12", "This Good space lets the "+kindTitles[f.side()]+" roll and move again.", offer("again", "Roll and move again", func(m *play) {
		m.figures[f].hopped = true
		m.say("GB-13", "%s will roll and move again.", f)
		m.push(window(midTurn), f.task(rollStep))
	}), stayingHere(f))
}

func (s *state) askRest(t task) question {
	return rolling(t.seat, 1, "GB-12", "to see how many turns the "+kindTitles[t.figure.side()]+" must rest", func(m *play, turns int) { m.rest(t.figure, turns) })
}

func (m *play) rest(f id, turns int) {
	m.figures[f].rest, m.figures[f].toMove = max(m.figures[f].rest, int8(turns)), false
	m.tell("loss", "GB-6", "%s must rest, and cannot move for %s.", f, prose.Counted(int(m.figures[f].rest), "turn", "turns"))
}
