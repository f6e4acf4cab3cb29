package goodvsbad

import (
	"strings"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// spend takes a card from a hand, and so shows it to everybody.
func (m *play) spend(p seat, c card) {
	m.players[p].hand, m.outcome.Reveals = m.players[p].hand.without(c), true
}

func (s *state) cardOption(verb string, c card, target, label string, do func(*play)) option {
	o := offer(strings.TrimSpace(verb+" "+s.cards[c].word+" "+target), label, do)
	o.Card = s.cards[c].name
	return o
}

// plays lists the ways to play a card in a window. If there are none, the reason holds (GB-25).
func (s *state) plays(p seat, c card) (options []option, reason string) {
	k := s.cards[c].kind
	if slot, worn := slots[k]; worn {
		return s.equippings(p, c, slot), "Both your figures have one already."
	}
	switch k {
	case prophecy:
		return s.prophecies(p, c), ""
	case trap, fortification:
		return s.markings(p, c), "Your " + kindTitles[k.side()] + "'s space has a marker already."
	}
	aims, reason := s.aims(k)
	for _, a := range aims {
		a.card, a.by = c, p
		o := s.cardOption("play", c, "", "Play it"+a.aim, func(m *play) { m.announce(a) })
		if a.at != nowhere {
			o.Move, o.Space = o.Move+" on "+a.at.String(), a.at.String()
		} else if a.target != nobody {
			o.Move, o.Figure = o.Move+" on "+a.target.String(), a.target.figure(k.side()).String()
		}
		options = append(options, o)
	}
	return options, reason
}

func (s *state) refuseCard(p seat, written string) error {
	for _, c := range s.players[p].hand {
		if word := s.cards[c].word; written == word || strings.HasPrefix(written, word+" on ") {
			options, reason := s.plays(p, c)
			if len(options) > 0 {
				reason = s.cards[c].name + " cannot be played like that. One way is “" + options[0].Move + "”."
			}
			return &rules.Refusal{Ruling: "GB-25", Reason: reason}
		}
	}
	return &rules.Refusal{Ruling: "GB-26", Reason: "You hold no such card."}
}

func (s *state) equippings(p seat, c card, slot int) (options []option) {
	for _, d := range sides {
		f := p.figure(d)
		old := s.figures[f].gear[slot]
		if old == c {
			continue
		}
		o := s.cardOption("play", c, "on "+kindNames[d], "Give it to your "+kindTitles[d], func(m *play) {
			m.spend(p, c)
			m.figures[f].gear[slot] = c
			if m.say("GB-21", "%s takes up %s.", f, m.cards[c].name); old != noCard {
				m.discard(old)
				m.say("GB-21", "%s is discarded.", m.cards[old].name)
			}
		})
		if o.Figure = f.String(); old != noCard {
			o.Label += ", in place of " + s.cards[old].name
		}
		options = append(options, o)
	}
	return options
}

func (s *state) prophecies(p seat, c card) (options []option) {
	for _, f := range s.inPlay(p, func(id) bool { return true }) {
		for host := range seat(s.seats) {
			if s.figures[f].at == host.base() {
				continue
			}
			o := s.cardOption("play", c, "on "+f.String()+" to "+host.String(), "To "+host.base().title(), func(m *play) {
				m.spend(p, c)
				m.discard(c)
				m.say("GB-22", "%s plays %s: %s is put on %s.", p, m.cards[c].name, f, host.base())
				m.place(f, host.base())
			})
			o.Figure, o.Space = f.String(), host.String()
			options = append(options, o)
		}
	}
	return options
}

func (s *state) markings(p seat, c card) []option {
	at := s.figures[p.figure(s.cards[c].kind.side())].at
	if s.spaces[at].marker != noCard {
		return nil
	}
	return []option{s.cardOption("play", c, "", "Lay it on "+at.title(), func(m *play) {
		m.spend(p, c)
		m.alter(at).marker = c
		m.say("GB-22", "%s lays %s on %s.", p, m.cards[c].name, at)
	})}
}

// aims lists what an Event could affect, with the reason to give if that is nothing.
func (s *state) aims(k kind) (aims []announcement, reason string) {
	add := func(able bool, target seat, at place, aim string) {
		if able {
			aims = append(aims, announcement{target: target, at: at, aim: aim})
		}
	}
	d := k.side()
	noSpace := "There is no " + prose.Capital(sideNames[d]) + " space to lift."
	switch k {
	case extension:
		add(s.length < s.board.GrowBelow, nobody, nowhere, "")
		return aims, "The connectors are at their longest."
	case weaken, strengthen:
		add(true, nobody, nowhere, "")
		return aims, ""
	case goodWave, badWave:
		add(len(s.liftable(d, topLevel)) > 0, nobody, nowhere, "")
		return aims, noSpace
	case goodness, badness:
		for _, at := range s.liftable(d, topLevel) {
			add(true, nobody, at, " on "+at.title())
		}
		return aims, noSpace
	case teleport:
		for _, p := range s.playing(0) {
			add(s.figures[p.figure(good)].at != s.figures[p.figure(bad)].at, p, nowhere, " on the "+prose.Capital(p.String())+" figures")
		}
		return aims, "Every player's two figures stand together."
	case heroTour, villainTour:
		for _, p := range s.playing(0) {
			add(s.qualifies(p.figure(d)), p, nowhere, " on the "+prose.Capital(p.String())+" "+kindTitles[d])
		}
		return aims, "It needs a " + kindTitles[d] + " that leads in every common stat, and is not touring."
	default:
		return nil, "It only answers an Event. Raise your hand when one is announced."
	}
}

// applyEvent is the effect of an Event (GB-24).
func (m *play) applyEvent(a announcement) {
	switch k := m.cards[a.card].kind; k {
	case extension:
		m.length, m.extensions = m.length+m.board.GrowBy, m.extensions+1
		m.tell("power", "GB-25", "Every connector grows to %d spaces.", m.length)
	case weaken:
		m.monsters--
		m.tell("power", "GB-25", "The next Encounter is a deck easier.")
	case strengthen:
		m.monsters++
		m.tell("power", "GB-25", "The next Encounter is a deck harder.")
	case goodness, badness:
		m.lift(a.by, a.at)
	case goodWave, badWave:
		m.lift(a.by, m.liftable(k.side(), topLevel)...)
	case teleport:
		hero, villain := a.target.figure(good), a.target.figure(bad)
		if here, there := m.figures[hero].at, m.figures[villain].at; here != there {
			m.tell("power", "GB-24", "%s and Villain change places.", hero)
			m.place(hero, there)
			m.place(villain, here)
		}
	}
}
