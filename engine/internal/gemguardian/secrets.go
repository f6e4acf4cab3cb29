package gemguardian

import (
	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/engine/internal/spells"
)

func (s *state) KnownTo(viewer rules.Seat) rules.State { return s.knownTo(viewer) }

// knownTo is the one place where secrets are taken out (GG-25). Views, legal moves and refusals are all made from its result.
func (s *state) knownTo(viewer rules.Seat) *state {
	if viewer == rules.Referee {
		return s
	}
	known := *s
	if viewer != seats[north] {
		known.guardian = nobody
	}
	// An unseen move uses an action too.
	if viewer != seats[s.onTurn()] {
		known.actions, known.acting = actionsPerTurn, nobody
	}
	for i := range id(pieceCount) {
		if p := &known.pieces[i]; viewer != seats[i.owner()] {
			p.cameFrom, p.cameUnseen, p.acted, p.attacked = nowhere, false, false, false
			if p.has(invisible) {
				p.at, p.water = unseen, false
			}
		}
	}
	return &known
}

// keepSecret keeps the move, and its story from one event on, to one side.
func (m *play) keepSecret(to side, firstEvent int) {
	m.outcome.Only = []rules.Seat{seats[to]}
	for i := firstEvent; i < len(m.outcome.Events); i++ {
		m.outcome.Events[i].Only = m.outcome.Only
	}
}

func (m *play) hideGem(hero id) {
	m.guardian = hero
	m.say("move", "GG-12", "%s hides the gem.", north)
	m.say("power", "GG-12", "The %s is the guardian: it carries the gem, and the other side does not know.", m.title(hero))
	m.keepSecret(north, 1)
}

// revealsInvisibleAt reveals the invisible enemy on a chosen square, if there is one. The choice is then not made (GG-26).
func (m *play) revealsInvisibleAt(c choice, at square) bool {
	if c.casts(spells.TimeReversal) && !c.isReaction() {
		at = m.pieces[c.target].cameFrom
	}
	if at == nowhere {
		return false
	}
	chooser := m.next().side
	for slot := range heroCount {
		hider := chooser.other().piece(slot)
		if !m.pieces[hider].has(invisible) {
			continue
		}
		// Even a miss tells the chooser where the piece is not, so it cannot be taken back unasked.
		m.outcome.Reveals = true
		if m.pieces[hider].at == at {
			m.say("move", "GG-26", "%s chooses %s, finds an invisible piece there, and may choose again.", chooser, at)
			m.reappear(hider)
			// The move itself may name an invisible piece of the chooser's.
			m.keepSecret(chooser, len(m.outcome.Events))
			return true
		}
	}
	return false
}

func (m *play) reappear(p id) {
	switch hider := &m.pieces[p]; {
	case !hider.has(invisible):
		return
	case hider.at == unseen:
		// This is a preview, by one who does not know where.
		m.say("reveal", "GG-26", "%s reappears.", p)
	default:
		m.say("reveal", "GG-26", "%s reappears on %s.", p, hider.at)
	}
	m.pieces[p].effects[invisible] = timer{}
}

// searchForGem follows a hero's death, once the chance of Resurrection has passed (GG-13).
func (m *play) searchForGem(p id) {
	switch {
	case p.owner() != north || m.pieces[p].inPlay() || m.guardian == nobody:
	case p == m.guardian:
		m.win(south, "GG-13")
	default:
		m.say("reveal", "GG-13", "The gem was not in the %s, so the game goes on.", m.title(p))
	}
}

func (m *play) win(who side, ruling string) {
	if m.guardian != nobody {
		m.say("reveal", "GG-25", "The gem was in the %s.", m.title(m.guardian))
	}
	m.say("win", ruling, "%s wins!", who)
	m.winner, m.fight = seats[who], nil
}
