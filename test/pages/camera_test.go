package pages_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// phoneWithCamera is a browser of its own, whose camera shows the same throw again and again.
func phoneWithCamera(t *testing.T, origin string) *browser.Phone {
	t.Helper()
	return browser.NewPhoneFilming(t, origin, fakecamera.LoopedClip().Frames)
}

// awaitOnlyThrowsOf waits for a throw after those in the log, and demands that every throw has a clip's faces.
func awaitOnlyThrowsOf(s *testserver.Server, c fakecamera.Clip) bridge.Roll {
	s.Helper()
	before := len(s.Rolls())
	s.Eventually("a throw", func() bool { return len(s.Rolls()) > before })
	rolls := s.Rolls()
	for _, roll := range rolls {
		if roll.Source != "camera" || !slices.Equal(slices.Sorted(slices.Values(roll.Faces)), c.Faces) {
			s.Fatalf("the dice log is %+v, and the throw was %v", rolls, c.Faces)
		}
	}
	return rolls[len(rolls)-1]
}

func TestTheComputersWebcamJoinsTheGameAndOutlastsAReloadAndARestart(t *testing.T) {
	t.Parallel()
	s := testserver.StartBinary(t)
	g := s.Create(`{"game": "spellbook", "names": {"north": "North", "south": "South"}}`).Seated()
	p := phoneWithCamera(t, strings.Replace(s.URL, "127.0.0.1", "localhost", 1))
	p.Open("/?key=" + s.Key).Tap("Camera").Sees("Start watching").CheckScreen("camera-off")
	browser.Evaluate[bool](p, `navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotAllowedError")); true`)
	p.Tap("Start watching").Sees("not allowed to use the camera").CheckScreen("camera-denied")
	p.Open("/camera").Tap("Start watching").Sees("The throws that it reads count in North v South")
	if roll := awaitOnlyThrowsOf(s, fakecamera.LoopedClip()); roll.Game != g.ID {
		t.Errorf("the roll is %+v", roll)
	}
	p.Sees("The last throw that it read was").Until(`document.querySelectorAll("#preview .ring").length === 2`).CheckScreen("camera-watching")
	p.Assert("wakeLocks > 0", "the screen is not kept awake")
	first := s.AwaitCamera("the camera", testserver.CameraIsIdle)

	p.Open("/camera").Sees("Watching.")
	s.Kill()
	p.Sees("Pegwarden does not answer").CheckScreen("camera-offline")
	s.Start()
	if again := s.AwaitCamera("the camera after a restart", testserver.CameraIsIdle); again.Serial != first.Serial || again.Game != g.ID {
		t.Errorf("the camera was %+v, and is %+v", first, again)
	}
	p.Sees("Watching.").Tap("Stop watching").Sees("Start watching")
	g.Until("the camera to leave", func(view bridge.View) bool { return len(view.Devices) == 0 })
}

// passTheWarning goes from the Camera page to its secure copy.
func passTheWarning(p *browser.Phone) *browser.Phone {
	p.Helper()
	// The listener's own address is in the link, and the browser knows it only by the made-up name.
	browser.Evaluate[bool](p.Looks(), `{ const link = document.querySelector("#insecure a"); link.hostname = location.hostname; link.click(); true }`)
	p.Sees("Your connection is not private").Tap("#details-button", "#proceed-link").Sees("Start watching")
	p.Assert(`location.protocol === "https:"`, "the page is not secure")
	return p
}

func TestASparePhoneIsWalkedPastTheWarningAndWatchesOverHTTPS(t *testing.T) {
	t.Parallel()
	s := testserver.StartBinary(t, "--https", "127.0.0.1:0")
	p := phoneWithCamera(t, strings.Replace(s.URL, "127.0.0.1", browser.TableHost, 1))
	p.Open("/camera?key=" + s.Key).Sees("The browser will warn").CheckScreen("camera-insecure")
	passTheWarning(p).Tap("Start watching").Sees("No game is using it")

	// It goes on behind another tab, as it must on a computer that is also played on.
	tab, closeTab := chromedp.NewContext(p.Tab, chromedp.WithNewWindow(false))
	defer closeTab()
	expect.NoError(t, chromedp.Do(tab))
	_, err := chromedp.Call(tab, page.BringToFront, cdp.Empty{})
	expect.NoError(t, err)
	s.Eventually("the tab to be hidden", func() bool { return browser.Evaluate[bool](p, "document.hidden") })
	if roll := awaitOnlyThrowsOf(s, fakecamera.LoopedClip()); roll.Game != "" {
		t.Errorf("the roll is %+v", roll)
	}
	if s.Kill(); strings.Contains(s.Stderr.String(), "handshake") {
		t.Errorf("the log is full of the browser's warning:\n%s", &s.Stderr)
	}
}

func TestAStreamIsAimedFromTheHardwarePageAndANewGameTakesIt(t *testing.T) {
	t.Parallel()
	e := fakecamera.UsualClips()
	webcam := fakecamera.New(t, fakecamera.ClipRate, e.Lying.Frames...)
	s := testserver.StartBinary(t, webcam.Flag())
	pictured := `document.querySelector(".sight img")?.naturalWidth > 0 && document.querySelectorAll(".sight .ring").length === 2`
	p := browser.Join(t, s, "/hardware").Until(pictured).CheckScreen("camera-hardware").Tap("Aim it").Sees("Point the camera straight down").Until(pictured).CheckScreen("camera-aim")
	p.Open("/camera").Sees("pegwarden --https :7341").CheckScreen("camera-no-https")
	p.Open("/new/sixgods").Assert(`document.querySelector("[name=table][value=plain]").checked`, "a game with no dice wants the camera")
	p.Open("/new/spellbook").Sees("The camera").Tap("[name=sit][value=all]").CheckScreen("camera-new-game").Tap("Start the game")
	s.AwaitCamera("the camera to join", func(d bridge.Device) bool { return d.Game != "" })
	webcam.Play(e.Throw)
	fakecamera.AwaitThrows(s, e.Throw)
	p.Until(`document.querySelector("#open-book h2")`)
}
