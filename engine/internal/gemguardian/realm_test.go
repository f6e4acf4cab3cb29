package gemguardian

import (
	"errors"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

const smallRealm = `name = "The ford"
rows = [
  "NNNNNNN",
  "..#O#..",
  "~~~d~~~",
  "SSSSSSS",
]
[north]
sword = "a4"
axe = "b4"
spear = "c4"
bow = "d4"
wizard = "e4"
apprentice = "f4"
[south]
sword = "a1"
axe = "b1"
spear = "c1"
bow = "d1"
wizard = "e1"
apprentice = "f1"`

func TestAnotherMapIsPlayedByTheSameRules(t *testing.T) {
	begin(t, map[string]string{"map": smallRealm}).play("hide apprentice", "roll 1 1", "roll 6", "move apprentice g1").wonBy(north)
}

func TestABadMapIsRefusedWithItsLineAndCause(t *testing.T) {
	for _, bad := range []struct {
		old, new string
		line     int
		cause    string
	}{
		{"..#O#..", "..#X#..", 4, `'X' is not a terrain; use one of these: . for plain, s swamp`},
		{"..#O#..", "..#O#.", 4, "has 6 squares, but the first has 7"},
		{"~~~d~~~", "~~Pd~~~", 5, "two portals or none"},
		{"SSSSSSS", "SSSSSS.", 2, "at least 7 squares"},
		{"..#O#..\",\n  \"~~~d~~~", "..#.#..\",\n  \"###d###", 2, "no way from a4"},
		{`  "..#O#..",` + "\n", "", 2, "from 4 to 30 rows"},
		{`"..#O#..",`, `"..#O#.."`, 5, "is not TOML"},
		{`"The ford"`, `“The ford”`, 1, "curled quotes"},
		{`"The ford"`, `7`, 1, "wrong kind of value"},
		{`"The ford"`, `"a\nb"`, 1, "cannot be shown"},
		{"rows =", "rowz =", 2, `"rowz" is not a key`},
		{`bow = "d4"`, `mace = "d4"`, 12, `"mace" is not a hero`},
		{`bow = "d4"`, `bow = "z9"`, 12, "not a square of this map"},
		{`bow = "d1"`, `bow = "d2"`, 19, "not marked S"},
		{`bow = "d4"`, `bow = "b4"`, 12, "the axe and the bow both start on b4"},
		{`bow = "d4"`, `axe = "d4"`, 12, "already defined"},
		{`bow = "d1"` + "\n", "", 15, "a starting square for the bow"},
	} {
		_, err := start(Game.Version, map[string]string{"map": strings.Replace(smallRealm, bad.old, bad.new, 1)})
		if fault, ok := errors.AsType[*rules.BadOption](err); !ok || fault.Line != bad.line || !strings.Contains(fault.Cause, bad.cause) {
			t.Errorf("%s gave %v, want line %d and %q", bad.new, err, bad.line, bad.cause)
		}
	}
}

func FuzzMap(f *testing.F) {
	f.Add(smallRealm)
	f.Add(builtInRealm)
	f.Fuzz(func(t *testing.T, file string) {
		s, err := start(Game.Version, map[string]string{"map": file})
		if _, named := errors.AsType[*rules.BadOption](err); err != nil && !named {
			t.Fatalf("refused badly: %v", err)
		} else if err == nil {
			(&table{TB: t, state: s.(*state)}).play("hide axe", "roll 2 3", "roll 6").seenBy("north")
		}
	})
}
