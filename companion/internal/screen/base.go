package screen

import (
	"bytes"
	"context"

	"github.com/a-h/templ"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
)

// addressAttributes can hold one of the site's own addresses. Any other might hold a player's text, which may begin with a slash too.
var addressAttributes = map[string]bool{
	"href": true, "src": true, "action": true, "formaction": true,
	"data-explain-from": true, "data-gestures": true, "data-script": true, "data-slide": true, "data-then": true,
}

// renderToSend is render for HTML that goes straight to the browser. Templates write their addresses from the top of the
// site, so here those get the path under which a pocket app is served.
func renderToSend(ctx context.Context, component templ.Component) ([]byte, error) {
	html, err := render(ctx, component)
	if base := ui.Base(ctx); base != "" {
		html = withBase(html, templ.EscapeString(base))
	}
	return html, err
}

// withBase needs no parser, as templ escapes every quotation mark but those round an attribute's value.
func withBase(html []byte, base string) []byte {
	based := make([]byte, 0, len(html)+len(html)/16)
	for {
		before, after, found := bytes.Cut(html, []byte(`="/`))
		if !found {
			return append(based, html...)
		}
		based = append(append(based, before...), `="`...)
		if name := before[bytes.LastIndexByte(before, ' ')+1:]; addressAttributes[string(name)] {
			based = append(based, base...)
		}
		based, html = append(based, '/'), after
	}
}
