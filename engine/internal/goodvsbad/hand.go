package goodvsbad

import (
	"slices"
	"strings"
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
		return s.equippings(p, c, slot), "Your Hero and your Villain both carry this Item already."
	}
	switch k {
	case prophecy:
		return s.prophecies(p, c), ""
	case trap, fortification:
		return s.markings(p, c), "A card lies on your " + kindTitles[k.side()] + "'s space already, and a space can hold only one."
	}
	aims, reason := s.aims(k)
	for _, a := range aims {
		a.card, a.by = c, p
		label := "Play this card"
		if aim := s.aim(a); aim != "" {
			label = "Play it" + aim
		}
		o := s.cardOption("play", c, "", label, func(m *play) { m.announce(a) })
		if a.at != nowhere {
			o.Move, o.Space = o.Move+" on "+a.at.String(), a.at.String()
		} else if a.target != nobody {
			o.Move, o.Figure = o.Move+" on "+a.target.String(), a.target.figure(k.side()).String()
		}
		options = append(options, o)
	}
	return options, reason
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
			if m.say("GB-21", "%s plays %s, which their %s now carries.", p, m.cards[c].name, kindTitles[d]); old != noCard {
				m.discard(old)
				m.say("GB-21", "It replaces the %s card, which is discarded.", m.cards[old].name)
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
			o := s.cardOption("play", c, "on "+f.String()+" to "+host.String(), "Put it on "+host.base().title(), func(m *play) {
				m.spend(p, c)
				m.discard(c)
				m.say("GB-22", "%s plays %s, and puts %s on %s.", p, m.cards[c].name, f, host.base())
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
	add := func(able bool, target seat, at place) {
		if able {
			aims = append(aims, announcement{target: target, at: at})
		}
	}
	d := k.side()
	switch k {
	case extension:
		add(s.length < s.board.GrowBelow, nobody, nowhere)
		return aims, "The roads are at their longest already."
	case weaken, strengthen:
		add(true, nobody, nowhere)
		return aims, ""
	case goodWave, badWave:
		add(len(s.liftable(d, topLevel)) > 0, nobody, nowhere)
		return aims, s.whyNothingToLift(d)
	case goodness, badness:
		for _, at := range s.liftable(d, topLevel) {
			add(true, nobody, at)
		}
		return aims, s.whyNothingToLift(d)
	case teleport:
		for _, p := range s.playing(0) {
			add(s.figures[p.figure(good)].at != s.figures[p.figure(bad)].at, p, nowhere)
		}
		return aims, "Each player's Hero is on the same space as their Villain, so a swap would change nothing."
	case heroTour, villainTour:
		reason = "No " + kindTitles[d] + " is in the lead. One must have more Agility, more Might and more Smarts than every other figure."
		for _, p := range s.playing(0) {
			if add(s.qualifies(p.figure(d)), p, nowhere); s.leads(p.figure(d)) {
				reason = "The " + kindTitles[d] + " that is in the lead is on a tour already."
			}
		}
		return aims, reason
	default:
		return nil, "This card can be played only just after another player has played an Event."
	}
}

func (s *state) whyNothingToLift(d side) string {
	if slices.ContainsFunc(s.spaces, func(sp space) bool { return sp.is(d) }) {
		return "Every " + sideTitles[d] + " space is at level 6 already, which is the highest."
	}
	return "There is no " + sideTitles[d] + " space on the board yet."
}

// applyEvent is the effect of an Event (GB-24).
func (m *play) applyEvent(a announcement) {
	switch k := m.cards[a.card].kind; k {
	case extension:
		m.length, m.extensions = m.length+m.board.GrowBy, m.extensions+1
		m.tell("power", "GB-25", "Every road between two bases is now %d spaces long.", m.length)
	case weaken:
		m.monsters--
		m.tell("power", "GB-25", "The next Encounter card will come from an easier deck than it would have.")
	case strengthen:
		m.monsters++
		m.tell("power", "GB-25", "The next Encounter card will come from a harder deck than it would have.")
	case goodness, badness:
		m.lift(a.by, a.at)
	case goodWave, badWave:
		m.lift(a.by, m.liftable(k.side(), topLevel)...)
	case teleport:
		hero, villain := a.target.figure(good), a.target.figure(bad)
		if here, there := m.figures[hero].at, m.figures[villain].at; here != there {
			m.tell("power", "GB-24", "%s and Villain swap places: the Hero is now on %s, and the Villain on %s.", hero, there, here)
			m.place(hero, there)
			m.place(villain, here)
		}
	}
}
