package pocket_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
)

var boardCamera = flag.Bool("board-camera", false, "also walk through the pocket app's camera over a board")

const (
	cameraIsOn = `document.documentElement.dataset.camera === "on"`
	wayOnShows = `document.querySelector("#aimed").getBoundingClientRect().bottom < innerHeight`
)

// phoneFilming reaches the app as localhost, which a browser lets use the camera.
func phoneFilming(t *testing.T, address string, frames [][]byte) *browser.Phone {
	t.Helper()
	return browser.NewPhoneFilming(t, strings.Replace(address, "127.0.0.1", "localhost", 1), frames)
}

func TestOnePhoneWatchesTheDiceWhileItShowsTheGame(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	address, b := servePocket(t, "/app/")
	p := phoneFilming(t, address, fakecamera.LoopedClip().Frames)
	p.Open("/new/sixgods").Lacks("Which side").Tap("[name=coach][value=gentle]", "[name=sit][value=dark]").CheckScreen("pocket-new-coach")
	p.Tap("Start the game").Sees("Coach v Dark").Until(`document.documentElement.dataset.camera === "off"`)

	p.Open("/new/spellbook").Tap("[name=table][value=camera]", "Start the game").Sees("Prop this phone").CheckScreen("pocket-camera-off")
	// Only the worker serves page.css. The checker puts a style of its own in place of that, which a second check of the page would report.
	p.Open(browser.Evaluate[string](p, `location.pathname.replace("/app", "") + location.search`))
	p.Tap("Start watching").Sees("The last throw that it read was").Until(wayOnShows).CheckScreen("pocket-camera-aim")
	p.Tap("Read aloud on this device").Sees("Stop reading aloud")
	rolls, err := b.Rolls(0, 10)
	if expect.NoError(t, err); len(rolls) == 0 || rolls[len(rolls)-1].Game != "" {
		t.Errorf("while the camera is aimed, the throws are %+v", rolls)
	}

	p.Tap("Go to the game").Sees("End turn").Until(cameraIsOn + ` && wakeLocks > 0 && said.length > 0`).CheckScreen("pocket-camera-game")
	game := browser.Evaluate[string](p, `location.pathname.replace("/app", "")`)
	p.Tap("Rules").Until(`document.querySelector("#viewfinder video").checkVisibility()`)

	// The game still has the camera after the app has been closed, but the browser may no longer allow it.
	browser.Evaluate[bool](p, `sessionStorage.clear(); true`)
	p.Open("/").Open(game).Until(cameraIsOn)
	browser.Evaluate[bool](p, `navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotAllowedError"));
		document.querySelector("#viewfinder video").srcObject.getVideoTracks()[0].stop(); true`)
	p.Sees("The camera is not watching").CheckScreen("pocket-camera-trouble")
	p.Tap("See why, or stop using it").Until(cameraIsOn).Tap("Play without the camera")
	p.Until(`document.querySelector("#viewfinder") && document.documentElement.dataset.camera === "off"`)
	table, err := b.Table(strings.TrimPrefix(game, "/games/"))
	if expect.NoError(t, err); len(table.View("").Devices) > 0 {
		t.Errorf("the game still has %+v", table.View("").Devices)
	}

	p.Open("/camera").Tap("Start watching", "Go to the Dice page").Sees("The camera is watching").CheckScreen("pocket-camera-dice")
}

func TestOnePhoneFollowsThePrintedBoardWhileItShowsTheGame(t *testing.T) {
	if !*boardCamera {
		t.Skip("run it with -board-camera")
	}
	address, _ := servePocket(t, "/app/")
	// The video goes round and round, so the counter is put down and taken back for ever.
	page, empty := fakecamera.UsualPage(), fakecamera.Position()
	p := phoneFilming(t, address, slices.Concat(
		slices.Repeat([][]byte{page.Showing(empty)}, 3*fakecamera.ClipRate), slices.Repeat([][]byte{page.Showing(empty.With(28, 'l'))}, 5*fakecamera.ClipRate)))
	p.Open("/new/sixgods").Tap("[name=first][value=light]", "[name=table][value=camera]").CheckScreen("pocket-board-new").Tap("Start the game", "Start watching")
	p.Sees("The camera is well aimed").Until(wayOnShows).CheckScreen("pocket-board-aim")
	p.Tap("Use your own board instead").Until(cameraIsOn + ` && document.querySelector("#live").naturalWidth > 0`).CheckScreen("pocket-board-own")
	p.Tap("Back", "Go to the game").Sees("Dark to move").CheckScreen("pocket-board-game")
}
