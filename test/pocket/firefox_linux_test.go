package pocket_test

import (
	"fmt"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/pocketapp"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func TestLong_FirefoxInstallsPlaysOfflineIsKilledAndUpdates(t *testing.T) {
	toolbox.SkipUnlessLong(t)
	host := pocketapp.NewHost(t, "/pegwarden", pocketapp.Build(t, "one"))
	f := pocketapp.NewFirefox(t, host.Address)
	f.Open("/").Value(pocketapp.AtHome)
	host.GoOffline()
	move := func() {
		t.Helper()
		before := f.Value(moment)
		if f.Value(`String(Boolean(document.querySelector("#app-roll")))`) == "true" {
			f.Click("#app-roll button")
		} else {
			f.Value(`document.querySelector("#legal").open = true`)
			f.Click("#legal button.row")
		}
		f.Value(fmt.Sprintf("%s !== %q", moment, before))
	}
	// A restart covers the phone, so the logs are compared as they are with no secret showing.
	const publicLog = `await fetch(location.pathname + "/uncover", {method: "POST"}) && "The log: " + ` + logScript
	logs := map[string]string{}
	for _, info := range engine.Games() {
		f.Open("/").Click("#card-" + info.ID + " button[name=game]").Value(inGame)
		if f.Value("String("+isCovered+")") == "true" {
			f.Click("#cover summary").Click("#cover [type=checkbox]").Click("#cover button").Value("!" + isCovered)
		}
		move()
		logs[f.Value(`location.pathname.replace("/pegwarden", "")`)] = f.Value(publicLog)
	}
	hasEveryGame := func(when string) {
		t.Helper()
		for game, want := range logs {
			if got := f.Open(game).Value(publicLog); got != want {
				t.Errorf("%s, the log is\n%s\nwant\n%s", when, got, want)
			}
		}
	}
	f.KillAndRestart()
	hasEveryGame("after a kill")

	host.Publish(pocketapp.Build(t, "two"))
	host.GoOnline()
	f.Open("/").Value(`await (await navigator.serviceWorker.ready).update()`)
	f.Click("#new-version:not([hidden]) a").Value(pocketapp.AtHome + ` && document.querySelector("#new-version").hidden`)
	f.Value(`(await (await fetch("index.html")).text()).includes("This is version two")`)
	hasEveryGame("in the new version")
}
