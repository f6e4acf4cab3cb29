package devices_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func withSetup(setup string) string {
	return testserver.JSON(bridge.Setup{Game: "sixgods", Hardware: true, Options: map[string]string{"setup": setup}, Names: map[string]string{}})
}

func TestAPegBecomesAMoveAndTheLightsFollow(t *testing.T) {
	t.Parallel()
	g, board := fakedevice.GameWithBoard(t, samplegames.SixGodsWithBoard)
	board.AwaitLights(strings.Repeat("p", 36))
	board.ShowPegs("g..... K")
	g.Until("both moves", testserver.AtVersion(2))
	g.HasMoves("place light grenth", "place dark kormir")
	board.AwaitLights("...... .ppppp pppppp pppppp pppppp pppppp")
	g.Call(g.Key, "GET", g.Path+"/log", "").Is(200, `"source":"inferred"`)
}

func TestChoresAndQuestionsOutliveAKill(t *testing.T) {
	t.Parallel()
	g, board := fakedevice.GameWithBoard(t, withSetup("light melandru 1"))
	board.ShowPegs("...... ...... ...... m")
	g.Until("the set-up", func(view bridge.View) bool { return len(view.Chores) == 0 })
	board.ShowPegs("g..... ...... ...... m")
	g.Until("the move", testserver.AtVersion(1))
	board.ShowPegs("g..... K..... ...... m")
	g.Until("dark's move", testserver.AtVersion(2))
	board.ShowPegs("g..... ...... ...... m")
	asked := g.Until("the offer of a takeback", func(view bridge.View) bool { return view.Question != nil })

	board.Unplug()
	g.Restart()
	if view := g.View(); view.Question == nil || view.Question.ID != asked.Question.ID || !slices.Contains(view.Chores, "remove light melandru") {
		t.Fatalf("after the restart the view is %+v", view)
	}
	board.Plug()
	g.Until("the board", testserver.BoardIsRead)
	g.Post("dark", "answer", testserver.JSON(map[string]int{"question": asked.Question.ID + 1, "answer": 0})).Is(409, "already been answered")
	g.Post("dark", "answer", testserver.JSON(map[string]int{"question": asked.Question.ID, "answer": 9})).Is(422, "no answer 9")
	g.Post("dark", "answer", testserver.JSON(map[string]int{"question": asked.Question.ID, "answer": 0})).Is(200)
	board.ShowPegs("")
	g.Until("the chores to be done", func(view bridge.View) bool { return len(view.Chores) == 0 })
	g.HasMoves("place light grenth")
}

func TestAPressCountsOnceAcrossRepeatsKillsAndResets(t *testing.T) {
	t.Parallel()
	g, board := fakedevice.GameWithBoard(t, withSetup("light dwayna 3"))
	board.ShowPegs("...... ...... ...... ...... ...... dddd")
	g.Until("Shining Bulwark", testserver.AtVersion(1))
	step := board.Press("no")
	board.ResendAndAwaitAck(step)
	board.Unplug()
	g.Restart()
	board.Plug()
	board.ResendAndAwaitAck(step)
	board.Reset()
	board.Press("no")
	board.Press("yes")
	g.HasMoves("place light dwayna", "bar balthazar")
}

func TestALostDeviceIsShownWithAdviceAndFoundAgainUnderAnotherName(t *testing.T) {
	t.Parallel()
	board := fakedevice.NewBoard(t)
	otherName := board.Path + "-other"
	g := testserver.StartBinary(t, "--serial", board.Path, "--serial", otherName).Create(samplegames.SixGodsWithBoard)
	g.Until("the board", testserver.BoardIsRead)
	advises := func(part string) func(bridge.View) bool {
		return func(view bridge.View) bool {
			return !view.Devices[0].Connected && strings.Contains(view.Devices[0].Advice, part)
		}
	}
	board.SetMute(true)
	g.Until("the silence to be noticed", advises("stopped answering"))
	board.SetMute(false)
	g.Until("the board again", testserver.BoardIsRead)
	board.Unplug()
	g.Until("the missing port to be noticed", advises("cable is out"))
	board.ShowPegs("g")
	board.Path = otherName
	board.Plug()
	g.Until("the move made meanwhile", testserver.AtVersion(1))
}

func TestLinesBeforeTheHelloAndAnotherWireVersionAreIgnored(t *testing.T) {
	t.Parallel()
	g, board := fakedevice.GameWithBoard(t, samplegames.SixGodsWithBoard)
	board.Lock.Lock()
	board.WriteLocked(fakedevice.Frame("hello 2 board 3FA91C07") + fakedevice.Frame("pegs g"+strings.Repeat(".", 35)))
	board.Mute = true
	board.Lock.Unlock()
	g.Until("advice on the version", func(view bridge.View) bool { return strings.Contains(view.Devices[0].Advice, "version 2") })
	board.SetMute(false)
	g.Until("the board again", testserver.BoardIsRead)
	board.Press("no")
	g.HasMoves()
}

func TestAHoleThatStaysUnreadableIsNamed(t *testing.T) {
	t.Parallel()
	g, board := fakedevice.GameWithBoard(t, samplegames.SixGodsWithBoard)
	board.ShowPegs("...... ..?")
	g.Until("the warning", func(view bridge.View) bool { return strings.Contains(view.Warning, "Kormir hole 3") })
	board.ShowPegs("...... ..k")
	g.Until("the move", func(view bridge.View) bool { return view.Warning == "" && view.Version == 1 })
}

func TestTheBoardMovesBetweenGamesAndTwoBoardsServeTwoGames(t *testing.T) {
	t.Parallel()
	one, two := fakedevice.NewBoard(t), fakedevice.New(t, "board", "0000B0B2")
	two.Unplug()
	s := testserver.StartBinary(t, "--serial", one.Path, "--serial", two.Path)
	old := s.Create(samplegames.SixGodsWithBoard)
	one.ShowPegs("g")
	old.Until("a move or an offer", func(view bridge.View) bool { return view.Version == 1 || view.Question != nil })

	next := s.Create(samplegames.SixGodsWithBoard).Seated()
	asked := next.Until("the offer of the position", func(view bridge.View) bool { return view.Question != nil })
	next.Post("light", "answer", testserver.JSON(map[string]int{"question": asked.Question.ID, "answer": 0})).Is(200, `"setup":"light grenth 1"`)
	if view := old.View(); len(view.Devices)+len(view.Chores) > 0 || view.Question != nil {
		t.Errorf("the old game still has the board: %+v", view)
	}

	two.Plug()
	two.AwaitLights(strings.Repeat(".", 36))
	other := s.Create(samplegames.SixGods)
	s.Call(s.Key, "PUT", "/api/v1/hardware/devices/NONE", `{"game": "`+other.ID+`"}`).Is(404, "No device")
	s.Call(s.Key, "PUT", "/api/v1/hardware/devices/0000B0B2", `{"game": "`+other.ID+`"}`).Is(200)
	other.Until("its board", testserver.BoardIsRead)
	one.Unplug()
	two.Unplug()
	s.Restart()
	one.ShowPegs("g..... k")
	two.ShowPegs("...... ...... b")
	one.Plug()
	two.Plug()
	next.Until("its move", testserver.AtVersion(2))
	other.Until("its move", testserver.AtVersion(1))
	next.HasMoves("place light kormir")
	other.HasMoves("place light balthazar")

	s.Call(s.Key, "PUT", "/api/v1/hardware/devices/3FA91C07", `{"game": ""}`).Is(200)
	one.Press("no")
	if devices := next.View().Devices; len(devices) > 0 {
		t.Errorf("the game took its board back: %+v", devices)
	}
}

func TestTheBoardFollowsARematch(t *testing.T) {
	t.Parallel()
	g, board := fakedevice.GameWithBoard(t, samplegames.SixGodsWithBoard)
	g.Post("light", "moves", `{"move": "resign light"}`).Is(200)
	next := g.GameAt(testserver.Decode[bridge.View](g.Post("dark", "rematch", "").Is(201)).ID)
	board.ShowPegs("G")
	next.Until("dark's first move", testserver.AtVersion(1))
}

func TestOnlyListedUSBPortsCanBeOpenedFromThePage(t *testing.T) {
	t.Parallel()
	file := t.TempDir() + "/not-a-port"
	expect.NoError(t, os.WriteFile(file, nil, 0o600))
	s := testserver.StartBinary(t, "--serial", file)
	s.Call(s.Key, "POST", "/api/v1/hardware/ports", testserver.JSON(map[string]any{"path": file + "2", "open": true})).Is(404, "--serial")
	s.Call(s.Key, "POST", "/api/v1/hardware/ports", testserver.JSON(map[string]any{"path": file, "open": false})).Is(409, "--serial")
	expect.Receive(t, s.Stream("/hardware"), "advice", func(e testserver.Event) bool { return strings.Contains(e.Data, "is not a serial port") })
	s.Call(s.Key, "GET", "/api/v1/hardware", "").Is(200, `"openedBy":"flag"`)
}

func TestAReplacementBoardTakesOverButASpareIsOnlyMentioned(t *testing.T) {
	t.Parallel()
	first, spare, replacement := fakedevice.NewBoard(t), fakedevice.New(t, "board", "5BA4E"), fakedevice.New(t, "board", "4E3")
	spare.Unplug()
	replacement.Unplug()
	g := testserver.StartBinary(t, "--serial", first.Path, "--serial", spare.Path, "--serial", replacement.Path).Create(samplegames.SixGodsWithBoard)
	g.Until("the first board", testserver.BoardIsRead)
	spare.Plug()
	spare.Press("no")
	first.Unplug()
	g.Until("a word about the spare", func(view bridge.View) bool {
		return strings.HasPrefix(view.Devices[0].Advice, "The cable is out") && strings.Contains(view.Devices[0].Advice, "Another board")
	})
	replacement.Plug()
	g.Until("the replacement", func(view bridge.View) bool { return testserver.BoardIsRead(view) && view.Devices[0].Serial == "4E3" })
}
