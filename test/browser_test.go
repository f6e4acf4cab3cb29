package test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "save a picture of every screen, in both themes, in this folder")

// tableHost is a made-up name for loopback. Browsers treat localhost as secure, and a real table is not.
const tableHost = "table.test"

var closeBrowser = func() {}

// chromium is the browser's path, or empty.
func chromium() string {
	path := os.Getenv("PEGWARDEN_CHROMIUM")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		found, _ := exec.LookPath(name)
		path = cmp.Or(path, found)
	}
	return path
}

func browserOptions(path string) []chromedp.ExecAllocatorOption {
	return append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("host-resolver-rules", "MAP "+tableHost+" 127.0.0.1, MAP * ~NOTFOUND"))
}

var browser = sync.OnceValues(func() (context.Context, error) {
	path := chromium()
	if path == "" {
		return nil, exec.ErrNotFound
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), browserOptions(path)...)
	ctx, stop := chromedp.NewContext(allocator)
	closeBrowser = func() {
		stop()
		stopAllocator()
	}
	return ctx, chromedp.Do(ctx)
})

// phone is a browser with cookies of its own.
type phone struct {
	*testing.T
	ctx           context.Context
	origin        string
	width, height int64
}

// spy notes what a test cannot otherwise see: speech, script errors, and breaches of the content policy.
const spy = `window.said = []; window.faults = [];
	speechSynthesis.speak = (utterance) => said.push(utterance.text);
	addEventListener("error", (event) => faults.push(event.message));
	addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
	addEventListener("securitypolicyviolation", (event) => faults.push("blocked " + event.violatedDirective));`

func newPhone(t *testing.T, serverURL string) *phone {
	t.Helper()
	return newScreen(t, serverURL, 360, 640)
}

func newScreen(t *testing.T, serverURL string, width, height int64) *phone {
	t.Helper()
	shared, err := browser()
	if shared == nil {
		skip(t, "this test needs Chromium: install it, or set PEGWARDEN_CHROMIUM")
	}
	check(t, err)
	ctx, closeTab := chromedp.NewContext(shared, chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	return setUpPhone(ctx, t, strings.Replace(serverURL, "127.0.0.1", tableHost, 1), width, height)
}

func setUpPhone(ctx context.Context, t *testing.T, origin string, width, height int64) *phone {
	t.Helper()
	check(t, chromedp.Do(ctx))
	p := &phone{T: t, ctx: ctx, origin: origin, width: width, height: height}
	scale := chromedp.EmulateScale(1)
	if *screenshots != "" && width < height {
		scale = chromedp.EmulateScale(2)
	}
	p.do(chromedp.EmulateViewport(width, height, scale, chromedp.EmulateMobile))
	_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: spy})
	check(t, err)
	p.prefer("light")
	return p
}

func (p *phone) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, stop := context.WithTimeout(p.ctx, patience)
	defer stop()
	check(p, chromedp.Do(ctx, steps...))
}

func evaluate[T any](p *phone, script string) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	check(p, err)
	return value
}

// prefer sets the system's theme. Motion is off, so that nothing is tapped or pictured in mid-slide.
func (p *phone) prefer(theme string) {
	p.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: theme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
	check(p, err)
}

func (p *phone) open(path string) *phone {
	p.Helper()
	p.do(chromedp.Navigate(p.origin + path))
	return p
}

// scan opens a link as a camera would, whatever address the server advertised in it.
func (p *phone) scan(link string) *phone {
	p.Helper()
	address, err := url.Parse(link)
	check(p, err)
	return p.open(address.RequestURI())
}

// until waits for a condition in the page, across any navigation.
func (p *phone) until(condition string) *phone {
	p.Helper()
	script := fmt.Sprintf(`new Promise((done) => {
		const look = () => (document.readyState === "complete" && (%s) ? done(true) : requestAnimationFrame(look));
		look();
	})`, condition)
	ctx, stop := context.WithTimeout(p.ctx, patience/3)
	defer stop()
	for ctx.Err() == nil {
		if _, err := chromedp.Run(ctx, chromedp.Evaluate[bool](script, chromedp.EvalAwaitPromise)); err == nil {
			return p
		}
		// The page went away under the script; the next one is asked in its turn.
		time.Sleep(10 * time.Millisecond)
	}
	p.Fatalf("still waiting for %s. The page says:\n%s", condition, evaluate[string](p, `document.body.innerText + "\n" + faults.join("\n")`))
	return p
}

func (p *phone) sees(text string) *phone {
	p.Helper()
	return p.until(fmt.Sprintf(`document.body.innerText.includes(%q)`, text))
}

// finder gives a script for the first visible element that matches a selector, or whose label starts with a text.
func finder(target string) string {
	if strings.ContainsAny(target[:1], "#.[") {
		return fmt.Sprintf(`[...document.querySelectorAll(%q)].find((e) => e.checkVisibility())`, target)
	}
	return fmt.Sprintf(`[...document.querySelectorAll("a, button, summary, label, [role=button]")]
		.find((e) => e.checkVisibility() && (e.getAttribute("aria-label") ?? e.textContent).trim().replace(/\s+/g, " ").startsWith(%q))`, target)
}

// tap touches the middle of an element, so it fails if something else is in the way.
func (p *phone) tap(targets ...string) *phone {
	p.Helper()
	for _, target := range targets {
		p.until(finder(target))
		at := evaluate[[]float64](p, `(async () => {
			// What a summary opens is scrolled into view at the next frame, sooner than any finger could tap again.
			if (window.tapped?.closest("summary")) await new Promise(requestAnimationFrame);
			const element = window.tapped = `+finder(target)+`;
			const middle = () => { const box = element.getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]; };
			if (!element.contains(document.elementFromPoint(...middle()))) element.scrollIntoView({block: "center"});
			return element.contains(document.elementFromPoint(...middle())) ? middle() : [];
		})()`)
		if len(at) == 0 {
			p.Fatalf("%q is covered", target)
		}
		p.do(chromedp.MouseClickXY(at[0], at[1]))
	}
	return p
}

func (p *phone) types(target, text string) *phone {
	p.Helper()
	p.tap(target).do(chromedp.KeyEvent(text))
	return p
}

func (p *phone) holds(condition, otherwise string) {
	p.Helper()
	if !evaluate[bool](p, "Boolean("+condition+")") {
		p.Errorf("%s (%s)", otherwise, condition)
	}
}

// inView demands that elements can be seen whole without scrolling, above the tabs.
func (p *phone) inView(targets ...string) *phone {
	p.Helper()
	for _, target := range targets {
		p.until(finder(target)).holds(`(`+finder(target)+`).getBoundingClientRect().bottom <= document.querySelector(".tab-bar").getBoundingClientRect().top && scrollY === 0`,
			target+" is not on the first screen")
	}
	return p
}

// flaws lists what every screen must be free of. Links within a sentence may be small, as WCAG allows;
// so may the 36 holes of the virtual board, down to 36 px.
const flaws = `[...faults,
	...[...document.querySelectorAll("[id]")].filter((e) => document.getElementById(e.id) !== e).map((e) => "two things have the id " + e.id),
	...[...document.querySelectorAll("use")].map((e) => e.href.baseVal).filter((name) => !document.getElementById(name.slice(1))).map((name) => "there is no symbol " + name),
	...(isSecureContext && !window.meantToBeSecure ? ["the origin is secure"] : []),
	...(document.documentElement.scrollWidth > %d ? ["the page scrolls sideways"] : []),
	...[...document.querySelectorAll("a, button, summary, select, input:not([type=hidden], [type=checkbox]), [role=button]")]
		.filter((e) => e.checkVisibility() && !e.closest("p, figcaption, h1"))
		.filter((e) => { const box = e.getBoundingClientRect(); return Math.min(box.width, box.height) < (e.matches("circle") ? 36 : 43.9); })
		.map((e) => "too small to tap: " + e.outerHTML.slice(0, 120))]`

const wcag = `axe.run({runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]})
	.then((found) => found.violations.map((rule) => rule.id + ": " + rule.nodes[0].html.slice(0, 160) + " " + rule.nodes[0].failureSummary))`

var axe = sync.OnceValues(func() ([]byte, error) { return os.ReadFile("../node_modules/axe-core/axe.min.js") })

// look checks the screen in both themes, and saves its pictures if asked to.
func (p *phone) look(name string) *phone {
	p.Helper()
	for _, flaw := range evaluate[[]string](p, fmt.Sprintf(flaws, p.width)) {
		p.Errorf("%s: %s", name, flaw)
	}
	source, noAxe := axe()
	if noAxe == nil && !evaluate[bool](p, `"axe" in window`) {
		evaluate[bool](p, string(source)+";true")
	}
	for _, theme := range []string{"dark", "light"} {
		p.prefer(theme)
		if *screenshots != "" {
			picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
			check(p, err)
			check(p, os.MkdirAll(*screenshots, 0o750))
			check(p, os.WriteFile(filepath.Join(*screenshots, name+"-"+theme+".png"), picture, 0o600))
		}
		if noAxe == nil {
			for _, violation := range evaluate[[]string](p, wcag) {
				p.Errorf("%s, %s: %s", name, theme, violation)
			}
		}
	}
	return p
}

func TestEveryScreenIsCheckedAgainstWCAG(t *testing.T) {
	t.Parallel()
	source, err := axe()
	if err != nil {
		skip(t, "the screens' WCAG checks need axe-core: run npm ci")
	}
	p := newPhone(t, serve(t).url).open("/")
	evaluate[bool](p, string(source)+`;document.querySelector("button").textContent = ""; true`)
	if found := evaluate[[]string](p, wcag); len(found) != 1 || !strings.HasPrefix(found[0], "button-name") {
		t.Errorf("a button with no name gave %q", found)
	}
}
