package stageform

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/pegwarden/pegwarden/internal/stagefile"
)

const (
	neutral = "neutral"
	// anyChanneler stands for all of them in a trigger.
	anyChanneler = "channeler"
)

// draft is a stage that is being changed. It always has a list of sides, and names every side, character and region by its ID.
type draft struct {
	stagefile.Stage
	// hadList is false for a file with only "light" and "dark", which is written back in that way while it can be.
	hadList bool
}

func parse(text string) (*draft, error) {
	d := &draft{}
	if err := toml.Unmarshal([]byte(text), &d.Stage); err != nil {
		return nil, err
	}
	if len(d.Regions) == 0 || len(d.Sides) == 1 || len(d.Sides) > stagefile.MaxSides {
		return nil, errors.New("this is not a stage")
	}
	d.hadList, d.Sides = len(d.Sides) > 0, d.AllSides()
	d.renameSides(stagefile.Slug)
	d.renameCharacters(d.characterID)
	for i := range d.Characters {
		c := &d.Characters[i]
		c.Start, c.Use = stagefile.Slug(c.Start), stagefile.Slug(c.Use)
	}
	for i := range d.Triggers {
		d.Triggers[i].Effect = stagefile.Slug(d.Triggers[i].Effect)
	}
	for i := range d.Objectives {
		o := &d.Objectives[i]
		o.Regions = renamed(o.Regions, stagefile.Slug)
		for id, goal := range o.Brings {
			o.Brings[id] = stagefile.Slug(goal)
		}
	}
	return d, nil
}

func (d *draft) text() string {
	stage := d.Stage
	stage.Light, stage.Dark = stagefile.Forces{}, stagefile.Forces{}
	if sides := d.Sides; !d.hadList && len(sides) == 2 && sides[0].ID == "light" && sides[1].ID == "dark" && sides[0].Alliance+sides[1].Alliance == "" {
		forces := func(s stagefile.Side) stagefile.Forces {
			return stagefile.Forces{Armies: s.Armies, Cards: s.Cards, RandomCards: s.RandomCards}
		}
		stage.Light, stage.Dark, stage.Sides = forces(sides[0]), forces(sides[1]), nil
	}
	return textOf(stage)
}

// characterID understands a full name too, as the rules do where it is nobody's ID.
func (d *draft) characterID(name string) string {
	id := stagefile.Slug(name)
	at := slices.IndexFunc(d.Characters, func(c stagefile.Character) bool { return stagefile.Slug(c.Name) == id })
	if at < 0 || id == anyChanneler || d.hasCharacter(id) {
		return id
	}
	return stagefile.Slug(d.Characters[at].ID)
}

func (d *draft) hasCharacter(id string) bool {
	return slices.ContainsFunc(d.Characters, func(c stagefile.Character) bool { return stagefile.Slug(c.ID) == id })
}

func (d *draft) hasSide(id string) bool {
	return slices.ContainsFunc(d.Sides, func(s stagefile.Side) bool { return s.ID == id })
}

// renamed leaves out a name that becomes empty.
func renamed(names []string, rename func(string) string) (kept []string) {
	for _, name := range names {
		if name = rename(name); name != "" {
			kept = append(kept, name)
		}
	}
	return kept
}

func rekeyed[T any](byName map[string]T, rename func(string) string) map[string]T {
	kept := map[string]T{}
	for name, value := range byName {
		if name = rename(name); name != "" {
			kept[name] = value
		}
	}
	return kept
}

func replacing(old, with string) func(string) string {
	return func(name string) string {
		if name == old {
			return with
		}
		return name
	}
}

// renameSides changes every mention of a side.
func (d *draft) renameSides(rename func(string) string) {
	d.PlacesFirst, d.MovesFirst, d.WinsTies = rename(d.PlacesFirst), rename(d.MovesFirst), rename(d.WinsTies)
	for i := range d.Sides {
		d.Sides[i].ID = rename(d.Sides[i].ID)
	}
	for i := range d.Sizes {
		d.Sizes[i].Armies = rekeyed(d.Sizes[i].Armies, rename)
	}
	for i := range d.Regions {
		d.Regions[i].Holder = rename(d.Regions[i].Holder)
	}
	for i := range d.Characters {
		d.Characters[i].Side = rename(d.Characters[i].Side)
	}
	for i := range d.Triggers {
		d.Triggers[i].Side = rename(d.Triggers[i].Side)
	}
	for i := range d.Objectives {
		d.Objectives[i].Side = rename(d.Objectives[i].Side)
	}
}

// renameCharacters changes every mention of a character, and drops those that become empty.
func (d *draft) renameCharacters(rename func(string) string) {
	for i := range d.Triggers {
		t := &d.Triggers[i]
		t.Targets, t.By = renamed(t.Targets, rename), renamed(t.By, rename)
	}
	for i := range d.Objectives {
		o := &d.Objectives[i]
		o.Free, o.Dead, o.Captives = renamed(o.Free, rename), renamed(o.Dead, rename), renamed(o.Captives, rename)
		o.Marks, o.Brings = rekeyed(o.Marks, rename), rekeyed(o.Brings, rename)
	}
	for i := range d.Characters {
		d.Characters[i].ID = rename(d.Characters[i].ID)
	}
}

// add appends an entry of some kind, and returns its place.
func (d *draft) add(kind string) place {
	first, count := d.Sides[0].ID, 0
	switch kind {
	case sideKind:
		if len(d.Sides) == stagefile.MaxSides {
			return place{}
		}
		d.addSide()
		count = len(d.Sides)
	case characterKind:
		id := "newcomer"
		for number := 2; d.hasCharacter(id); number++ {
			id = fmt.Sprint("newcomer", number)
		}
		home := max(slices.IndexFunc(d.Regions, func(r stagefile.Region) bool { return r.Holder == first }), 0)
		d.Characters = append(d.Characters, stagefile.Character{ID: id, Name: "A newcomer", Side: first, Start: stagefile.Slug(d.Regions[home].Name), Use: "both", Ability: "edge 1"})
		count = len(d.Characters)
	case objectiveKind:
		d.Objectives = append(d.Objectives, stagefile.Objective{Side: first, Name: "A new objective", Supplied: true})
		count = len(d.Objectives)
	case triggerKind:
		d.Triggers = append(d.Triggers, stagefile.Trigger{Side: first, Effect: "mark"})
		count = len(d.Triggers)
	}
	return place{kind, count - 1}
}

// addSide gives the new side a region, so that the stage can still be played: an empty one, or else the neutrals' weakest.
func (d *draft) addSide() {
	ids := slices.DeleteFunc([]string{"seanchan", "whitecloak", "aiel", "tower", "ogier", "tinker"}, d.hasSide)
	d.Sides = append(d.Sides, stagefile.Side{ID: ids[0], Armies: d.Sides[0].Armies})
	var home *stagefile.Region
	for i, r := range slices.Backward(d.Regions) {
		if (r.Holder == "" || r.Holder == neutral) && (home == nil || r.Armies < home.Armies) {
			home = &d.Regions[i]
		}
	}
	if home != nil {
		home.Holder, home.Armies = ids[0], 1
	}
}

func without[T any](list []T, at int) []T { return slices.Delete(list, at, at+1) }

// remove takes out an entry, with every mention of it.
func (d *draft) remove(p place) {
	if open := d.entryAt(p); open == nil || open.removal == "" {
		return
	}
	switch p.kind {
	case sideKind:
		d.removeSide(p.at)
	case characterKind:
		id := d.Characters[p.at].ID
		d.Characters = without(d.Characters, p.at)
		d.renameCharacters(replacing(id, ""))
	case objectiveKind:
		d.Objectives = without(d.Objectives, p.at)
	case triggerKind:
		d.Triggers = without(d.Triggers, p.at)
	}
}

func (d *draft) removeSide(at int) {
	id := d.Sides[at].ID
	d.Sides = without(d.Sides, at)
	d.Objectives = slices.DeleteFunc(d.Objectives, func(o stagefile.Objective) bool { return o.Side == id })
	d.Triggers = slices.DeleteFunc(d.Triggers, func(t stagefile.Trigger) bool { return t.Side == id })
	for _, role := range []*string{&d.PlacesFirst, &d.MovesFirst, &d.WinsTies} {
		*role = cmp.Or(replacing(id, "")(*role), d.Sides[0].ID)
	}
	for i, c := range d.Characters {
		d.Characters[i].Guest = c.Guest && c.Side != id
	}
	d.renameSides(replacing(id, neutral))
	d.tidySizes()
}

// moveEarlier swaps a side with the one before it.
func (d *draft) moveEarlier(p place) {
	if p.kind == sideKind && p.at > 0 && p.at < len(d.Sides) {
		d.Sides[p.at-1], d.Sides[p.at] = d.Sides[p.at], d.Sides[p.at-1]
		d.tidySizes()
	}
}

// tidySizes drops whatever the smaller games say of sides that they do not have.
func (d *draft) tidySizes() {
	d.Sizes = slices.DeleteFunc(d.Sizes, func(size stagefile.Size) bool { return size.Players < 2 || size.Players >= len(d.Sides) })
	for i, size := range d.Sizes {
		d.Sizes[i].Armies = map[string]int{}
		for _, s := range d.Sides[:size.Players] {
			if armies, given := size.Armies[s.ID]; given {
				d.Sizes[i].Armies[s.ID] = armies
			}
		}
	}
}
