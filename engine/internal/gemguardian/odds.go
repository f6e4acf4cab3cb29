package gemguardian

import (
	"math"

	public "github.com/pegwarden/pegwarden/engine/gemguardian"
)

// bestDie[n][face] is the chance that the best of n dice shows that face.
var bestDie = func() (chances [maxDice + 1][dieFaces + 1]float64) {
	for dice := 1; dice <= maxDice; dice++ {
		for face := 1; face <= dieFaces; face++ {
			chances[dice][face] = math.Pow(float64(face)/dieFaces, float64(dice)) - math.Pow(float64(face-1)/dieFaces, float64(dice))
		}
	}
	return chances
}()

// rounded keeps the last bits of a float, which differ between processors, out of views and self-play.
func rounded(chance float64) float64 { return math.Round(chance*1e6) / 1e6 }

func (s *state) odds(f *fight) public.Odds {
	odds := public.Odds{Dice: f.dice, Bonus: f.bonus, Shielded: s.pieces[f.target].has(shield)}
	if odds.Shielded {
		return odds
	}
	var win float64
	for attack := 1; attack <= dieFaces; attack++ {
		for defence := 1; defence <= dieFaces; defence++ {
			if s.attackerWins(f, attack, defence) {
				win += bestDie[f.dice[attacking]][attack] * bestDie[f.dice[defending]][defence]
			}
		}
	}
	if odds.Win = rounded(win); s.winDamages(f) {
		odds.Kill = rounded(win * s.deathChance(f.target, s.damageBonusOf(f)))
	}
	if s.lossDamages(f) {
		odds.Die = rounded((1 - win) * s.deathChance(f.pieces[attacking], damageBonus{}))
	}
	return odds
}

func (s *state) deathChance(p id, b damageBonus) (chance float64) {
	for face := 1; face <= dieFaces; face++ {
		if s.pieces[p].diesOf(face + b.extra) {
			chance += 1.0 / dieFaces
		}
	}
	return chance
}
