// Package browser drives headless Chromium as a player uses a phone, and checks every screen that it is shown.
package browser

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/suite"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// Phone is a browser with cookies of its own.
type Phone struct {
	testing.TB
	Tab           context.Context
	origin        string
	width, height int64
	scriptless    bool
	// lastTap is where and when the finger last came down.
	lastTap touch
	// gestures counts the taps, swipes and typed keys so far.
	gestures int
}

// recorderScript notes what a test cannot otherwise see: speech, when the screen last changed, script errors, and breaches of the content policy.
const recorderScript = `window.said = []; window.faults = []; window.updatedAt = window.clickedAt = 0;
	for (const name of ["DOMContentLoaded", "updated"]) addEventListener(name, () => { updatedAt = performance.now(); }, true);
	addEventListener("click", () => { clickedAt = performance.now(); }, true);
	speechSynthesis.speak = (utterance) => said.push(utterance.text);
	addEventListener("error", (event) => faults.push(event.message));
	addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
	addEventListener("securitypolicyviolation", (event) => faults.push("blocked " + event.violatedDirective));`

// NewPhone opens a phone of 360 by 640 pixels in the package's shared Chromium.
func NewPhone(t testing.TB, serverURL string) *Phone {
	t.Helper()
	return NewScreen(t, serverURL, 360, 640)
}

// NewScreen is NewPhone for another size.
func NewScreen(t testing.TB, serverURL string, width, height int64) *Phone {
	t.Helper()
	Need(t)
	shared, err := sharedBrowser()
	expect.NoError(t, err)
	ctx, closeTab := chromedp.NewContext(shared, chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	return NewPhoneIn(ctx, t, strings.Replace(serverURL, "127.0.0.1", TableHost, 1), width, height)
}

// NewPhoneIn is NewScreen in a tab of the caller's, such as one in a browser with a camera.
func NewPhoneIn(ctx context.Context, t testing.TB, origin string, width, height int64) *Phone {
	t.Helper()
	expect.NoError(t, chromedp.Do(ctx))
	p := &Phone{TB: t, Tab: ctx, origin: origin, width: width, height: height}
	scale := chromedp.EmulateScale(1)
	if *suite.Screenshots != "" && width < height {
		scale = chromedp.EmulateScale(2)
	}
	p.Do(chromedp.EmulateViewport(width, height, scale, chromedp.EmulateMobile))
	_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: recorderScript})
	expect.NoError(t, err)
	p.setTheme("light")
	return p
}

// Do runs actions in the tab, and fails the test if one fails or is stuck.
func (p *Phone) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, stop := context.WithTimeout(p.Tab, expect.Timeout)
	defer stop()
	expect.NoError(p, chromedp.Do(ctx, steps...))
}

// Evaluate returns a script's value, and waits for it if it is a promise.
func Evaluate[T any](p *Phone, script string) T {
	p.Helper()
	value, err := chromedp.Run(p.Tab, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	expect.NoError(p, err)
	return value
}

// setTheme sets the system's theme. Motion is off, so that nothing is tapped or pictured in mid-slide.
func (p *Phone) setTheme(theme string) {
	p.Helper()
	_, err := chromedp.Call(p.Tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: theme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
	expect.NoError(p, err)
}

// DisableScript makes this a phone that runs no script.
func (p *Phone) DisableScript() *Phone {
	p.Helper()
	_, err := chromedp.Call(p.Tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	expect.NoError(p, err)
	p.scriptless = true
	return p
}

// Open loads a path on the server.
func (p *Phone) Open(path string) *Phone {
	p.Helper()
	p.Do(chromedp.Navigate(p.origin + path))
	return p
}

// Scan opens a link as a camera would, whatever address the server advertised in it.
func (p *Phone) Scan(link string) *Phone {
	p.Helper()
	address, err := url.Parse(link)
	expect.NoError(p, err)
	return p.Open(address.RequestURI())
}

// Until waits for a condition in the page, across any navigation.
func (p *Phone) Until(condition string) *Phone {
	p.Helper()
	return p.until(condition, expect.Timeout/3)
}

// UntilAtLast is Until for what takes seconds of a processor's time, and so far longer on a busy machine.
func (p *Phone) UntilAtLast(condition string) *Phone {
	p.Helper()
	return p.until(condition, 2*expect.Timeout)
}

func (p *Phone) until(condition string, timeout time.Duration) *Phone {
	p.Helper()
	script := fmt.Sprintf(`new Promise((done) => {
		const look = () => (document.readyState === "complete" && (%s) ? done(true) : requestAnimationFrame(look));
		look();
	})`, condition)
	if p.scriptless {
		// No callback runs, so the page is asked until it agrees. It takes no taps while it has an animation of its own.
		script = fmt.Sprintf(`if (!(document.readyState === "complete" && document.getAnimations().length === 0 && (%s))) throw "not yet"; true`, condition)
	}
	ctx, stop := context.WithTimeout(p.Tab, timeout)
	defer stop()
	for ctx.Err() == nil {
		if _, err := chromedp.Run(ctx, chromedp.Evaluate[bool](script, chromedp.EvalAwaitPromise)); err == nil {
			return p
		}
		// The page went away under the script; the next one is asked in its turn.
		time.Sleep(10 * time.Millisecond)
	}
	p.Fatalf("still waiting for %s. The page says:\n%s", condition, Evaluate[string](p, `document.body.innerText + "\n" + window.faults?.join("\n")`))
	return p
}

// Sees waits until the page shows a text.
func (p *Phone) Sees(text string) *Phone {
	p.Helper()
	return p.Until(fmt.Sprintf(`document.body.innerText.includes(%q)`, text))
}

// Assert demands that a script is true now. Until waits for it.
func (p *Phone) Assert(condition, otherwise string) {
	p.Helper()
	if !Evaluate[bool](p, "Boolean("+condition+")") {
		p.Errorf("%s (%s)", otherwise, condition)
	}
}

// Join opens a page on a new phone that has the table key.
func Join(t testing.TB, s *testserver.Server, path string) *Phone {
	t.Helper()
	return NewPhone(t, s.URL).Open(path + "?key=" + s.Key)
}

// CurrentGame is the game that a phone is showing.
func (p *Phone) CurrentGame(s *testserver.Server) *testserver.Game {
	p.Helper()
	return s.GameAt(strings.TrimPrefix(Evaluate[string](p, "location.pathname"), "/games/"))
}

// SetVisible does to the page what locking and unlocking the phone does.
func (p *Phone) SetVisible(visible bool) *Phone {
	p.Helper()
	state := map[bool]string{true: "visible", false: "hidden"}[visible]
	Evaluate[bool](p, `Object.defineProperty(document, "visibilityState", {value: "`+state+`", configurable: true});
		document.dispatchEvent(new Event("visibilitychange"))`)
	return p
}

// Lacks demands that the page does not show a text, in upper or lower case.
func (p *Phone) Lacks(text string) *Phone {
	p.Helper()
	p.Assert(fmt.Sprintf(`!document.body.innerText.toLowerCase().includes(%q)`, strings.ToLower(text)), "the page says "+text)
	return p
}

// SetInFront returns to this tab from another in the same browser.
func (p *Phone) SetInFront() *Phone {
	p.Helper()
	_, err := chromedp.Call(p.Tab, page.BringToFront, cdp.Empty{})
	expect.NoError(p, err)
	return p
}
