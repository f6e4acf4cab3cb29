package eyeoftheworld

import (
	_ "embed" // for the stage
	"fmt"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/engine/internal/content"
	"github.com/pegwarden/pegwarden/engine/internal/record"
	"github.com/pegwarden/pegwarden/internal/prose"
)

//go:embed stage.toml
var builtInStage string

// These keep a game's lists of moves, and its odds, quick to work out.
const (
	maxRounds     = 100
	maxArmies     = 200
	maxBonus      = 50
	maxCopies     = 50
	maxNameLength = 60
)

type stageFile struct {
	Name, Spoilers string
	Rounds         int
	RegionsPerArmy int    `toml:"regions-per-army"`
	PlacesFirst    string `toml:"places-first"`
	MovesFirst     string `toml:"moves-first"`
	WinsTies       string `toml:"wins-ties"`
	Light, Dark    sideEntry
	Cards          struct{ Copies, Wolves, Dice, Dragons, Mixed int }
	Territories    []territoryEntry
	Regions        []regionEntry
	Characters     []characterEntry
	Triggers       []triggerEntry
	Objectives     []objectiveEntry
}

type sideEntry struct {
	Armies      int
	Cards       []string
	RandomCards []string `toml:"random-cards"`
}

// loader builds a stage from its file. It keeps the first fault, and gives harmless values after
// one, so that a part of the file can be read straight through.
type loader struct {
	*stage
	file content.File
	err  error
}

func readStage(options map[string]string) (*stage, error) {
	var written stageFile
	file, err := content.Read(options, "stage", builtInStage, &written)
	if err != nil {
		return nil, err
	}
	l := &loader{file: file, stage: &stage{text: options["stage"], regionNamed: map[string]region{}, characterNamed: map[string]character{}}}
	for _, read := range []func(*stageFile){l.readRules, l.readRegions, l.readBorders, l.readSides, l.readCharacters, l.readTriggers, l.readObjectives, l.readHands} {
		if read(&written); l.err != nil {
			return nil, l.err
		}
	}
	l.setup = l.setupView()
	return l.stage, nil
}

func (l *loader) require(holds bool, path, format string, args ...any) bool {
	if !holds && l.err == nil {
		l.err = l.file.Fault(path, format, args...)
	}
	return holds
}

// need is require for a value that should be as wanted, such as "light or dark".
func (l *loader) need(holds bool, path, wanted string, value any) {
	if !holds && l.err == nil {
		l.err = l.file.Needs(path, wanted, value)
	}
}

func (l *loader) number(path string, value, least, most int) int {
	if l.err == nil {
		l.err = l.file.InRange(path, value, least, most)
	}
	return value
}

func (l *loader) title(path, text string) string {
	err := record.CheckText(content.KeyOf(path), text, maxNameLength)
	l.require(err == nil, path, "%v", err)
	l.need(slug(text) != "", path, "text with a letter or a digit in it", text)
	return strings.TrimSpace(text)
}

// oneOf returns a word's place among those allowed.
func (l *loader) oneOf(path, word string, allowed ...string) int {
	place := slices.Index(allowed, slug(word))
	l.need(place >= 0, path, prose.Listed(allowed, "or"), word)
	return max(place, 0)
}

func (l *loader) player(path, word string) side {
	return side(l.oneOf(path, word, sideNames[:neutral]...))
}

func (l *loader) readRules(written *stageFile) {
	l.name, l.spoilers = l.title("name", written.Name), written.Spoilers
	if l.spoilers != "" {
		l.title("spoilers", l.spoilers)
	}
	l.lastRound = l.number("rounds", written.Rounds, 1, maxRounds)
	l.regionsPerArmy = l.number("regions-per-army", written.RegionsPerArmy, 1, maxRegions)
	l.placesFirst = l.player("places-first", written.PlacesFirst)
	l.movesFirst = l.player("moves-first", written.MovesFirst)
	l.winsTies = l.player("wins-ties", written.WinsTies)
	l.copies = l.number("cards.copies", written.Cards.Copies, 0, maxCopies)
	l.opening.deck = cards{l.copies, l.copies, l.copies}
	for i, value := range []int{written.Cards.Wolves, written.Cards.Dice, written.Cards.Dragons, written.Cards.Mixed} {
		l.setValues[i] = l.number("cards."+sets[i].id, value, min(l.copies, 1), maxBonus)
	}
}

func (l *loader) readSides(written *stageFile) {
	s := &state{stage: l.stage, position: l.opening}
	for i, entry := range []sideEntry{written.Light, written.Dark} {
		who, placed := side(i), 0
		for r := range s.heldBy(who).all() {
			placed += s.armiesIn(r)
		}
		l.require(placed > 0, "regions", "no region has %q as its holder; each side needs one", who)
		l.number(who.String()+".armies", entry.Armies, 1, maxArmies)
		l.require(entry.Armies >= placed, who.String()+".armies", "%s has %d armies, but its regions start with %d", who, entry.Armies, placed)
		l.opening.reserve[who] = entry.Armies - placed
	}
	spare, empty := l.opening.reserve[light]+l.opening.reserve[dark], s.heldBy(unclaimed).size()
	l.require(spare >= empty, "light.armies", "the sides have %d armies to place, too few to claim the %d empty regions", spare, empty)
}

// readHands gives each kind of set-up its opening.
func (l *loader) readHands(written *stageFile) {
	l.randomOpening = l.opening
	l.randomOpening.scattered = true
	for i, entry := range []sideEntry{written.Light, written.Dark} {
		l.deal(&l.opening, side(i), "cards", entry.Cards)
		l.deal(&l.randomOpening, side(i), "random-cards", entry.RandomCards)
	}
}

func (l *loader) deal(opening *position, who side, key string, hand []string) {
	path := who.String() + "." + key
	l.require(len(hand) <= handLimit, path, "a hand holds %d cards at most, and this has %d", handLimit, len(hand))
	l.need(len(hand) == 0 || l.copies > 0, "cards.copies", "1 or more, since a side starts with cards", l.copies)
	for i, card := range hand {
		kind := l.oneOf(item(path, i), card, cardNames[:]...)
		l.require(opening.deck[kind] > 0, path, "the deck has too few %s cards for this hand", cardNames[kind])
		opening.deck[kind]--
		opening.hands[who][kind]++
	}
}

// item returns the path of one value in a list.
func item(list string, place int) string { return fmt.Sprint(list, ".", place) }

// entry returns the paths of the keys in one entry of a list.
func entry(list string, place int) func(key string) string {
	return func(key string) string { return item(list, place) + "." + key }
}
