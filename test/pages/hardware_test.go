package pages_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestThePhoneAsksBeforeTakingABoardFromAGameUnderWay(t *testing.T) {
	t.Parallel()
	one, board := fakedevice.GameWithBoard(t, `{"game": "sixgods", "hardware": true, "names": {"light": "Ada", "dark": "Ben"}}`)
	p := browser.Join(t, one.Server, "/new/sixgods").Tap("Start the game").Sees("No board is free").Sees("Ada v Ben (Six Gods' Wrath) is using the board").CheckScreen("handover")
	two := one.LatestGame()
	board.ShowPegs("g")
	one.Until("its move", testserver.AtVersion(1))
	p.Tap("Take the board").Sees("The coin toss")
	two.Until("the board", testserver.BoardIsRead)

	p.Tap("Menu", "Hardware", "Use it for Ada v Ben (Six Gods' Wrath)").Sees("is using this board").CheckScreen("hardware-handover")
	if len(two.View().Devices) == 0 {
		t.Fatal("the board was taken before the question was answered")
	}
	p.Tap("Take it from that game").Sees("It is being used for Ada v Ben")
	one.Until("its board, with nothing to put right", func(view bridge.View) bool { return testserver.BoardIsRead(view) && len(view.Chores) == 0 })
	two.HasMoves()
}

func TestTheBackArrowEndsACalibrationAndAPlayerCanStopOne(t *testing.T) {
	t.Parallel()
	g, cauldron := fakedevice.GameWithCauldron(t)
	p := browser.Join(t, g.Server, "/hardware").Tap("Calibrate it", "Calibrate the dice").Sees("Step 1 of 6").Tap("Back").Sees("The cauldron is ready")
	cauldron.Roll("black 1 1")
	g.HasMoves("roll 1 1")

	p.Tap("Calibrate it", "Calibrate the dice").Sees("Step 1 of 6").Open("/games/" + g.ID).Sees("The cauldron is being calibrated").CheckScreen("play-calibrating")
	p.Tap("Stop calibrating")
	g.Until("the cauldron", func(view bridge.View) bool { return view.Devices[0].Connected })
}
