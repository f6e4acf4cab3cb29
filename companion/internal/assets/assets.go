// Package assets serves the pages' styles and scripts. Their sources lie beside the templates that use
// them, and "go generate" bundles those into the folder "generated".
package assets

//go:generate go run ./bundle

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"
)

//go:embed generated icon.svg
var files embed.FS

// build changes with any file, and is part of each address, so that phones can keep them for good.
var build = sync.OnceValue(func() string {
	hash := sha256.New()
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		data, _ := files.ReadFile(name) // a folder has none
		hash.Write(data)
		return nil
	})
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
})

func embeddedPath(name string) string {
	if path.Ext(name) == ".svg" {
		return name
	}
	return "generated/" + name
}

// Path returns the address of an asset, such as "dice.css". Several style sheets come from one address, in
// order, as they compress much better together.
func Path(names ...string) string { return "/static/" + build() + "/" + strings.Join(names, ",") }

// Exists reports whether there is an asset of a name.
func Exists(name string) bool {
	_, err := fs.Stat(files, embeddedPath(name))
	return err == nil
}

// Text returns an asset, for a page that must need no other file. It is empty if there is none of that name.
func Text(name string) string {
	data, _ := files.ReadFile(embeddedPath(name))
	return string(data)
}

// The system's own table is not asked: on Windows it may call a script plain text.
var contentTypes = map[string]string{".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}

// Route adds the route that Path leads to.
func Route(router *echo.Echo, middleware ...echo.MiddlewareFunc) {
	router.GET("/static/:build/:name", serve, middleware...)
}

func serve(c echo.Context) error {
	name := c.Param("name")
	names := strings.Split(name, ",")
	var data []byte
	for i, part := range names {
		text, err := files.ReadFile(embeddedPath(part))
		// With no repeats, a short address cannot ask for a vast answer.
		if err != nil || slices.Contains(names[:i], part) || len(names) > 1 && path.Ext(part) != ".css" {
			return echo.ErrNotFound
		}
		data = append(data, text...)
	}
	if c.Param("build") == build() {
		c.Response().Header().Set(echo.HeaderCacheControl, "max-age=31536000, immutable")
	}
	return c.Blob(http.StatusOK, contentTypes[path.Ext(name)], data)
}
