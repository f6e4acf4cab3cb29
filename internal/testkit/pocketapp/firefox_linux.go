package pocketapp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/suite"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// With no DNS, Firefox can reach nothing but an address that is given in numbers. It says yes for the player when it is asked to keep the app's storage.
const firefoxPreferences = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("dom.storageManager.prompt.testing", true);
user_pref("dom.storageManager.prompt.testing.allow", true);
`

// Firefox is a headless Firefox with a profile on the disk. It is driven by Marionette, which is built into it.
type Firefox struct {
	testing.TB
	address, profile string
	process          *exec.Cmd
	link             net.Conn
	replies          *bufio.Reader
}

// NewFirefox starts a Firefox that has never been used, for the app at an address.
func NewFirefox(t testing.TB, address string) *Firefox {
	t.Helper()
	toolbox.Need(t, "firefox-esr", "firefox-esr")
	profile, err := os.MkdirTemp(suite.TempDir(), "firefox")
	expect.NoError(t, err)
	expect.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	f := &Firefox{TB: t, address: strings.Replace(address, "localhost", "127.0.0.1", 1), profile: profile}
	t.Cleanup(f.kill)
	f.start()
	return f
}

func (f *Firefox) start() {
	f.Helper()
	portFile := filepath.Join(f.profile, "MarionetteActivePort")
	_ = os.Remove(portFile)
	f.process = exec.Command("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", f.profile)
	f.process.Env = append(os.Environ(), "HOME="+f.profile)
	f.process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	expect.NoError(f, f.process.Start())
	f.retry(func() error {
		port, err := os.ReadFile(portFile)
		if err == nil {
			f.link, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return err
	})
	f.replies = bufio.NewReader(f.link)
	_, err := f.read() // its greeting
	expect.NoError(f, err)
	expect.NoError(f, f.call("WebDriver:NewSession", map[string]any{}, nil))
}

func (f *Firefox) kill() {
	_ = syscall.Kill(-f.process.Process.Pid, syscall.SIGKILL)
	_ = f.process.Wait()
	if f.link != nil {
		_ = f.link.Close()
	}
}

// KillAndRestart gives the browser no chance to save anything, and starts it again.
func (f *Firefox) KillAndRestart() *Firefox {
	f.Helper()
	f.kill()
	f.start()
	return f
}

// retry is for what Firefox announces in no way.
func (f *Firefox) retry(try func() error) {
	f.Helper()
	end := time.Now().Add(expect.Timeout)
	for err := try(); err != nil; err = try() {
		if time.Now().After(end) {
			f.Fatal(err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// read returns one message, which comes as its length, a colon, and JSON.
func (f *Firefox) read() ([]byte, error) {
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(f.replies, message)
	return message, err
}

func (f *Firefox) call(command string, parameters map[string]any, value any) error {
	request, _ := json.Marshal([]any{0, 1, command, parameters})
	_ = f.link.SetDeadline(time.Now().Add(expect.Timeout))
	_, _ = fmt.Fprintf(f.link, "%d:%s", len(request), request) // a failure shows in the reply
	reply, err := f.read()
	if err != nil {
		return err
	}
	var failure struct{ Message string }
	if err := json.Unmarshal(reply, &[]any{new(int), new(int), &failure, &struct{ Value any }{value}}); err != nil || failure.Message == "" {
		return err
	}
	return fmt.Errorf("%s: %s", command, failure.Message)
}

// Open loads a path in the app.
func (f *Firefox) Open(path string) *Firefox {
	f.Helper()
	expect.NoError(f, f.call("WebDriver:Navigate", map[string]any{"url": f.address + path}, nil))
	return f
}

// Value waits until a script has a value that is not false or empty, across any navigation, and returns that as text. It may use await.
func (f *Firefox) Value(script string) (value string) {
	f.Helper()
	script = fmt.Sprintf(`return (async () => {
		const value = document.readyState === "complete" && (%s);
		if (!value) throw new Error("still waiting for " + %q + ". The page says: " + document.body.innerText);
		return String(value);
	})()`, script, script)
	f.retry(func() error { return f.call("WebDriver:ExecuteScript", map[string]any{"script": script}, &value) })
	return value
}

// Click clicks the element of a selector, once the page has been still for long enough to take a tap.
func (f *Firefox) Click(selector string) *Firefox {
	f.Helper()
	f.retry(func() error {
		f.Value(fmt.Sprintf(`document.querySelector(%q) && await new Promise((done) => {
			setTimeout(done, 600, true);
			document.addEventListener("updated", () => done(false));
		})`, selector))
		element := map[string]string{}
		if err := f.call("WebDriver:FindElement", map[string]any{"using": "css selector", "value": selector}, &element); err != nil {
			return err
		}
		const elementKey = "element-6066-11e4-a52e-4f735466cecf"
		return f.call("WebDriver:ElementClick", map[string]any{"id": element[elementKey]}, nil)
	})
	return f
}
