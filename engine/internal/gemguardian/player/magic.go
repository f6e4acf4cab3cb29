package player

import (
	"slices"

	public "github.com/pegwarden/pegwarden/engine/gemguardian"
)

// keepPriority ranks the spells for a full reserve. Those left out go first.
var keepPriority = map[string]float64{
	"resurrection": 5, "red dragon": 4, "blue dragon": 4, "shield": 4, "giant": 3, "healing": 3, "fireball": 3, "time reversal": 3,
	"gorgon": 2, "genie": 2, "strength": 2, "minefield": 2, "multiplication": 2, "invisibility": 1, "freezing": 1, "transportation": 1,
}

// fightDistance is the distance at which a fight is a turn away.
const fightDistance = 5

// first is added to a spell that helps the moves which follow it.
const first = 3

func (j *evaluator) scoreSpell(c public.Choice) float64 {
	target := j.pieces[c.Target]
	switch {
	case c.Piece == "":
		return j.scoreReaction(c.Spell)
	case c.Odds != nil:
		attacker := j.pieces[c.Piece]
		if c.Flier != "" {
			attacker = j.pieces[c.Flier]
		}
		return j.gain(attacker, target, c.Odds.Win)
	case c.Spell == "genie" && j.Sides[j.seat].Wishes == 0, c.Spell == "resurrection":
		return first
	case c.Option == "lake" && j.seat == "north":
		return 0.5
	case c.Target == "":
		return -1
	default:
		return j.scoreFriendlySpell(c.Spell, c.Option, target)
	}
}

func (j *evaluator) scoreWish(c public.Choice) float64 {
	return j.scoreFriendlySpell(c.Option, "", j.pieces[c.Target])
}

// scoreFriendlySpell gives a fighting spell to a piece that is near the enemy, and a travelling one to a
// northern hero that is not. The guardian has first call on both.
func (j *evaluator) scoreFriendlySpell(spell, option string, friend public.Piece) float64 {
	fighting := j.nearestEnemy(j.seat, friend.Square) <= fightDistance
	travelling := j.seat == "north" && j.routes.turns(friend, friend.Square) > fightDistance
	var useful bool
	switch spell {
	case "healing":
		useful = true
	case "strength", "shield":
		useful = fighting && friend.Effects[spell] == 0
	case "multiplication":
		useful = fighting && friend.Effects["army"] == 0
	case "transformation":
		useful = friend.Form == "" && (option == "bear" && fighting || option == "eagle" && travelling && !fighting)
	case "speed", "flying", "transportation":
		useful = travelling && friend.Effects[spell] == 0 || spell == "flying" && fighting && friend.Effects[spell] == 0
	case "invisibility":
		useful = fighting && j.seat == "north"
	}
	if !useful {
		return -1
	}
	if canFight(friend) && friend.Kind != "wizard" && friend.Kind != "apprentice" {
		return first + 0.1*j.worth(friend) + 0.2
	}
	return first + 0.1*j.worth(friend)
}

func (j *evaluator) scoreReaction(spell string) float64 {
	subject := j.pieces[j.Subject]
	var wanted bool
	switch spell {
	case "deflection":
		return 2
	case "resurrection":
		wanted = true
	case "shield":
		wanted = j.Fight.Odds.Win*j.worth(subject) > 1.5
	default:
		wanted = j.wantsReroll()
	}
	if wanted {
		return 1
	}
	return -1
}

// wantsReroll reports whether the roll that could be made again went badly.
func (j *evaluator) wantsReroll() bool {
	const deadly = 5
	switch j.RolledFor {
	case "fall":
		return j.Rolled == 1
	case "damage":
		return j.Rolled >= deadly || j.Rolled >= deadly-2 && hurt(j.pieces[j.Subject])
	case "travel":
		return false
	default:
		f := j.Fight
		lead := slices.Max(f.Faces[0]) + f.Odds.Bonus[0] - slices.Max(f.Faces[1]) - f.Odds.Bonus[1]
		if j.RolledFor == "defence" {
			lead = -lead
		}
		return lead < 0 && j.Subject == j.Guardian
	}
}

// scoreSummons calls a beast or a twin when it has someone to fight, and as near to them as it can be.
func (j *evaluator) scoreSummons(square string) float64 {
	nearest := j.nearestEnemy(j.seat, square)
	hasBeast := slices.ContainsFunc(j.Pieces, func(p public.Piece) bool { return p.Side == j.seat && !p.Hero && !p.Twin })
	if j.Step != "twin" && (hasBeast || nearest > fightDistance) {
		return -1
	}
	return first + 1 - 0.1*float64(nearest)
}

// scoreMine lays mines close to the enemy, and for South, where the way to the fortress is shortest.
func (j *evaluator) scoreMine(c public.Choice, square string) float64 {
	nearest := j.nearestEnemy(j.seat, square)
	if c.Verb == "cast" && (nearest > fightDistance || len(j.Sides[j.seat].Mines) > 0) {
		return -1
	}
	return first - 0.1*float64(nearest) - 0.3*j.routes.turns(public.Piece{Water: true}, square)
}
