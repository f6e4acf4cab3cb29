package spellbook

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	rules "github.com/pegwarden/pegwarden/engine/spellbook"
	"github.com/pegwarden/pegwarden/internal/names"
)

// spell is an entry of a table, whose ID is its dice.
type spell struct {
	engine.Entry
	// name is the spell as moves write it.
	name           string
	sign           sign
	duration, uses int
	// changed is true if a file has changed it at all, and replaced if that has given it another text.
	changed, replaced bool
}

// sign is a line drawing, or else a letter or an emoji.
type sign struct{ path, letters string }

func (s spell) faces() []int { return []int{int(s.ID[0] - '0'), int(s.ID[2] - '0')} }

// described is the spell's text, with how long it lasts and how often it can be cast.
func (s spell) described() string {
	text := s.Text
	if s.duration > 0 {
		text += " It lasts for " + ui.Count(s.duration, "round") + "."
	}
	if s.uses > 1 {
		text += fmt.Sprintf(" Each roll of it gives %d uses.", s.uses)
	}
	return text
}

// held says what a reserve has of the spell.
func (s spell) held(count int) string {
	switch {
	case s.uses > 1:
		return s.Title + ": " + ui.Count(count, "use") + " left"
	case count > 1:
		return fmt.Sprint(s.Title, " ×", count)
	default:
		return s.Title
	}
}

// table is the 21 spells, in the order of their dice.
type table []spell

// authors is the table of Gem Guardian, and of a spell book with no file.
var authors = sync.OnceValue(func() (spells table) {
	info, _ := engine.Lookup(gameID)
	for i, entry := range info.Sheet[0].Entries {
		spells = append(spells, spell{Entry: entry, name: strings.ToLower(entry.Title), sign: sign{path: signs[i]}})
	}
	return spells
})

// tableOf returns the table that a game is played with.
func tableOf(view engine.View) table {
	given := stateOf(view).Spells
	if given == nil {
		return authors()
	}
	spells := slices.Clone(authors())
	for i, own := range given {
		s := &spells[i]
		s.Title, s.Text, s.name, s.duration, s.uses = names.Shown(own.Name), names.Shown(own.Text), own.Key, own.Duration, own.Uses
		s.sign, s.replaced = signOf(own, s.sign), own.Replaced
		s.changed = *s != authors()[i]
	}
	return spells
}

func signOf(own rules.Spell, usual sign) sign {
	switch drawn := authors().named(own.Symbol); {
	case drawn.name != "":
		return drawn.sign
	case own.Symbol != "":
		return sign{letters: names.Shown(own.Symbol)}
	case own.Replaced:
		return sign{path: star}
	default:
		return usual
	}
}

// startWith returns the start of a game with an accepted file.
func startWith(file string) (engine.View, error) {
	game, err := engine.Start(gameID, map[string]string{tableOption: file})
	if err != nil {
		return engine.View{}, err
	}
	return game.View(engine.Spectator), nil
}

// tableIn returns the table of an accepted file.
func tableIn(file string) table {
	view, _ := startWith(file) // a view with no state has the author's table
	return tableOf(view)
}

func (t table) named(name string) spell {
	for _, s := range t {
		if s.name == name {
			return s
		}
	}
	return spell{}
}

// inPlaceOf returns the spell that has the dice of one of the author's.
func (t table) inPlaceOf(name string) spell {
	return t[slices.IndexFunc(authors(), func(s spell) bool { return s.name == name })]
}

// Lookup returns the entry of one of the author's spells.
func Lookup(name string) engine.Entry { return authors().named(name).Entry }

func (t table) entries() (entries []engine.Entry) {
	for _, s := range t {
		entries = append(entries, s.Entry)
	}
	return entries
}

// thrown returns the spell of two dice. Any other number of dice has none.
func (t table) thrown(faces []int) (ui.NamedThrow, bool) {
	for _, s := range t {
		if dice := s.faces(); len(faces) == 2 && dice[0] == min(faces[0], faces[1]) && dice[1] == max(faces[0], faces[1]) {
			return ui.NamedThrow{Name: s.Title, Text: s.described(), Sign: drawSign(s.sign), Counted: s.duration > 0 || s.uses > 1}, true
		}
	}
	return ui.NamedThrow{}, false
}

// rulesBeside returns a section of the sheet as it stands beside the table, in which the author's spells may have other names, or be gone.
func (t table) rulesBeside(section engine.Section) engine.Section {
	if !slices.ContainsFunc(t, func(s spell) bool { return s.changed }) {
		return section
	}
	unseen := t.inPlaceOf("invisibility")
	gone := map[string]bool{"wishes": t.inPlaceOf("genie").replaced, "invisible": unseen.replaced || unseen.duration > 0}
	section.Entries = slices.DeleteFunc(slices.Clone(section.Entries), func(entry engine.Entry) bool { return gone[entry.ID] })
	for i, entry := range section.Entries {
		for at, usual := range authors() {
			switch own := t[at]; {
			case !strings.Contains(entry.Text, usual.Title):
			case own.replaced:
				section.Entries[i].Text += " Your spell table replaces " + usual.Title + ", so agree on what takes its place here."
			case own.Title != usual.Title:
				section.Entries[i].Text += " Your spell table calls " + usual.Title + " “" + own.Title + "”."
			}
		}
	}
	return section
}

// countingRules explains the durations and uses, if the table has any.
func (t table) countingRules() engine.Section {
	section := engine.Section{ID: "table", Title: "Your spell table"}
	if slices.ContainsFunc(t, func(s spell) bool { return s.duration > 0 }) {
		section.Entries = append(section.Entries, engine.Entry{ID: "duration", Title: "Spells that last", Supplied: true,
			Text: "A round is one turn for each player, and a spell's first round begins with the turn in which it is cast. The spell book says when it wears off, and its caster may end it sooner."})
	}
	if slices.ContainsFunc(t, func(s spell) bool { return s.uses > 1 }) {
		section.Entries = append(section.Entries, engine.Entry{ID: "uses", Title: "Spells with several uses", Supplied: true,
			Text: "Rolling such a spell puts all its uses into your reserve. Each time that you cast it, you spend one."})
	}
	return section
}
