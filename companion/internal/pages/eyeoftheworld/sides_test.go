package eyeoftheworld

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
)

func TestEverySideHasAShapeOfItsOwn(t *testing.T) {
	t.Parallel()
	for _, names := range []string{"light dark", "dark aiel", "a b c d e f", "a dark b c light d", "a b c d e light"} {
		sides, shapes := strings.Fields(names), map[string]bool{}
		for _, side := range append(strings.Fields(names), "neutral") {
			l := liveryAmong(sides, side)
			if shapes[l.shape] || side == "light" && l.shape != "circle" || side == "dark" && l.shape != "diamond" {
				t.Errorf("among %s, %s has a %s", names, side, l.shape)
			}
			shapes[l.shape] = true
		}
	}
}

func TestASheetHasTheRulesThatItsSidesNeed(t *testing.T) {
	t.Parallel()
	assertSays(t, printed(t, map[string]string{"book": "2"}),
		[]string{"Four players, Light, Dark, Seanchan and Whitecloak", "did not write this stage", "Carrying a relic", "it has a certain relic in Shienar", "a triangle for Seanchan", "Resigning",
			"How Whitecloak wins", "it holds Andor and Tar Valon.", "Nobody may attack Shadar Logoth until round 1 is over. Nobody may attack Shayol Ghul, Shienar, Toman Head or Amadicia at any time."},
		[]string{"Allies cannot attack", "your opponent holds", "claim an empty region", "claim several", "every 1 region"})
	assertSays(t, printed(t, map[string]string{"book": "2", "players": "2"}), []string{"Two players, Light and Dark"}, []string{"Seanchan", "Resigning"})
	assertSays(t, printed(t, map[string]string{"stage": samplegames.CouncilStage(t)}),
		[]string{"Ash and Elm are allies, and win together. Birch and Fir are allies", "in this order: Oak, Yew, Ash, Birch, Elm and Fir", "Moving through an ally's regions",
			"It is also free in an ally's", "Fir has no objective of its own.", "claim an empty region"}, nil)
	assertSays(t, printed(t, nil), nil, []string{"Carrying a relic", "Allies", "Losing every region"})
}

func TestEveryMomentOfAGameOfSixIsDrawnForWhoeverMustChoose(t *testing.T) {
	t.Parallel()
	start, err := engine.Start(gameID, map[string]string{"stage": samplegames.CouncilStage(t)})
	expect.NoError(t, err)
	script, err := engine.Selfplay(t.Context(), start, rand.New(rand.NewPCG(1, 1)))
	expect.NoError(t, err)
	kit, pages := NewKit(), ""
	for moves := range script.Moves() {
		game, s := script.After(moves), ui.NoScene()
		seat := *game.View(engine.Referee).ToMove
		if seat == "dice" || seat == "deck" {
			continue
		}
		s.Kit, s.View = kit, bridge.View{View: game.View(seat)}
		for _, other := range game.Seats() {
			s.Seats = append(s.Seats, bridge.Seat{Seat: other, Name: game.Name(other), Yours: other == seat})
		}
		if page := drawn(t, kit.Board(s), kit.Panel(s)); seat == "ash" {
			pages += page
		}
	}
	assertSays(t, pages, []string{"You need it in Ash Hall.", "because Elm is your ally", "It is allied with Elm."}, []string{"%!"})
}
