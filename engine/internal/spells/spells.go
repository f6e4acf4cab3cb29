// Package spells is Gem Guardian's book of 21 spells, which every game in that realm shares.
package spells

import (
	"fmt"
	"strings"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

// Credit names the author of Gem Guardian.
var Credit = rules.Credit{
	Author: "well-wisher",
	Source: "ABCtales",
	URL:    "https://abctales.com/story/well-wisher/gem-guardian-sword-and-sorcery-themed-board-game",
}

// Spell is numbered in the order of its dice: 1 and 1, 1 and 2, and so on to 6 and 6.
type Spell uint8

// The spells.
const (
	Control Spell = iota
	Freezing
	Speed
	Transportation
	Flying
	Transformation
	Invisibility
	RedDragon
	BlueDragon
	Genie
	Gorgon
	Giant
	Healing
	Deflection
	Shield
	Fireball
	Strength
	TimeReversal
	Minefield
	Multiplication
	Resurrection
)

// Count is the number of spells: one for each pair of faces.
const Count = 21

// firstRuling numbers the spells' rulings, GG-30 to GG-50.
const firstRuling = 30

// book gives only what the author says of each spell.
var book = [Count]struct {
	low, high  int
	name, text string
}{
	{1, 1, "Control", "Take command of one enemy piece."},
	{1, 2, "Freezing", "Hold an enemy piece still, or turn water to ice that pieces can cross."},
	{1, 3, "Speed", "Double your rolls for moving, and run across water."},
	{1, 4, "Transportation", "Send any piece, yours or theirs, straight to another square."},
	{1, 5, "Flying", "Let a piece fly, to pass over whatever is in its way or to attack from the air."},
	{1, 6, "Transformation", "Turn a piece into an animal for a while."},
	{2, 2, "Invisibility", "Take a piece off the board for up to four turns, and move it in secret as far as your rolls allow."},
	{2, 3, "Red Dragon", "Summon a dragon that breathes fire, flies and kills."},
	{2, 4, "Blue Dragon", "Summon a dragon that breathes ice. It freezes and kills, but cannot fly."},
	{2, 5, "Genie", "Summon a genie who grants three wishes, such as to walk on water."},
	{2, 6, "Gorgon", "Summon a gorgon, who freezes enemies. If she is killed, her blood can poison the squares round her."},
	{3, 3, "Giant", "Summon a giant, who moves three squares with each step."},
	{3, 4, "Healing", "Cure a piece that is wounded, poisoned or frozen."},
	{3, 5, "Deflection", "Turn an enemy spell back on its own side."},
	{3, 6, "Shield", "Protect a piece from attack by weapons or by spells."},
	{4, 4, "Fireball", "Attack an enemy from four squares away, or drop fire on it from a flying piece."},
	{4, 5, "Strength", "Make a piece strong enough to fight a giant, a dragon or anything as large."},
	{4, 6, "Time Reversal", "Put a piece back where it was, repeat a roll, or take back a bad move and make another."},
	{5, 5, "Minefield", "Lay mines on up to seven squares, to kill any enemy that lands there. A piece can cross them by flying or with a Shield, and a summoned beast clears them."},
	{5, 6, "Multiplication", "Put a piece in two places at once, or make it an army by itself."},
	{6, 6, "Resurrection", "Bring a dead piece back to life."},
}

// Thrown returns the spell of two faces from 1 to 6, in either order.
func Thrown(one, other int) Spell {
	for spell, entry := range book {
		if entry.low == min(one, other) && entry.high == max(one, other) {
			return Spell(spell)
		}
	}
	panic(fmt.Sprintf("dice cannot show %d and %d", one, other))
}

// Named finds a spell by its name in lower case, or by a start of it that no other spell shares.
func Named(name string) (Spell, error) {
	name = strings.Join(strings.Fields(strings.ReplaceAll(name, "-", " ")), " ")
	var found []string
	var spell Spell
	for candidate := range Spell(Count) {
		if strings.HasPrefix(candidate.String(), name) {
			spell, found = candidate, append(found, candidate.Title())
		}
	}
	switch len(found) {
	case 1:
		return spell, nil
	case 0, Count:
		return 0, fmt.Errorf("%.40q is not one of the %d spells", name, Count)
	default:
		return 0, fmt.Errorf("%q could be %s", name, strings.Join(found, " or "))
	}
}

// String is the name as moves and views write it: "red dragon".
func (s Spell) String() string { return strings.ToLower(book[s].name) }

// Title is the name as it stands in a sentence.
func (s Spell) Title() string { return book[s].name }

// Ruling cites the spell.
func (s Spell) Ruling() string { return fmt.Sprint("GG-", firstRuling+int(s)) }

// Sheet is the book as a section of a reference sheet. An entry's ID is its dice, such as "2-3".
func Sheet() rules.Section {
	section := rules.Section{ID: "spells", Title: "The spells"}
	for spell, entry := range book {
		section.Entries = append(section.Entries, rules.Entry{
			ID: fmt.Sprintf("%d-%d", entry.low, entry.high), Title: entry.name, Text: entry.text, Ruling: Spell(spell).Ruling(),
		})
	}
	return section
}
