package goodvsbad

import "slices"

// announcement is an Event that has been played, and has not yet taken effect (GB-28).
type announcement struct {
	card card
	by   seat
	// target and at are what it is aimed at, if anything, and aim says so in words.
	target    seat
	at        place
	aim       string
	cancelled bool
}

func (s *state) latest() announcement { return s.announced[len(s.announced)-1] }

func (m *play) announce(a announcement) {
	m.spend(a.by, a.card)
	m.announced = append(slices.Clip(m.announced), a)
	m.say("GB-28", "%s announces %s%s.", a.by, m.cards[a.card].name, a.aim)
	m.push(forTable(repliesStep).counting(1), forTable(resolveStep))
	if m.pause > 0 {
		m.push(forTable(pauseStep))
	}
}

func (s *state) askPause(task) question {
	q := choosing("GB-28", s.cards[s.latest().card].name+" is announced. Raise a hand to answer it.", offer("continue", "", func(m *play) {
		m.say("GB-28", "The pause is over.")
	}))
	q.mover, q.insists = clockMover, true
	return q
}

func (m *play) pollReplies(t task) {
	if !m.latest().cancelled {
		m.askNext(t, m.latest().by, replyStep, func(p seat) bool { return m.players[p].handUp })
	}
}

func (s *state) askReply(t task) question {
	if s.latest().cancelled {
		return choosing("GB-28", "")
	}
	return question{ruling: "GB-28", prompt: "Only a Negation answers " + s.cards[s.latest().card].name + ".", insists: true, options: func() (options []option) {
		for _, c := range s.players[t.seat].hand.distinct() {
			if s.cards[c].kind == negation {
				options = append(options, s.cardOption("play", c, "", "Cancel "+s.cards[s.latest().card].name, func(m *play) {
					m.players[t.seat].handUp = false
					m.announce(announcement{card: c, by: t.seat})
				}))
			}
		}
		return append(staying(t, options), passes(t.seat)...)
	}}
}

// resolve carries out the newest announcement.
func (m *play) resolve(task) {
	a := m.latest()
	m.announced = slices.Clone(m.announced[:len(m.announced)-1])
	switch k := m.cards[a.card].kind; {
	case a.cancelled:
		m.tell("loss", "GB-28", "%s is cancelled.", m.cards[a.card].name)
	case k == negation:
		m.announced[len(m.announced)-1].cancelled = true
	case k.isTour() && !m.players[a.target].left:
		m.startTour(a.target.figure(k.side()), a.card)
		return
	default:
		m.applyEvent(a)
	}
	m.discard(a.card)
}
