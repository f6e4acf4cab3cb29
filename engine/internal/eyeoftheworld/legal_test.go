package eyeoftheworld

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

func TestEveryNumberIsListedUntilThereAreTooManyAndThenOnlyTheEnds(t *testing.T) {
	// A group can march any number of its spare armies to the one other region.
	gathered := func(armies int) *table {
		return at(t, light, fmt.Sprint("baerlon light ", armies), "two-rivers light 1").play("done", "gather baerlon")
	}
	others := len(gathered(2).Legal("light")) - 1
	g := gathered(rules.MaxLegal - others + 1)
	g.holds(len(g.Legal("light")) == rules.MaxLegal && g.Ranges("light") == nil, "the longest list is cut short")

	most := rules.MaxLegal - others + 1
	g = gathered(most + 1)
	legal, ranges := g.Legal("light"), g.Ranges("light")
	g.holds(slices.Equal(ranges, []rules.MoveRange{{Move: "march two-rivers", Least: 1, Most: most}}), fmt.Sprint("the ranges are ", ranges))
	g.holds(len(legal) == others+2 && slices.Contains(legal, "march two-rivers 1") && slices.Contains(legal, fmt.Sprint("march two-rivers ", most)), fmt.Sprint("it lists ", legal))
	g.play("march two-rivers 77").shows("two-rivers light 78")
}

func TestThePlayerDeploysOccupiesAndMarchesWithTooManyNumbersToList(t *testing.T) {
	g, random := at(t, light, "baerlon light 50000", "two-rivers light 1"), rand.New(rand.NewPCG(1, 1))
	g.step, g.reserve[light] = deployStep, 20_000
	choose := func(want step) {
		g.holds(g.step == want && len(g.Ranges("light")) > 0 && len(g.Legal("light")) < 100, fmt.Sprint("it is not a shortened list at ", want))
		purposefully(g, random)
	}
	for choose(deployStep); g.step == deployStep; {
		purposefully(g, random)
	}
	target := g.stage.regions[g.targetsOf(g.where("baerlon")).first()].ID
	g.play("attack " + target + " from baerlon").wins()
	choose(occupyStep)
	g.step = fortifyStep
	g.play("gather " + target)
	choose(gatherStep)
}
