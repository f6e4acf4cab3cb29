package pocket_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/linkplay"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/pocketapp"
)

func TestAFriendsLinkInstallsTheAppAndNeverReachesItsHost(t *testing.T) {
	t.Parallel()
	ada, err := bridge.Open(bridge.Config{Dir: t.TempDir()})
	expect.NoError(t, err)
	defer ada.Close()
	table, err := ada.Start(bridge.Setup{Game: "sixgods"})
	expect.NoError(t, err)
	token, err := table.Sit("light", bridge.Sitting{Name: "Ada"})
	expect.NoError(t, err)
	expect.NoError(t, linkplay.GamesOf(ada).Begin(table.ID(), token, "light"))
	view, err := table.Move(token, "place lyssa", bridge.AnyVersion)
	expect.NoError(t, err)
	code, err := linkplay.StandingOf(&view).Code()
	expect.NoError(t, err)

	host := pocketapp.NewHost(t, "/pegwarden", pocketapp.Build(t, "one"))
	host.Gate(func(r *http.Request) bool {
		if r.Method != http.MethodGet || strings.Contains(r.RequestURI+r.Referer(), table.ID()) {
			t.Errorf("the host was sent %s %s, from %s", r.Method, r.RequestURI, r.Referer())
		}
		return true
	})
	bea := pocketapp.NewDevice(t, host.Address)
	bea.Open("/#" + code).UntilAtLast(`document.body.dataset.screen`).Sees("Ada invites you to play")
	host.GoOffline()
	bea.StopWorker().TypeInto("[name=name]", "Bea").Tap("Play as Dark").Sees("Ada places a peg in Lyssa.")
	bea.PlayOnBoard("place dark grenth").Sees("Send your turn")
	// A desktop's Chromium has no list of apps to share with.
	browser.Evaluate[bool](bea.Phone, `navigator.share = async ({url}) => { window.shared = url }; true`)
	link := browser.Evaluate[string](bea.Tap("Send turn").Sees("Waiting for Ada"), "window.shared")
	bea.KillAndRestart().Open("/").Sees("Waiting for your friend's link")

	opened, err := linkplay.GamesOf(ada).Open(t.Context(), token, link, nil)
	if last := table.View(token).Last; err != nil || opened.Outcome != linkplay.Taken || !strings.HasPrefix(link, host.Address+"/#") || last.Events[0].Text != "Bea places a peg in Grenth." {
		t.Errorf("%s gave %+v, %v, and the move %+v", link, opened, err, last)
	}
}
