package pages

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/labstack/echo/v4"
)

//go:embed static
var static embed.FS

// styleSheet is the shared styles as one file, in the order of the numbers that their names begin with. A sheet with no
// number is served by itself, to the pages that link to it, and so is each game's.
const styleSheet = "app.css"

// script is served with all that it imports, which compresses far better and is one request.
const script = "app.js"

type assetSet struct {
	files map[string][]byte
	// build changes with any file, and is part of each address, so that phones can keep them for good.
	build string
}

// forPeople matches indents, blank lines, and comments that begin a line. A phone needs none of them.
var forPeople = regexp.MustCompile(`(?m)^\s*(?://.*\n|/\*(?s:.*?)\*/\n?)?`)

// tighten drops the line breaks of a style sheet that has lost its indents, and the spaces beside them and after colons.
var tighten = strings.NewReplacer(" {\n", "{", ";\n}\n", "}", ";\n", ";", ",\n", ",", "}\n", "}", ": ", ":")

var assets = sync.OnceValue(func() assetSet {
	files := map[string][]byte{}
	names, _ := fs.Glob(static, "static/*")
	for _, name := range names {
		data, _ := static.ReadFile(name)
		if name = path.Base(name); path.Ext(name) == ".css" && unicode.IsDigit(rune(name[0])) {
			name = styleSheet
		}
		files[name] = append(files[name], data...)
	}
	for game, kit := range kits {
		files[game+".css"] = []byte(kit.Styles)
		joined := map[string]bool{}
		for _, name := range kit.Scripts {
			files[game+".js"] = append(files[game+".js"], joinModules(files, name, joined)...)
		}
	}
	files[script] = joinModules(files, script, map[string]bool{})
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		files[name] = forPeople.ReplaceAll(files[name], nil)
		if path.Ext(name) == ".css" {
			files[name] = []byte(tighten.Replace(string(files[name])))
		}
		hash.Write(files[name])
	}
	return assetSet{files, fmt.Sprintf("%x", hash.Sum(nil)[:6])}
})

var (
	importLine = regexp.MustCompile(`(?m)^import .*"\./(.+)";$`)
	exportWord = regexp.MustCompile(`(?m)^export `)
)

// joinModules puts each module after those that it imports. One that exports nothing keeps its names
// to itself, in a block; the others share a scope, so their names must differ.
func joinModules(files map[string][]byte, name string, joined map[string]bool) (all []byte) {
	if joined[name] {
		return nil
	}
	joined[name] = true
	for _, imported := range importLine.FindAllSubmatch(files[name], -1) {
		all = append(all, joinModules(files, string(imported[1]), joined)...)
	}
	own := importLine.ReplaceAll(files[name], nil)
	if exportWord.Match(own) {
		return append(all, exportWord.ReplaceAll(own, nil)...)
	}
	return fmt.Appendf(all, "{\n%s}\n", own)
}

// dressFor limits a page to the styles and art of some games. Otherwise it has every game's.
func dressFor(c echo.Context, games ...string) { c.Set("dress", withFoundations(games...)) }

func dressOf(c echo.Context) []string {
	if games, limited := c.Get("dress").([]string); limited {
		return games
	}
	return withFoundations(slices.Sorted(maps.Keys(kits))...)
}

// withFoundations puts before each game the one that its kit builds on.
func withFoundations(games ...string) (all []string) {
	for _, game := range games {
		for _, needed := range []string{kits[game].Builds, game} {
			if needed != "" && !slices.Contains(all, needed) {
				all = append(all, needed)
			}
		}
	}
	return all
}

func assetPath(name string) string { return "/static/" + assets().build + "/" + name }

// The system's own table is not asked: on Windows it may call a script plain text.
var assetTypes = map[string]string{".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}

func serveAsset(c echo.Context) error {
	data, found := assets().files[c.Param("name")]
	if !found {
		return echo.ErrNotFound
	}
	if c.Param("build") == assets().build {
		c.Response().Header().Set(echo.HeaderCacheControl, "max-age=31536000, immutable")
	}
	return c.Blob(http.StatusOK, assetTypes[path.Ext(c.Param("name"))], data)
}
