package stageform

import (
	"html"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/eyeoftheworld"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
)

// phone holds what a browser would send from the form as it was last drawn.
type phone struct {
	*testing.T
	page   string
	fields map[string]string
}

var (
	inputs  = regexp.MustCompile(`<input[^>]* name="([^"]+)"(?: value="([^"]*)")?( checked)?`)
	selects = regexp.MustCompile(`<select name="([^"]+)">(?:<option value="[^"]*">[^<]*</option>)*<option value="([^"]*)" selected`)
)

func openForm(t *testing.T, file string) *phone {
	t.Helper()
	values, err := read(file)
	expect.NoError(t, err)
	return (&phone{T: t}).shows(values)
}

func (p *phone) shows(values map[string]string) *phone {
	p.Helper()
	var page strings.Builder
	expect.NoError(p, draw(values).Render(p.Context(), &page))
	p.page, p.fields = page.String(), map[string]string{}
	for _, found := range slices.Concat(inputs.FindAllStringSubmatch(p.page, -1), selects.FindAllStringSubmatch(p.page, -1)) {
		if !strings.Contains(found[0], `type="checkbox"`) {
			p.fields[found[1]] = html.UnescapeString(found[2])
		} else if found[3] != "" {
			p.fields[found[1]] = ticked
		}
	}
	return p
}

// taps fills in some fields, each given as a name and a value, and taps a button.
func (p *phone) taps(button string, typed ...string) *phone {
	p.Helper()
	p.sees(`value="` + button + `"`)
	values := maps.Clone(p.fields)
	for pair := range slices.Chunk(typed, 2) {
		p.sees(`name="` + fieldPrefix + pair[0] + `"`)
		values[fieldPrefix+pair[0]] = pair[1]
	}
	values["edit"] = button
	edit(values)
	return p.shows(values)
}

func (p *phone) sees(text string) *phone {
	p.Helper()
	if !strings.Contains(html.UnescapeString(p.page), text) {
		p.Fatalf("the form lacks %s; its fault is %q", text, regexp.MustCompile(`stage-fault">[^<]*`).FindString(p.page))
	}
	return p
}

func (p *phone) saves() string {
	p.Helper()
	text, err := write(p.fields)
	expect.NoError(p, err)
	return text
}

func viewOf(t *testing.T, options map[string]string) eyeoftheworld.View {
	t.Helper()
	game, err := engine.Start(gameID, options)
	expect.NoError(t, err)
	view, _ := game.View(engine.Referee).State.(eyeoftheworld.View)
	return view
}

func TestOpeningEveryKindOfEntryAndKeepingItChangesNothing(t *testing.T) {
	t.Parallel()
	hunt, err := engine.Start(gameID, map[string]string{"book": "2"})
	expect.NoError(t, err)
	// The last has names as people type them.
	typed := strings.NewReplacer(`["smith"]`, `["The Smith"]`, `start = "wood"`, `start = "The WOOD"`, `side = "dark"`, `side = "Dark"`, `"luck 2"`, `"Luck  2"`).Replace(samplegames.FordStage(t))
	for _, file := range []string{"", hunt.Options()["stage"], samplegames.CouncilStage(t), typed} {
		p := openForm(t, file)
		for _, button := range regexp.MustCompile(`value="(open \w+ [0-4])"`).FindAllStringSubmatch(p.page, -1) {
			p.taps(button[1]).taps("done").sees("stage-overview")
		}
		want := viewOf(t, map[string]string{"stage": file})
		if got := viewOf(t, map[string]string{"stage": p.saves()}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s came back changed:\n%s", want.Stage, p.saves())
		}
	}
}

func TestTheFirstBookGainsAnAllyWithACharacterAndAnObjective(t *testing.T) {
	t.Parallel()
	p := openForm(t, "").taps("add side").taps("done", "id", "Aiel", "alliance", "First alliance", "armies", "20", "homes.tear", ticked, "cards-wolf", "1")
	p.taps("open side 0").taps("done", "alliance", "First alliance")
	p.taps("add character").taps("done", "name", `Rhuarc "the chief"`, "id", "Rhuarc", "side", "aiel", "start", "tear", "effect", "ward", "power", "3")
	p.taps("add objective").sees("An objective").taps("done", "side", "aiel").sees("Choose at least one thing that the side must do")
	p.taps("done", "dead.rand", ticked).sees("cannot be played yet: no trigger can kill Rand")
	p.taps("open objective 4").taps("done", "dead.rand", "", "carried-0", "rhuarc", "goal-0", "illian", "regions.andor", ticked)
	p.taps("open numbers 0").taps("done", "rounds", "12", "size-2", ticked)
	view := viewOf(t, map[string]string{"stage": p.saves()})
	last, aims := view.Characters[len(view.Characters)-1], view.Objectives[4].Conditions
	if !slices.Equal(view.Order, []string{"dark", "aiel", "light"}) || !slices.Equal(view.Sides["aiel"].Allies, []string{"light"}) || !slices.Equal(view.Sides["aiel"].Hand, []string{"wolf"}) ||
		view.LastRound != 12 || !slices.Equal(view.Setup.Sizes, []int{2, 3}) || last.Ability != "Ward 3" || last.Serves != "aiel" ||
		len(aims) != 2 || aims[1].Text != `Aiel or an ally has Rhuarc "the chief" in Illian` {
		t.Errorf("the stage is:\n%s", p.saves())
	}
}

func TestAnEntryThatIsNotKeptIsNotAdded(t *testing.T) {
	t.Parallel()
	p := openForm(t, "")
	want := p.saves()
	for _, kind := range []string{sideKind, characterKind, objectiveKind, triggerKind} {
		if got := p.taps("add " + kind).sees("Go back without adding it").taps("cancel").saves(); got != want {
			t.Errorf("after a %s was given up, the stage is:\n%s", kind, got)
		}
	}
	p.taps("add side").taps("done").sees("1 starting region, no objective yet").sees("Sides (3)")
}

func TestRenamingAndRemovingFollowEveryMention(t *testing.T) {
	t.Parallel()
	p := openForm(t, samplegames.CouncilStage(t)).taps("open side 1").taps("done", "id", "Beech").taps("open character 0").taps("done", "id", "prince")
	p.taps("open side 4").taps("remove").taps("open character 2").taps("remove").taps("open side 2").taps("earlier")
	view := viewOf(t, map[string]string{"stage": p.saves(), "players": "3"})
	if !slices.Equal(view.Order, []string{"ash", "elm", "beech"}) || view.Sides["beech"].Reserve+view.Sides["beech"].Regions < 7 || view.Setup.WinsTies != "ash" ||
		len(view.Characters) != 5 || view.Objectives[1].Conditions[0].Character != "prince" || strings.Contains(p.saves(), `"oak"`) {
		t.Errorf("the stage is:\n%s", p.saves())
	}
}

func TestARefusedEntryStaysAsItWasTyped(t *testing.T) {
	t.Parallel()
	p := openForm(t, "").taps("open side 0").taps("done", "id", "Dawn", "armies", "many").sees("“Its armies” must be a whole number from 1 to 200.").sees(`value="Dawn"`)
	if _, err := write(p.fields); err == nil {
		t.Error("the entry was saved")
	}
	p.taps("done", "id", "Dark", "armies", "30").sees("a name that no other side has").taps("cancel").sees("36 armies")
	p.taps("book 2").sees("The Great Hunt").shows(map[string]string{draftField: "rounds = ["}).sees("lost its stage").taps("book 1").sees("The Eye of the World")
}
