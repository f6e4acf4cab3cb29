package eyeoftheworld

import (
	"maps"
	"slices"

	"github.com/pegwarden/pegwarden/engine/eyeoftheworld"
	"github.com/pegwarden/pegwarden/internal/prose"
	"github.com/pegwarden/pegwarden/internal/stagefile"
)

func (l *loader) hasTrigger(effect string, c character) bool {
	return slices.ContainsFunc(l.triggers, func(t trigger) bool { return t.Effect == effect && t.targets.has(c) })
}

func (l *loader) readObjectives(written *stagefile.Stage) {
	l.require(len(written.Objectives) > 0, "objectives", "a stage needs at least one objective")
	for i, o := range written.Objectives {
		at := entry("objectives", i)
		made := objective{side: l.player(at("side"), o.Side)}
		if made.side == neutral {
			continue
		}
		made.Objective = eyeoftheworld.Objective{Side: l.nameOf(made.side), Name: l.title(at("name"), o.Name), Supplied: o.Supplied, Conditions: append(l.conditions(at, o), l.holdings(at, made.side, o)...)}
		if o.Landless {
			text := "no opponent has a region"
			if rivals := l.everyone() &^ l.alliances[made.side]; rivals.size() == 1 {
				text = l.titleOf(rivals.first()) + " has no region"
			}
			made.Conditions = append(made.Conditions, eyeoftheworld.Condition{Kind: isLandless, Text: text})
		}
		l.require(len(made.Conditions) > 0, at("name"), "the objective %q needs a condition: free, dead, marks, captives, regions, brings or landless", made.Name)
		l.require(!(&state{stage: l.stage, position: l.opening}).achieved(made), at("name"), "%q is met before the game begins", made.Name)
		l.objectives = append(l.objectives, made)
	}
}

// conditions reads those that are the same whichever side needs them.
func (l *loader) conditions(at func(string) string, written stagefile.Objective) (all []eyeoftheworld.Condition) {
	add := func(kind string, c character, marks int, text string) {
		all = append(all, eyeoftheworld.Condition{Kind: kind, Character: l.idOf(c), Marks: marks, Text: l.characters[c].Name + text})
	}
	for c := range l.party(at("dead"), written.Dead...).all() {
		l.require(l.hasTrigger(killEffect, c), at("dead"), "no trigger can kill %s", l.characters[c].Name)
		add(isDead, c, 0, " is dead")
	}
	for c := range l.party(at("free"), written.Free...).all() {
		add(isFree, c, 0, " is free")
	}
	for _, name := range slices.Sorted(maps.Keys(written.Marks)) {
		for c := range l.party(at("marks"), name).all() {
			l.require(l.hasTrigger(markEffect, c), at("marks"), "no trigger can mark %s", l.characters[c].Name)
			marks := l.number(at("marks")+"."+name, written.Marks[name], 1, maxMarks)
			add(isMarked, c, marks, " has "+prose.Counted(marks, "mark", "marks"))
		}
	}
	return all
}

// holdings reads the conditions that are about what a side, or an ally of it, holds (EW-48).
func (l *loader) holdings(at func(string) string, who side, written stagefile.Objective) (all []eyeoftheworld.Condition) {
	holder := l.titleOf(who)
	if l.alliances[who].size() > 1 {
		holder += " or an ally"
	}
	for c := range l.party(at("captives"), written.Captives...).all() {
		card := l.characters[c]
		l.require(!l.areFriends(who, card.side) && (card.side != neutral || card.unconvertible), at("captives"), "%s would serve %s, and so can never be its captive", card.Name, l.titleOf(who))
		all = append(all, eyeoftheworld.Condition{Kind: isCaptive, Character: card.ID, Text: holder + " holds " + card.Name + " captive"})
	}
	for r := range l.area(at("regions"), written.Regions).all() {
		all = append(all, eyeoftheworld.Condition{Kind: isHeld, Region: l.regions[r].ID, Text: holder + " holds " + l.regions[r].Name})
	}
	for _, name := range slices.Sorted(maps.Keys(written.Brings)) {
		for c := range l.party(at("brings"), name).all() {
			card, goal := l.characters[c], l.regions[l.region(at("brings")+"."+name, written.Brings[name])]
			l.require(l.areFriends(who, card.side) || card.side == neutral && !card.unconvertible, at("brings"), "%s never serves %s, which could not move that character", card.Name, l.titleOf(who))
			all = append(all, eyeoftheworld.Condition{Kind: isBrought, Character: card.ID, Region: goal.ID, Text: holder + " has " + card.Name + " in " + goal.Name})
		}
	}
	return all
}
