package devices_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// These are the first three positions of a game, with counters in Grenth, Kormir and Balthazar.
var (
	oneCounter    = fakecamera.Position(0, 'l')
	twoCounters   = fakecamera.Position(0, 'l', 6, 'd')
	threeCounters = fakecamera.Position(0, 'l', 6, 'd', 12, 'l')
)

func TestACameraOverABoardFollowsAGameThroughAKillABreakAndTheDarkToItsRematch(t *testing.T) {
	t.Parallel()
	page := fakecamera.UsualPage()
	webcam := fakecamera.New(t, fakecamera.ClipRate, page.Showing(pegs.NoCounters))
	s := testserver.StartBinary(t, webcam.BoardFlag())
	camera := s.AwaitCamera("the camera", testserver.CameraIsIdle)
	s.Call(s.Key, "GET", "/new/sixgods", "").Is(200, "The camera").Lacks("The wired board")
	g := s.Create(samplegames.SixGodsWithBoard).Seated()
	if own := g.Until("the board", testserver.BoardIsRead).Devices; len(own) != 1 || own[0].Kind != "board" || own[0].Watches != "board" || own[0].Serial != camera.Serial {
		t.Fatalf("the game's devices are %+v", own)
	}
	webcam.Hold(page.Showing(oneCounter))
	g.Until("the first move", testserver.AtVersion(1))
	webcam.Hold(page.Showing(twoCounters))
	g.Until("the second move", testserver.AtVersion(2))
	s.Eventually("what it has learned to be kept", func() bool {
		return s.QueryDatabase(`SELECT count(*) FROM settings WHERE name = ? AND value LIKE '%"light":false%'`, "camera "+camera.Serial) == 1
	})

	s.Kill()
	webcam.Hold(page.Showing(threeCounters))
	s.Start()
	g.Until("the move that was made while Pegwarden was off", testserver.AtVersion(3))
	webcam.CloseClientConnections()
	g.Until("the camera to go", func(view bridge.View) bool { return !view.Devices[0].Connected })

	dark := *page.With(threeCounters)
	dark.Camera.Exposure = 0
	webcam.Hold(dark.JPEG())
	g.Until("the reason", func(view bridge.View) bool {
		return strings.Contains(view.Warning, "too dark") && strings.Contains(view.Warning, "tap")
	})
	g.Play("place dark melandru")
	webcam.Hold(page.Showing(threeCounters.With(18, 'd')))
	g.Until("the light", func(view bridge.View) bool { return view.Warning == "" && len(view.Chores) == 0 })

	g.Post("light", "moves", `{"move": "resign"}`).Is(200)
	next := s.GameAt(testserver.Decode[bridge.View](g.Post("light", "rematch", "")).ID)
	if view := next.Until("the last game's counters to be listed", func(view bridge.View) bool { return len(view.Chores) > 0 }); view.Version != 0 {
		t.Errorf("the rematch begins with:\n%s", next.Record())
	}
	hasDevices(next, camera.Serial)
	hasDevices(g)
	if s.Kill(); strings.Contains(s.Stderr.String(), fakecamera.Password) || strings.Contains(s.Stderr.String(), "level=ERROR") {
		t.Errorf("the log is:\n%s", &s.Stderr)
	}
}

func TestAGameHasAWiredBoardOrACameraAndNeverBoth(t *testing.T) {
	t.Parallel()
	board := fakedevice.NewBoard(t)
	s := testserver.StartBinary(t, fakecamera.New(t, fakecamera.ClipRate, fakecamera.UsualPage().Showing(pegs.NoCounters)).BoardFlag(), "--serial", board.Path)
	awaitConnected(s, 2)
	camera := s.AwaitCamera("the camera", testserver.CameraIsIdle).Serial
	first, second := s.Create(samplegames.SixGodsWithBoard), s.Create(samplegames.SixGodsWithBoard)
	hasDevices(first, board.Serial)
	hasDevices(second, camera)

	s.Call(s.Key, "GET", "/hardware", "").Is(200, "Camera over a board", "The moves that it sees count in", "is using this camera")
	s.Call(s.Key, "PUT", "/api/v1/hardware/devices/"+camera, `{"game": "`+first.ID+`"}`).Is(200)
	hasDevices(first, camera)
	// The wired board has been set free, and the second game was the last to ask for one.
	second.Until("the wired board", func(view bridge.View) bool { return len(view.Devices) == 1 && view.Devices[0].Serial == board.Serial })

	phone := first.Seated().Tokens["light"]
	asked := s.FollowRedirect(phone, s.PostForm(phone, "/new/sixgods", "table=hardware&sit=all"))
	asked.Is(200, "Take the camera from that game", "Take the board from that game", "tap their next moves")
}

func TestThrowsInTheTrayGoToTheLogAndToAGameWithDiceThatIsGivenTheCamera(t *testing.T) {
	t.Parallel()
	page := fakecamera.UsualPage()
	empty, throw := page.Showing(pegs.NoCounters), page.Throw(pegs.NoCounters, fakecamera.TrayMiddle, 1)
	webcam := fakecamera.New(t, fakecamera.ClipRate, empty)
	s := testserver.StartBinary(t, webcam.BoardFlag())
	camera := s.AwaitCamera("the camera", testserver.CameraIsIdle).Serial
	sixGods := s.Create(samplegames.SixGodsWithBoard)
	sixGods.Until("the board", testserver.BoardIsRead)
	webcam.Play(throw)
	if roll := fakecamera.AwaitThrows(s, throw)[0]; roll.Game != "" || sixGods.View().Version != 0 || sixGods.View().Warning != "" {
		t.Errorf("the roll is %+v, and the game %+v", roll, sixGods.View())
	}

	secret := s.Create(`{"game": "goodvsbad"}`)
	s.Call(s.Key, "GET", "/hardware", "").Is(200, "Use its dice tray for")
	s.Call(s.Key, "GET", "/hardware/"+camera+"/picture", "").Is(200, "\xff\xd8")
	s.Call(s.Key, "PUT", "/api/v1/hardware/devices/"+camera, `{"game": "`+secret.ID+`"}`).Is(200)
	s.Call(s.Key, "GET", "/hardware/"+camera+"/picture", "").Is(404, "secrets")

	g := s.Create(samplegames.SpellbookWithHardware).Seated()
	webcam.Hold(empty)
	s.Restart()
	if now := s.AwaitCamera("the camera after a restart", testserver.CameraIsIdle); now.Kind != "camera" || now.Game != g.ID {
		t.Errorf("the camera is %+v", now)
	}
	webcam.Play(throw)
	if roll := fakecamera.AwaitThrows(s, throw, throw)[1]; roll.Game != g.ID || strings.Count(g.Record(), "\nroll ") != 1 {
		t.Errorf("the roll is %+v, and the record:\n%s", roll, g.Record())
	}
}

func TestAPhoneThatTurnsFromDiceToABoardLeavesItsGameAndJoinsTheOneWithPegs(t *testing.T) {
	t.Parallel()
	s, frame := testserver.StartInProcess(t), string(fakecamera.UsualPage().Showing(pegs.NoCounters))
	pegged, diced := s.Create(`{"game": "sixgods"}`), s.Create(samplegames.SpellbookWithHardware)
	for _, watch := range []string{"dice", "board"} {
		s.Call(s.Key, "POST", "/camera/frames?subject="+watch, frame).Is(204)
		// The game with dice is waiting for a camera, but must not take one that has been turned to a board.
		if now := s.AwaitCamera("the camera", testserver.CameraIsIdle); watch == "board" && now.Game != "" {
			t.Errorf("the camera is %+v", now)
		}
		s.PostForm(s.Key, "/camera/start", "")
		devices := hardwareOf(s).Devices
		if want := map[string]string{"dice": diced.ID, "board": pegged.ID}[watch]; len(devices) != 1 || devices[0].Watches != watch || devices[0].Game != want {
			t.Errorf("watching %s, the devices are %+v", watch, devices)
		}
	}
	hasDevices(diced)
	s.Call(s.Key, "POST", "/camera/frames?subject=cards", frame).Is(400, "cards")
	if slices.ContainsFunc(hardwareOf(s).Devices, func(d bridge.Device) bool { return d.Watches != "board" }) {
		t.Error("a refused frame made a camera")
	}
}

// A phone that lies flat on its stand cannot tell which way is up, so a nudge may turn its picture.
func TestAPhoneOverABoardMayTurnItsPictureInMidGame(t *testing.T) {
	t.Parallel()
	s, wide, tall := testserver.StartInProcess(t), fakecamera.UsualPage(), fakecamera.NewPage(600, 800, 170, 15)
	films := func(frame []byte, what string, holds func() bool) {
		t.Helper()
		s.Eventually(what, func() bool {
			s.Call(s.Key, "POST", "/camera/frames?subject=board", string(frame)).Is(204)
			return holds()
		})
	}
	films(wide.Showing(pegs.NoCounters), "the camera", func() bool { return true })
	g := s.Create(samplegames.SixGodsWithBoard).Seated()
	films(wide.Showing(pegs.NoCounters), "the board", func() bool { return testserver.BoardIsRead(g.View()) })
	films(wide.Showing(oneCounter), "the first move", func() bool { return g.View().Version == 1 })
	films(tall.Showing(twoCounters), "the second move", func() bool { return g.View().Version == 2 })
	films(wide.Showing(threeCounters), "the third move", func() bool { return g.View().Version == 3 })
	g.HasMoves("place light grenth", "place dark kormir", "place light balthazar")
}
