package eyeoftheworld

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	rules "github.com/pegwarden/pegwarden/engine/eyeoftheworld"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// howToWin words a stage's objectives without naming any character, so that it gives away nothing of the book.
// With more than two sides, each has an entry of its own instead, from aimsBySide.
func (s stage) howToWin() (text string) {
	if s.isCrowded() {
		text = "The sides have ways to win of their own, which are given below. "
	} else {
		text = s.aimsOf(s.Setup.Sides[0]) + s.aimsOf(s.Setup.Sides[1])
	}
	if s.Setup.Eliminates {
		text += "A side also wins if it has no opponent left. "
	}
	var deeds []string
	for _, effect := range []string{"kill", "mark"} {
		if slices.ContainsFunc(s.Triggers, func(t rules.Trigger) bool { return t.Effect == effect }) {
			deeds = append(deeds, effect)
		}
	}
	if len(deeds) > 0 {
		text += "To " + prose.Listed(deeds, "or") + " a character, you must hold its region when your turn starts, and have a character there who has that power. " +
			"On the screen's map, the characters that this can happen to have a star. "
	}
	return text + "Each way to win is called an objective. To see which characters they mean, open “Objectives and characters”."
}

// aimsOf is empty, or ends with a space.
func (s stage) aimsOf(side string) (text string) {
	wins := sideTitle(side) + " wins"
	for _, o := range s.Objectives {
		if o.Side == side {
			text, wins = text+wins+" as soon as "+prose.Listed(s.unnamedConditions(o), "and")+". ", "It also wins"
		}
	}
	return text
}

func (s stage) aimsBySide() (entries []engine.Entry) {
	for _, side := range s.Setup.Sides {
		text := cmp.Or(strings.TrimSpace(s.aimsOf(side)), sideTitle(side)+" has no objective of its own.")
		entries = append(entries, engine.Entry{ID: "aims-" + side, Title: "How " + sideTitle(side) + " wins", Text: text})
	}
	return entries
}

// unnamedConditions counts together the conditions that differ only in their character, and lists the regions to hold in one phrase.
func (s stage) unnamedConditions(o rules.Objective) (phrases []string) {
	type kind struct {
		side, kind, region string
		relic              bool
		marks              int
	}
	var kinds []kind
	var regions []string
	counts := map[kind]int{}
	for _, condition := range o.Conditions {
		k := kind{kind: condition.Kind, region: condition.Region, marks: condition.Marks}
		if k.kind == "region" {
			regions, k.region = append(regions, s.region(k.region).Name), ""
		}
		if condition.Character != "" {
			k.side, k.relic = s.character(condition.Character).Side, s.character(condition.Character).Relic
		}
		if counts[k]++; counts[k] == 1 {
			kinds = append(kinds, k)
		}
	}
	for _, k := range kinds {
		who, is, has := fmt.Sprint("a certain ", sideAdjective(k.side), " character"), "is", "has"
		if counts[k] > 1 {
			who, is, has = fmt.Sprint(counts[k], " particular ", sideAdjective(k.side), " characters"), "are", "each have"
		}
		if k.relic {
			who = strings.Replace(who, "neutral character", "relic", 1)
		}
		switch k.kind {
		case "landless":
			phrases = append(phrases, s.either(titlesOf(s.opponentsOf(o.Side))+" holds no region", "no opponent holds a region"))
		case "region":
			phrases = append(phrases, "it holds "+prose.Listed(regions, "and"))
		case "brings":
			phrases = append(phrases, "it has "+who+" in "+s.region(k.region).Name)
		case "captive":
			phrases = append(phrases, "it holds "+who+" captive")
		case "marks":
			phrases = append(phrases, who+" "+has+" "+ui.Count(k.marks, "mark"))
		default:
			phrases = append(phrases, who+" "+is+" "+k.kind)
		}
	}
	return phrases
}

func sideAdjective(side string) string {
	if side == "neutral" {
		return side
	}
	return ui.Capital(side)
}
