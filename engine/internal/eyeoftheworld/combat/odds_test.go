package combat

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOneAttackMatchesTheKnownRiskFigures(t *testing.T) {
	all := lossTableOf(Ability{}, Ability{})
	for _, c := range []struct {
		attacking, defending int
		ways                 lossChances
	}{{3, 2, lossChances{2890, 2611, 2275}}, {2, 2, lossChances{295, 420, 581}}, {1, 2, lossChances{55, 161}}, {3, 1, lossChances{855, 441}}, {2, 1, lossChances{125, 91}}, {1, 1, lossChances{15, 21}}} {
		for lost, ways := range c.ways {
			if got, want := all[c.attacking-1][c.defending-1][lost], ways/math.Pow(Faces, float64(c.attacking+c.defending)); got != want {
				t.Errorf("%d dice against %d lose %d with chance %v, want %v", c.attacking, c.defending, lost, got, want)
			}
		}
	}
}

func TestAWholeBattleMatchesASumWorkedOnPaper(t *testing.T) {
	const one, two, three = 15.0 / 36, 125.0 / 216, 855.0 / 1296
	twoAgainstOne := two + (1-two)*one
	want := 2890.0/7776 + 2611.0/7776*twoAgainstOne + 2275.0/7776*(55.0/216*one)
	if got, _ := (Battle{Force{Armies: 4}, Force{Armies: 2}, 3}).Odds(); math.Abs(got-want) > 1e-15 {
		t.Errorf("4 against 2 gives %v, want %v", got, want)
	}
	chance, survivors := Battle{Force{Armies: 4}, Force{Armies: 1}, 3}.Odds()
	if want := (4*three + (1-three)*(3*two+(1-two)*2*one)) / chance; math.Abs(survivors-want) > 1e-14 {
		t.Errorf("4 against 1 leaves %v, want %v", survivors, want)
	}
}

// simulate fights a battle from the words of the rulings, with none of the package's code, and returns the attacker's armies if it wins.
func simulate(b Battle, random *rand.Rand) int {
	abilities, left := [2]Ability{b.Attacker.Ability, b.Defender.Ability}, [2]int{b.Attacker.Armies, b.Defender.Armies}
	var ward [2]int
	for i, ability := range abilities {
		switch ability.Effect {
		case Strike:
			left[1-i] = max(left[1-i]-ability.Power, 1+i)
		case Ward:
			ward[i] = ability.Power
		}
	}
	for left[0] > 1 && left[1] > 0 {
		attack, defence := throw(min(b.Limit, left[0]-1), abilities[0], random), throw(min(2, left[1]), abilities[1], random)
		for i := range min(len(attack), len(defence)) {
			loser := 0
			if attack[i] > defence[i] || attack[i] == defence[i] && abilities[0].Effect == Ties && abilities[1].Effect != Ties {
				loser = 1
			}
			if ward[loser]--; ward[loser] < 0 {
				left[loser]--
			}
		}
	}
	if left[1] > 0 {
		return 0
	}
	return left[0]
}

func throw(count int, ability Ability, random *rand.Rand) []int {
	dice := make([]int, count)
	for i := range dice {
		if dice[i] = 1 + random.IntN(6); ability.Effect == Luck && dice[i] <= ability.Power {
			dice[i] = 6
		}
	}
	slices.Sort(dice)
	if slices.Reverse(dice); ability.Effect == Edge {
		dice[0] += ability.Power
	}
	return dice
}

var abilities = []Ability{{}, {Strike, 1}, {Strike, 2}, {Strike, 3}, {Luck, 1}, {Edge, 1}, {Edge, 2}, {Ties, 0}, {Ward, 1}, {Ward, 2}, {Ward, 3}}

func TestOddsMatchASimulationForEveryPairOfAbilities(t *testing.T) {
	if testing.Short() {
		t.Skip("this test simulates 10,000 battles for each pair")
	}
	const battles, deviations = 10_000, 4
	random := rand.New(rand.NewPCG(1, 1))
	for _, attacking := range abilities {
		for _, defending := range abilities {
			b := Battle{Force{Armies: 3 + random.IntN(8), Ability: attacking}, Force{Armies: 1 + random.IntN(6), Ability: defending}, 1 + random.IntN(3)}
			var wins, armies, squares float64
			for range battles {
				left := float64(simulate(b, random))
				wins, armies, squares = wins+min(left, 1)/battles, armies+left/battles, squares+left*left/battles
			}
			chance, survivors := b.Begun().Odds()
			near := func(got, want, variance float64) bool {
				return math.Abs(got-want) <= deviations*math.Sqrt(variance/battles)+1e-3
			}
			if !near(wins, chance, chance*(1-chance)) || !near(armies, chance*survivors, squares-armies*armies) {
				t.Errorf("%+v: the odds are %.4f with %.2f left, and the simulation's %.4f with %.2f", b, chance, survivors, wins, armies/wins)
			}
		}
	}
}

func TestOddsAfterEveryThrowAverageToTheOddsBefore(t *testing.T) {
	b := Battle{Force{Armies: 7, Ability: Ability{Luck, 1}}, Force{Armies: 4, Ability: Ability{Ward, 2}}, 3}.Begun()
	var sum float64
	ways := eachThrow(3, func(attack []int) {
		chance, _ := b.OddsAfter(attack)
		sum += chance
	})
	if want, _ := b.Odds(); math.Abs(sum/ways-want) > 1e-12 {
		t.Errorf("they average %v, want %v", sum/ways, want)
	}
}

// BenchmarkOdds times 100 armies against 100: as usual, and as the first battle with those abilities, when their dice must be counted.
func BenchmarkOdds(b *testing.B) {
	battle := Battle{Force{Armies: 100, Ability: Ability{Edge, 1}}, Force{Armies: 100, Ability: Ability{Ward, 3}}, 3}.Begun()
	for _, name := range []string{"again", "first"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if name == "first" {
					counted.Clear()
				}
				battle.Odds()
			}
		})
	}
}
