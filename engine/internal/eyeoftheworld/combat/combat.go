// Package combat is the arithmetic of a battle (EW-19): what dice and abilities do, and the exact odds.
// Play and odds share it, so they cannot disagree.
package combat

import (
	"fmt"
	"slices"

	"github.com/pegwarden/pegwarden/internal/prose"
)

// Effect is a kind of ability (EW-6).
type Effect string

// The effects, as a stage file names them.
const (
	Strike Effect = "strike"
	Luck   Effect = "luck"
	Edge   Effect = "edge"
	Ties   Effect = "ties"
	Ward   Effect = "ward"
)

// The most dice that each side rolls, and the faces of each.
const (
	MostAttacking = 3
	maxDefending  = 2
	Faces         = 6
)

// Ability is what a character brings to a battle. The zero Ability does nothing.
type Ability struct {
	Effect Effect
	Power  int
}

func (a Ability) powerOf(effect Effect) int {
	if a.Effect == effect {
		return a.Power
	}
	return 0
}

func (a Ability) String() string {
	name := prose.Capital(string(a.Effect))
	if a.Effect == Ties {
		return name
	}
	return fmt.Sprint(name, " ", a.Power)
}

// Meaning says what the ability does, to its holder.
func (a Ability) Meaning() string {
	switch {
	case a.Effect == Strike:
		return fmt.Sprintf("The enemy loses %s before any dice are rolled. This never leaves a defender with fewer than 1, or an attacker with fewer than 2.",
			prose.Counted(a.Power, "army", "armies"))
	case a.Effect == Luck && a.Power == 1:
		return "Each 1 that you roll in the battle counts as a 6."
	case a.Effect == Luck:
		return fmt.Sprintf("Each of your dice that shows %d or less in the battle counts as a 6.", a.Power)
	case a.Effect == Edge:
		return fmt.Sprintf("Add %d to your highest die each time you roll in the battle, even if that takes it past 6.", a.Power)
	case a.Effect == Ward && a.Power == 1:
		return "The first army that you would lose to the dice in the battle is saved."
	case a.Effect == Ward:
		return fmt.Sprintf("The first %d armies that you would lose to the dice in the battle are saved.", a.Power)
	default:
		return "When your die equals the enemy's, yours wins. If both sides use this ability, the defender's wins."
	}
}

// Scores returns faces as they are compared: the best first, after Luck and Edge.
func (a Ability) Scores(faces []int) []int {
	scores := slices.Clone(faces)
	for i, face := range scores {
		if face <= a.powerOf(Luck) {
			scores[i] = Faces
		}
	}
	slices.SortFunc(scores, func(one, other int) int { return other - one })
	scores[0] += a.powerOf(Edge)
	return scores
}

// Force is one side of a battle.
type Force struct {
	Armies  int
	Ability Ability
	// Warded is how many more losses it ignores.
	Warded int
}

func (f *Force) lose(count int) {
	ignored := min(count, f.Warded)
	f.Warded -= ignored
	f.Armies -= count - ignored
}

// Battle is two forces, and the attacker's limit on its dice.
type Battle struct {
	Attacker, Defender Force
	Limit              int
}

// Begun returns the battle once Strikes have fallen and Wards are up.
func (b Battle) Begun() Battle {
	b.Defender.Armies = max(b.Defender.Armies-b.Attacker.Ability.powerOf(Strike), 1)
	b.Attacker.Armies = max(b.Attacker.Armies-b.Defender.Ability.powerOf(Strike), 2)
	b.Attacker.Warded, b.Defender.Warded = b.Attacker.Ability.powerOf(Ward), b.Defender.Ability.powerOf(Ward)
	return b
}

// Dice counts each side's dice in the next attack.
func (b Battle) Dice() (attacking, defending int) {
	return min(b.Limit, b.Attacker.Armies-1), min(maxDefending, b.Defender.Armies)
}

// After returns the battle after an attack with these faces.
func (b Battle) After(attack, defence []int) Battle {
	lost := attackerLosses(b.Attacker.Ability, b.Defender.Ability, attack, defence)
	b.Attacker.lose(lost)
	b.Defender.lose(min(len(attack), len(defence)) - lost)
	return b
}

func attackerLosses(attacker, defender Ability, attack, defence []int) (lost int) {
	attack, defence = attacker.Scores(attack), defender.Scores(defence)
	winsTies := attacker.Effect == Ties && defender.Effect != Ties
	for i := range min(len(attack), len(defence)) {
		if attack[i] < defence[i] || attack[i] == defence[i] && !winsTies {
			lost++
		}
	}
	return lost
}
