package pocket_test

import (
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
)

// test/pocket has longer walks, through the app as it is built.
func TestOnePhoneWatchesTheDiceWhileItShowsTheGame(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	const cameraIsOn = `document.documentElement.dataset.camera === "on"`
	address, b := servePocket(t, "/app/")
	p := browser.NewPhoneFilming(t, strings.Replace(address, "127.0.0.1", "localhost", 1), fakecamera.LoopedClip().Frames)
	p.Open("/new/spellbook").Tap("[name=table][value=camera]", "Start the game", "Start watching").Until(cameraIsOn)
	// This button moves with the camera's news, so a tap at its place could miss it.
	browser.Evaluate[bool](p.Looks(), `document.querySelector("#speak").click(); true`)
	p.Sees("Stop reading aloud").Tap("Go to the game").Sees("End turn").Until(cameraIsOn + ` && wakeLocks > 0 && said.length > 0`)
	game := browser.Evaluate[string](p, `location.pathname.replace("/app", "")`)

	// The game still has the camera after the app has been closed, but the browser may no longer allow it.
	browser.Evaluate[bool](p, `sessionStorage.clear(); true`)
	p.Open(game).Until(cameraIsOn)
	browser.Evaluate[bool](p, `navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotAllowedError"));
		document.querySelector("#viewfinder video").srcObject.getVideoTracks()[0].stop(); true`)
	p.Sees("The camera is not watching").CheckScreen("pocket-camera-trouble")
	p.Tap("See why, or stop using it").Until(`document.querySelector("#aimed") && ` + cameraIsOn)
	p.Tap("Play without the camera").Until(`document.querySelector("#viewfinder") && document.documentElement.dataset.camera === "off"`)
	table, err := b.Table(strings.TrimPrefix(game, "/games/"))
	if expect.NoError(t, err); len(table.View("").Devices) > 0 {
		t.Errorf("the game still has %+v", table.View("").Devices)
	}
}
