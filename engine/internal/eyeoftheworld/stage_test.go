package eyeoftheworld

import (
	_ "embed" // for the second stage
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

//go:embed testdata/ford.toml
var fordStage string

func ford(t testing.TB) *table { t.Helper(); return begin(t, fordStage, "hand") }

func TestEW2ASecondStageHasItsOwnMapOrderAndObjectives(t *testing.T) {
	g := ford(t).play("place ford").shows("mill dark 1").says("Round 1 begins").waits("light", deployStep)
	g.play("deploy ford 2", "attack tower from ford").wins().wonBy("light").says("The rescue")
	g = ford(t).play("place ford", "deploy ford 2", "plan mill from village", "commit scout", "fight").fights(3, 6).shows("scout mill captive").play("done")
	g.play("deploy tower 2", "plan ford from tower", "commit fade", "fight").fights(4, 4).play("occupy 3", "draw wolf", "send fade to mill")
	g.wonBy("").opens(dark).wonBy("dark").says("No word gets out")
}

func TestABadStageIsRefusedWithItsLineAndCause(t *testing.T) {
	for _, c := range []struct {
		old, wrong string
		line       int
		cause      string
	}{
		{`rounds = 10`, `rounds = 0`, 3, `"rounds" must be from 1 to 100`},
		{`rounds = 10`, `rounds = "ten"`, 3, "wrong kind of value"},
		{`rounds = 10`, `ronds = 10`, 3, "not a key"},
		{`name = "The Ford"`, ``, 0, `"name" is missing from this file`},
		{`wins-ties = "dark"`, `wins-ties = "grey"`, 7, "must be light or dark"},
		{`light = { armies = 4 }`, `light = { armies = 2 }`, 9, "its regions start with 3"},
		{`light = { armies = 4 }`, `light = { armies = 3 }`, 9, "too few to claim the 2 empty regions"},
		{`dark = { armies = 4 }`, `dark = { armies = 4, cards = ["wolf", "wolf", "wolf"] }`, 10, "too few wolf cards"},
		{`dark = { armies = 4 }`, `dark = { armies = 4, cards = ["raven"] }`, 10, "wolf, dice or dragon"},
		{`free = ["smith"]`, `free = ["smyth"]`, 14, `"smyth" is not among the characters`},
		{`free = ["smith"]`, `free = ["scout"]`, 14, "met before the game begins"},
		{`, free = ["smith"]`, ``, 14, "needs a condition"},
		{`free = ["smith"]`, `marks = { fade = 2 }`, 14, "no trigger can mark A Fade"},
		{`dead = ["scout"]`, `dead = ["smith"]`, 15, "no trigger can kill The Smith"},
		{`by = ["fade"]`, `by = ["channeler"]`, 18, "a trigger needs characters"},
		{`"luck 2"`, `"luck 6"`, 21, `"ability" must be "ties", or strike`},
		{`"luck 2"`, `"luck 2", guest = true`, 21, "a guest is"},
		{`id = "smith"`, `id = "Scout"`, 22, "is taken"},
		{`"ties" }`, `"ties", roams = true }`, 23, "can roam"},
		{`start = "wood"`, `start = "woods"`, 24, `"woods" is not among the regions`},
		{`use = "defence"`, `use = "D"`, 24, "attack, defence or both"},
		{`bonus = 2 }]`, `bonus = 2 }, { name = "Sky" }]`, 27, "no region is in the territory"},
		{`holder = "light", armies = 3`, `holder = "light"`, 30, `"armies" is missing from this entry of "regions"; it must be from 1 to 200`},
		{`neighbours = ["mill"], holder`, `neighbours = ["mill", "ford"], holder`, 30, "Ford does not list Village"},
		{`at = [25, 20]`, `at = [25]`, 31, "is written [x, y]"},
		{`at = [25, 20]`, `at = [nan, 20]`, 31, "is written [x, y]"},
		{`at = [25, 20]`, `at = [10, 10]`, 31, "another region is at"},
		{`at = [25, 20]`, `at = [25, 20], outline = [[1, 1], [2, 2]]`, 31, "at least 3 corners"},
		{`, barred = ["wood"]`, ``, 32, "Tower does not list Wood"},
		{`name = "Ford", territory = "Far bank"`, `name = "Ford", territory = "Bank"`, 33, "not among the territories"},
		{`name = "Ford"`, `name = "The Mill"`, 33, "two regions called"},
		{`holder = "dark"`, `holder = "neutral"`, 29, `no region has "dark"`},
		{"armies = 3 },\n]", "armies = 3 },\n{ name = 'Isle', territory = 'Far bank', at = [0, 0] }]", 35, `"neighbours" is missing`},
		{"armies = 3 },\n]", "armies = 3 },\n{ name = 'Isle', territory = 'Far bank', at = [0, 0], neighbours = ['Reef'] },\n" +
			"{ name = 'Reef', territory = 'Far bank', at = [0, 9], neighbours = ['Isle'] }]", 35, "no chain of neighbours leads from Village to Isle"},
		{`dark = { armies = 4 }`, ``, 0, `"dark" is missing from this file; it must be a table in curly brackets, whose keys are armies, cards and random-cards`},
		{`start = "wood", `, ``, 24, `"start" is missing from this entry of "characters"`},
		{`"light", armies = 3`, `"light", armies = 2.5`, 30, `"armies" has the wrong kind of value: it must be a whole number, and is 2.5`},
	} {
		_, err := readStage(map[string]string{"stage": strings.Replace(fordStage, c.old, c.wrong, 1)})
		if bad, _ := errors.AsType[*rules.BadOption](err); bad == nil || bad.Line != c.line || !strings.Contains(bad.Cause, c.cause) {
			t.Errorf("%s gave %v, want line %d: %s", c.wrong, err, c.line, c.cause)
		}
	}
}

func TestAStageWithAnyOneLineMissingIsRefusedOrPlaysToItsEnd(t *testing.T) {
	lines := strings.Split(fordStage, "\n")
	for i := range lines {
		stage := strings.Join(slices.Delete(slices.Clone(lines), i, i+1), "\n")
		_, err := readStage(map[string]string{"stage": stage})
		if bad, refused := errors.AsType[*rules.BadOption](err); refused && bad.Line == 0 && !strings.Contains(bad.Cause, "is missing from this file") {
			t.Errorf("without line %d, the refusal has no line: %v", i+1, err)
		} else if err == nil {
			begin(t, stage, "hand").playOut(uint64(i), atRandom, checkPosition)
			begin(t, stage, "hand").playOut(uint64(i), purposefully, checkPosition)
		}
	}
}

func TestTheDrawnRegionsTouchExactlyWhereTheRulesHaveABorder(t *testing.T) {
	st := begin(t, "", "hand").stage
	beside := map[[2][2]float64]region{}
	for i, r := range st.regions {
		for j, corner := range r.Outline {
			beside[[2][2]float64{corner, r.Outline[(j+1)%len(r.Outline)]}] = region(i)
		}
	}
	touching := make([]area, len(st.regions))
	for edge, r := range beside {
		if other, shared := beside[[2][2]float64{edge[1], edge[0]}]; shared {
			touching[r] = touching[r].with(other)
		}
	}
	for i, r := range st.regions {
		if touching[i] != r.neighbours|r.barred {
			t.Errorf("%s is drawn beside %q", r.Name, st.regionIDs(touching[i]))
		}
	}
}
