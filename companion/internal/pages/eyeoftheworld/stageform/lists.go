package stageform

import (
	"fmt"
	"slices"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/internal/prose"
	"github.com/pegwarden/pegwarden/internal/stagefile"
)

// list is the entries of one kind, as the overview shows them.
type list struct {
	kind, title string
	rows        []row
	// adding is the label of the button that adds one, if there can be another.
	adding string
}

type row struct{ title, detail string }

func sideTitle(side string) string {
	if side == neutral {
		return "The neutrals"
	}
	return ui.Capital(side)
}

func armiesText(count int) string { return prose.Counted(count, "army", "armies") }

func (d *draft) lists() []list {
	sides := list{kind: sideKind, title: "Sides"}
	if len(d.Sides) < stagefile.MaxSides {
		sides.adding = "Add a side"
	}
	for _, s := range d.Sides {
		detail := armiesText(s.Armies) + ", " + ui.Count(len(d.homesOf(s.ID)), "starting region") + ", " + d.objectivesText(s.ID)
		if s.Alliance != "" {
			detail += ". " + s.Alliance
		}
		sides.rows = append(sides.rows, row{sideTitle(s.ID), detail})
	}
	characters := list{kind: characterKind, title: "Characters and relics", adding: "Add a character or a relic"}
	for _, c := range d.Characters {
		characters.rows = append(characters.rows, row{c.Name, map[bool]string{true: "A relic", false: sideTitle(c.Side)}[c.Relic] + ". " + ui.Capital(c.Ability)})
	}
	objectives := list{kind: objectiveKind, title: "Objectives", adding: "Add an objective"}
	for _, o := range d.Objectives {
		objectives.rows = append(objectives.rows, row{o.Name, "A way for " + sideTitle(o.Side) + " to win"})
	}
	triggers := list{kind: triggerKind, title: "Triggers, which mark or kill", adding: "Add a trigger"}
	for _, t := range d.Triggers {
		triggers.rows = append(triggers.rows, row{sideTitle(t.Side) + " can " + t.Effect, d.namesOf(t.Targets)})
	}
	regions := list{kind: regionKind, title: "Regions"}
	for _, r := range d.Regions {
		detail := "Empty"
		if r.Holder != "" {
			detail = fmt.Sprint(sideTitle(r.Holder), ", with ", armiesText(r.Armies))
		}
		regions.rows = append(regions.rows, row{r.Name, detail})
	}
	return []list{sides, characters, objectives, triggers, regions}
}

func (d *draft) objectivesText(side string) string {
	count := len(slices.DeleteFunc(slices.Clone(d.Objectives), func(o stagefile.Objective) bool { return o.Side != side }))
	if count == 0 {
		return "no objective yet"
	}
	return ui.Count(count, "objective")
}

func (d *draft) namesOf(ids []string) string { return labelsOf(ids, d.characterChoices(), "or") }

func labelsOf(values []string, choices []choice, last string) string {
	var labels []string
	for _, value := range values {
		for _, c := range choices {
			if c.value == value {
				labels = append(labels, c.label)
			}
		}
	}
	return prose.Listed(labels, last)
}
