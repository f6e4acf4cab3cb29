package pocket_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/pocketapp"
)

func TestASheetCanBeReadDuringTheDownloadWhichGoesOnAfterABreak(t *testing.T) {
	t.Parallel()
	host := pocketapp.NewHost(t, "", pocketapp.Build(t, "one"))
	d := pocketapp.NewDevice(t, host.Address)
	// The first five parts of the program arrive, and the rest hang until the line breaks.
	isEarly := func(r *http.Request) bool {
		_, number, isPart := strings.Cut(strings.TrimPrefix(r.URL.Path, "/program/"), "-")
		return isPart && strings.HasPrefix(r.URL.Path, "/program/") && number < "005"
	}
	broken := make(chan struct{})
	breakLine := sync.OnceFunc(func() { close(broken) })
	defer breakLine()
	host.Gate(func(r *http.Request) bool {
		if isEarly(r) || !strings.HasPrefix(r.URL.Path, "/program/") {
			return true
		}
		<-broken
		return false
	})
	d.Open("/").Until(`document.querySelector("progress").value > 0.05`).Sees("MB has arrived")
	d.CheckScreen("downloading").Assert(`document.querySelector("img").naturalWidth > 0`, "the icon is missing")
	reader, closeReader := d.NewTab()
	reader.Open("/").Tap("Six Gods' Wrath").Sees("Opposing Gods")
	breakLine()
	closeReader()
	d.SetInFront().Sees("could not be downloaded").CheckScreen("download-broken")

	kept := browser.Evaluate[[]string](d.Phone, `caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys()).then((all) => all.map(({url}) => new URL(url).pathname))`)
	host.Gate(func(r *http.Request) bool {
		if isEarly(r) && slices.Contains(kept, r.URL.Path) {
			t.Errorf("%s was fetched again", r.URL.Path)
		}
		return true
	})
	if !slices.ContainsFunc(kept, func(path string) bool { return strings.HasPrefix(path, "/program/") }) {
		t.Errorf("no part of the program has been kept, only %q", kept)
	}
	d.Tap("Try again").UntilAtLast(pocketapp.AtHome)
	browser.Evaluate[bool](d.Until("window.offerHomeScreen"), "offerHomeScreen()")
	d.Sees("Add to the home screen").CheckScreen("home").Tap("Not now").Lacks("Add to the home screen")

	faults, err := chromedp.Call(d.Tab, page.GetInstallabilityErrors, cdp.Empty{})
	expect.NoError(t, err)
	for _, fault := range faults.InstallabilityErrors {
		t.Errorf("it cannot be added to a home screen: %s", fault.ErrorID)
	}
	// Somebody who was reading a sheet may load it again.
	host.GoOffline()
	d.Open("/sheets/sixgods.html").Sees("Opposing Gods").Assert(`location.pathname === "/sheet/sixgods"`, "the sheet is not the app's own")
}

func TestAFileThatIsNotTheAppsOwnIsNeverKept(t *testing.T) {
	t.Parallel()
	built, spoilt := pocketapp.Build(t, "one"), t.TempDir()
	expect.NoError(t, os.CopyFS(spoilt, os.DirFS(built)))
	expect.NoError(t, os.WriteFile(filepath.Join(spoilt, "page.js"), []byte("<h1>Sign in to this Wi-Fi</h1>"), 0o600))
	host := pocketapp.NewHost(t, "/a b/é", spoilt)
	d := pocketapp.NewDevice(t, strings.Replace(host.Address, "localhost", browser.TableHost, 1))
	d.Open("/").Sees("only from an address that begins with https://")

	// A friend may be given whatever was in the address bar.
	d.Do(chromedp.Navigate(host.Address + "/games/abc/log"))
	d.Sees("could not be downloaded")
	host.Publish(built)
	d.Tap("Try again").UntilAtLast(pocketapp.AtHome).Tap("Practise alone").Until(inGame)
	play(d.Phone, seeded(1), 1)
	d.Assert(`faults.length === 0`, "a script failed")
}

func TestANewVersionWaitsForTheGameAndThenHasAllOfIt(t *testing.T) {
	t.Parallel()
	d, host := installed(t)
	random := seeded(1)
	start(d.Phone, "sixgods")
	play(d.Phone, random, 3)
	game := d.Path()
	// Only the page that the worker keeps says which version it is.
	const running = `fetch("/games/index.html").then((answer) => answer.text()).then((html) => /This is version (\w+)/.exec(html)[1])`
	isRunning := func(want string) {
		t.Helper()
		if got := browser.Evaluate[string](d.Phone, running); got != want {
			t.Fatalf("version %s is running, want %s", got, want)
		}
	}

	host.Publish(pocketapp.Build(t, "two"))
	browser.Evaluate[bool](d.Phone, `window.samePage = true; navigator.serviceWorker.ready.then((app) => app.update()).then(() => true)`)
	other, closeOther := d.NewTab()
	other.Open("/").UntilAtLast(browser.Find("#new-version")).Sees("A new version of Pegwarden is ready").CheckScreen("new-version")
	host.GoOffline()
	other.Tap("Use it now").Sees("Pegwarden is open in another tab").CheckScreen("other-tab")
	closeOther()
	play(d.SetInFront(), random, 3)
	d.Lacks("new version").Assert("window.samePage", "the game's page was loaded again")
	isRunning("one")

	log := logOf(d.Phone)
	d.Open("/").Tap("Use it now").UntilAtLast(pocketapp.AtHome + ` && document.querySelector("#new-version").hidden && document.referrer.endsWith("index.html")`)
	isRunning("two")
	if caches := browser.Evaluate[[]string](d.Phone, "caches.keys()"); len(caches) != 1 {
		t.Errorf("the caches are %q, want only the new version's", caches)
	}
	if got := logOf(d.Open(game)); got != log {
		t.Errorf("the new version's log is\n%s\nwant\n%s", got, log)
	}
	play(d.Phone, random, 1)
}

func TestTheProgramIsFetchedAgainIfAnotherAppOnTheSiteEmptiesTheCaches(t *testing.T) {
	t.Parallel()
	d, host := installed(t)
	start(d.Phone, "sixgods")
	play(d.Phone, seeded(1), 2)
	game, log := d.Path(), logOf(d.Phone)
	host.GoOffline()
	browser.Evaluate[bool](d.Phone, `caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name)))).then(() => true)`)
	d.StopWorker().Open(game).Sees("Check that this phone is online")
	host.GoOnline()
	if got := logOf(d.Open(game).Until(inGame)); got != log {
		t.Errorf("the log is\n%s\nwant\n%s", got, log)
	}
}
