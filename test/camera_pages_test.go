package test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
)

// videoOf writes frames as YUV4MPEG, which Chromium plays as its camera at the rate that the file gives.
func videoOf(t *testing.T, frames [][]byte) string {
	t.Helper()
	var video bytes.Buffer
	for _, frame := range frames {
		decoded, err := jpeg.Decode(bytes.NewReader(frame))
		check(t, err)
		planes, size := decoded.(*image.YCbCr), decoded.Bounds().Size()
		if video.Len() == 0 {
			fmt.Fprintf(&video, "YUV4MPEG2 W%d H%d F%d:1 Ip C420jpeg\n", size.X, size.Y, clipRate)
		}
		video.WriteString("FRAME\n")
		for y := range size.Y {
			video.Write(planes.Y[y*planes.YStride:][:size.X])
		}
		for _, plane := range [][]byte{planes.Cb, planes.Cr} {
			for y := range size.Y / 2 {
				video.Write(plane[y*planes.CStride:][:size.X/2])
			}
		}
	}
	path := filepath.Join(t.TempDir(), "camera.y4m")
	check(t, os.WriteFile(path, video.Bytes(), 0o600))
	return path
}

// loop is a throw into an empty bowl, which is emptied again.
var loop = sync.OnceValue(func() clip {
	film := dicerenders.NewFilm(7, clipRate)
	held := func(c clip, seconds int) [][]byte {
		return append(c.frames, slices.Repeat(c.frames[len(c.frames)-1:], seconds*clipRate)...)
	}
	empty, throw := clipOf(film, clipWidth, func() {}), clipOf(film, clipWidth, func() { film.Throw(2, true) })
	return clip{slices.Concat(held(empty, 2), held(throw, 4), clipOf(film, clipWidth, func() { film.PickUp(2) }).frames), throw.faces}
})

// phoneWithCamera is a browser of its own, whose camera shows the same throw again and again.
func phoneWithCamera(t *testing.T, origin string) *phone {
	t.Helper()
	path := chromium()
	if path == "" {
		skip(t, "this test needs Chromium: install it, or set PEGWARDEN_CHROMIUM")
	}
	video := videoOf(t, loop().frames)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), append(browserOptions(path),
		chromedp.Flag("host-resolver-rules", "MAP "+tableHost+" 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"),
		chromedp.Flag("use-fake-device-for-media-stream", true), chromedp.Flag("use-fake-ui-for-media-stream", true),
		chromedp.Flag("disable-background-timer-throttling", false), chromedp.Flag("disable-renderer-backgrounding", false),
		chromedp.Flag("use-file-for-fake-video-capture", video))...)
	t.Cleanup(stopAllocator)
	ctx, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	p := setUpPhone(ctx, t, origin, 360, 640)
	_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `window.meantToBeSecure = true;
		window.wakeLocks = 0;
		if (navigator.wakeLock) {
			const request = navigator.wakeLock.request.bind(navigator.wakeLock);
			navigator.wakeLock.request = (kind) => (wakeLocks++, request(kind));
		}`})
	check(t, err)
	return p
}

// seesOnly waits for a throw after those in the log, and demands that every throw has a clip's faces.
func (s *server) seesOnly(c clip) bridge.Roll {
	s.Helper()
	before := len(s.rolls())
	s.eventually("a throw", func() bool { return len(s.rolls()) > before })
	rolls := s.rolls()
	for _, roll := range rolls {
		if roll.Source != "camera" || !slices.Equal(slices.Sorted(slices.Values(roll.Faces)), c.faces) {
			s.Fatalf("the dice log is %+v, and the throw was %v", rolls, c.faces)
		}
	}
	return rolls[len(rolls)-1]
}

func TestTheComputersWebcamJoinsTheGameAndOutlastsAReloadAndARestart(t *testing.T) {
	t.Parallel()
	s := serve(t)
	g := s.create(`{"game": "spellbook", "names": {"north": "North", "south": "South"}}`).seated()
	p := phoneWithCamera(t, strings.Replace(s.url, "127.0.0.1", "localhost", 1))
	p.open("/?key=" + s.key).tap("Camera").sees("Start watching").look("camera-off")
	evaluate[bool](p, `navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotAllowedError")); true`)
	p.tap("Start watching").sees("not allowed to use the camera").look("camera-denied")
	p.open("/camera").tap("Start watching").sees("Its throws count in North v South")
	if roll := s.seesOnly(loop()); roll.Game != g.id {
		t.Errorf("the roll is %+v", roll)
	}
	p.sees("Its last throw was").until(`document.querySelectorAll("#preview .ring").length === 2`).look("camera-watching")
	p.holds("wakeLocks > 0", "the screen is not kept awake")
	first := s.camera("the camera", atRest)

	p.open("/camera").sees("Watching.")
	s.kill()
	p.sees("The table does not answer").look("camera-offline")
	s.start()
	if again := s.camera("the camera after a restart", atRest); again.Serial != first.Serial || again.Game != g.id {
		t.Errorf("the camera was %+v, and is %+v", first, again)
	}
	p.sees("Watching.").tap("Stop watching").sees("Start watching")
	g.until("the camera to leave", func(view bridge.View) bool { return len(view.Devices) == 0 })
}

func TestASparePhoneIsWalkedPastTheWarningAndWatchesOverHTTPS(t *testing.T) {
	t.Parallel()
	s := serve(t, "--https", "127.0.0.1:0")
	p := phoneWithCamera(t, strings.Replace(s.url, "127.0.0.1", tableHost, 1))
	p.open("/camera?key=" + s.key).sees("The browser will warn").look("camera-insecure")
	// The listener's own address is in the link, and the browser knows it only by the made-up name.
	evaluate[bool](p, `{ const link = document.querySelector("#insecure a"); link.hostname = location.hostname; link.click(); true }`)
	p.sees("Your connection is not private").tap("#details-button", "#proceed-link").tap("Start watching").sees("count in no game")
	p.holds(`location.protocol === "https:"`, "the page is not secure")

	// It goes on behind another tab, as it must on a computer that is also played on.
	tab, closeTab := chromedp.NewContext(p.ctx, chromedp.WithNewWindow(false))
	defer closeTab()
	check(t, chromedp.Do(tab))
	_, err := chromedp.Call(tab, page.BringToFront, cdp.Empty{})
	check(t, err)
	s.eventually("the tab to be hidden", func() bool { return evaluate[bool](p, "document.hidden") })
	if roll := s.seesOnly(loop()); roll.Game != "" {
		t.Errorf("the roll is %+v", roll)
	}
	if s.kill(); strings.Contains(s.stderr.String(), "handshake") {
		t.Errorf("the log is full of the browser's warning:\n%s", &s.stderr)
	}
}

func TestAStreamIsAimedFromTheHardwarePageAndANewGameTakesIt(t *testing.T) {
	t.Parallel()
	e := clips()
	webcam := newWebcam(t, clipRate, e.lying.frames...)
	s := serve(t, webcam.flag())
	pictured := `document.querySelector(".sight img")?.naturalWidth > 0 && document.querySelectorAll(".sight .ring").length === 2`
	p := joined(t, s, "/hardware").until(pictured).look("camera-hardware").tap("Aim it").sees("Point it straight down").until(pictured).look("camera-aim")
	p.open("/camera").sees("pegwarden --https :7341").look("camera-no-https")
	p.open("/new/sixgods").holds(`document.querySelector("[name=table][value=plain]").checked`, "a game with no dice wants the camera")
	p.open("/new/spellbook").sees("The camera").tap("[name=sit][value=all]").look("camera-new-game").tap("Start the game")
	s.camera("the camera to join", func(d bridge.Device) bool { return d.Game != "" })
	webcam.play(e.throw)
	s.hasSeen(e.throw)
	p.until(`document.querySelector("#open-book h2")`)
}
