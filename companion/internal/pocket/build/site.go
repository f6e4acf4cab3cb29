package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/pegwarden/pegwarden/companion/internal/assets"
	"github.com/pegwarden/pegwarden/companion/internal/assets/minify"
	"github.com/pegwarden/pegwarden/companion/internal/pages"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
)

// keptFiles returns the small files that the worker keeps, and answers for by itself.
func keptFiles(versionName string) (files, error) {
	site := sources + "/site/"
	bundles, err := minify.Bundles(api.BuildOptions{
		EntryPoints: []string{site + "install.js", site + "install.css", site + "page.js", site + "page.css"}, Format: api.FormatESModule,
	})
	if err != nil {
		return nil, err
	}
	var index bytes.Buffer
	styles := assets.Text("ui.css") + string(bundles["install.css"])
	if err := installPage(styles, string(bundles["install.js"]), versionName).Render(context.Background(), &index); err != nil {
		return nil, err
	}
	kept := files{"index.html": index.Bytes(), "page.js": bundles["page.js"], "page.css": bundles["page.css"]}
	for _, name := range []string{"app.webmanifest", "icon-192.png", "icon-512.png"} {
		if kept[name], err = os.ReadFile(site + name); err != nil {
			return nil, err
		}
	}
	return kept, nil
}

func sheetName(game string) string { return "sheets/" + game + ".html" }

// referenceSheets are for reading while the program is on its way. The worker does not keep them, as the program draws them too.
func referenceSheets() (files, error) {
	sheets := files{}
	for _, info := range engine.Games() {
		game, err := engine.Start(info.ID, nil)
		if err != nil {
			return nil, err
		}
		var sheet bytes.Buffer
		if err := pages.WriteSheet(ui.ForPocket(context.Background(), ""), &sheet, game); err != nil {
			return nil, err
		}
		sheets[sheetName(info.ID)] = sheet.Bytes()
	}
	return sheets, nil
}

func workerScript(v version) ([]byte, error) {
	goRoot, err := output(exec.Command("go", "env", "GOROOT"))
	if err != nil {
		return nil, err
	}
	listed, _ := json.Marshal(v) // it has only strings and numbers
	bundles, err := minify.Bundles(api.BuildOptions{
		EntryPoints: []string{sources + "/worker/events.js"},
		// It must come from the toolchain that compiles the program.
		Inject: []string{filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js")},
		Define: map[string]string{"VERSION": string(listed)},
		// Not every browser lets a service worker be a module.
		Format: api.FormatIIFE,
	})
	return bundles["events.js"], err
}
