package gemguardian

import (
	"cmp"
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

// glyphOf names the drawing on a piece's face: a symbol, or the spell that brings a beast.
func glyphOf(piece rules.Piece) string {
	if piece.Hero || piece.Twin {
		return "gg-" + cmp.Or(piece.Form, piece.Kind)
	}
	return piece.Kind
}

func spellTitle(spell string) string { return spellbook.Lookup(spell).Title }

// mark is something true of a piece, as words that follow its name and as a badge. Some have no badge, as the piece itself shows them.
type mark struct{ text, badge, class string }

var effectMarks = map[string]mark{
	"poisoned":  {"is poisoned", "gg-poison", "ill"},
	"frozen":    {"is frozen", "freezing", "ill"},
	"speed":     {"has Speed", "speed", ""},
	"flying":    {"flies", "flying", ""},
	"invisible": {"is invisible", "", ""},
	"shield":    {"has a Shield", "shield", ""},
	"strength":  {"has Strength", "strength", ""},
	"army":      {"is an army", "multiplication", ""},
	"waterwalk": {"can walk on the lake", "gg-otter", ""},
	"summoned":  {"stays", "", ""},
}

var animals = map[string]string{"eagle": "an eagle", "bear": "a bear", "otter": "an otter"}

// marksOf puts the most important first.
func (p position) marksOf(piece rules.Piece) (marks []mark) {
	add := func(holds bool, m mark) {
		if holds {
			marks = append(marks, m)
		}
	}
	// A badge could be seen from across the table, so until the end the gem is told only in words, to one who taps.
	add(piece.ID == p.Guardian, mark{"carries the gem", map[bool]string{true: "gg-gem"}[p.Step == ""], "gem"})
	add(piece.Wounded, mark{"is wounded", "gg-wound", "ill"})
	add(piece.Controlled, mark{"is under Control", "control", "ill"})
	for _, name := range slices.Sorted(maps.Keys(piece.Effects)) {
		m, rounds := effectMarks[name], ui.Count(piece.Effects[name], "round")
		switch name {
		case "transformed":
			m.text = "is " + animals[piece.Form] + " for " + rounds
		case "poisoned":
			m.text += " (it dies in " + rounds + " unless it is healed)"
		default:
			m.text += " for " + rounds
		}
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

// status says where and how a piece is, as the rest of a sentence that begins with its name.
func (p position) status(piece rules.Piece) string {
	var facts []string
	switch {
	case piece.Lost:
		facts = []string{"fell off the edge of the world"}
	case piece.Dead:
		facts = []string{"is dead"}
	case piece.Square != "":
		facts = []string{"is on " + piece.Square}
	}
	for _, m := range p.marksOf(piece) {
		facts = append(facts, m.text)
	}
	return prose.Listed(facts, "and") + "."
}

// openStatus is status for a list that lies open on the screen, where the gem is left out until the game ends.
func (p position) openStatus(piece rules.Piece) string {
	if p.Step != "" {
		known := *p.View
		known.Guardian = ""
		p.View = &known
	}
	return p.status(piece)
}

// hasStatus is true of a piece that has more to tell than where it is.
func hasStatus(piece rules.Piece) bool { return piece.Dead || piece.Wounded || len(piece.Effects) > 0 }

func (p position) description() string {
	last := p.Map.Square(len(p.Map.Rows[0])-1, 0)
	parts := []string{cmp.Or(p.Map.Name, "The map") + ". Its squares run from a1 in the south-west to " + last + " in the north-east."}
	for _, piece := range p.Pieces {
		parts = append(parts, p.fullTitle(piece)+" "+p.status(piece))
	}
	for _, side := range sides {
		if mines := p.Sides[side].Mines; len(mines) > 0 {
			parts = append(parts, p.playerName(side)+" has mined "+prose.Listed(mines, "and")+".")
		}
	}
	if len(p.Blood) > 0 {
		parts = append(parts, "There is poisonous blood on "+prose.Listed(p.Blood, "and")+".")
	}
	return strings.Join(parts, " ")
}
