package browser

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/suite"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// TableHost is a made-up name for loopback. Browsers treat localhost as secure, and a real table is not.
const TableHost = "table.test"

// Need returns the browser's path, or skips the test if there is none.
func Need(t testing.TB) string {
	t.Helper()
	path := findChromium()
	if path == "" {
		toolbox.Skip(t, "this test needs Chromium: install it, or set PEGWARDEN_CHROMIUM")
	}
	return path
}

func findChromium() string {
	path := os.Getenv("PEGWARDEN_CHROMIUM")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		found, _ := exec.LookPath(name)
		path = cmp.Or(path, found)
	}
	return path
}

// Options keep Chromium from reaching any host but TableHost.
func Options(path string) []chromedp.ExecAllocatorOption {
	return append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("hide-scrollbars", true),
		// Each phone is a window, whose address bar would load two pages of its own, in a process of their own.
		// A spare process would be started for each phone too, and never used. The first two features are chromedp's, whose list this replaces.
		chromedp.Flag("disable-features", "Translate,BlinkGenPropertyTrees,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess"),
		chromedp.Flag("host-resolver-rules", "MAP "+TableHost+" 127.0.0.1, MAP * ~NOTFOUND"))
}

var sharedBrowser = sync.OnceValues(func() (context.Context, error) {
	// A phone's size is emulated. Its window is drawn too, at every frame, so that is small and has no toolbar.
	options := append(Options(findChromium()), chromedp.Flag("kiosk", true), chromedp.WindowSize(400, 300))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	suite.Cleanup(func() {
		stop()
		stopAllocator()
	})
	return ctx, chromedp.Do(ctx)
})
