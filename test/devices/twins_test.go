package devices_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func warnsOfTwins(view bridge.View) bool { return strings.Contains(view.Warning, "same serial number") }

func hasChore(chore string) func(bridge.View) bool {
	return func(view bridge.View) bool { return slices.Contains(view.Chores, chore) }
}

func TestASecondBoardWithTheSameSerialNumberIsNamedAndItsPegsAreNeverMoves(t *testing.T) {
	t.Parallel()
	first, second := fakedevice.NewBoard(t), fakedevice.NewBoard(t)
	second.Unplug()
	g := serverWith(t, first, second).Create(samplegames.SixGodsWithBoard)
	g.Until("the first board", testserver.BoardIsRead)
	second.ShowPegs("...... k")
	second.Plug()
	second.Press("no")
	g.HasMoves()
	g.Until("the warning", warnsOfTwins)
	awaitPortAdvice(g.Server, second, "same serial number, 3FA91C07, as the device on "+first.Path)
	second.Unplug()
	g.Until("the warning to go", func(view bridge.View) bool { return view.Warning == "" })
	first.ShowPegs("g")
	g.Until("the first board's move", testserver.AtVersion(1))

	// Its pegs would be one legal move on.
	second.ShowPegs("g..... K")
	second.Plug()
	g.Until("the warning", warnsOfTwins)
	first.Unplug()
	g.Until("the second board to take over", hasChore("remove dark kormir"))
	second.ShowPegs("g")
	second.ShowPegs("g..... ...... B")
	g.Until("the second board's move", testserver.AtVersion(2))

	second.Unplug()
	g.Restart()
	first.ShowPegs("g..... ...... B..... m")
	first.Plug()
	g.Until("the first board, after a restart", hasChore("remove light melandru"))
	g.HasMoves("place light grenth", "place dark balthazar")
}

// Both cauldrons number their first throw alike.
func TestNoThrowIsLostOrMiscountedWhenASecondCauldronTakesOverASerialNumber(t *testing.T) {
	t.Parallel()
	first, second := fakedevice.New(t, "cauldron", "CA01D000"), fakedevice.New(t, "cauldron", "CA01D000")
	second.Unplug()
	g := serverWith(t, first, second).Create(samplegames.SpellbookWithHardware).Seated()
	first.Roll("black 1 1")
	first.Roll("white 1")
	g.Post("north", "moves", `{"move": "end"}`).Is(200)
	second.Plug()
	second.ResendAndAwaitAck(second.Roll("black 2 2"))
	g.HasRolls("cauldron [1 1]", "cauldron [1]", "cauldron [2 2]")
	first.Unplug()
	g.Until("the second cauldron", func(view bridge.View) bool { return view.Devices[0].Connected && !warnsOfTwins(view) })
	throw := second.Roll("black 3 3")
	g.Restart()
	second.ResendAndAwaitAck(throw)
	g.HasRolls("cauldron [1 1]", "cauldron [1]", "cauldron [2 2]", "cauldron [3 3]")
	g.HasMoves("roll 1 1", "end", "roll 3 3")
}

func TestACauldronThatTakesOverABoardsSerialNumberLeavesItsGame(t *testing.T) {
	t.Parallel()
	g, board := fakedevice.GameWithBoard(t, samplegames.SixGodsWithBoard)
	board.Unplug()
	cauldron := fakedevice.New(t, "cauldron", board.Serial)
	cauldron.Unplug()
	cauldron.Path = board.Path
	cauldron.Plug()
	cauldron.Roll("black 3 5")
	if hasDevices(g); g.Rolls()[0].Game != "" {
		t.Errorf("the throw is %+v", g.Rolls()[0])
	}
}
