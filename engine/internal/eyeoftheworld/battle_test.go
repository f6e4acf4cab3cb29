package eyeoftheworld

import (
	"fmt"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

// Each character is tried alone, ten armies against ten, in attack and in defence. The attacker's
// 5 4 1 loses both comparisons to the defender's 5 4, and wins both from 4 1.
func TestEW6EachAbility(t *testing.T) {
	const unusable = ""
	for id, want := range map[string]struct{ attacking, defending string }{
		"rand": {"9 9", "9 9"}, "mat": {"10 8", "8 10"}, "perrin": {"8 9", unusable}, "egwene": {unusable, "9 8"}, "nynaeve": {unusable, "10 10"},
		"moiraine": {"8 8", "8 8"}, "lan": {"10 8", unusable}, "loial": {"9 10", "10 9"}, "agelmar": {unusable, "9 9"},
		"baalzamon": {"9 9", "9 9"}, "aginor": {"8 8", "8 8"}, "balthamel": {"10 10", "10 10"}, "mordeth": {unusable, "7 8"}, "fain": {"10 8", unusable},
		"rulers": {unusable, "10 10"}, "tower": {"9 9", "9 9"}, "whitecloaks": {"8 8", unusable}, "logain": {"9 9", unusable},
	} {
		t.Run(id, func(t *testing.T) {
			fight := func(attacks bool) *table {
				g := at(t, light, "tear light 10", "mayene dark 10")
				own, enemy := "tear", "mayene"
				if g.stage.characters[g.who(id)].side == dark {
					own, enemy = enemy, own
				}
				if g.at[g.who(id)], g.guests = g.where(own), 0; !attacks {
					own, enemy = enemy, own
				}
				g.turn = g.holder[g.where(own)]
				return g.play("plan " + enemy + " from " + own)
			}
			left := func(g *table) string { return fmt.Sprint(g.armies[g.origin], " ", g.armies[g.battle.target]) }
			if got := left(fight(true).play("commit "+id, "fight", "roll 5 4 1", "roll 5 4")); got != map[bool]string{true: "8 10", false: want.attacking}[want.attacking == unusable] {
				t.Errorf("attacking leaves %s", got)
			}
			if got := left(fight(false).play("fight", "roll 5 4 1", "roll 4 1")); got != map[bool]string{true: "10 8", false: want.defending}[want.defending == unusable] {
				t.Errorf("defending leaves %s", got)
			}
		})
	}
}

func TestEW6StrikesStopShortAndWardsWearOutAndRefresh(t *testing.T) {
	at(t, light, "caralain-grass light 3", "moiraine caralain-grass", "shadar-logoth dark 2").play("plan shadar-logoth from caralain-grass", "commit moiraine", "fight").
		shows("shadar-logoth dark 1", "caralain-grass light 2")
	g := at(t, light, "four-kings light 3", "braem-wood light 4").play("attack andor from four-kings", "roll 6 6", "roll 1 1").shows("andor neutral 8")
	g.play("roll 6 6", "roll 1 1").shows("andor neutral 7").fails().play("attack andor from braem-wood", "roll 6 6 6", "roll 1 1").shows("andor neutral 7")
	at(t, light, "tear light 3", "mayene dark 2", "rand tear").play("plan mayene from tear", "commit rand", "fight", "roll 6 1").says("which Edge 1 turns into 7 and 1").
		play("roll 6 1").shows("tear light 2", "mayene dark 1")
}

func TestEW16AnyNumberOfBattlesAgainstEnemyOrNeutralNeighbours(t *testing.T) {
	g := at(t, light, "baerlon light 9", "whitebridge dark 1").refuses("attack two-rivers from baerlon", "EW-16").refuses("attack baerlon from shadar-logoth", "EW-16")
	g.play("attack whitebridge from baerlon").wins().play("occupy 3", "attack plain-of-lances from baerlon").wins().shows("whitebridge light 3", "plain-of-lances light 3")
}

func TestEW17ABattleNeedsTwoArmiesAndIsFoughtToTheEndAtItsLimit(t *testing.T) {
	g := at(t, light, "baerlon light 1", "tear light 6", "mayene dark 2").refuses("attack whitebridge from baerlon", "EW-17").play("plan mayene from tear")
	g.refuses("dice 4", "EW-17").refuses("dice 0", "EW-17").play("dice 1", "fight", "roll 1", "roll 1 1").waits(rules.Dice, rollStep)
	g.holds(g.Turn().Roll.Count == 1, "the limit should hold").fails().shows("tear light 1", "mayene dark 2").waits("light", battleStep)
}

func TestEW18OneAbilityASideChosenBeforeTheDice(t *testing.T) {
	g := at(t, light, "baerlon dark 5", "aginor baerlon", "mordeth baerlon", "fain baerlon", "two-rivers light 9").play("plan baerlon from two-rivers")
	g.refuses("commit lan", "EW-18").refuses("use perrin", "EW-18").play("commit egwene", "commit mat", "commit perrin").refuses("use egwene", "EW-6")
	g.play("use perrin", "fight").waits("dark", defendStep).offersOnly("defend with aginor", "defend with mordeth").refuses("defend with fain", "EW-18")
	g.play("defend with aginor").shows("baerlon dark 4", "two-rivers light 7").play("roll 1 1 1", "roll 2 2").shows("two-rivers light 5")
	at(t, light).play("plan baerlon from two-rivers", "commit mat", "use none", "fight", "roll 1 1", "roll 2").shows("two-rivers light 2")
	at(t, light, "tower andor", "four-kings light 4").play("attack andor from four-kings").says("The defender uses Ward 3, the ability of Rulers of Andor. It saves the first 3 armies").waits(rules.Dice, rollStep)
}

func TestEW19BestMeetsBestAndDefendersWinTies(t *testing.T) {
	g := at(t, light, "tear light 5", "mayene dark 3").play("attack mayene from tear", "roll 2 6 4", "roll 4 5").shows("tear light 4", "mayene dark 2")
	g.play("roll 3 3 3", "roll 2 3").shows("tear light 3", "mayene dark 1").play("roll 1 4", "roll 4").shows("tear light 2").play("roll 5", "roll 4").shows("mayene light 1")
}

func TestEW20TheVictorMovesInItsDiceAndItsCommittedCharacters(t *testing.T) {
	g := at(t, light, "two-rivers light 6").play("plan baerlon from two-rivers", "commit mat", "commit egwene", "fight").wins()
	g.offersOnly("occupy 3", "occupy 4", "occupy 5").refuses("occupy 2", "EW-20").refuses("occupy 6", "EW-20").play("occupy 4")
	g.shows("baerlon light 4", "two-rivers light 2", "mat baerlon free light", "egwene baerlon free light", "rand two-rivers free light")
	g.play("plan whitebridge from baerlon", "commit mat", "fight").says("uses Luck 1")
}

func TestEW21NobodyAttacksTheTwoRiversInRoundOne(t *testing.T) {
	g := at(t, dark, "baerlon dark 9")
	g.round = 1
	g.refuses("attack two-rivers from baerlon", "EW-21").round = 2
	g.play("attack two-rivers from baerlon").waits("light", defendStep)
}

func TestEW37EachRollHasItsSeatAndItsCount(t *testing.T) {
	rolls := func(g *table, attacker, defender rules.Seat) {
		t.Helper()
		attack := *g.Turn().Roll
		defence := *g.play("roll 1 1 1").Turn().Roll
		g.holds(attack.Seat == attacker && defence.Seat == defender && attack.Count == 3 && defence.Count == 1 && attack.Colour == "any", fmt.Sprint(attack, defence))
	}
	rolls(at(t, light, "tear light 4", "mayene dark 1").play("attack mayene from tear"), "light", "dark")
	rolls(at(t, dark, "tear dark 4").play("attack mayene from tear"), "dark", "light")
	rolls(logainsTurn(t, "altara dark 1"), "dark", "dark")
}

func TestEW38ABattleIsOneSeriesThatItsAttackerMayFinish(t *testing.T) {
	g := at(t, light, "tear light 9", "mayene dark 3").play("attack mayene from tear")
	first, later := *g.Turn().Roll, *g.play("roll 6 6 6", "roll 1 1", "roll 6 6 6").Turn().Roll
	g.holds(first.Series > 0 && first.Series == later.Series && first.Finisher == "light" && later.Finisher == "light", fmt.Sprint(first, later))
	g.wins().says("conquers Mayene. The attacker lost no armies, and the defender lost 3.").holds(slices.ContainsFunc(g.told, func(e rules.Event) bool { return e.Kind == rules.Summary }), "there is no summary")
	g.play("occupy 3", "attack haddon-mirk from tear").holds(g.Turn().Roll.Series != first.Series, "two battles are one series")
	g = logainsTurn(t, "altara dark 1")
	g.holds(g.Turn().Roll.Finisher == "dark", "the defender finishes against Logain")
}

func TestTheOddsShownAreAgainstTheBestDefenceAndFollowThePlan(t *testing.T) {
	g := at(t, light, "two-rivers light 2", "baerlon dark 1").play("plan baerlon from two-rivers")
	chance := func(want float64) {
		t.Helper()
		got := g.view("").Battle.Chance
		g.holds(got > want-1e-12 && got < want+1e-12, fmt.Sprintf("the chance is %v, want %v", got, want))
	}
	chance(15.0 / 36)
	g.play("commit rand")
	chance(21.0 / 36)
	g.at[g.who("aginor")], g.at[g.who("baalzamon")] = g.where("baerlon"), g.where("baerlon")
	chance(10.0 / 36)
	g.holds(g.view("").Battle.Guard == "baalzamon", "Edge 2 is the better defence").play("fight", "defend with aginor", "roll 3")
	chance(3.0 / 6)
}
