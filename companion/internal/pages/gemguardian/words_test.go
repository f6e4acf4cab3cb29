package gemguardian

import (
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
)

func TestEveryKindOfMoveIsDescribedInWords(t *testing.T) {
	for move, want := range map[string]string{
		"hide bow":                            "hide the gem in the Bow",
		"move sword e14":                      "move the Sword to e14",
		"attack dragon with twin":             "attack the enemy Dragon with the Twin",
		"discard time reversal":               "give up the spell Time Reversal",
		"cast speed on axe by wizard":         "have your Wizard cast Speed on your Axe",
		"cast red dragon by apprentice at e5": "have your Apprentice cast Red Dragon on the square e5",
		"cast freezing on lake by wizard":     "have your Wizard cast Freezing on the lake",
		"wish waterwalk on axe by wizard":     "have your Wizard wish for your Axe to walk on water",
		"cast shield":                         "cast Shield",
		"place e5":                            "choose the square e5",
		"pass":                                "carry on without casting a spell",
		"done":                                "do no more with this spell",
		"end":                                 "end the turn",

		"cast transformation on bow as otter by wizard":    "have your Wizard cast Transformation on your Bow, to make it an otter",
		"cast multiplication on bow as army by wizard":     "have your Wizard cast Multiplication on your Bow, to make it an army",
		"cast multiplication on bow as twin by wizard":     "have your Wizard cast Multiplication on your Bow, to give it a twin",
		"cast fireball on enemy axe from dragon by wizard": "have your Wizard cast Fireball at the enemy Axe, for your Dragon to drop",
	} {
		if got := describeMove(move); got != want {
			t.Errorf("%q is %q, want %q", move, got, want)
		}
	}
}

func TestEverySpellHasAGistAndAWholeText(t *testing.T) {
	for _, entry := range spellRulings() {
		if spell := strings.ToLower(entry.Title); gists[spell] == "" || spellText(spell) == "" {
			t.Errorf("%s lacks one", entry.Title)
		}
	}
	if len(spellRulings()) != len(gists) {
		t.Errorf("there are %d gists for %d spells", len(gists), len(spellRulings()))
	}
}

func TestKeepingARollTellsTheHarmAndNotTheGem(t *testing.T) {
	got := harmIn([]engine.Event{
		{Kind: "move", Text: "North keeps the roll."},
		{Kind: "effect", Text: "The Fireball adds 2, which makes 5."},
		{Kind: "loss", Text: "North's Bow dies."},
		{Kind: "reveal", Text: "The gem was in the Bow."},
		{Kind: "win", Text: "South wins!"},
	})
	if want := "The Fireball adds 2, which makes 5. North's Bow dies. "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// sheetOf returns the entries of a variant's sheet, by their IDs.
func sheetOf(t *testing.T, v variant) map[string]string {
	t.Helper()
	info, err := engine.Lookup(gameID)
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, section := range info.Sheet[1:] {
		for _, entry := range v.of(section).Entries {
			texts[entry.ID] = entry.Text
		}
	}
	return texts
}

const everyTerrain = ".smdf~c#NS=P!OWC"

func TestEveryTermIsOnOneEntryOfTheSheet(t *testing.T) {
	entries, explained := sheetOf(t, variant{squares: everyTerrain}), map[string]bool{}
	for id, words := range terms {
		for _, word := range words {
			if entries[id] == "" || explained[word] {
				t.Errorf("%q is on two entries, or there is no entry %q", word, id)
			}
			explained[word] = true
		}
	}
	for id := range terrainsOf {
		if entries[id] == "" {
			t.Errorf("there is no entry %q", id)
		}
	}
}

func TestTheSheetFollowsTheOptionsAndTheMap(t *testing.T) {
	for _, c := range []struct {
		variant
		id, want string
	}{
		{variant{}, "limit", "You can choose to play with no time limit"},
		{variant{rounds: "20"}, "limit", "This game has a limit of 20 rounds"},
		{variant{rounds: "unlimited"}, "limit", "This game has no time limit"},
		{variant{reserve: "4"}, "reserve-limit", "In this game a reserve holds four spells"},
		{variant{reserve: "unlimited"}, "reserve-limit", "any number of spells"},
		{variant{squares: "NPPS"}, "stops", "carried at once to the other portal"},
	} {
		if got := sheetOf(t, c.variant)[c.id]; !strings.Contains(got, c.want) {
			t.Errorf("%+v gives %q, want %q", c.variant, got, c.want)
		}
	}
	if got := sheetOf(t, variant{squares: "N..S"})["stops"]; got != "" {
		t.Errorf("a map with no portal has the rule %q", got)
	}
}
