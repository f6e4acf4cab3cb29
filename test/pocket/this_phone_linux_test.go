package pocket_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func checkFile(p *browser.Phone, path string) *browser.Phone {
	p.Helper()
	p.Open("/phone").Do(chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{path}))
	return p.Tap("Check this file")
}

func TestLong_EverythingIsSavedInOneFileWhichOutlivesTheBrowsersStorage(t *testing.T) {
	toolbox.SkipUnlessLong(t)
	t.Parallel()
	d, host := installed(t)
	host.GoOffline()
	start(d.Phone, "sixgods")
	play(d.Phone, seeded(1), 2)
	game, log := d.Path(), logOf(d.Phone)
	d.Open("/").Sees("has not promised to keep your games").SavePicture("storage-warning").Tap("See what to do")
	d.Tap("Ask the browser to keep them").Sees("The browser has refused").CheckScreen("this-phone")
	file := d.Download("Save everything in one file")

	move := aim(d.Open(game), seeded(2))
	origin := browser.Evaluate[string](d.Phone, "location.origin")
	_, err := chromedp.Call(d.Tab, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: origin, StorageTypes: "indexeddb"})
	expect.NoError(t, err)
	d.Tap(move).Sees("Nothing was changed, because the browser has deleted everything")
	d.Open("/").Sees("The browser has deleted everything").Assert(`!document.querySelector("#own-games")`, "Home still lists the game")

	whole, err := os.ReadFile(file)
	expect.NoError(t, err)
	cut := filepath.Join(t.TempDir(), "cut.zip")
	expect.NoError(t, os.WriteFile(cut, whole[:len(whole)/2], 0o600))
	checkFile(d.Phone, cut).Sees("That file has been cut short").SavePicture("file-refused")

	checkFile(d.Phone, file).Sees("1 game").Tap("Use these games").Sees("now using the games that you chose")
	checkFile(d.Phone, toolbox.Path("internal/collection/testdata/format-1.zip")).Sees("6 games").CheckScreen("use-these-games")
	d.Tap("Use these games").Sees("now using the games that you chose").SavePicture("games-put-aside")
	d.StopWorker().Open("/").Sees("Zoë").Assert(`document.documentElement.dataset.theme === "dark"`, "the file's settings are not used")

	d.Open("/phone").Tap("No games", "Delete them…").Sees("gone from this phone for good").SavePicture("delete-these-games")
	d.Tap("Delete these games for good", "1 game", "Use these games").Sees("now using the games that you chose")
	if got := logOf(d.Open(game).Until(inGame)); got != log {
		t.Errorf("the log is\n%s\nwant\n%s", got, log)
	}
	play(d.Phone, seeded(3), 1)
}
