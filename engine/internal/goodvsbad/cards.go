package goodvsbad

import (
	"slices"
	"sort"
	"strings"

	"github.com/pegwarden/pegwarden/internal/prose"
)

type deck int8

const (
	itemDeck deck = iota
	eventDeck
	// The Encounter decks, E to H, follow.
	easiest
	hardest   = easiest + 3
	deckCount = hardest + 1
)

var deckNames = [deckCount]string{"item", "event", "E", "F", "G", "H"}

// card is an index into the game's designs.
type card uint8

// noCard is an empty slot, or a card that the viewer may not see.
const noCard card = 0

// kind is what a card does, by the word that the deck file has for it.
type kind string

const (
	boots         kind = "boots"
	mount         kind = "mount"
	weapon        kind = "weapon"
	shield        kind = "shield"
	armour        kind = "armour"
	prophecy      kind = "prophecy"
	trap          kind = "trap"
	fortification kind = "fortification"

	extension   kind = "extension"
	negation    kind = "negation"
	goodness    kind = "goodness"
	badness     kind = "badness"
	goodWave    kind = "good-wave"
	badWave     kind = "bad-wave"
	teleport    kind = "teleport"
	weaken      kind = "weaken"
	strengthen  kind = "strengthen"
	heroTour    kind = "hero-tour"
	villainTour kind = "villain-tour"

	encounter kind = "encounter"
)

var (
	kindsIn = [...][]kind{
		itemDeck:  {boots, mount, weapon, shield, armour, prophecy, trap, fortification},
		eventDeck: {extension, negation, goodness, badness, goodWave, badWave, teleport, weaken, strengthen, heroTour, villainTour},
	}
	slots = map[kind]int{boots: travelSlot, mount: travelSlot, weapon: weaponSlot, shield: shieldSlot, armour: armourSlot}
)

// side is the one that a card of a paired kind is for.
func (k kind) side() side {
	if k == trap || k == badness || k == badWave || k == villainTour {
		return bad
	}
	return good
}

func (k kind) isTour() bool { return k == heroTour || k == villainTour }

// cardType is one kind of card.
type cardType struct {
	// word is the name as moves have it.
	name, word, text string
	deck             deck
	kind             kind
	copies           int
	// power is an Item's strength, or an Encounter's target.
	power int
	// tests and traits are an Encounter's (GB-20).
	tests  statSet
	traits []string
}

func (d *cardType) has(trait string) bool { return slices.Contains(d.traits, trait) }

// pile is a set of cards with no order: it is kept sorted, and chance picks from it at each draw. So
// there is no order of the deck to keep secret.
type pile []card

func (p pile) with(cards ...card) pile {
	more := slices.Concat(p, cards)
	slices.Sort(more)
	return more
}

func (p pile) without(c card) pile {
	at := slices.Index(p, c)
	return slices.Concat(p[:at], p[at+1:])
}

func (p pile) distinct() pile { return slices.Compact(slices.Clone(p)) }

func (s *state) names(cards pile) (names []string) {
	for _, c := range cards {
		names = append(names, s.cards[c].name)
	}
	return names
}

// discard puts a card away. One that should lie open goes back there (GB-32).
func (m *play) discard(c card) {
	switch d := m.cards[c]; {
	case c == noCard:
	case d.kind.isTour() && m.reached(openingRound):
		m.open = m.open.with(c)
	default:
		m.discards[d.deck] = m.discards[d.deck].with(c)
	}
}

func drawing(p seat, from deck) task { return task{step: shuffleStep, seat: p, deck: from} }

// shuffle makes sure that there is a card to draw (GB-6).
func (m *play) shuffle(t task) {
	if len(m.piles[t.deck]) == 0 && len(m.discards[t.deck]) > 0 {
		m.piles[t.deck], m.discards[t.deck] = m.discards[t.deck], nil
		m.say("GB-6", "The %s deck has run out, so its discards are shuffled to make a new one.", prose.Capital(deckNames[t.deck]))
	}
	if len(m.piles[t.deck]) == 0 {
		m.say("GB-6", "There is no %s card left for %s to draw.", prose.Capital(deckNames[t.deck]), t.seat)
		return
	}
	t.step = drawStep
	m.push(t)
}

func (s *state) askDraw(t task) question {
	return question{ruling: "GB-6", prompt: "A card is being drawn.", mover: deckMover, insists: true, options: func() (options []option) {
		for rest := s.piles[t.deck]; len(rest) > 0; {
			c := rest[0]
			o := offer("draw "+s.cards[c].word, "", func(m *play) { m.draw(t, c) })
			o.copies = sort.Search(len(rest), func(i int) bool { return rest[i] > c })
			options, rest = append(options, o), rest[o.copies:]
		}
		return options
	}}
}

func (m *play) draw(t task, c card) {
	m.piles[t.deck] = m.piles[t.deck].without(c)
	if t.deck >= easiest {
		m.meet(c)
		return
	}
	m.players[t.seat].hand = m.players[t.seat].hand.with(c)
	m.say("GB-6", "%s draws an %s card.", t.seat, prose.Capital(deckNames[t.deck]))
	m.saySecretly(t.seat, "GB-36", "The card is %s.", m.cards[c].name)
}

func joinKinds(kinds []kind) string {
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = string(k)
	}
	return strings.Join(names, ", ")
}
