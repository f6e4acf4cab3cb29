package test

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// device plays a board or a cauldron on a pseudo-terminal, as the wire protocol's page says one
// must. It shares no code with the bridge's side.
type device struct {
	testing.TB
	kind, serial string
	// path is a link to the terminal, which is gone while the cable is out.
	path string
	// heard has every sound line from the host but "who".
	heard chan string

	lock         sync.Mutex
	master       *os.File
	unplugged    chan struct{}
	greeted      bool
	mute         bool
	boot, events int
	// state is repeated: "pegs …" or "idle". pending is repeated until it is acknowledged.
	state, pending string
}

func frame(payload string) string {
	crc := 0xFFFF
	for _, b := range []byte(payload) {
		for bit := 7; bit >= 0; bit-- {
			top := crc>>15 ^ int(b)>>bit&1
			crc = (crc<<1 ^ top*0x1021) & 0xFFFF
		}
	}
	return fmt.Sprintf("%s*%04X\n", payload, crc)
}

func newDevice(t testing.TB, kind, serial string) *device {
	t.Helper()
	d := &device{TB: t, kind: kind, serial: serial, path: filepath.Join(t.TempDir(), "ttyUSB0"), heard: make(chan string, 4096), boot: 1, state: "idle"}
	if kind == "board" {
		d.state = "pegs " + string(pegs.NoPegs)
	}
	t.Cleanup(d.unplug)
	d.plug()
	return d
}

func newBoard(t testing.TB) *device { t.Helper(); return newDevice(t, "board", "3FA91C07") }

func (d *device) plug() {
	d.Helper()
	master, terminal, err := pty.Open()
	if err != nil {
		skip(d, "this test needs a pseudo-terminal: "+err.Error())
	}
	unplugged := make(chan struct{})
	d.lock.Lock()
	d.master, d.unplugged, d.greeted = pollable(d, master), unplugged, false
	go d.listen(d.master)
	d.lock.Unlock()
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
	check(d, os.Symlink(terminal.Name(), d.path))
}

func (d *device) unplug() {
	d.lock.Lock()
	defer d.lock.Unlock()
	if d.master != nil {
		_ = os.Remove(d.path)
		_ = d.master.Close()
		close(d.unplugged)
		d.master, d.greeted = nil, false
	}
}

func (d *device) listen(master *os.File) {
	for lines := bufio.NewScanner(master); lines.Scan(); {
		payload, _, _ := strings.Cut(lines.Text(), "*")
		switch {
		case frame(payload) != lines.Text()+"\n":
		case payload == "who":
			d.hello(master)
		default:
			d.lock.Lock()
			if numbers, isAck := strings.CutPrefix(payload, "ack"); isAck && strings.Contains(d.pending, numbers+" ") {
				d.pending = ""
			}
			d.lock.Unlock()
			select {
			case d.heard <- payload:
			default:
			}
		}
	}
}

func (d *device) hello(master *os.File) {
	d.lock.Lock()
	d.greeted = d.master == master
	d.writeLocked(frame(fmt.Sprintf("hello 1 %s %s %d 1.0.0", d.kind, d.serial, d.boot)))
	d.lock.Unlock()
	d.repeat()
}

// reset is a power cut too short for the port to go: the boot count rises, and events count from 1 again.
func (d *device) reset() {
	d.lock.Lock()
	d.boot, d.events, d.pending = d.boot+1, 0, ""
	master := d.master
	d.lock.Unlock()
	d.hello(master)
}

func (d *device) repeat() {
	d.lock.Lock()
	defer d.lock.Unlock()
	d.writeLocked(frame(d.state))
	if d.pending != "" {
		d.writeLocked(frame(d.pending))
	}
}

func (d *device) writeLocked(text string) {
	if d.greeted && !d.mute {
		_, _ = d.master.WriteString(text)
	}
}

// write sends raw bytes, such as noise.
func (d *device) write(text string) {
	d.lock.Lock()
	defer d.lock.Unlock()
	d.writeLocked(text)
}

func (d *device) setMute(mute bool) {
	d.lock.Lock()
	defer d.lock.Unlock()
	d.mute = mute
}

// report changes the repeated line, and sends it at once.
func (d *device) report(state string) {
	d.lock.Lock()
	defer d.lock.Unlock()
	d.state = state
	d.writeLocked(frame(state))
}

// show takes the holes with spaces between the domains if that is clearer, and with any empty ones at the end left out.
func (d *device) show(holes string) {
	holes = strings.ReplaceAll(holes, " ", "")
	d.report("pegs " + holes + string(pegs.NoPegs[len(holes):]))
}

// raise starts repeating a new event, and gives its payload.
func (d *device) raise(verb, rest string) string {
	d.lock.Lock()
	defer d.lock.Unlock()
	d.events++
	d.pending = fmt.Sprintf("%s %d %d %s", verb, d.boot, d.events, rest)
	d.writeLocked(frame(d.state) + frame(d.pending))
	return d.pending
}

func ackOf(payload string) string { return "ack " + strings.Join(strings.Fields(payload)[1:3], " ") }

func (d *device) awaitAck(payload string) {
	d.Helper()
	ack := ackOf(payload)
	await(d, d.heard, ack, func(line string) bool { return line == ack })
}

// again sends an event once more, and waits for its acknowledgement. The host answers in order, so
// for an old event this also shows that it has dealt with every line before.
func (d *device) again(payload string) {
	d.Helper()
	d.resend(payload)
	d.awaitAck(payload)
}

func (d *device) resend(payload string) {
	for len(d.heard) > 0 {
		<-d.heard
	}
	d.lock.Lock()
	defer d.lock.Unlock()
	d.pending = payload
	d.writeLocked(frame(payload))
}

func (d *device) press(button string) string {
	d.Helper()
	payload := d.raise("press", button)
	d.awaitAck(payload)
	return payload
}

func (d *device) awaitLights(want string) {
	d.Helper()
	want = "leds " + strings.ReplaceAll(want, " ", "")
	await(d, d.heard, want, func(line string) bool { return line == want })
}
