// Package minify runs esbuild for the commands that bundle styles and scripts. It is no part of the program.
package minify

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// oldestBrowsers are the first that have both ES2021 and gaps in flex layouts, which the pages need. Newer
// syntax, such as nested CSS, is rewritten for them, and the minifier brings in none.
var oldestBrowsers = []api.Engine{
	{Name: api.EngineChrome, Version: "85"},
	{Name: api.EngineFirefox, Version: "79"},
	{Name: api.EngineSafari, Version: "14.1"},
	{Name: api.EngineIOS, Version: "14.5"},
}

// Bundles returns each of the options' entry points, with all that it imports, by the name of its file.
func Bundles(options api.BuildOptions) (map[string][]byte, error) {
	options.Outdir, options.Bundle, options.Engines = "unwritten", true, oldestBrowsers
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	result := api.Build(options)
	// A warning is often of something that an old browser would not understand.
	if messages := slices.Concat(result.Errors, result.Warnings); len(messages) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(messages, api.FormatMessagesOptions{}), ""))
	}
	bundles := map[string][]byte{}
	for _, file := range result.OutputFiles {
		bundles[filepath.Base(file.Path)] = file.Contents
	}
	return bundles, nil
}
