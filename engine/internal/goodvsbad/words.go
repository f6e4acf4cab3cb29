package goodvsbad

import (
	_ "embed" // for the sheet
	"strings"

	"github.com/pegwarden/pegwarden/engine/internal/content"
	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/internal/prose"
)

//go:embed content/sheet.toml
var builtInSheet string

// wording is the game's own text, which is kept apart from the code because its licence differs.
type wording struct {
	Summary  string
	Specials []string
	Cards    map[string]string
	Sections []struct {
		ID, Title string
		Entries   []struct {
			ID, Title, Text, Ruling string
			Ours                    bool
		}
	}
}

var (
	words          = readWording()
	sheet, entries = words.sheet()
)

func readWording() (w wording) {
	if _, err := content.Read(map[string]string{}, "sheet", builtInSheet, &w); err != nil {
		panic(err) // The file is part of the program, so every test would meet this.
	}
	return w
}

func (w wording) sheet() (sections []rules.Section, byID map[string]rules.Entry) {
	byID = map[string]rules.Entry{}
	for _, written := range w.Sections {
		section := rules.Section{ID: written.ID, Title: written.Title}
		for _, e := range written.Entries {
			byID[e.ID] = rules.Entry{ID: e.ID, Title: e.Title, Text: e.Text, Ruling: e.Ruling, Supplied: e.Ours}
			section.Entries = append(section.Entries, byID[e.ID])
		}
		sections = append(sections, section)
	}
	return sections, byID
}

// spaceEffect says in one sentence what a Good or Bad space does.
func spaceEffect(rule string) string {
	first, _, _ := strings.Cut(entries[rule].Text, ". ")
	return strings.TrimSuffix(first, ".") + "."
}

func countDice(dice int) string { return prose.Counted(dice, "die", "dice") }

func countSpaces(spaces int) string { return prose.Counted(spaces, "space", "spaces") }

// normalise is the form in which moves and names are compared.
func normalise(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(text, "’", "'")), " "))
}
