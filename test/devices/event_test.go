package devices_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestABoardStaysAtItsTableFromRoundToRound(t *testing.T) {
	t.Parallel()
	a, b := fakedevice.New(t, "board", "A"), fakedevice.New(t, "board", "B")
	s := serverWith(t, a, b)
	awaitConnected(s, 2)
	e := s.StartEvent(bridge.EventSetup{Players: testserver.Names(6), Hardware: true})
	first := e.Pair(1).Tables
	hasDevices(s.GameAt(first[0].Game), "A")
	s.Call(s.Key, "PUT", "/api/v1/hardware/devices/B", `{"game": "`+first[2].Game+`"}`).Is(200)
	// These games are not over, and their boards must move on even so.
	for _, table := range first {
		e.Enter(1, table.Table, "draw")
	}
	second := e.Pair(2).Tables
	hasDevices(s.GameAt(second[1].Game))
	hasDevices(s.GameAt(second[2].Game), "B")
	top := s.GameAt(second[0].Game)
	top.Until("its board", testserver.BoardIsRead)
	a.ShowPegs("g")
	a.Press("no")
	top.HasMoves("place light grenth")
	s.GameAt(first[0].Game).HasMoves()
}

func TestAKillJustAfterPairingDoesNotLeaveABoardInTheLastRoundsGame(t *testing.T) {
	t.Parallel()
	s := serverWith(t, fakedevice.New(t, "board", "A"))
	awaitConnected(s, 1)
	e := s.StartEvent(bridge.EventSetup{Players: testserver.Names(3), Hardware: true})
	old := s.GameAt(e.Pair(1).Tables[0].Game)
	e.Enter(1, 1, "draw")
	// From the moment at which round 2 has been saved, the database takes no change, just as if the program had been killed then.
	s.Stop()
	s.QueryDatabase(`CREATE TRIGGER killed BEFORE UPDATE ON ledger WHEN (SELECT count(*) FROM games) = 2 AND (SELECT count(*) FROM settings WHERE name = 'paired') = 1
			BEGIN SELECT RAISE(ABORT, 'killed'); END;
		CREATE TRIGGER paired AFTER UPDATE ON ledger WHEN (SELECT count(*) FROM games) = 2 BEGIN INSERT INTO settings VALUES ('paired', ''); END`)
	s.Start()
	awaitConnected(s, 1)
	next := s.GameAt(e.Pair(2).Tables[0].Game)
	hasDevices(old, "A")
	s.Kill()
	s.QueryDatabase(`DROP TRIGGER killed; DROP TRIGGER paired`)
	s.Start()
	hasDevices(next, "A")

	// That is done once, so a board that the host has moved back stays there.
	awaitConnected(s, 1)
	s.Call(s.Key, "PUT", "/api/v1/hardware/devices/A", `{"game": "`+old.ID+`"}`).Is(200)
	s.Restart()
	hasDevices(old, "A")
}

func TestATableThatIsAddedToARoundGetsItsBoard(t *testing.T) {
	t.Parallel()
	s := serverWith(t, fakedevice.New(t, "board", "A"))
	awaitConnected(s, 1)
	e := s.StartEvent(bridge.EventSetup{Players: testserver.Names(4)})
	s.Call(s.Key, "PUT", "/api/v1/hardware/devices/A", `{"game": "`+e.Pair(1).Tables[1].Game+`"}`).Is(200)
	e.Enter(1, 1, "first")
	e.Enter(1, 2, "first")
	e.Do("PATCH", "/players/4", `{"away": true}`).Is(200)
	e.Pair(2)
	e.Do("POST", "/players", `{"players": ["Edith"]}`).Is(200)
	e.Do("POST", "/rounds/2/tables", "").Is(200)
	hasDevices(s.GameAt(e.View().Rounds[1].Tables[1].Game), "A")
}

func TestTheDeskSaysWhenAnUnfinishedGameHasTheBoard(t *testing.T) {
	t.Parallel()
	s := serverWith(t, fakedevice.New(t, "board", "A"))
	awaitConnected(s, 1)
	earlier := s.Create(adaAndBenWithBoard)
	e := s.StartEvent(bridge.EventSetup{Players: testserver.Names(2), Hardware: true})
	first := e.Pair(1).Tables[0].Game
	hasDevices(earlier, "A")
	s.Call(s.Key, "GET", e.Page+"/desk", "").Is(200, "Table 1 has no device", "/games/"+first+"/devices")
	s.PostForm(s.Key, "/games/"+first+"/devices", "serial=A&from="+earlier.ID).Is(303)
	s.Call(s.Key, "GET", e.Page+"/desk", "").Is(200).Lacks("Table 1 has no device")
}
