// Package fakedevice plays a board or a cauldron on a pseudo-terminal.
package fakedevice

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// Device plays a board or a cauldron on a pseudo-terminal, as the wire protocol's page says one
// must. It shares no code with the bridge's side.
type Device struct {
	testing.TB
	kind, Serial string
	// Path is a link to the terminal, which is gone while the cable is out.
	Path string
	// received has every sound line from the host but "who".
	received chan string

	Lock         sync.Mutex
	master       *os.File
	unplugged    chan struct{}
	greeted      bool
	Mute         bool
	boot, events int
	// state is repeated: "pegs …" or "idle". pending is repeated until it is acknowledged.
	state, pending string
}

// Frame adds the checksum and the newline that make a payload a line of the wire protocol.
func Frame(payload string) string {
	crc := 0xFFFF
	for _, b := range []byte(payload) {
		for bit := 7; bit >= 0; bit-- {
			top := crc>>15 ^ int(b)>>bit&1
			crc = (crc<<1 ^ top*0x1021) & 0xFFFF
		}
	}
	return fmt.Sprintf("%s*%04X\n", payload, crc)
}

// New plugs in a "board" or a "cauldron" until the test ends.
func New(t testing.TB, kind, serial string) *Device {
	t.Helper()
	d := &Device{TB: t, kind: kind, Serial: serial, Path: filepath.Join(t.TempDir(), "ttyUSB0"), received: make(chan string, 4096), boot: 1, state: "idle"}
	if kind == "board" {
		d.state = "pegs " + string(pegs.NoPegs)
	}
	t.Cleanup(d.Unplug)
	d.Plug()
	return d
}

// NewBoard plugs in an empty board.
func NewBoard(t testing.TB) *Device { t.Helper(); return New(t, "board", "3FA91C07") }

// Plug links Path to a new terminal. The device is silent until the host asks who it is.
func (d *Device) Plug() {
	d.Helper()
	master, terminal, err := pty.Open()
	if err != nil {
		toolbox.Skip(d, "this test needs a pseudo-terminal: "+err.Error())
	}
	unplugged := make(chan struct{})
	d.Lock.Lock()
	d.master, d.unplugged, d.greeted = pollable(d, master), unplugged, false
	go d.listen(d.master)
	d.Lock.Unlock()
	go func() {
		defer terminal.Close()
		for beat := time.Tick(250 * time.Millisecond); ; {
			select {
			case <-unplugged:
				return
			case <-beat:
				d.repeat()
			}
		}
	}()
	expect.NoError(d, os.Symlink(terminal.Name(), d.Path))
}

// Unplug closes the terminal and removes Path, as pulling the cable does.
func (d *Device) Unplug() {
	d.Lock.Lock()
	defer d.Lock.Unlock()
	if d.master != nil {
		_ = os.Remove(d.Path)
		_ = d.master.Close()
		close(d.unplugged)
		d.master, d.greeted = nil, false
	}
}

func (d *Device) listen(master *os.File) {
	for lines := bufio.NewScanner(master); lines.Scan(); {
		payload, _, _ := strings.Cut(lines.Text(), "*")
		switch {
		case Frame(payload) != lines.Text()+"\n":
		case payload == "who":
			d.hello(master)
		default:
			d.Lock.Lock()
			if numbers, isAck := strings.CutPrefix(payload, "ack"); isAck && strings.Contains(d.pending, numbers+" ") {
				d.pending = ""
			}
			d.Lock.Unlock()
			select {
			case d.received <- payload:
			default:
			}
		}
	}
}

func (d *Device) hello(master *os.File) {
	d.Lock.Lock()
	d.greeted = d.master == master
	d.WriteLocked(Frame(fmt.Sprintf("hello 1 %s %s %d 1.0.0", d.kind, d.Serial, d.boot)))
	d.Lock.Unlock()
	d.repeat()
}

// Reset is a power cut too short for the port to go: the boot count rises, and events count from 1 again.
func (d *Device) Reset() {
	d.Lock.Lock()
	d.boot, d.events, d.pending = d.boot+1, 0, ""
	master := d.master
	d.Lock.Unlock()
	d.hello(master)
}

func (d *Device) repeat() {
	d.Lock.Lock()
	defer d.Lock.Unlock()
	d.WriteLocked(Frame(d.state))
	if d.pending != "" {
		d.WriteLocked(Frame(d.pending))
	}
}

// WriteLocked is Write for a caller that holds Lock.
func (d *Device) WriteLocked(text string) {
	if d.greeted && !d.Mute {
		_, _ = d.master.WriteString(text)
	}
}

// Write sends raw bytes, such as noise.
func (d *Device) Write(text string) {
	d.Lock.Lock()
	defer d.Lock.Unlock()
	d.WriteLocked(text)
}

// SetMute stops the device's lines, or lets them go on, with its port still open.
func (d *Device) SetMute(mute bool) {
	d.Lock.Lock()
	defer d.Lock.Unlock()
	d.Mute = mute
}

// ReportState changes the repeated line, and sends it at once.
func (d *Device) ReportState(state string) {
	d.Lock.Lock()
	defer d.Lock.Unlock()
	d.state = state
	d.WriteLocked(Frame(state))
}

// ShowPegs takes the holes with spaces between the domains if that is clearer, and with any empty ones at the end left out.
func (d *Device) ShowPegs(holes string) {
	holes = strings.ReplaceAll(holes, " ", "")
	d.ReportState("pegs " + holes + string(pegs.NoPegs[len(holes):]))
}

// SendEvent starts repeating a new event, and gives its payload.
func (d *Device) SendEvent(verb, rest string) string {
	d.Lock.Lock()
	defer d.Lock.Unlock()
	d.events++
	d.pending = fmt.Sprintf("%s %d %d %s", verb, d.boot, d.events, rest)
	d.WriteLocked(Frame(d.state) + Frame(d.pending))
	return d.pending
}

func ackOf(payload string) string { return "ack " + strings.Join(strings.Fields(payload)[1:3], " ") }

// AwaitAck waits until the host has acknowledged an event.
func (d *Device) AwaitAck(payload string) {
	d.Helper()
	ack := ackOf(payload)
	expect.Receive(d, d.received, ack, func(line string) bool { return line == ack })
}

// ResendAndAwaitAck sends an event once more, and waits for its acknowledgement. The host answers in order, so
// for an old event this also shows that it has dealt with every line before.
func (d *Device) ResendAndAwaitAck(payload string) {
	d.Helper()
	d.Resend(payload)
	d.AwaitAck(payload)
}

// Resend repeats an earlier event, and forgets what the host has sent so far.
func (d *Device) Resend(payload string) {
	for len(d.received) > 0 {
		<-d.received
	}
	d.Lock.Lock()
	defer d.Lock.Unlock()
	d.pending = payload
	d.WriteLocked(Frame(payload))
}

// Press returns the event's payload once the host has acknowledged it.
func (d *Device) Press(button string) string {
	d.Helper()
	payload := d.SendEvent("press", button)
	d.AwaitAck(payload)
	return payload
}

// AwaitLights waits until the host sets the lights so. Spaces in want are ignored.
func (d *Device) AwaitLights(want string) {
	d.Helper()
	want = "leds " + strings.ReplaceAll(want, " ", "")
	expect.Receive(d, d.received, want, func(line string) bool { return line == want })
}

// Roll reports a throw, and returns the event's payload once the host has acknowledged it.
func (d *Device) Roll(dice string) string {
	d.Helper()
	payload := d.SendEvent("roll", dice)
	d.AwaitAck(payload)
	return payload
}

// HasAck is AwaitAck for a bridge that may be killed.
func (d *Device) HasAck(ctx context.Context, payload string) bool {
	for {
		select {
		case line := <-d.received:
			if line == ackOf(payload) {
				return true
			}
		case <-ctx.Done():
			return false
		}
	}
}
