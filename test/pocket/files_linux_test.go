package pocket_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func upload(p *browser.Phone, field, file string) *browser.Phone {
	p.Helper()
	p.Until(browser.Find(field)).Do(chromedp.SetUploadFiles(chromedp.CSS(field), []string{file}))
	return p
}

func TestAWholeGameOfEachKindGoesFromAComputerToThePhoneAndBack(t *testing.T) {
	t.Parallel()
	d, host := installed(t)
	host.GoOffline()
	computer := testserver.StartInProcess(t)
	recordOf := func(g *testserver.Game) string {
		return string(computer.Call(computer.Key, "GET", "/api/v1/games/"+g.ID+"/record", "").Is(200).Body)
	}
	for _, info := range engine.Games() {
		game, err := engine.Start(info.ID, nil)
		expect.NoError(t, err)
		game, err = engine.Selfplay(t.Context(), game, seeded(1))
		expect.NoError(t, err)
		sent, file := recordOf(computer.Create(game.Record())), filepath.Join(t.TempDir(), "sent.game")
		expect.NoError(t, os.WriteFile(file, []byte(sent), 0o600))

		upload(d.Open("/games").Tap("Open a game file"), "#import [type=file]", file).Tap("Open it as a new game").Until(`!document.querySelector("#import")`)
		d.Open("/games")
		saved := d.Download(".save")
		if matches, _ := filepath.Match(info.ID+"-*.game", filepath.Base(saved)); !matches {
			t.Errorf("the file is called %s", filepath.Base(saved))
		}
		text, err := os.ReadFile(saved)
		expect.NoError(t, err)
		if back := recordOf(computer.Create(string(text))); back != sent {
			t.Errorf("%s came back as\n%s\nwant\n%s", info.ID, back, sent)
		}
	}
}
