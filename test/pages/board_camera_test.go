package pages_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// The camera is a spare phone, which needs HTTPS. This also takes the pictures of docs/camera-board.md.
func TestTheManualsCameraOverABoardIsChosenAimedAndRecordsAMove(t *testing.T) {
	t.Parallel()
	s, f, page := testserver.StartBinary(t, "--https", "127.0.0.1:0"), &figure{T: t}, fakecamera.UsualPage()
	g := s.Create(`{"game": "sixgods", "names": {"light": "Ada", "dark": "Ben"}}`).Seated()
	g.Play("place light grenth", "place dark kormir", "place light balthazar", "place dark dwayna")
	before := fakecamera.Position(1, 'l', 8, 'd', 16, 'l', 30, 'd')
	// The video goes round and round, so the fifth counter is put down and taken back for ever.
	p := browser.NewPhoneFilming(t, strings.Replace(s.URL, "127.0.0.1", browser.TableHost, 1), slices.Concat(
		slices.Repeat([][]byte{page.Showing(before)}, 2*fakecamera.ClipRate), slices.Repeat([][]byte{page.Showing(before.With(28, 'l'))}, 5*fakecamera.ClipRate)))

	passTheWarning(p.Open("/camera?key=" + s.Key)).Sees("Use a plain bowl").Tap("[name=subject][value=board]").Sees("two kinds of counter").CheckScreen("board-camera-off")
	f.add(p.Until(`(scrollTo(0, 0), true)`), "light")
	p.Tap("Start watching").Sees("The moves that it sees count in Ada v Ben")
	s.Eventually("the move", func() bool { return strings.Contains(g.Record(), "place light lyssa") })
	marked := `document.querySelectorAll(".sight .spot").length === 36 && document.querySelectorAll(".sight .dark").length === 2 && document.querySelectorAll(".sight .light").length === 3`
	f.add(p.Sees("The camera is well aimed").Until(marked).Until(`(scrollTo(0, 0), true)`), "light")
	p.CheckScreen("board-camera-watching")

	p.Do(chromedp.Navigate(browser.Evaluate[string](p, "location.href")))
	p.Sees("Watching.").Until(marked)
	other := browser.Join(t, s, "/new/sixgods").Sees("The camera")
	other.Assert(`document.querySelector("[name=table][value=hardware]").checked`, "the form does not choose the camera")
	f.add(other.Until(`(document.querySelector("[name=table]").scrollIntoView({block: "center"}), true)`), "light")
	f.save("board-camera-start")
	f.add(other.Open("/hardware").Sees("Camera over a board").Until(`document.querySelector(".sight img")?.naturalWidth > 0`).CheckScreen("board-camera-hardware"), "light")
	f.add(other.Tap("Aim it").Sees("Check that every spot has a ring").Until(marked), "light")
	f.save("board-camera-aim")

	p.Tap("Stop watching").Sees("Start watching").Assert(`document.querySelector("[name=subject][value=board]").checked`, "the choice is forgotten")
	g.Until("the camera to leave", func(view bridge.View) bool { return len(view.Devices) == 0 })

	guide, err := os.ReadFile(toolbox.Path("docs/camera-board.md"))
	expect.NoError(t, err)
	_, steps, _ := strings.Cut(string(guide), "## Starting the camera")
	steps, _, _ = strings.Cut(steps, "## Playing")
	f.hasLabels(regexp.MustCompile(`\*\*([^*]+)\*\*`).FindAllStringSubmatch(steps, -1))
}

// hasLabels demands that each label is on one of the screens so far.
func (f *figure) hasLabels(quoted [][]string) {
	f.Helper()
	shown := strings.Join(strings.Fields(f.shown.String()), " ")
	for _, match := range quoted {
		if label := strings.Join(strings.Fields(match[1]), " "); !strings.Contains(shown, label) {
			f.Errorf("the guide names %q, which none of its screens has", label)
		}
	}
	if quoted == nil {
		f.Error("the guide names no control")
	}
}
