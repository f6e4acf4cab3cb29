package spellbook

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/internal/names"
	"github.com/pegwarden/pegwarden/internal/tomltext"
)

const tableOption = "spells"

// mostCounted is the longest duration, and the most uses, that the game takes.
const mostCounted = 99

// unchangedTable is the file of a form in which nothing has been typed. It shows how to go on as text.
const unchangedTable = `# To change a spell, take the # from the start of these lines, and put in your own words.
# [[spell]]
# dice = [1, 2]
# name = "Rain of frogs"
# text = "Every piece in the open loses its next move."
# symbol = "🐸"
# duration = 2
# uses = 3`

func tableForm() ui.FileForm {
	return ui.FileForm{
		About: "A spell table changes what any pair of dice gives. You can play the spell book with it, or use it on the Dice page for any other game.",
		Read:  readTableForm, Draw: tableFields, Write: writeTableForm, Show: savedTable,
	}
}

// field names the form's field for one key of a spell.
func (s spell) field(key string) string { return key + "-" + s.ID }

// readTableForm leaves empty each field that the file leaves as the author wrote it.
func readTableForm(file string) (map[string]string, error) {
	view, err := startWith(file)
	values := map[string]string{}
	for i, own := range stateOf(view).Spells {
		usual := authors()[i]
		if own.Name != usual.Title {
			values[usual.field("name")] = own.Name
		}
		if own.Replaced {
			values[usual.field("text")] = own.Text
		}
		values[usual.field("symbol")] = own.Symbol
		for key, count := range map[string]int{"duration": own.Duration, "uses": own.Uses} {
			if count > 0 {
				values[usual.field(key)] = strconv.Itoa(count)
			}
		}
	}
	return values, err
}

func writeTableForm(values map[string]string) (string, error) {
	var entries []string
	for _, s := range authors() {
		lines, err := s.linesFrom(values)
		if err != nil {
			return "", err
		} else if lines != "" {
			entries = append(entries, fmt.Sprintf("[[spell]]\ndice = [%d, %d]%s", s.faces()[0], s.faces()[1], lines))
		}
	}
	if entries == nil {
		return unchangedTable, nil
	}
	return strings.Join(entries, "\n\n"), nil
}

// linesFrom returns a line for each of the spell's fields that has been filled in, with a line break before it.
func (s spell) linesFrom(values map[string]string) (lines string, _ error) {
	for _, key := range []string{"name", "text", "symbol"} {
		if text := names.Tidy(values[s.field(key)]); text != "" {
			lines += "\n" + key + " = " + tomltext.Quote(text)
		}
	}
	for _, counted := range [][2]string{{"duration", "rounds"}, {"uses", "uses"}} {
		text := strings.TrimSpace(values[s.field(counted[0])])
		if text == "" {
			continue
		}
		count, err := strconv.Atoi(text)
		if err != nil || count < 0 || count > mostCounted {
			return "", web.Refuse(http.StatusUnprocessableEntity,
				"The spell for %d and %d has %.20q as its number of %s. Give a whole number up to %d, or leave it empty.", s.faces()[0], s.faces()[1], text, counted[1], mostCounted)
		}
		lines += fmt.Sprint("\n", counted[0], " = ", count)
	}
	return lines, nil
}

// isFilledIn reports whether the form changes the spell.
func (s spell) isFilledIn(values map[string]string) bool {
	lines, err := s.linesFrom(values)
	return lines != "" || err != nil
}
