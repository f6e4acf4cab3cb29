package content

import (
	"errors"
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

func TestAFaultPointsAtItsValueOrAtWhatShouldHoldIt(t *testing.T) {
	options := map[string]string{}
	file, err := Read(options, "deck", deck, new(map[string]any))
	if err != nil || options["deck"]+"\n" != deck {
		t.Fatalf("the game's own file gave %v, and the option %q", err, options["deck"])
	}
	for path, line := range map[string]int{"title": 1, "cards.0.costs.1": 7, "cards.1.name": 11, "cards.1.bonus.might": 12, "cards.1.costs": 10, "cards.0": 3, "rules": 1} {
		if fault, _ := errors.AsType[*rules.BadOption](file.Fault(path, "wrong")); fault.Line != line || fault.Key != "deck" {
			t.Errorf("%s gave %v, want line %d", path, fault, line)
		}
	}
}

func TestBadTOMLIsToldFromAValueOfTheWrongType(t *testing.T) {
	const wrongType, malformed = "has the wrong kind of value", "is not TOML"
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{"title = 7", 1, wrongType},
		{`copies = "ten"`, 1, wrongType},
		{"copies = 1.5", 1, wrongType},
		{"title = true", 1, wrongType},
		{"title = [1]", 1, wrongType},
		{"title = {a = 1}", 1, wrongType},
		{"copies = 1\n[title]", 2, wrongType},
		{"title = 7\ncopies = = 1", 1, wrongType},
		{"copies = = 1\ntitle = 7", 1, malformed},
		{"copies = 1\ntitle = A deck", 2, malformed},
		{"copies = 1\ncopies = 2", 2, malformed},
		{"copies = 99999999999999999999", 1, malformed},
		{"title = “A deck”", 1, "curled quotes"},
	} {
		var into struct {
			Title  string
			Copies int
		}
		_, err := Read(map[string]string{"deck": c.text}, "deck", "", &into)
		if fault, ok := errors.AsType[*rules.BadOption](err); !ok || fault.Line != c.line || !strings.Contains(fault.Cause, c.cause) {
			t.Errorf("%q gave %v, want line %d and %q", c.text, err, c.line, c.cause)
		}
	}
}
