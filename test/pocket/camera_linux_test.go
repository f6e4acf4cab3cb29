package pocket_test

import (
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
	"github.com/pegwarden/pegwarden/internal/testkit/pocketapp"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

const (
	cameraIsOn = `document.documentElement.dataset.camera === "on"`
	wayOnShows = `document.querySelector("#aimed").getBoundingClientRect().bottom < innerHeight`
)

// offlineWithCamera returns a phone that has the app and no network, and whose camera shows some frames again and again.
func offlineWithCamera(t *testing.T, frames func() [][]byte) *pocketapp.Device {
	t.Helper()
	toolbox.SkipUnlessLong(t)
	host := pocketapp.NewHost(t, "/pegwarden", pocketapp.Build(t, "one"))
	d := pocketapp.NewDevice(t, host.Address, browser.CameraOptions(t, frames())...).Install()
	host.GoOffline()
	return d
}

// logFrameTimes says how long the page's frames took to be answered, which includes the pause that sets their pace.
func logFrameTimes(d *pocketapp.Device) {
	d.Helper()
	times := browser.Evaluate[[]float64](d.Phone, `performance.getEntriesByType("resource").filter(({name}) => name.includes("/camera/frames")).map(({duration}) => duration)`)
	if slices.Sort(times); len(times) > 0 {
		d.Logf("%d frames were answered in a median of %.0f ms, and the slowest in %.0f ms", len(times), times[len(times)/2], times[len(times)-1])
	}
}

func TestLong_TheCameraReadsDiceInAGameOnTheDicePageAndInAPhoto(t *testing.T) {
	d := offlineWithCamera(t, func() [][]byte { return fakecamera.LoopedClip().Frames })
	d.Open("/new/spellbook").Tap("[name=table][value=camera]", "Start the game").Sees("Prop this phone").CheckScreen("pocket-camera-off")
	d.Tap("Start watching").Sees("The last throw that it read was").Until(wayOnShows).CheckScreen("pocket-camera-aim")
	// The worker may be stopped under the camera.
	d.Tap("Go to the game").Until(inGame + " && " + cameraIsOn)
	d.StopWorker().Sees("End turn")
	logFrameTimes(d)
	d.Until(cameraIsOn).CheckScreen("pocket-camera-game")

	d.Open("/camera").Tap("Start watching").Until(cameraIsOn).Tap("Go to the Dice page").Sees("The camera is watching")
	d.Open("/camera").Until(cameraIsOn).Tap("Stop watching").Sees("Start watching")
	d.Open("/dice").UploadPhoto(dicerenders.Named("two-black.jpg").JPEG).Tap("Accept 2 and 2").Sees("Invisibility")
	d.Until(`document.querySelector(".roll-picture").scrollIntoView() || document.querySelector(".roll-picture").naturalWidth > 0`)
}

func TestLong_TheCameraFollowsThePrintedBoardWhileThePhoneShowsTheGame(t *testing.T) {
	// The video goes round and round, so the counter is put down and taken back for ever.
	d := offlineWithCamera(t, func() [][]byte {
		page, empty := fakecamera.UsualPage(), fakecamera.Position()
		return slices.Concat(slices.Repeat([][]byte{page.Showing(empty)}, 3*fakecamera.ClipRate), slices.Repeat([][]byte{page.Showing(empty.With(28, 'l'))}, 5*fakecamera.ClipRate))
	})
	d.Open("/new/sixgods").Lacks("Which side").Tap("[name=coach][value=gentle]", "[name=sit][value=light]", "[name=first][value=light]", "[name=table][value=camera]")
	d.Tap("Start the game", "Start watching").Sees("The camera is well aimed").Until(wayOnShows)
	d.Tap("Use your own board instead").Until(cameraIsOn + ` && document.querySelector("#live").naturalWidth > 0`)
	d.Tap("Back").Until(`document.querySelector("#aimed") && ` + cameraIsOn).Tap("Go to the game").Sees("Put in").CheckScreen("pocket-board-game")
	logFrameTimes(d)
}
