package devices_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestEachRollIsLoggedOnceAcrossRepeatsKillsAndResets(t *testing.T) {
	t.Parallel()
	g, cauldron := fakedevice.GameWithCauldron(t)
	random := rand.New(rand.NewPCG(3, 3))
	var thrown, moves []string
	for turn := range 60 {
		// Few faces, so that the same throw often comes twice running.
		one, other := 1+random.IntN(2), 1+random.IntN(2)
		payload := cauldron.SendEvent("roll", fmt.Sprint("black ", one, other))
		if turn%4 == 0 {
			for range random.IntN(3) {
				g.Call("", "GET", "/healthz", "")
			}
			g.Kill()
			cauldron.Unplug()
			cauldron.Plug()
			g.Start()
		}
		cauldron.AwaitAck(payload)
		g.Play("end")
		cauldron.ResendAndAwaitAck(payload)
		if turn%7 == 0 {
			cauldron.Reset()
		}
		thrown, moves = append(thrown, fmt.Sprint("cauldron ", []int{one, other})), append(moves, fmt.Sprint("roll ", one, other), "end")
	}
	g.HasRolls(thrown...)
	if record := g.Record(); !strings.HasSuffix(regexp.MustCompile(`(north|south) `).ReplaceAllString(record, ""), "\n\n"+strings.Join(moves, "\n")+"\n") {
		t.Errorf("the record is\n%s", record)
	}
}

func TestImpossibleFacesAreRefusedByEveryRoad(t *testing.T) {
	t.Parallel()
	g, cauldron := fakedevice.GameWithCauldron(t)
	for number, dice := range []string{"black 0 3", "black 3 7", "black 3", "white 2 2", "green 1"} {
		cauldron.Write(fakedevice.Frame(fmt.Sprint("roll 1 ", 100+number, " ", dice)))
	}
	for _, move := range []string{"roll 0 3", "roll 3 7", "roll 3", "roll 1 2 3", "roll two three", "end"} {
		g.Post("south", "moves", testserver.JSON(map[string]string{"move": move})).Is(422)
	}
	for _, body := range []string{`{"faces": [7]}`, `{"faces": [0, 1]}`, `{"faces": []}`, `{"faces": [1, 2, 3]}`, `{"colour": "red"}`, `{"colour": "white", "faces": [1, 2]}`} {
		g.Call(g.Key, "POST", "/api/v1/rolls", body).Is(422)
	}
	cauldron.Roll("black 2 3")
	g.AmendRoll("north", 1, `{"faces": [2, 9]}`).Is(422, "1 to 6")
	g.AmendRoll("north", 1, `{}`).Is(400)
	g.AmendRoll("north", 99, `{"disowned": true}`).Is(404, "no roll 99")
	g.HasRolls("cauldron [2 3]")
}

func TestARollOfManyDiceIsGatheredAndOutlastsAKill(t *testing.T) {
	t.Parallel()
	g, cauldron := fakedevice.GameWithCauldron(t)
	g.Post("south", "moves", `{"move": "roll 4 4"}`).Is(200)
	g.Play("fight 3 v 2")
	cauldron.Roll("white 2")
	cauldron.Roll("black 6 6")
	g.Restart()
	g.Call(g.Key, "POST", "/api/v1/rolls", `{"faces": [5], "game": "`+g.ID+`"}`).Is(403)
	g.Call(g.Tokens["south"], "POST", "/api/v1/rolls", `{"faces": [5], "game": "`+g.ID+`"}`).Is(201)
	if view := g.View(); !slices.Equal(view.Gathered, []int{2, 5}) || view.Dice.Count != 3 || !slices.Equal(view.Legal, []string{"roll"}) {
		t.Fatalf("the view is %+v", view)
	}
	g.Post("north", "moves", `{"move": "roll"}`).Is(200, `"why":"to defend"`)
	last := g.Rolls()[4].Faces
	g.HasRolls("typed [4 4]", "cauldron [2]", "cauldron [6 6]", "typed [5]", fmt.Sprint("app ", last))
	g.HasMoves("roll 4 4", "fight 3 v 2", fmt.Sprint("roll 2 5 ", last[0]))
}

func TestARollThatNothingAwaitsChangesNothingButIsOfferedJustAfter(t *testing.T) {
	t.Parallel()
	g, cauldron := fakedevice.GameWithCauldron(t)
	cauldron.Roll("black 1 1")
	cauldron.Roll("black 2 3")
	g.HasMoves("roll 1 1")
	offer := g.Play("end").View().Question
	if offer == nil || !strings.Contains(offer.Text, "2 and 3") {
		t.Fatalf("the offer is %+v", offer)
	}
	g.Post("south", "answer", testserver.JSON(map[string]int{"question": offer.ID, "answer": 0})).Is(200, "Red Dragon")

	cauldron.Roll("black 5 5")
	offer = g.Play("end").View().Question
	g.Post("north", "answer", testserver.JSON(map[string]int{"question": offer.ID, "answer": 1})).Is(200, `"toMove":"dice"`)
	cauldron.Roll("black 2 5")

	// Four moves on, it is no longer just after.
	cauldron.Roll("black 6 6")
	if view := g.Play("cast genie", "wish", "wish", "end").View(); view.Question != nil {
		t.Errorf("an old roll is offered: %+v", view.Question)
	}
	cauldron.ReportState("cocked")
	g.Until("the warning", func(view bridge.View) bool { return strings.Contains(view.Warning, "not lying flat") })
}

func TestCorrectingAndDisowningChangeTheGameAndKeepBothInTheLog(t *testing.T) {
	t.Parallel()
	g, cauldron := fakedevice.GameWithCauldron(t)
	cauldron.Roll("black 2 3")
	g.Call(g.Key, "PATCH", "/api/v1/rolls/1", `{"faces": [2, 4]}`).Is(403, "with a seat")
	g.AmendRoll("south", 1, `{"faces": [2, 4]}`).Is(200)
	g.AmendRoll("south", 1, `{"faces": [2, 5]}`).Is(200)
	g.Play("fight 2 v 1")
	g.AmendRoll("south", 1, `{"disowned": true}`).Is(409, "first undo the moves that came after it")
	cauldron.Roll("white 1")
	g.AmendRoll("north", 2, `{"faces": [6]}`).Is(200)
	cauldron.Roll("white 3")
	g.Restart()
	g.AmendRoll("north", 2, `{"disowned": true}`).Is(200)
	g.AmendRoll("north", 2, `{"disowned": true}`).Is(200)
	if gathered := g.View().Gathered; !slices.Equal(gathered, []int{3}) {
		t.Errorf("the dice gathered are %v", gathered)
	}
	g.HasMoves("roll 2 5", "fight 2 v 1")
	g.HasRolls("cauldron [2 5] was [2 3]", "cauldron [6] was [1] disowned", "cauldron [3]")
	g.Call(g.Key, "GET", g.Path+"/log", "").Is(200, "2 and 3 is corrected to 2 and 4", "6 was not a roll")
	g.Call(g.Key, "GET", "/dice", "").Is(200, "2 and 5 came up 1 time,", "2 and 3 came up 0 times,", "needs 60 throws to judge, and has 1 so far")
}

func takeOffer(g *testserver.Game, showing string) {
	g.Helper()
	offer := g.View().Question
	if offer == nil || !strings.Contains(offer.Text, "showed "+showing+" ") {
		g.Fatalf("the offer is %+v, want one of %s", offer, showing)
	}
	g.Post("north", "answer", testserver.JSON(map[string]int{"question": offer.ID, "answer": 0})).Is(200)
}

func TestSeveralEarlyThrowsAreOfferedInOrderAndOutlastACorrection(t *testing.T) {
	t.Parallel()
	g, cauldron := fakedevice.GameWithCauldron(t)
	for _, dice := range []string{"black 1 2", "black 5 5", "white 6", "white 5"} {
		cauldron.Roll(dice)
	}
	g.AmendRoll("north", 1, `{"disowned": true}`).Is(200)
	takeOffer(g, "5 and 5")
	g.Play("fight 2 v 2")
	takeOffer(g, "6")
	takeOffer(g, "5")
	cauldron.Roll("white 1")
	g.AmendRoll("south", 4, `{"faces": [4]}`).Is(200)
	takeOffer(g, "1")
	g.Post("south", "moves", `{"move": "roll 1 2"}`).Is(200)
	g.HasMoves("roll 5 5", "fight 2 v 2", "roll 6 4", "roll 1 2")
	g.HasRolls("cauldron [1 2] disowned", "cauldron [5 5]", "cauldron [6]", "cauldron [4] was [5]", "cauldron [1]", "typed [2]")
}

func TestACauldronThatServesNoGameIsStillLogged(t *testing.T) {
	t.Parallel()
	cauldron := fakedevice.New(t, "cauldron", "C0FFEE01")
	s := testserver.StartBinary(t, "--serial", cauldron.Path)
	cauldron.ResendAndAwaitAck(cauldron.Roll("black 3 5"))
	cauldron.Roll("white 4")
	s.HasRolls("cauldron [3 5]", "cauldron [4]")
}
