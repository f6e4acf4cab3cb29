package gemguardian

import (
	"slices"

	"github.com/pegwarden/pegwarden/engine/internal/spells"
)

// effect is something on a piece that runs out.
type effect uint8

const (
	poisoned effect = iota
	frozen
	speed
	flying
	transformed
	invisible
	shield
	strength
	army
	waterwalk
	summoned
	effectCount
)

var effects = [effectCount]struct {
	name   string
	rounds int
	ruling string
	// begins and ends each follow the piece's name.
	begins, ends string
}{
	poisoned:    {"poisoned", 4, "GG-23", "", "was not healed of its poison in time"},
	frozen:      {"frozen", 2, "GG-23", "", "is no longer frozen"},
	speed:       {"speed", 2, "GG-32", "moves twice as far", "loses its Speed"},
	flying:      {"flying", 3, "GG-34", "can fly", "can no longer fly"},
	transformed: {"transformed", 3, "GG-35", "", "is no longer an animal"},
	invisible:   {"invisible", 4, "GG-36", "is invisible", ""},
	shield:      {"shield", 3, "GG-44", "has a Shield against mines and one attack", "loses its Shield"},
	strength:    {"strength", 3, "GG-46", "has Strength, and adds 2 in fights,", "loses its Strength"},
	army:        {"army", 3, "GG-49", "is an army, and rolls three dice in fights,", "is no longer an army"},
	waterwalk:   {"waterwalk", 3, "GG-53", "can walk on the lake at full speed", "can no longer walk on the lake"},
	summoned:    {"summoned", 4, "GG-51", "", "leaves the map"},
}

const (
	twinRounds  = 3
	iceRounds   = 2
	mineRounds  = 4
	bloodRounds = 4
)

// timer ends as a turn begins (GG-24). The zero timer is not running.
type timer struct{ ends, age int32 }

func (t timer) running() bool { return t.ends > 0 }

// pool is a dead gorgon's blood, which lies round its centre.
type pool struct {
	centre square
	timer  timer
}

func (m *play) timer(rounds int) timer {
	m.begun++
	return timer{ends: m.turn + 2*int32(rounds), age: m.begun}
}

func (s *state) roundsLeft(t timer) int { return int(max(t.ends-s.turn+1, 0) / 2) }

func (m *play) begin(p id, e effect) { m.pieces[p].effects[e] = m.timer(effects[e].rounds) }

// grant begins an effect, and says so.
func (m *play) grant(p id, e effect) {
	m.begin(p, e)
	m.say("power", effects[e].ruling, "The %s %s for %d rounds.", m.title(p), effects[e].begins, effects[e].rounds)
}

func (m *play) heal(p id, ruling string) {
	healed := &m.pieces[p]
	healed.wounded, healed.effects[poisoned], healed.effects[frozen] = false, timer{}, timer{}
	m.say("power", ruling, "The %s is healed.", m.title(p))
}

// expireOldest ends one effect that is due, and comes back for the next: a death by poison may ask a question first.
func (m *play) expireOldest(again task) {
	var oldest timer
	var expire func()
	consider := func(t timer, end func()) {
		if t.running() && t.ends <= m.turn && (expire == nil || t.age < oldest.age) {
			oldest, expire = t, end
		}
	}
	for p := range id(pieceCount) {
		for e, t := range m.pieces[p].effects {
			if t.running() {
				consider(t, func() { m.expire(p, effect(e)) })
			}
		}
	}
	for who := range side(len(seats)) {
		consider(m.camps[who].minefield, func() {
			m.camps[who].mines, m.camps[who].minefield = nil, timer{}
			m.say("effect", spells.Minefield.Ruling(), "%s's mines have run out of time, and are gone.", who)
		})
	}
	for i, spilt := range m.blood {
		consider(spilt.timer, func() {
			m.blood = slices.Delete(slices.Clone(m.blood), i, i+1)
			m.say("effect", spells.Gorgon.Ruling(), "The blood round %s dries, and is no longer poisonous.", spilt.centre)
		})
	}
	consider(m.ice, func() {
		m.ice = timer{}
		m.say("effect", spells.Freezing.Ruling(), "The lake thaws, and slows pieces again.")
	})
	if expire != nil {
		m.schedule(again)
		expire()
	}
}

func (m *play) expire(p id, e effect) {
	if e == invisible {
		m.reappear(p)
		return
	}
	m.pieces[p].effects[e] = timer{}
	m.say("effect", effects[e].ruling, "%s %s.", p, effects[e].ends)
	switch e {
	case poisoned:
		m.kill(p)
	case transformed:
		m.pieces[p].form = ""
	case summoned:
		m.pieces[p] = newPiece(m.pieces[p].kind, nowhere)
	default:
	}
}
