package devices_test

import (
	"os"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestPlayersAreToldThatTheCableIsOutAndNeverWhatThePortSays(t *testing.T) {
	t.Parallel()
	board := fakedevice.NewBoard(t)
	g := serverWith(t, board).Create(samplegames.SixGodsWithBoard)
	g.Until("the board", testserver.BoardIsRead)
	board.Unplug()
	g.Until("the loss", func(view bridge.View) bool { return !view.Devices[0].Connected })
	for _, page := range []string{"/games/" + g.ID, "/hardware"} {
		g.Call(g.Key, "GET", page, "").Is(200, "The cable is out").Lacks("--serial")
	}

	expect.NoError(t, os.WriteFile(board.Path, nil, 0o600))
	awaitPortAdvice(g.Server, board, "is not a serial port")
	if advice := g.View().Devices[0].Advice; !strings.Contains(advice, "Hardware page says why") {
		t.Errorf("with the port back but useless, the players are told %q", advice)
	}
}

func TestATestIsShownWithAStopWhereverItsDeviceIs(t *testing.T) {
	t.Parallel()
	board, cauldron := fakedevice.New(t, "board", "B"), fakedevice.New(t, "cauldron", "C")
	s := serverWith(t, board, cauldron)
	awaitConnected(s, 2)
	pegs, dice := s.Create(samplegames.SixGodsWithBoard), s.Create(samplegames.SpellbookWithHardware)
	for serial, pages := range map[string][]string{
		"B": {"/hardware", "/games/" + pegs.ID, "/games/" + pegs.ID + "/screen"},
		"C": {"/hardware", "/dice", "/games/" + dice.ID, "/games/" + dice.ID + "/screen"},
	} {
		stop := "/hardware/" + serial + "/stop"
		s.PostForm(s.Key, "/hardware/"+serial, "start=true").Is(303)
		for _, page := range pages {
			shown := s.Call(s.Key, "GET", page, "").Is(200, stop, "do not count")
			if shown.Lacks("is not connected"); serial == "C" {
				shown.Lacks("The cauldron is ready")
			}
		}
		s.PostForm(s.Key, stop, "").Is(303)
		s.Call(s.Key, "GET", "/hardware", "").Is(200).Lacks(stop)
	}
	cauldron.Roll("black 1 1")
	pegs.Until("the empty board", testserver.BoardIsRead)
	board.ShowPegs("g")
	pegs.Until("the move", testserver.AtVersion(1))
	dice.HasMoves("roll 1 1")
}
