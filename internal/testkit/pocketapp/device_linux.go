package pocketapp

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/suite"
)

// Device is a Chromium with a profile on the disk, which outlasts its processes. Its Phone is the tab that it started with.
type Device struct {
	*browser.Phone
	address, profile string
	options          []chromedp.ExecAllocatorOption
	process          *exec.Cmd
	stop             func()
}

// NewDevice starts a browser that has never been used, for the app at an address.
func NewDevice(t testing.TB, address string, options ...chromedp.ExecAllocatorOption) *Device {
	t.Helper()
	// Not t.TempDir, which fails a test if a dying process is still writing there.
	profile, err := os.MkdirTemp(suite.TempDir(), "profile")
	expect.NoError(t, err)
	d := &Device{address: address, profile: profile, options: options}
	d.start(t)
	t.Cleanup(d.kill)
	return d
}

func (d *Device) start(t testing.TB) {
	t.Helper()
	options := append(browser.Options(browser.Need(t)), chromedp.UserDataDir(d.profile), chromedp.Flag("kiosk", true), chromedp.WindowSize(400, 300),
		chromedp.Flag("host-resolver-rules", "MAP localhost 127.0.0.1, MAP "+browser.TableHost+" 127.0.0.1, MAP * ~NOTFOUND"),
		chromedp.ModifyCmdFunc(func(process *exec.Cmd) {
			// A group of its own, so that all its processes can be signalled together.
			d.process, process.SysProcAttr = process, &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
		}))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), append(options, d.options...)...)
	tab, stop := chromedp.NewContext(allocator)
	d.stop = func() {
		stop()
		stopAllocator()
	}
	d.Phone = d.phoneIn(tab, t)
}

// deviceScript notes when a page has been updated. It also holds back the browser's offer of a place on the home screen, which could come under a test's finger. offerHomeScreen() lets it through.
const deviceScript = `window.meantToBeSecure = true;
	addEventListener("updated", () => { window.wasUpdated = true; }, true);
	addEventListener("beforeinstallprompt", (offer) => {
		offer.stopImmediatePropagation();
		offer.preventDefault();
		window.offerHomeScreen = () => dispatchEvent(new Event(offer.type));
	}, {once: true});`

func (d *Device) phoneIn(tab context.Context, t testing.TB) *browser.Phone {
	t.Helper()
	p := browser.NewPhoneIn(tab, t, d.address, 360, 640)
	_, err := chromedp.Call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: deviceScript})
	expect.NoError(t, err)
	return p
}

// Signal sends a signal to all the browser's processes.
func (d *Device) Signal(signal syscall.Signal) { _ = syscall.Kill(-d.process.Process.Pid, signal) }

func (d *Device) kill() {
	d.Signal(syscall.SIGKILL)
	d.stop()
}

// KillAndRestart gives the browser no chance to save anything, and starts it again with a blank tab.
func (d *Device) KillAndRestart() *Device {
	d.Helper()
	d.kill()
	d.start(d.TB)
	return d
}

// NewTab opens another tab, and returns a function that closes it too.
func (d *Device) NewTab() (_ *browser.Phone, closeTab func()) {
	d.Helper()
	tab, closeTab := chromedp.NewContext(d.Tab)
	return d.phoneIn(tab, d.TB), closeTab
}

// StopWorker does what a browser does to a service worker that it thinks idle.
func (d *Device) StopWorker() *Device {
	d.Helper()
	for _, command := range []cdp.Command[cdp.Empty, cdp.Empty]{serviceworker.Enable, serviceworker.StopAllWorkers} {
		_, err := chromedp.Call(d.Tab, command, cdp.Empty{})
		expect.NoError(d, err)
	}
	return d
}

// Install opens the app, and waits for its Home page.
func (d *Device) Install() *Device {
	d.Helper()
	d.Open("/").UntilAtLast(AtHome)
	return d
}

// AtHome is a condition for Phone.Until.
const AtHome = `document.body.dataset.screen === "home"`

// Path is where in the app a tab is, as Phone.Open wants it.
func (d *Device) Path() string {
	d.Helper()
	return strings.TrimPrefix(browser.Evaluate[string](d.Phone, "location.origin + location.pathname"), d.address)
}

// Owns reports whether a process is one of the browser's.
func (d *Device) Owns(process int) bool {
	group, err := syscall.Getpgid(process)
	return err == nil && group == d.process.Process.Pid
}

// Download taps a control, and returns the path of the file that the browser then saves.
func (d *Device) Download(target string) string {
	d.Helper()
	folder := d.TempDir()
	_, err := chromedp.Call(d.Tab, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}) //nolint:misspell // Chromium spells it so
	expect.NoError(d, err)
	d.Tap(target)
	for waiting := expect.Context(d); waiting.Err() == nil; time.Sleep(10 * time.Millisecond) {
		// It has other names until it is whole.
		if saved, _ := os.ReadDir(folder); len(saved) == 1 && !strings.HasSuffix(saved[0].Name(), ".crdownload") && !strings.HasPrefix(saved[0].Name(), ".") {
			return filepath.Join(folder, saved[0].Name())
		}
	}
	d.Fatalf("%q saved no file", target)
	return ""
}
