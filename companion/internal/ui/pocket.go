package ui

import (
	"context"
	"runtime"
)

// InBrowser is true in the pocket app's WebAssembly. A branch that it rules out is never linked, whereas that is so of InPocket
// only where the compiler inlines it. Use it for a part that would draw nothing there anyway.
const InBrowser = runtime.GOOS == "js"

type pocketKey struct{}

// ForPocket returns a context for drawing a page of the pocket app, which runs on one phone with no computer.
// base is the path under which the app is served, such as "/pegwarden", or "" for the top of a site.
func ForPocket(ctx context.Context, base string) context.Context {
	return context.WithValue(ctx, pocketKey{}, base)
}

// InPocket reports whether a context came from ForPocket. Such a page must not mention other phones, or anything that is wired.
// In WebAssembly it is always true, so the compiler can leave out what only a computer would draw.
func InPocket(ctx context.Context) bool { return InBrowser || ctx.Value(pocketKey{}) != nil }

// Base returns the path that goes before each of the site's own addresses. It is "" except in a pocket app.
func Base(ctx context.Context) string {
	base, _ := ctx.Value(pocketKey{}).(string)
	return base
}
