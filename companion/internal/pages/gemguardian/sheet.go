package gemguardian

import (
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
)

// terms are the words that a tap explains, besides the names of the spells.
var terms = ui.Terms{
	"gem":        {"guardian", "gem"},
	"actions":    {"action"},
	"rounds":     {"round"},
	"fliers":     {"flies", "fly", "flying piece"},
	"heroes":     {"hero", "heroes"},
	"warriors":   {"Sword", "Axe", "Spear"},
	"bow":        {"Bow"},
	"casters":    {"Wizard", "Apprentice", "caster"},
	"beasts":     {"beast"},
	"large":      {"large"},
	"twin":       {"twin"},
	"army":       {"army"},
	"animals":    {"eagle", "bear", "otter", "animal"},
	"assist":     {"score", "scoring", "scored"},
	"bonus":      {"bonus", "bonuses"},
	"damage":     {"damage", "scratch"},
	"conditions": {"wounded", "wound"},
	"poisoned":   {"poisoned", "poison"},
	"frozen":     {"frozen"},
	"reserve":    {"reserve"},
	"reactions":  {"reaction"},
	"wishes":     {"wish", "wishes"},
	"unseen":     {"invisible", "unseen", "reappears"},
	"mines":      {"mine", "mined"},
	"blood":      {"blood"},
	"ground":     {"ordinary ground", "open square"},
	"fortresses": {"fortress", "fortresses"},
	"ward":       {"ward"},
	"swamps":     {"swamp", "lake"},
	"stops":      {"portal"},
	"mountains":  {"mountain"},
	"precarious": {"precarious", "edge of the world"},
	"desert":     {"desert"},
	"water":      {"watering hole", "has water", "no water"},
	"forest":     {"forest"},
	"healing":    {"the well", "cave"},
	"canyons":    {"canyon"},
	"rock":       {"rock"},
}

// terrainsOf lists, for each entry that only some maps need, the characters of which such a map has one.
var terrainsOf = map[string]string{
	"ward": "=", "swamps": "s~", "portals": "P", "stops": "P", "mountains": "m!", "precarious": "!", "desert": "d", "water": "O", "forest": "f",
	"healing": "WC", "canyons": "c", "rock": "#",
}

// variant is all that a game's sheet depends on. Its options are empty for no game in particular.
type variant struct{ rounds, reserve, squares string }

func variantOf(book ui.Rulebook) variant {
	return variant{book.Options["rounds"], book.Options["reserve"], strings.Join(stateOf(book.View).Map.Rows, "")}
}

func (v variant) has(terrains string) bool {
	return terrains == "" || strings.ContainsAny(v.squares, terrains)
}

// inForce words the entries that an option changes, by the entry and then by the option's value.
var inForce = map[[2]string]string{
	{"limit", "20"}:                "This game has a limit of 20 rounds. South wins if the gem has not arrived when round 20 ends.",
	{"limit", "unlimited"}:         "This game has no time limit. It goes on until the gem arrives or its guardian is killed.",
	{"reserve-limit", "4"}:         "In this game a reserve holds four spells. When you gain a fifth, you must give one up.",
	{"reserve-limit", "unlimited"}: "In this game you can keep any number of spells.",
}

// of returns a section as it stands with these options, on this map.
func (v variant) of(section engine.Section) engine.Section {
	section.Entries = slices.DeleteFunc(slices.Clone(section.Entries), func(entry engine.Entry) bool { return !v.has(terrainsOf[entry.ID]) })
	for i, entry := range section.Entries {
		value := map[string]string{"limit": v.rounds, "reserve-limit": v.reserve}[entry.ID]
		if text, changes := inForce[[2]string{entry.ID, value}]; changes {
			section.Entries[i].Text = text
		}
	}
	return section
}

// groundKeys and symbolKeys are the map's legend. A key is shown if the map has one of its terrains, or if it names none.
var (
	groundKeys = []struct{ terrains, class, name string }{
		{"s", "swamp", "Swamp"}, {"~", "lake", "Lake"}, {"d", "desert", "Desert"}, {"f", "forest", "Forest"},
		{"m", "mountain", "Mountain"}, {"c", "canyon", "Canyon"}, {"=", "ward", "The ward"}, {"#", "rock", "Rock"},
	}
	symbolKeys = []struct{ terrains, symbol, name string }{
		{"P", "portal", "Portal"}, {"O", "oasis", "Watering hole"}, {"W", "well", "The well"}, {"C", "cave", "The cave"},
		{"!", "ledge", "Precarious square"}, {"", "mine", "Mine"}, {"", "blood", "Gorgon's blood"},
	}
)

var heroKinds, animalKinds = []string{"sword", "axe", "spear", "bow", "wizard", "apprentice"}, []string{"eagle", "bear", "otter"}
