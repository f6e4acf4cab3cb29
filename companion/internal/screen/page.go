package screen

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"slices"
	"unicode/utf8"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/assets"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
)

// Page says what the document round a body needs.
type Page struct {
	// Screen is the name of the screen's folder. The page loads the styles and the script of that name, if there
	// are any, and its body has the name in data-screen, to which those styles are scoped. The styles of
	// a part that other screens show too are scoped to that part's own class, and imported by those screens.
	Screen string
	Title  string
	// Kits are the games whose styles, scripts and art it needs.
	Kits ui.Kits

	// live is true if the page's own address also serves its updates, as an event stream.
	live bool
}

// assetNames returns the page's bundles of one kind, ".css" or ".js". A later one's styles override an earlier one's.
func (p Page) assetNames(extension string) []string {
	names := []string{"ui" + extension, p.Screen + extension}
	for _, kit := range p.Kits.WithBases() {
		names = append(names, kit.Game+extension)
	}
	return slices.DeleteFunc(names, func(name string) bool { return !assets.Exists(name) })
}

// scriptHeader marks a request that the page's script made.
const scriptHeader = "Pegwarden-Script"

// FromScript reports whether the page's script made a request. It wants a page's body, or an address, and not a whole document.
func FromScript(c echo.Context) bool { return c.Request().Header.Get(scriptHeader) != "" }

// Preference returns one of the phone's settings, or "" if it has not been set.
func Preference(c echo.Context, name string) string {
	if cookie, err := c.Cookie("pegwarden_" + name); err == nil {
		return cookie.Value
	}
	return ""
}

// Show answers with a page that does not update itself.
func Show(c echo.Context, page Page, body templ.Component) error {
	return ShowWithStatus(c, http.StatusOK, page, body)
}

// ShowWithStatus is Show for a page that reports a failure.
func ShowWithStatus(c echo.Context, status int, page Page, body templ.Component) error {
	if !FromScript(c) {
		renewPreferences(c)
		body = document(page, preferencesOf(c), body)
	}
	html, err := renderToSend(c.Request().Context(), body)
	if err != nil {
		return err
	}
	return c.HTMLBlob(status, html)
}

// Cached returns a body that is rendered once for all the phones that share a view and a key.
func Cached(view bridge.View, key string, body templ.Component) templ.Component {
	return cachedBody(func(ctx context.Context) ([]byte, error) {
		key := key
		if ui.IsFirstPage(ctx) {
			key += ", first page"
		}
		// Other phones wait on this rendering, so it must not end with this one's request.
		return view.Rendered(key, func() ([]byte, error) { return render(context.WithoutCancel(ctx), body) })
	})
}

// cachedBody is a type of its own so that render can hand its bytes to each stream without copying them.
type cachedBody func(context.Context) ([]byte, error)

func (b cachedBody) Render(ctx context.Context, w io.Writer) error {
	html, err := b(ctx)
	if err == nil {
		_, err = w.Write(html)
	}
	return err
}

func render(ctx context.Context, component templ.Component) ([]byte, error) {
	if body, isCached := component.(cachedBody); isCached {
		return body(ctx)
	}
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	err := component.Render(ctx, html)
	// Patches count bytes, so the phone must get exactly these.
	if !utf8.Valid(html.Bytes()) {
		return bytes.ToValidUTF8(html.Bytes(), []byte("\uFFFD")), err
	}
	return bytes.Clone(html.Bytes()), err
}
