package pocket_test

import (
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
	"github.com/pegwarden/pegwarden/internal/testkit/pocketapp"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// filming returns a phone that is offline, and whose camera shows some frames again and again.
func filming(t *testing.T, frames [][]byte) *pocketapp.Device {
	t.Helper()
	host := pocketapp.NewHost(t, "/games", pocketapp.Build(t, "one"))
	d := pocketapp.NewDevice(t, host.Address, browser.CameraOptions(t, frames)...).Install()
	host.GoOffline()
	return d
}

func TestLong_TheCameraReadsDiceIntoTheSpellBook(t *testing.T) {
	toolbox.SkipUnlessLong(t)
	clip := fakecamera.LoopedClip()
	d := filming(t, clip.Frames)
	d.Open("/new/spellbook").Tap("[name=table][value=camera]", "Start the game", "Start watching").Sees("The last throw that it read was")
	d.Tap("Go to the game").Sees("End turn").SavePicture("camera-dice")
	d.Open("/dice").Until(`document.querySelector("img[src*='/picture']")?.naturalWidth > 0`).SavePicture("camera-dice-log")
}

func TestLong_TheCameraFollowsThePrintedBoard(t *testing.T) {
	toolbox.SkipUnlessLong(t)
	page, empty := fakecamera.UsualPage(), fakecamera.Position()
	d := filming(t, slices.Concat(
		slices.Repeat([][]byte{page.Showing(empty)}, 3*fakecamera.ClipRate), slices.Repeat([][]byte{page.Showing(empty.With(28, 'l'))}, 5*fakecamera.ClipRate)))
	d.Open("/new/sixgods").Tap("[name=first][value=light]", "[name=table][value=camera]", "Start the game", "Start watching").Sees("The camera is well aimed")
	d.Tap("Go to the game").Sees("Dark to move").SavePicture("camera-board")
}
