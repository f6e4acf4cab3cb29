package content

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

const deck = `title = "A deck"

[[cards]]
name = "Sword"
costs = [
  1,
  2,
]

[[cards]]
name = "Shield"
bonus = { might = 1 }
`

type deckFile struct {
	Title  string
	Copies int
	Rules  struct{ Hand int }
	Cards  []struct {
		Name  string
		Costs []int
		At    [][]float64
		Bonus map[string]int
	}
}

func faultOf(t *testing.T, err error) *rules.BadOption {
	t.Helper()
	fault, ok := errors.AsType[*rules.BadOption](err)
	if !ok || fault.Key != "deck" {
		t.Fatalf("the error is %v", err)
	}
	return fault
}

func TestAFaultPointsAtItsValueOrSaysThatItIsMissing(t *testing.T) {
	options := map[string]string{}
	file, err := Read(options, "deck", deck+"[[cards]]\n[cards.bonus]\nwits = 2\n", new(deckFile))
	if err != nil || !strings.HasPrefix(options["deck"], deck) {
		t.Fatalf("the game's own file gave %v, and the option %q", err, options["deck"])
	}
	for path, want := range map[string]string{
		"title":               "deck, line 1: wrong",
		"cards.0":             "deck, line 3: wrong",
		"cards.0.costs.1":     "deck, line 7: wrong",
		"cards.1.name":        "deck, line 11: wrong",
		"cards.1.bonus.might": "deck, line 12: wrong",
		"cards.2.bonus.wits":  "deck, line 15: wrong",
		"cards.1.costs":       `deck, line 10: "costs" is missing from this entry of "cards"; it must be a list in square brackets`,
		"copies":              `deck: "copies" is missing from this file; it must be a whole number`,
		"rules.hand":          `deck: "rules" is missing from this file; it must be a table in curly brackets, whose keys are hand`,
	} {
		if got := faultOf(t, file.Fault(path, "wrong")).Error(); got != want {
			t.Errorf("%s gave %s, want %s", path, got, want)
		}
	}
}

func TestAFileThatCannotBeReadIsRefusedWithItsLineAndCause(t *testing.T) {
	const wrongType, malformed = "has the wrong kind of value", "is not TOML"
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{"title = 7", 1, `"title" has the wrong kind of value: it must be text in quotes, and is 7`},
		{`copies = "ten"`, 1, `it must be a whole number, and is the text "ten"`},
		{"copies = 1.5", 1, "and is 1.5"},
		{"title = true", 1, "and is true"},
		{"title = [1]", 1, "and is a list"},
		{"title = {a = 1}", 1, "and is a table"},
		{"copies = 1\n[title]", 2, wrongType},
		{"copies = 1\n[[rules]]", 2, "and is a list of tables"},
		{"[[cards]]\ncosts = [\n1,\n[2]]", 4, `an entry of "costs" has the wrong kind`},
		{"[[cards]]\nat = [\n[1, 2],\n3]", 4, `an entry of "at" has the wrong kind`},
		{"title = 7\ncopies = = 1", 1, wrongType},
		{"copies = = 1\ntitle = 7", 1, malformed},
		{"copies = 1\ntitle = A deck", 2, "text goes in quotes"},
		{"title = the deck", 1, "text goes in quotes"},
		{"title = \"A deck\ncopies = 1", 1, "a closing quote is missing"},
		{"copies = 1\ncopies = 2", 2, "already defined"},
		{"cards = [\n{},\n{name = 'a', name = 'b'}]", 3, `"name" is given twice in this entry of "cards"`},
		{"cards = [\n{}\n{}]", 3, "a comma or a closing bracket is missing"},
		{"cards = [\n{},", 2, "before a bracket is closed"},
		{"cards = [{name = 'A name that is long enough to hide the rest of its line’s keys', costs = 1,5}]", 1, `costs = 1,5}]" is not TOML`},
		{"copies = 99999999999999999999", 1, malformed},
		{"title = “A deck”", 1, "curled quotes"},
		{"title = \"A deck”", 1, "curled quotes"},
		{"copies = 1\n\u200etitle = 'a'", 2, "invisible character U+200E at column 1"},
		{"copies = 1\ntitel = 'a'", 2, `"titel" is not a key of this file; check its spelling. Its keys are title, copies, rules and cards`},
		{"cards = [\n{},\n{title = 'a'}]", 3, `"title" is not a key of this entry of "cards"; check its spelling`},
		{"[[cards]]\ncopies = 1", 2, "put it above the first heading"},
	} {
		_, err := Read(map[string]string{"deck": c.text}, "deck", "", new(deckFile))
		if fault := faultOf(t, err); fault.Line != c.line || !strings.Contains(fault.Cause, c.cause) {
			t.Errorf("%q gave %v, want line %d and %q", c.text, err, c.line, c.cause)
		}
	}
}

// hostileFiles are as large as a file may be, and have as many faults, or as deep a one, as will fit.
func hostileFiles() map[string]string {
	const size = 32 << 10
	numbered := func(start, format string) string {
		text := []byte(start)
		for i := 0; len(text) < size-20; i++ {
			text = fmt.Appendf(text, format, i)
		}
		return string(text)
	}
	return map[string]string{
		"unknown keys":     numbered("", "%x=1\n"),
		"unknown tables":   numbered("", "[%x]\n"),
		"keys of an entry": numbered("cards=[{", "%x=1,") + "}]",
		"wrong kinds":      numbered("[[cards]]\n[cards.bonus]\n", "%x=''\n"),
		"a dotted key":     strings.Repeat("a.", size/2-2) + "a=1",
		"nested lists":     "cards=" + strings.Repeat("[", 9000) + strings.Repeat("]", 9000),
		"nested tables":    "title=" + strings.Repeat("{a=", 8000) + "1" + strings.Repeat("}", 8000),
		"empty lines":      strings.Repeat("\n", size-1) + "=",
	}
}

func TestRefusingAFileTakesMemoryInProportionToItsSize(t *testing.T) {
	for name, text := range hostileFiles() {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read(map[string]string{"deck": text}, "deck", "", new(deckFile))
		runtime.ReadMemStats(&after)
		allocated := after.TotalAlloc - before.TotalAlloc
		t.Logf("%s: %d KiB", name, allocated>>10)
		if err == nil || allocated > 300*uint64(len(text)) {
			t.Errorf("%s took %d KiB, and gave %v", name, allocated>>10, err)
		}
	}
}
