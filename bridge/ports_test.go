//go:build !js

package bridge

import (
	"bufio"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/creack/pty"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// The tests of the real binary cover the rest of the ports. These need to pretend that a
// pseudo-terminal is a USB port.

// plugIn gives a port with a board that answers "who".
func plugIn(t *testing.T, serial string) string {
	t.Helper()
	master, terminal, err := pty.Open()
	if err != nil {
		toolbox.Skip(t, "this test needs a pseudo-terminal: "+err.Error())
	}
	t.Cleanup(func() { _, _ = master.Close(), terminal.Close() })
	go func() {
		for lines := bufio.NewScanner(master); lines.Scan(); {
			if strings.HasPrefix(lines.Text(), "who") {
				_, _ = master.Write(wire.Frame("hello 1 board " + serial + " 1 1.0.0"))
			}
		}
	}()
	return terminal.Name()
}

// usb is the ports that a bridge is to find.
type usb struct{ atomic.Pointer[[]string] }

func usbWith(paths ...string) *usb {
	present := &usb{}
	present.Store(&paths)
	return present
}

func (u *usb) connect(parts *system) { parts.ports.USB = func() []string { return *u.Load() } }

func awaitPorts(t *testing.T, b *Bridge, want ...Port) {
	t.Helper()
	for changes := b.Changes(t.Context()); !slices.Equal(b.Hardware().Ports, want); {
		<-changes
	}
}

func TestAPortIsOpenedOnlyOnceItIsChosenAndThenAfterRestarts(t *testing.T) {
	path, dir := plugIn(t, "A1"), t.TempDir()
	present := usbWith(path)
	b := open(t, Config{Dir: dir}, present.connect)
	awaitPorts(t, b, Port{Path: path})
	if err := b.UsePort(path, true); err != nil {
		t.Fatal(err)
	}
	awaitPorts(t, b, Port{Path: path, OpenedBy: "page", Device: "A1"})
	_ = b.Close()

	b = open(t, Config{Dir: dir}, present.connect)
	awaitPorts(t, b, Port{Path: path, OpenedBy: "page", Device: "A1"})
	if err := b.UsePort(path, false); err != nil {
		t.Fatal(err)
	}
	_ = b.Close()
	if ports := open(t, Config{Dir: dir}, present.connect).Hardware().Ports; !slices.Equal(ports, []Port{{Path: path}}) {
		t.Errorf("the closed port came back: %+v", ports)
	}
}

func TestAutoFollowsADeviceToItsNewName(t *testing.T) {
	first, second := plugIn(t, "A1"), plugIn(t, "A1")
	present := usbWith(first)
	b := open(t, Config{Dir: t.TempDir(), Serial: []string{"auto"}}, present.connect)
	awaitPorts(t, b, Port{Path: first, OpenedBy: "auto", Device: "A1"})
	present.Store(&[]string{second})
	awaitPorts(t, b, Port{Path: second, OpenedBy: "auto", Device: "A1"})
	if devices := b.Hardware().Devices; len(devices) != 1 || !devices[0].Connected {
		t.Errorf("the devices are %+v", devices)
	}
}
