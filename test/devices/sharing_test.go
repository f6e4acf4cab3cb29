package devices_test

import (
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

const adaAndBenWithBoard = `{"game": "sixgods", "hardware": true, "names": {"light": "Ada", "dark": "Ben"}}`

// startFromPage sends the new-game form, and returns the game and the rest of the address that it leads to.
func startFromPage(s *testserver.Server, game string) (_ *testserver.Game, page string) {
	s.Helper()
	return landing(s, s.PostForm(s.Key, "/new/"+game, "table=hardware&sit=none"))
}

func landing(s *testserver.Server, answer testserver.Reply) (_ *testserver.Game, page string) {
	s.Helper()
	id, page, _ := strings.Cut(strings.TrimPrefix(answer.Is(303).Header.Get("Location"), "/games/"), "/")
	return s.GameAt(id), page
}

func serverWithCauldronAndCamera(t *testing.T, cauldron *fakedevice.Device) *testserver.Server {
	t.Helper()
	return testserver.StartBinary(t, "--serial", cauldron.Path, fakecamera.New(t, 2, fakecamera.UsualClips().Lying.Frames...).Flag())
}

func TestANewGameTakesAnIdleDeviceFirstAndOnlyOfAKindThatItUses(t *testing.T) {
	t.Parallel()
	a, b, cauldron := fakedevice.New(t, "board", "A"), fakedevice.New(t, "board", "B"), fakedevice.New(t, "cauldron", "C")
	s := serverWith(t, a, b, cauldron)
	awaitConnected(s, 3)
	one := s.Create(samplegames.SixGodsWithBoard).Seated()
	one.Until("its board", testserver.BoardIsRead)
	two, page := startFromPage(s, "sixgods")
	two.Until("its board", testserver.BoardIsRead)
	a.ShowPegs("g")
	a.Press("no")
	two.HasMoves()
	one.HasMoves("place light grenth")
	if page != "" {
		t.Errorf("with a board idle, the form led to %q", page)
	}

	dice := s.Create(samplegames.SpellbookWithHardware)
	imported := s.Create(samplegames.SixGodsNearlyWon)
	hasDevices(dice, "C")
	hasDevices(imported)
	hasDevices(one, "A")
	hasDevices(two, "B")

	// With none idle, the API takes the board of the game that was played longest ago.
	three := s.Create(samplegames.SixGodsWithBoard)
	hasDevices(three, "B")
	hasDevices(one, "A")
	two.Call(s.Key, "GET", two.Path+"/log", "").Is(200, "Another game takes a device")

	one.Post("light", "moves", `{"move": "resign light"}`).Is(200)
	hasDevices(s.Create(samplegames.SixGodsWithBoard), "A")
	hasDevices(three, "B")
}

func TestACameraOrACauldronThatIsIdleServesInPlaceOfOneInUse(t *testing.T) {
	t.Parallel()
	cauldron := fakedevice.New(t, "cauldron", "C")
	s := serverWithCauldronAndCamera(t, cauldron)
	awaitConnected(s, 2)
	camera := hardwareOf(s).Devices[1].Serial
	one := s.Create(samplegames.SpellbookWithHardware)
	hasDevices(one, "C", camera)
	s.Call(s.Key, "PUT", "/api/v1/hardware/devices/"+camera, `{"game": ""}`).Is(200)
	two := s.Create(samplegames.SpellbookWithHardware)
	hasDevices(two, camera)
	hasDevices(one, "C")

	three, page := startFromPage(s, "gemguardian")
	s.Call(s.Key, "GET", "/games/"+three.ID+"/"+page, "").Is(200, "Take the cauldron from that game", "Take the camera from that game")
	hasDevices(three)

	// A device that is detached does not go to the game that is waiting for one.
	s.PostForm(s.Key, "/hardware/attach", "serial=C&game=&from="+one.ID).Is(303)
	cauldron.Roll("black 1 2")
	hasDevices(three)
}

func TestACauldronAndACameraAreBothAskedForAndBothTaken(t *testing.T) {
	t.Parallel()
	s := serverWithCauldronAndCamera(t, fakedevice.New(t, "cauldron", "C"))
	awaitConnected(s, 2)
	camera := hardwareOf(s).Devices[1].Serial
	hasDevices(s.Create(samplegames.SpellbookWithHardware), "C", camera)
	abandoned := s.Create(samplegames.SpellbookWithHardware)
	hasDevices(abandoned, "C", camera)

	next, page := startFromPage(s, "spellbook")
	question := "/games/" + next.ID + "/" + page
	if _, page = landing(s, s.PostForm(s.Key, question, "serial=C&from="+abandoned.ID)); page != "devices" {
		t.Errorf("with the camera left behind, the answer led to %q", page)
	}
	s.Call(s.Key, "GET", question, "").Is(200, "Your game has a cauldron", "Take the camera from that game")
	if _, page = landing(s, s.PostForm(s.Key, question, "serial="+camera+"&from="+abandoned.ID)); page != "" {
		t.Errorf("with nothing left to ask, the answer led to %q", page)
	}
	hasDevices(next, "C", camera)
}

func TestARematchWhoseBoardWasTakenGetsAnIdleOneOrAsks(t *testing.T) {
	t.Parallel()
	a, b := fakedevice.New(t, "board", "A"), fakedevice.New(t, "board", "B")
	b.Unplug()
	s := serverWith(t, a, b)
	awaitConnected(s, 1)
	var finished []*testserver.Game
	for range 2 {
		g := s.Create(samplegames.SixGodsWithBoard).Seated()
		g.Post("light", "moves", `{"move": "resign light"}`).Is(200)
		finished = append(finished, g)
	}
	playing := s.Create(samplegames.SixGodsWithBoard)
	b.Plug()
	awaitConnected(s, 2)
	for i, want := range []struct {
		page    string
		devices []string
	}{{"", []string{"B"}}, {"devices", nil}} {
		next, page := landing(s, s.PostForm(finished[i].Tokens["light"], "/games/"+finished[i].ID+"/rematch", ""))
		if hasDevices(next, want.devices...); page != want.page {
			t.Errorf("rematch %d led to %q", i+1, page)
		}
	}
	hasDevices(playing, "A")
}

func TestADeviceThatIsNotConnectedIsStillAskedFor(t *testing.T) {
	t.Parallel()
	one, board := fakedevice.GameWithBoard(t, adaAndBenWithBoard)
	board.Unplug()
	one.Restart()
	two, page := startFromPage(one.Server, "sixgods")
	question := "/games/" + two.ID + "/" + page
	one.Call(one.Key, "GET", question, "").Is(200, "Ada", "not connected now")
	hasDevices(one, board.Serial)
	one.PostForm(one.Key, question, "serial="+board.Serial+"&from="+one.ID).Is(303)
	board.Plug()
	two.Until("the board", testserver.BoardIsRead)
	hasDevices(one)
}

func TestUseItForOffersOnlyGamesThatAcceptAndNeverTakesUnasked(t *testing.T) {
	t.Parallel()
	one, board := fakedevice.GameWithBoard(t, adaAndBenWithBoard)
	s := one.Server
	imported := s.Create(samplegames.SixGodsNearlyWon)
	plain := s.Create(`{"game": "sixgods", "names": {"light": "Cy", "dark": "Di"}}`)
	refusing := []string{s.Create(samplegames.Spellbook).ID, s.Create(`{"game": "sixgods", "virtual": true}`).ID, s.Create(samplegames.GemGuardian).ID}
	s.Call(s.Key, "GET", "/hardware", "").Is(200).Lacks(refusing...)
	s.Call(s.Key, "GET", "/hardware", "").Is(200, plain.ID, imported.ID, "Di (Six Gods&#39; Wrath)")
	for range 3 {
		s.Create(samplegames.SixGods)
	}
	s.Call(s.Key, "GET", "/hardware?game="+imported.ID, "").Is(200, imported.ID)

	// These forms were drawn while the board was idle, and while another game had it.
	for _, from := range []string{"", plain.ID} {
		s.PostForm(s.Key, "/hardware/attach", "serial="+board.Serial+"&game="+imported.ID+"&from="+from).Is(409, "Another game has just begun")
	}
	hasDevices(one, board.Serial)
}

func TestStartWatchingLeavesACameraInItsGameOnlyIfThatWasPlayedSinceTheNextBegan(t *testing.T) {
	t.Parallel()
	s := testserver.StartInProcess(t)
	one := s.Create(samplegames.Spellbook).Seated()
	s.Call(s.Key, "POST", "/camera/frames", string(fakecamera.UsualClips().Lying.Frames[0])).Is(204)
	camera := hardwareOf(s).Devices[0].Serial
	s.PostForm(s.Key, "/camera/start", "").Is(303)
	hasDevices(one, camera)
	two := s.Create(samplegames.Spellbook)
	began := time.Now()
	s.Eventually("the clock to move on", func() bool { return time.Since(began) > time.Millisecond })
	one.Post("north", "moves", `{"move": "roll 1 1"}`).Is(200)
	s.PostForm(s.Key, "/camera/start", "").Is(303)
	hasDevices(one, camera)

	three := s.Create(samplegames.Spellbook)
	s.PostForm(s.Key, "/camera/start", "").Is(303)
	s.Call(s.Key, "GET", "/camera", "").Is(200, "No game is using it", one.ID, two.ID, three.ID)
	hasDevices(one)
}
