// Command bundle builds the styles and scripts that package assets embeds. It is run by "go generate", so
// that esbuild is no part of the program.
//
// A folder's styles and script are named after it: pages/dice/dice.css, with all that it imports, becomes dice.css.
package main

import (
	"errors"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/pegwarden/pegwarden/companion/internal/assets/minify"
)

// extraEntries are the bundles that are loaded apart from any screen's: by a game's page once its camera has a
// question, by Gem Guardian's once its list of squares is opened, by a saved sheet, and by a page that has
// been shown and now wants its game's rules.
var extraEntries = []api.EntryPoint{
	{InputPath: "pages/dice/question.css", OutputPath: "dice-question"},
	{InputPath: "pages/gemguardian/square_list.js", OutputPath: "square-list"},
	{InputPath: "ui/scripts/search.js", OutputPath: "search"},
	{InputPath: "ui/scripts/sheet.js", OutputPath: "rules"},
}

func main() {
	log.SetFlags(0)
	if err := generate("..", "generated"); err != nil {
		log.Fatal(err)
	}
}

func generate(sources, output string) error {
	bundles, err := bundle(sources)
	if err != nil {
		return err
	}
	// A bundle whose source has gone must go too.
	if err := errors.Join(os.RemoveAll(output), os.Mkdir(output, 0o755)); err != nil {
		return err
	}
	for name, contents := range bundles {
		if err := os.WriteFile(filepath.Join(output, name), contents, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// bundle returns the minified bundles, by name, of the sources under a folder.
func bundle(sources string) (map[string][]byte, error) {
	sources, err := filepath.Abs(sources)
	if err != nil {
		return nil, err
	}
	entries, err := findEntries(sources)
	if err != nil {
		return nil, err
	}
	return minify.Bundles(api.BuildOptions{AbsWorkingDir: sources, EntryPointsAdvanced: append(entries, extraEntries...), Format: api.FormatESModule})
}

// findEntries returns the style sheets and scripts that are named after their folders.
func findEntries(sources string) (entries []api.EntryPoint, err error) {
	err = filepath.WalkDir(sources, func(path string, _ fs.DirEntry, err error) error {
		folder := filepath.Base(filepath.Dir(path))
		if name := filepath.Base(path); name == folder+".css" || name == folder+".js" {
			entries = append(entries, api.EntryPoint{InputPath: path, OutputPath: folder})
		}
		return err
	})
	return entries, err
}
