package combat

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

var longBattles = flag.Int("long-battles", 300, "how many long battles are compared with their whole tables")

func everyAbility() []Ability {
	all := []Ability{{}, {Ties, 0}}
	for power := 1; power <= 5; power++ {
		all = append(all, Ability{Luck, power}, Ability{Edge, power}, Ability{Ward, power})
	}
	return all
}

// longBattle returns one that is too long for a table: as even as its dice allow, or of any proportions.
func longBattle(random *rand.Rand, attacker, defender Ability) Battle {
	limit, positions := 1+random.IntN(MostAttacking), float64(2*largestTable)*(1+3*random.Float64())
	proportion, _ := lossTableOf(attacker, defender).costOfWinning(limit, maxDefending)
	if proportion *= 0.7 + 0.6*random.Float64(); random.IntN(3) == 0 || !(proportion > 0.001 && proportion < 1000) {
		proportion = math.Pow(positions, 2*random.Float64()-1)
	}
	return Battle{
		Force{Armies: 2 + int(math.Sqrt(positions*proportion)), Ability: attacker}, Force{Armies: 1 + int(math.Sqrt(positions/proportion)), Ability: defender}, limit,
	}.Begun()
}

// TestALeapGivesTheOddsThatTheWholeTableDoes gives the figures in docs/rules/eye-of-the-world.md, with -long-battles 20000 -v.
func TestALeapGivesTheOddsThatTheWholeTableDoes(t *testing.T) {
	random, all := rand.New(rand.NewPCG(1, 1)), everyAbility()
	var worstPlain, worstChance, worstArmies float64
	for i := range toolbox.Repeats(*longBattles, 4) {
		attacker, defender, tolerance := Ability{}, Ability{}, 1e-12
		if i%4 > 0 {
			attacker, defender, tolerance = all[random.IntN(len(all))], all[random.IntN(len(all))], 1e-3
		}
		b := longBattle(random, attacker, defender)
		var want expectation
		b.tabulate(func(_ int, row []expectation) { want = row[len(row)-1] })
		chance, survivors := b.Odds()
		chanceError, armiesError := math.Abs(chance-want.win), 0.0
		if want.win > 1e-3 {
			armiesError = math.Abs(survivors*want.win/want.armies - 1)
		}
		if !(chanceError <= tolerance && armiesError <= 0.01 && survivors >= 0 && survivors < float64(b.Attacker.Armies)+1e-6) {
			t.Errorf("%+v: the odds are %v with %v left, and the table's %v with %v", b, chance, survivors, want.win, want.armies/want.win)
		}
		if worstChance, worstArmies = max(worstChance, chanceError), max(worstArmies, armiesError); i%4 == 0 {
			worstPlain = max(worstPlain, chanceError)
		}
	}
	t.Logf("the chance is out by %.2g at most, or %.2g with no ability, and the survivors by a share of %.2g", worstChance, worstPlain, worstArmies)
}

// The whole table of this battle has 10¹² positions, so it would never be finished.
func TestTheOddsOfAVastBattleTakeWorkInProportionToItsArmies(t *testing.T) {
	const defenders = 1_000_000
	price, _ := lossTableOf(Ability{}, Ability{}).costOfWinning(MostAttacking, maxDefending)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	chance, survivors := Battle{Force{Armies: int(price * defenders)}, Force{Armies: defenders}, MostAttacking}.Odds()
	runtime.ReadMemStats(&after)
	if math.Abs(chance-0.5) > 0.01 || survivors < 500 || survivors > 2000 {
		t.Errorf("an even battle gives %v, with %v left", chance, survivors)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > 20*defenders {
		t.Errorf("it took %d bytes", used)
	}
}

// BenchmarkLongOdds times even battles, up to the largest that a stage allows.
func BenchmarkLongOdds(b *testing.B) {
	for _, armies := range []int{2000, 45_000} {
		b.Run(fmt.Sprint(armies), func(b *testing.B) {
			for b.Loop() {
				Battle{Force{Armies: armies}, Force{Armies: armies}, MostAttacking}.Odds()
			}
		})
	}
}
