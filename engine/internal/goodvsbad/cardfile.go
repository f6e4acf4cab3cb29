package goodvsbad

import (
	_ "embed" // for the cards
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pegwarden/pegwarden/engine/internal/content"
	"github.com/pegwarden/pegwarden/internal/prose"
)

//go:embed content/cards.toml
var builtInCards string

const (
	maxCopies, maxPower, highestTarget = 30, 6, 200
	longestCardName                    = 30
	// twoSetsFrom is the number of players at which the Items are doubled (GB-22).
	twoSetsFrom = 5
)

var traits = []string{"pair", "drain", "break", "blight"}

// isCardName refuses all that a record would read as a comment, a quote or a header, since moves name
// cards. A regular expression for this takes over a megabyte to compile.
func isCardName(name string) bool {
	for i, r := range name {
		if !unicode.In(r, unicode.L, unicode.N) && (i == 0 || !unicode.IsMark(r) && !strings.ContainsRune(" '’!?&,.-", r)) {
			return false
		}
	}
	return name != "" && utf8.RuneCountInString(name) <= longestCardName
}

type heldEntry struct {
	Name, Kind    string
	Power, Copies int
}

type encounterEntry struct {
	Deck, Name, Stat string
	Target           int
	Traits           []string
}

// fault is what is wrong with one key of a card.
type fault struct {
	key, wanted string
	value       any
}

func outOfRange(key string, value, least, most int) *fault {
	return &fault{key, fmt.Sprintf("from %d to %d", least, most), value}
}

// cardReader gathers the designs of a deck file, and keeps the first fault.
type cardReader struct {
	file    content.File
	designs []cardType
	err     error
}

func readCards(options map[string]string, seats int, b board) ([]cardType, error) {
	var written struct {
		Items, Events []heldEntry
		Encounters    []encounterEntry
	}
	file, err := content.Read(options, "cards", builtInCards, &written)
	r := cardReader{file: file, designs: []cardType{noCard: {}}, err: err}
	for i, entry := range written.Items {
		d, wrong := entry.cardType(itemDeck)
		if seats >= twoSetsFrom {
			d.copies *= 2
		}
		r.add(fmt.Sprint("items.", i), entry.Name, d, wrong)
	}
	growth := strings.NewReplacer("{grow_below}", strconv.Itoa(b.GrowBelow), "{grow_by}", countSpaces(b.GrowBy))
	for i, entry := range written.Events {
		d, wrong := entry.cardType(eventDeck)
		d.text = growth.Replace(d.text)
		r.add(fmt.Sprint("events.", i), entry.Name, d, wrong)
	}
	for i, entry := range written.Encounters {
		d, wrong := entry.cardType()
		r.add(fmt.Sprint("encounters.", i), entry.Name, d, wrong)
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.designs, r.checkSizes(seats)
}

func (r *cardReader) add(path, name string, d cardType, wrong *fault) {
	d.word = normalise(d.name)
	switch {
	case r.err != nil:
	case !isCardName(name):
		r.err = r.file.Fault(path+".name", "%.40q will not do as a card's name: use from 1 to %d letters, digits, spaces and plain punctuation", name, longestCardName)
	case wrong != nil:
		r.err = r.file.Needs(path+"."+wrong.key, wrong.wanted, wrong.value)
	case slices.ContainsFunc(r.designs, func(other cardType) bool { return other.word == d.word }):
		r.err = r.file.Fault(path+".name", "there is a card called %s already", d.name)
	case len(r.designs) > math.MaxUint8:
		r.err = r.file.Fault(path, "a game can have %d different cards at most", math.MaxUint8)
	}
	r.designs = append(r.designs, d)
}

func (r *cardReader) checkSizes(seats int) error {
	var sizes [deckCount]int
	for _, d := range r.designs {
		sizes[d.deck] += d.copies
	}
	switch empty := slices.Index(sizes[easiest:], 0); {
	case sizes[itemDeck] < faceDownItems*seats:
		return r.file.Fault("items", "%d players are dealt %d Items, and there are only %d", seats, faceDownItems*seats, sizes[itemDeck])
	case sizes[eventDeck] < firstEvents*seats:
		return r.file.Fault("events", "%d players are dealt %d Events, and there are only %d", seats, firstEvents*seats, sizes[eventDeck])
	case empty >= 0:
		return r.file.Fault("encounters", "deck %s has no Encounter; each of E, F, G and H needs one", deckNames[easiest+deck(empty)])
	default:
		return nil
	}
}

func (e heldEntry) cardType(in deck) (cardType, *fault) {
	d := cardType{name: e.Name, deck: in, kind: kind(normalise(e.Kind)), copies: e.Copies, power: e.Power}
	d.text = strings.ReplaceAll(strings.ReplaceAll(words.Cards[string(d.kind)], "{n}", strconv.Itoa(e.Power)), "{dice}", countDice(e.Power))
	least := 1
	if d.kind == mount {
		least = sharedDice
	}
	switch _, worn := slots[d.kind]; {
	case !slices.Contains(kindsIn[in], d.kind):
		return d, &fault{"kind", fmt.Sprintf("a kind of %s (%s)", deckNames[in], joinKinds(kindsIn[in])), e.Kind}
	case e.Copies < 1 || e.Copies > maxCopies:
		return d, outOfRange("copies", e.Copies, 1, maxCopies)
	case worn && (e.Power < least || e.Power > maxPower):
		return d, outOfRange("power", e.Power, least, maxPower)
	case !worn && e.Power != 0:
		return d, &fault{"power", fmt.Sprintf("left out of a card of the kind %q", d.kind), e.Power}
	default:
		return d, nil
	}
}

func (e encounterEntry) cardType() (cardType, *fault) {
	d := cardType{name: fmt.Sprint(e.Name, " ", e.Target), kind: encounter, copies: 1, power: e.Target}
	for i, trait := range e.Traits {
		if d.traits = append(d.traits, normalise(trait)); !slices.Contains(traits, normalise(trait)) {
			return d, &fault{fmt.Sprint("traits.", i), prose.Listed(traits, "or"), trait}
		}
	}
	tested, in := slices.Index(commonNames[:], normalise(e.Stat)), slices.Index(deckNames[easiest:], strings.ToUpper(normalise(e.Deck)))
	switch {
	case in < 0:
		return d, &fault{"deck", "E, F, G or H", e.Deck}
	case tested < 0:
		return d, &fault{"stat", prose.Listed(commonNames[:], "or"), e.Stat}
	case e.Target < 1 || e.Target > highestTarget:
		return d, outOfRange("target", e.Target, 1, highestTarget)
	}
	d.deck, d.tests = easiest+deck(in), stat(tested).alone()
	stats := prose.Capital(commonNames[tested])
	if next := (tested + 1) % commonStats; d.has("pair") {
		d.tests, stats = d.tests|stat(next).alone(), stats+" and "+prose.Capital(commonNames[next])
	}
	d.text = strings.NewReplacer("{n}", strconv.Itoa(e.Target), "{stats}", stats).Replace(words.Cards[string(encounter)])
	for _, trait := range traits[1:] {
		if d.has(trait) {
			d.text += " " + words.Cards[trait]
		}
	}
	return d, nil
}
