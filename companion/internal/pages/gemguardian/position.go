package gemguardian

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/companion/internal/pages/spellbook"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	rules "github.com/pegwarden/pegwarden/engine/gemguardian"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// position is a view, with the words and symbols that show it.
type position struct {
	*rules.View
	playerName func(seat string) string
}

func positionOf(s ui.Scene, view engine.View) position { return position{new(stateOf(view)), s.Name} }

// piece makes up a beast or twin that has just left the map, as a fight may still name it.
func (p position) piece(id string) rules.Piece {
	if i := slices.IndexFunc(p.Pieces, func(piece rules.Piece) bool { return piece.ID == id }); i >= 0 {
		return p.Pieces[i]
	}
	side, kind, _ := strings.Cut(id, " ")
	return rules.Piece{ID: id, Side: side, Kind: kind, Dead: true}
}

func titleOf(piece rules.Piece) string {
	words := strings.Fields(piece.Kind)
	for i, word := range words {
		words[i] = ui.Capital(word)
	}
	if piece.Twin {
		words = slices.Insert(words, 0, "Twin")
	}
	return strings.Join(words, " ")
}

func (p position) fullTitle(piece rules.Piece) string {
	return p.playerName(piece.Side) + "'s " + titleOf(piece)
}

// glyphOf names the symbol on a piece's face.
func glyphOf(piece rules.Piece) string {
	if piece.Hero || piece.Twin {
		return "gg-" + cmp.Or(piece.Form, piece.Kind)
	}
	return iconOf(piece.Kind)
}

func iconOf(spell string) string {
	_, sign := spellbook.Lookup(spell)
	return sign
}

func spellTitle(spell string) string {
	entry, _ := spellbook.Lookup(spell)
	return entry.Title
}

func spellText(spell string) string {
	entry, _ := spellbook.Lookup(spell)
	return spellRulings()[entry.ID].Text
}

// shortTitles fit under a sign on a small button.
var shortTitles = map[string]string{
	"transportation": "Transport", "transformation": "Transform", "invisibility": "Invisible", "deflection": "Deflect", "red dragon": "Red",
	"blue dragon": "Blue", "time reversal": "Time", "minefield": "Mines", "multiplication": "Multiply", "resurrection": "Resurrect",
}

// mark is something true of a piece, in words and as a badge. Some have no badge, as the piece itself shows them.
type mark struct{ text, badge, class string }

var effectMarks = map[string]mark{
	"poisoned":    {"poisoned", "gg-poison", "ill"},
	"frozen":      {"frozen", iconOf("freezing"), "ill"},
	"speed":       {"Speed", iconOf("speed"), ""},
	"flying":      {"flying", iconOf("flying"), ""},
	"transformed": {"transformed", "", ""},
	"invisible":   {"invisible", "", ""},
	"shield":      {"Shield", iconOf("shield"), ""},
	"strength":    {"Strength", iconOf("strength"), ""},
	"army":        {"an army", iconOf("multiplication"), ""},
	"waterwalk":   {"walks on water", "gg-otter", ""},
	"summoned":    {"stays", "", ""},
}

// marksOf puts the most important first.
func (p position) marksOf(piece rules.Piece) (marks []mark) {
	add := func(holds bool, m mark) {
		if holds {
			marks = append(marks, m)
		}
	}
	// A badge could be seen from across the table, so until the end the gem is told only in words, to one who taps.
	add(piece.ID == p.Guardian, mark{"carries the gem", map[bool]string{true: "gg-gem"}[p.Step == ""], "gem"})
	add(piece.Wounded, mark{"wounded", "gg-wound", "ill"})
	add(piece.Controlled, mark{"under Control", iconOf("control"), "ill"})
	for _, name := range slices.Sorted(maps.Keys(piece.Effects)) {
		m := effectMarks[name]
		if name == "transformed" {
			m.text = piece.Form
		}
		m.text += " for " + ui.Count(piece.Effects[name], "round")
		marks = append(marks, m)
	}
	add(piece.Water, mark{"has water", "gg-water", "wet"})
	return marks
}

// badgeSpots are where a piece's badges go. Any more are told only in words.
var badgeSpots = []point{{8, -8}, {8, 8}, {-8, 8}, {-8, -8}}

func (p position) badgesOf(piece rules.Piece) []mark {
	badges := slices.DeleteFunc(p.marksOf(piece), func(m mark) bool { return m.badge == "" })
	return badges[:min(len(badges), len(badgeSpots))]
}

// status says where and how a piece is.
func (p position) status(piece rules.Piece) string {
	var facts []string
	switch {
	case piece.Lost:
		facts = []string{"lost over the edge"}
	case piece.Dead:
		facts = []string{"dead"}
	case piece.Square != "":
		facts = []string{"on " + piece.Square}
	}
	for _, m := range p.marksOf(piece) {
		facts = append(facts, m.text)
	}
	return strings.Join(facts, ", ")
}

// hasStatus is true of a piece that has more to tell than where it is.
func hasStatus(piece rules.Piece) bool { return piece.Dead || piece.Wounded || len(piece.Effects) > 0 }

func (p position) description() string {
	parts := []string{cmp.Or(p.Map.Name, "The map") + "."}
	for _, piece := range p.Pieces {
		parts = append(parts, p.fullTitle(piece)+": "+p.status(piece)+".")
	}
	for _, side := range sides {
		if mines := p.Sides[side].Mines; len(mines) > 0 {
			parts = append(parts, p.playerName(side)+"'s mines: "+strings.Join(mines, ", ")+".")
		}
	}
	if len(p.Blood) > 0 {
		parts = append(parts, "Blood: "+strings.Join(p.Blood, ", ")+".")
	}
	return strings.Join(parts, " ")
}

// diceOf words one side of a fight: "2 dice +1".
func diceOf(odds rules.Odds, role int) string {
	text := prose.Counted(odds.Dice[role], "die", "dice")
	if odds.Bonus[role] > 0 {
		text += fmt.Sprint(" +", odds.Bonus[role])
	}
	return text
}

func describeOdds(odds rules.Odds) string {
	if odds.Shielded {
		return "Its Shield will cancel this attack, and then be gone."
	}
	text := fmt.Sprintf("%s v %s: %s to win", diceOf(odds, 0), diceOf(odds, 1), ui.Percent(odds.Win))
	if odds.Kill > 0 {
		text += ", " + ui.Percent(odds.Kill) + " to kill"
	}
	if odds.Die > 0 {
		text += ", " + ui.Percent(odds.Die) + " to die"
	}
	return text + "."
}
